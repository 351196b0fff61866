"""A flow field: the way from every cell to the nearest goal."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from onestroke.answers.routes import Route
from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.maze.fields import Flow
from onestroke.maze.reach import Nearest
from onestroke.maze.route import no_route, path_of
from onestroke.maze.width import places
from onestroke.model.grid import Cell
from onestroke.model.puzzle import cell_on

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_START = Message("The start")


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    """What `Pathfinder.field` gives. No later change alters it, and its arrays are read-only."""

    _board: Board
    goals: tuple[Cell, ...]
    limit: float | None
    diagonal: bool
    width: int
    _flow: Flow
    _nearest: Nearest = field(default_factory=Nearest)

    def __post_init__(self) -> None:
        for array in self._flow:
            array.flags.writeable = False

    @property
    def cost(self) -> NDArray[np.float64]:
        """`rows × cols`: the cost of going to a goal; `inf` if none is in reach or in `limit`."""
        return self._board.grid.unpadded(self._flow.costs)

    @property
    def step(self) -> NDArray[np.int8]:
        """`rows × cols × 2`: the down and the right of the next move; both 0 if there is none."""
        return self._flow.steps.reshape(-1, self._board.grid.stride, 2)[1:-1, 1:-1]

    def route(self, start: Cell) -> Route:
        """The route that the steps give. From beyond the `limit`, its status is `unknown`."""
        board, goals, width = self._board, self.goals, self.width
        start = cell_on(board.grid, start, _START)
        how: dict[str, Any] = {"diagonal": self.diagonal, "width": width}
        ways = self._flow.ways_from(board.grid.index(start), board.grid.stride)
        if ways is not None:
            return Route.through(board._marked(start, board.ends), path_of(start, ways), **how)
        with board.grid.lent(width) as floor:
            maze, grid = board._marked(start, board.ends, floor), places(floor, width)
            fits = (grid.cells[grid.index(cell)] for cell in (start, *goals))
            if self.limit is not None and next(fits) and any(fits):
                why = Message("No goal is within a cost of {limit:g}.", limit=self.limit)
                return Route(maze, "unknown", message=why, **how)
            nearest = self._nearest.cell(grid, start, goals, Clock())
            return Route.through(maze, no_route(floor, start, goals, nearest, width), **how)

    def __repr__(self) -> str:
        return f"<Field {self._board.rows}×{self._board.cols}, to {len(self.goals)} of its cells>"
