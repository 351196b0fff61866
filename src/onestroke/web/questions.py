"""The bodies that the API takes. Only shapes and sizes are checked here; rules are the library's."""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from onestroke.board import Board, Job
from onestroke.grid import Cell, Wall
from onestroke.web.limits import MAX_GENERATED_SIDE, MAX_SIDE
from onestroke.web.photos import Photo

Row = Annotated[str, StringConstraints(max_length=MAX_SIDE)]
Side = Annotated[int, Field(ge=1, le=MAX_GENERATED_SIDE)]


class BoardJson(BaseModel):
    grid: Annotated[list[Row], Field(max_length=MAX_SIDE)]
    id: str | None = None
    start: Cell | None = None
    end: Cell | list[Cell] | None = None
    walls: list[Wall] = []
    checkpoints: list[Cell] = []
    loop: bool = False

    def parsed(self) -> Board:
        given = {key: value for key, value in self if value or key == "grid"}
        return Board.parse(json.dumps(given), format="json")


class Question(BaseModel):
    board: BoardJson


class Stroke(Question):
    moves: str = ""
    start: Cell | None = None


class Search(Question):
    order: str = "URDL"
    seed: int = 0


class Export(Search):
    format: Literal["png", "svg", "gif", "json"]
    answer: Literal["solve", "shortest", "depth-first", "attempts"] | None = None
    job: Job | None = None
    picture: Photo | None = None


class Wish(BaseModel):
    kind: Literal["level", "zip", "maze"] = "level"
    rows: Side
    cols: Side
    difficulty: Literal["easy", "medium", "hard", "expert"] | None = None
    seed: int | None = None
