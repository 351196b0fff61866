"""What the API takes. Shapes and sizes are checked here; rules are the library's."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, GetPydanticSchema, Json
from pydantic_core.core_schema import no_info_plain_validator_function

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.reading import ReadOptions
from onestroke.web.limits import DEFAULT_SECONDS, MAX_GENERATED_SIDE, MAX_SIDE
from onestroke.web.photos import Photo


def within_limits(board: Board) -> Board:
    if max(board.rows, board.cols) > MAX_SIDE:
        raise BoardError(
            Message(
                "The page shows boards of up to {side} cells a side; use the command for this one.",
                side=MAX_SIDE,
            )
        )
    return board


def _board(given: Any) -> Board:
    if not isinstance(given, dict):
        raise BoardError(Message("A board is a JSON object with a grid."))
    return within_limits(Board.parse(json.dumps(given), format="json"))


Job = Literal["stroke", "maze", "tour"]
Search = Literal["depth-first", "bfs", "astar", "dijkstra", "backtracking"]
Side = Annotated[int, Field(ge=1, le=MAX_GENERATED_SIDE)]
Seed = Annotated[int, Field(ge=0, lt=1 << 63)]
Share = Annotated[float, Field(ge=0, le=1)]


def _by_name(options: object) -> object:
    """A list would fill the fields of the tuple by their places."""
    if isinstance(options, list):
        raise ValueError('give an object, such as {"blocked": "0"}')
    return options


class Body(BaseModel):
    @classmethod
    def of(cls, body: bytes, query: Mapping[str, str]) -> Self:
        return cls.model_validate_json(body)


class FileBody(Body):
    """The body is a file as it lies on the disk, so the rest comes in the query."""

    file: bytes
    name: Annotated[str, Field(max_length=255)] = "board"
    map: Annotated[int, Field(ge=1)] | None = None  # bytes of a ROS map's YAML, before its picture
    options: Json[Annotated[ReadOptions, BeforeValidator(_by_name)]] = ReadOptions()

    @classmethod
    def of(cls, body: bytes, query: Mapping[str, str]) -> Self:
        return cls.model_validate({**query, "file": body})

    @property
    def parts(self) -> tuple[bytes, bytes | None]:
        """The file; or a ROS map's YAML, and its picture."""
        return self.file[: self.map], self.file[self.map :] if self.map else None


class Upload(FileBody):
    job: Job | None = None
    prefer: Job | None = None  # the job, unless the file is plainly for another
    plan: bool = False  # a picture is a floor plan, whatever it looks like
    index: Annotated[int, Field(ge=0)] | None = None  # of a pack's board


class CoverageBody(FileBody):
    """A map, and the machine that is to sweep it. Lengths are in metres."""

    radius: float
    width: float
    resolution: float | None = None
    speed: float = 0.3
    dock: Json[tuple[float, float]] | None = None
    tap: Json[tuple[Share, Share]] | None = None  # the dock, across and down the picture
    format: Literal["json", "csv", "yaml", "png", "svg"] = "json"
    shown: bool = False  # add the path's picture
    lang: str = "en"
    timeout: float = DEFAULT_SECONDS


class BoardBody(Body):
    board: Annotated[Board, GetPydanticSchema(lambda *_: no_info_plain_validator_function(_board))]


class QuestionBody(BoardBody):
    shown: bool = False  # add the answer's caption and highlights


class OrderBody(BoardBody):
    order: Annotated[str, Field(max_length=16)] = "URDL"


class SeedBody(BoardBody):
    seed: Seed = 0


class SearchBody(OrderBody):
    method: Search = "depth-first"


class ExportBody(OrderBody, SeedBody):
    diagonal: bool = False
    format: Literal["png", "svg", "gif", "pdf", "json"]
    trace: bool = False  # a PDF has a slide for each step
    answer: Literal["solve", "shortest", "tour", "attempts"] | Search | None = None
    job: Job | None = None
    picture: Photo | None = None
    lang: Literal["en", "zh"] | None = None  # of the captions, if not the query's

    @classmethod
    def of(cls, body: bytes, query: Mapping[str, str]) -> Self:
        self = super().of(body, query)
        self.lang = self.lang or ("zh" if query.get("lang") == "zh" else "en")
        return self


class GenerateBody(Body):
    kind: Literal["level", "zip", "maze"] = "level"
    rows: Side
    cols: Side
    difficulty: Literal["easy", "medium", "hard", "expert"] | None = None
    walls: Annotated[int, Field(ge=0, le=MAX_GENERATED_SIDE**2)] = 0
    symmetry: Literal["turn", "mirror"] | None = None
    hidden_end: bool = False  # of a level
    instructive: Annotated[str, Field(max_length=16)] | None = None  # of a maze: an order
    seed: Seed | None = None
