"""The public board: a puzzle and how it was read. It parses, and shows itself."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from onestroke.base.errors import BoardError, DoubtWarning
from onestroke.base.files import FileIdentity, guarding_inputs
from onestroke.base.messages import Message
from onestroke.model.costs import costs_or_walls, with_costs
from onestroke.model.frame import Frame
from onestroke.model.grid import Cell, Grid, Wall
from onestroke.model.puzzle import Ends, Job, Puzzle, cells_of, with_walls
from onestroke.model.reading import Doubt, Pixel, Reading, ReadOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from onestroke.render.figure import Figure

_NOTHING_READ = Reading(Puzzle(Grid.padded(1, 1, bytes(1))))
_MOST_IN_REPR = 400  # cells


@dataclass(frozen=True, repr=False, eq=False)
class Board(Puzzle):
    """An immutable grid with its rules. Make one with `parse`, `from_array` or `onestroke.read`.

    Cells are `(row, col)` from 0 at the top left. With checkpoints, a stroke starts on the first
    and stops on the last. Boards are equal if their puzzles are, whatever their `id`.

    >>> board = Board.parse("S..\\n#.E")
    >>> board.rows, board.cols, board.start, board.ends
    (2, 3, (0, 0), ((1, 2),))
    """

    id: str | None = None
    reading: Reading = _NOTHING_READ
    _files: frozenset[FileIdentity] = frozenset()  # that it was read from

    def __post_init__(self) -> None:
        super().__init__(self.grid, self.start, self.ends, self.checkpoints, self.loop)

    @classmethod
    def of(cls, reading: Reading) -> Self:
        board = object.__new__(cls)  # its puzzle has been checked already
        vars(board).update(vars(reading.puzzle), id=reading.id, reading=reading)
        return board

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        format: str | None = None,
        blocked: str | None = None,
        job: Job | None = None,
        encoding: str | None = None,
    ) -> Board:
        """Read one board in any text format.

        `format` names the format, and `blocked` the characters that are blocked, where the text
        leaves a doubt. `job` says what the board is for, which decides how 0 and 1 are read.
        `encoding` names that of bytes, if it is none of UTF-8, UTF-16, UTF-32 and GBK.

        >>> Board.parse("2 3\\n3\\n0 0") == Board.parse("S..\\n#..")
        True
        """
        from onestroke.readers import parse

        return cls.of(parse(text, ReadOptions(format, blocked, job, encoding)))

    @classmethod
    def from_array(
        cls,
        free: ArrayLike,
        *,
        start: Cell | None = None,
        end: Ends = None,
        walls: Iterable[Wall] = (),
        checkpoints: Iterable[Cell] = (),
        loop: bool = False,
        id: str | None = None,
        costs: ArrayLike | None = None,
    ) -> Board:
        """Copy a two-dimensional array of any layout, in which true (not 0) is free.

        `inf` and NaN are blocked. `costs` holds what a route pays to enter each cell.

        >>> print(Board.from_array([[1, 1, 1], [0, 1, 1]], start=(0, 0)))
        S..
        #..
        """
        from onestroke.model.masks import grid_of_mask

        grid, doubts = grid_of_mask(free, doubting=costs is None)
        if costs is not None:
            grid = with_costs(grid, costs)
        for doubt in doubts:
            warnings.warn(DoubtWarning(doubt), stacklevel=2)
        puzzle = Puzzle(with_walls(grid, walls), start, cells_of(end), tuple(checkpoints), loop)
        return cls.of(Reading(puzzle, id, doubts=doubts))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Board:
        """The board whose JSON object this is, as `to_dict` gives it.

        >>> Board.from_dict({"grid": ["S.", ".."], "end": (1, 0)}).ends
        ((1, 0),)
        """
        try:
            text = json.dumps({**data}, default=lambda array: array.tolist())
        except (TypeError, ValueError, AttributeError, RecursionError):
            raise BoardError(Message("A board's dict holds only what JSON can hold.")) from None
        return cls.parse(text)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader had to assume, or was unsure of."""
        return self.reading.notes

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """What else the input might be. Empty when the reading is sure."""
        return self.reading.doubts

    @property
    def frame(self) -> Frame | None:
        """For a map or a floor plan: `frame.centre(cell)` and `frame.cell_at(x, y)`."""
        return self.reading.frame

    @property
    def costs(self) -> NDArray[np.float64]:
        """A new `rows × cols` array of what a move pays to enter each cell, with `inf` for a wall.

        >>> Board.parse("S.#").costs.tolist()
        [[1.0, 1.0, inf]]
        """
        return self.grid.unpadded(costs_or_walls(self.grid)).copy()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise BoardError(Message("A board cannot be made an array without a copy."))
        return self.to_array().astype(dtype or bool, copy=False)

    def to_dict(self) -> dict[str, Any]:
        """The board's JSON object, which `parse` reads back equal. A user's own keys are kept.

        >>> Board.parse("S.\\n#E").to_dict()
        {'grid': ['S.', '#E']}
        """
        found = ({} if self.id is None else {"id": self.id}) | super().to_dict()
        return found | {k: v for k, v in (self.reading.extras or {}).items() if k not in found}

    def _marked(
        self, start: Cell | None, ends: tuple[Cell, ...], floor: Grid | None = None
    ) -> Board:
        """A maze with these marks, unchecked; or with those of them that are free on `floor`."""
        if floor:
            cells, index = floor.cells, floor.index
            start = start if start and cells[index(start)] else None
            ends = tuple([end for end in ends if cells[index(end)]])
        maze = object.__new__(Board)
        (fields := maze.__dict__).update(self.__dict__)
        fields["start"], fields["ends"] = start, ends
        fields["checkpoints"], fields["loop"] = (), False
        return maze

    def _without_gaps(self) -> Board:
        """The board for one stroke: gaps in a drawing's border mark the ends only of a maze."""
        gaps = self.reading.gaps
        ends = tuple(cell for cell in self.ends if cell not in gaps)
        return replace(self, start=None if self.start in gaps else self.start, ends=ends)

    def __repr__(self) -> str:
        if self.rows * self.cols > _MOST_IN_REPR:
            return f"<Board {self.rows}×{self.cols}, {self.free_count} free>"
        return f"Board.parse({str(self)!r})"

    def _repr_svg_(self) -> str | None:
        from onestroke.render.sheets import notebook_svg

        return notebook_svg(self._figure())

    def _figure(self, job: Job | None = None) -> Figure:
        """The bare board, drawn for the job that is given, that it showed, or that is likely."""
        from onestroke.model.jobs import likely_job
        from onestroke.render.figure import Figure

        return Figure(self, job or self.reading.job or likely_job(self), self.id or "")


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    blocked: str | None = None,
    job: Job | None = None,
    encoding: str | None = None,
    start_pixel: Pixel | None = None,
    end_pixel: Pixel | None = None,
    cell: str | float | None = None,
    ignore_yaw: bool = False,
    keep_margin: bool = False,
) -> Board:
    """The one board in a file of any format, pictures too. Its `notes` say what was assumed.

    `format`, `blocked`, `job` and `encoding` are as for `Board.parse`. Pixels are `(x, y)`.
    `cell` reads a floor plan, in cells of that many pixels, or of a length such as `"0.3m"`.
    `ignore_yaw` leaves a ROS map unturned, and with `keep_margin` the paper round a plan is floor.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "level.csv").write_text("2,0,0\\n1,0,0")
    ...     print(read(Path(folder, "level.csv")))
    S..
    #..
    """
    from onestroke.readers import read_one

    options = ReadOptions(format, blocked, job, encoding, start_pixel, end_pixel, cell)
    options = options._replace(ignore_yaw=ignore_yaw, keep_margin=keep_margin)
    opened: set[FileIdentity] = set()
    with guarding_inputs(opened):
        return _from_files(read_one(path, options), opened)


def read_pack(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    blocked: str | None = None,
    job: Job | None = None,
    encoding: str | None = None,
    cell: str | float | None = None,
    ignore_yaw: bool = False,
    keep_margin: bool = False,
) -> Iterator[Board]:
    """Each board of a file, lazily. A bad one raises `BoardError`; `run_pack` goes on past it.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "two.json").write_text('[{"grid": ["S."]}, {"grid": ["S.."]}]')
    ...     [(board.id, board.cols) for board in read_pack(Path(folder, "two.json"))]
    [('two.json:1', 2), ('two.json:2', 3)]
    """
    from onestroke.readers import entries

    options = ReadOptions(format, blocked, job, encoding, cell=cell)
    found = entries(path, options._replace(ignore_yaw=ignore_yaw, keep_margin=keep_margin))
    opened: set[FileIdentity] = set()
    while True:
        with guarding_inputs(opened):
            if (entry := next(found, None)) is None:
                return
            board = _from_files(entry.load(), opened)
        yield board


def _from_files(reading: Reading, opened: set[FileIdentity]) -> Board:
    board = Board.of(reading)
    vars(board)["_files"] = frozenset(opened)
    return board
