"""The puzzle: which cells are free, where walls stand, and the rules that a path must keep."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import index
from typing import TYPE_CHECKING, Any, Literal, Self

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.costs import cost_rows
from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Cell, Grid, Wall

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Job = Literal["stroke", "maze"]
"""Whose rules a puzzle is read, solved and drawn by."""

Ends = Cell | Iterable[Cell] | None
"""One cell, several or none."""

_AS_TEXT = b"#" + b"." * 255
_START, _END, _CHECKPOINT = Message("The start"), Message("The end"), Message("The checkpoint")
_WALL = Message("The wall's cell")


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Puzzle:
    """A grid and its rules, checked as it is made: all that a solver is given."""

    grid: Grid
    start: Cell | None = None
    ends: tuple[Cell, ...] = ()
    checkpoints: tuple[Cell, ...] = ()
    loop: bool = False

    def __init__(
        self,
        grid: Grid,
        start: Cell | None = None,
        ends: tuple[Cell, ...] = (),
        checkpoints: tuple[Cell, ...] = (),
        loop: bool = False,
    ) -> None:
        start = None if start is None else free_cell(grid, start, _START)
        ends = tuple(sorted({free_cell(grid, end, _END) for end in ends})) if ends else ()
        if loop and ends:
            raise BoardError(
                Message("A loop has no end, but {cell} is marked as one.", cell=ends[0])
            )
        if checkpoints := tuple(checkpoints):
            checkpoints = tuple([free_cell(grid, cell, _CHECKPOINT) for cell in checkpoints])
            start, ends = _ends_of(checkpoints, start, ends, loop)
        vars(self).update(grid=grid, start=start, ends=ends, checkpoints=checkpoints, loop=loop)

    def replace(
        self, *, start: Cell | None = None, end: Ends = None, loop: bool | None = None
    ) -> Self:
        """The same board with another start, end (or ends) or loop rule. `None` keeps what it has.

        >>> print(Board.parse("S..").replace(start=(0, 2), end=(0, 0)))
        E.S
        """
        if start is None and end is None and loop is None:
            return self
        kept_ends = () if self.checkpoints else self.ends
        other = object.__new__(type(self))  # `dataclasses.replace` would slow every short route
        vars(other).update(vars(self))
        Puzzle.__init__(
            other,
            self.grid,
            self.start if start is None else start,
            kept_ends if end is None else cells_of(end),
            self.checkpoints,
            self.loop if loop is None else loop,
        )
        return other

    @property
    def rows(self) -> int:
        return self.grid.rows

    @property
    def cols(self) -> int:
        return self.grid.cols

    @property
    def free_count(self) -> int:
        return self.grid.free_count

    @property
    def walls(self) -> tuple[Wall, ...]:
        """Each pair of free neighbours that a wall parts, in reading order."""
        return tuple(self.grid.walls())

    def is_free(self, cell: Cell) -> bool:
        return self.grid.holds(cell) and self.grid.cells[self.grid.index(cell)] != 0

    def to_array(self) -> NDArray[np.bool_]:
        """A new `rows × cols` array, true where free."""
        import numpy as np

        padded = np.frombuffer(self.grid.cells, np.uint8).reshape(self.rows + 2, self.cols + 2)
        return padded[1:-1, 1:-1].astype(np.bool_)

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as a JSON object."""
        found = {
            "grid": self._lines(),
            "end": list(self.start) if self.start and self.start in self.ends else None,
            "walls": [[list(a), list(b)] for a, b in self.grid.walls()],
            "checkpoints": [list(cell) for cell in self.checkpoints],
            "loop": self.loop,
            "costs": cost_rows(self.grid),
        }
        if found["end"] and len(self.ends) > 1:
            found["end"] = [list(end) for end in self.ends]
        return {key: value for key, value in found.items() if value}

    def _lines(self) -> list[str]:
        text = bytearray(self.grid.cells.translate(_AS_TEXT))
        for end in self.ends:
            text[self.grid.index(end)] = ord("E")
        if self.start:
            text[self.grid.index(self.start)] = ord("S")
        firsts = (self.grid.index((row, 0)) for row in range(self.rows))
        return [text[first : first + self.cols].decode() for first in firsts]

    def __str__(self) -> str:
        """Rows of `.#SE`, or JSON if the board has rules that those cannot show."""
        found = Puzzle.to_dict(self)
        return "\n".join(found["grid"]) if len(found) == 1 else json.dumps(found)

    def _identity(self) -> tuple[object, ...]:
        grid = self.grid
        costs = None if grid.costs is None else grid.costs.tobytes()
        return self.cols, grid.cells, costs, self.start, self.ends, self.checkpoints, self.loop

    def __eq__(self, other: object) -> bool:
        return (
            self._identity() == other._identity() if isinstance(other, Puzzle) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._identity())


def with_walls(grid: Grid, walls: Iterable[Wall]) -> Grid:
    """`grid` with more walls. One that touches a blocked cell parts nothing, and is dropped."""
    cells = None
    for wall in walls:
        cells = cells or bytearray(grid.cells)
        try:
            one, other = wall
        except (TypeError, ValueError):
            raise BoardError(Message("A wall is two cells, not {value}.", value=wall)) from None
        a, b = sorted([cell_on(grid, one, _WALL), cell_on(grid, other, _WALL)])
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
            raise BoardError(Message("No wall can part {a} and {b}: they do not touch.", a=a, b=b))
        if cells[at := grid.index(a)] and cells[grid.index(b)]:
            cells[at] |= WALL_RIGHT if a[0] == b[0] else WALL_DOWN
    return grid if cells is None else Grid(grid.rows, grid.cols, bytes(cells), grid.costs)


def cells_of(end: Any) -> tuple[Cell, ...]:
    """One cell, several or none, as a tuple of them."""
    if end is None:
        return ()
    if type(end) is tuple and end and type(end[0]) is int:
        return (end,)
    items = tuple(end) if isinstance(end, Iterable) else (end,)
    return items if all(isinstance(item, Iterable) for item in items) else (items,)


def cell_on(grid: Grid, value: Sequence[int], role: str) -> Cell:
    try:
        row, col = value
        row, col = index(row), index(col)
    except (TypeError, ValueError):
        raise BoardError(
            Message("{role} must be a row and a column, not {value}.", role=role, value=repr(value))
        ) from None
    if 0 <= row < grid.rows and 0 <= col < grid.cols:
        return row, col
    fault = Message(
        "{role} {cell} is off the {rows}×{cols} board.",
        role=role,
        cell=(row, col),
        rows=grid.rows,
        cols=grid.cols,
    )
    if grid.holds((col, row)):
        fault = Message(
            "{fault} The row comes first: did you mean {row} {col}?", fault=fault, row=col, col=row
        )
    raise BoardError(fault)


def free_cell(grid: Grid, value: Sequence[int], role: str) -> Cell:
    cell = cell_on(grid, value, role)
    if not grid.cells[grid.index(cell)] & FREE:
        raise BoardError(Message("{role} {cell} is a wall, not a free cell.", role=role, cell=cell))
    return cell


def _ends_of(
    checkpoints: tuple[Cell, ...], start: Cell | None, ends: tuple[Cell, ...], loop: bool
) -> tuple[Cell, tuple[Cell, ...]]:
    """The start and the end that checkpoints imply, which any marks must agree with."""
    seen: set[Cell] = set()
    for cell in checkpoints:
        if cell in seen:
            raise BoardError(Message("{cell} is listed twice as a checkpoint.", cell=cell))
        seen.add(cell)
    first, last = checkpoints[0], checkpoints[-1]
    if start not in (None, first):
        raise BoardError(
            Message(
                "The start {cell} is not the first checkpoint, {first}.", cell=start, first=first
            )
        )
    for end in ends:
        if end != last:
            raise BoardError(
                Message("The end {cell} is not the last checkpoint, {last}.", cell=end, last=last)
            )
    return first, () if loop else (last,)
