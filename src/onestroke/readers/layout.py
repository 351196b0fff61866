"""What a reader returns: the parts of a board, with its remarks on how it read them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import FREE, Cell, Grid
from onestroke.model.puzzle import Job
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.text.lines import Line, shown

Remark = str | Doubt | Line
"""A note of what was assumed, a doubt, or a line beside the board that was skipped."""

COSTS_DOUBT = Doubt(Message("The numbers may be the costs of the cells."), ReadOptions("costs"))

BOARDS_TRIED = 8  # of a pack, which show how it is written; the others are read in their turn
_FLOODED_IN_PYTHON = 100_000  # cells that take no longer than it does to import OpenCV


class Layout(NamedTuple):
    """A board's parts, before its rules are checked."""

    format: str
    grid: Grid
    start: Cell | None = None
    ends: Sequence[Cell] = ()
    remarks: Sequence[Remark] = ()
    checkpoints: Sequence[Cell] = ()
    loop: bool = False
    id: str | None = None
    job: Job | None = None  # what the input shows that it is for, if it does
    extras: dict[str, Any] | None = None
    gaps: tuple[Cell, ...] = ()
    wall: str | None = None  # 0 or 1, where that had to be guessed

    def noting(self, *remarks: Remark) -> "Layout":
        return self._replace(remarks=(*self.remarks, *remarks)) if remarks else self


Reader = Callable[[ReadOptions], Layout]
"""One board of an input, which can be read again with other options."""

Found = tuple[str | None, Reader]
"""A board's title, if it has one, and its reader."""


def after_splitting(options: ReadOptions) -> ReadOptions:
    return options._replace(format=None) if options.format == "pack" else options


def attempt(read: Reader, options: ReadOptions) -> Layout | None:
    with suppress(BoardError):
        return read(after_splitting(options))
    return None


def failing(error: BoardError) -> Reader:
    """In place of a broken board, so that it is reported in its turn."""
    return partial(_fail, error.message)


def _fail(message: str, _: ReadOptions) -> Layout:
    raise BoardError(message)


def grid_without(rows: int, cols: int, holes: Iterable[int] = ()) -> Grid:
    """Holes are numbered row by row from 0."""
    cells = bytearray([FREE]) * (rows * cols)
    for hole in holes:
        cells[hole] = 0
    return Grid.padded(rows, cols, cells)


def is_connected(grid: Grid) -> bool:
    if len(grid.cells) > _FLOODED_IN_PYTHON:
        import cv2
        import numpy as np

        cells = np.frombuffer(grid.cells, np.uint8).reshape(-1, grid.stride)
        return cv2.connectedComponents(cells, connectivity=4)[0] == 2
    left, stack = bytearray(grid.cells), [grid.cells.index(1)]
    while stack:
        if left[at := stack.pop()]:
            left[at] = 0
            stack.extend(at + offset for offset in grid.offsets)
    return 1 not in left


def marks_doubt(message: str, start: Cell | None, end: Cell | None) -> Doubt:
    return Doubt(message, ReadOptions(start=start, ends=(end,) if end else ()))


def wall_doubt(wall: str, **marks: Any) -> Doubt:
    name = wall if wall.isdigit() else shown(wall)
    message = Message("{wall} may be the wall, and the rest free.", wall=name)
    return Doubt(message, ReadOptions(blocked=wall, **marks))


def also_wall_doubt(symbol: str, walls: Iterable[str]) -> Doubt:
    names = [*sorted(walls), symbol]
    blocked = ("," if any(len(name) > 1 for name in names) else "").join(names)
    name = symbol if symbol.isdigit() else shown(symbol)
    return Doubt(Message("{wall} may be a wall too.", wall=name), ReadOptions(blocked=blocked))


def with_doubts(error: BoardError, remarks: Iterable[Remark]) -> BoardError:
    doubts = (remark for remark in remarks if isinstance(remark, Doubt))
    return BoardError(error.message, doubts=[*error.doubts, *doubts])
