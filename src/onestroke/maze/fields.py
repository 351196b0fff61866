"""Flow fields: from every cell, the cost of going to the nearest goal, and the first step."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from onestroke.base.clock import Clock
from onestroke.maze._flood import Flood
from onestroke.maze._tracks import follow
from onestroke.maze.scratch import borrowed
from onestroke.maze.searches import SEARCHING, any_costs, kernel_for
from onestroke.model.costs import cost_range
from onestroke.model.grid import DIAGONALS, STEPS, Cell, Grid

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BACKS = memoryview(
    array("b", [-shift for step in (STEPS | DIAGONALS).values() for shift in step]).tobytes()
).cast("h")  # for each way, the step that undoes it: both its bytes as one item


class Flow(NamedTuple):
    """Laid out like `Grid.cells`."""

    costs: NDArray[Any]  # `inf` where no goal is in reach
    steps: NDArray[Any]  # a down and a right for each cell

    def ways_from(self, at: int, stride: int) -> bytes | None:
        return None if self.costs[at] == inf else follow(self.steps.data, stride, at)


def flow_to(grid: Grid, goals: Iterable[Cell], clock: Clock, diagonal: bool, limit: float) -> Flow:
    """To those `goals` that are free, from each cell that is no more than `limit` away."""
    import numpy as np

    flow = Flow(np.full(len(grid.cells), inf), np.zeros(2 * len(grid.cells), np.int8))
    roots = sorted(at for at in set(map(grid.index, goals)) if grid.cells[at])
    if not roots:
        return flow
    in_moves = limit == inf and grid.prepared(cost_range) == (1, 1)
    floods = in_moves and kernel_for(grid, diagonal, several_ends=True) is Flood
    search: Any
    with borrowed(grid, Flood if floods else any_costs(diagonal)) as search:
        if floods:
            search.spread(roots)
        else:
            search.gather(roots, limit)
        clock.run(search.advance, SEARCHING)
        search.fill_field(flow.costs.data, flow.steps.view(np.int16).data, _BACKS)
    flow.steps.view(np.int16)[roots] = 0
    return flow
