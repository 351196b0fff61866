"""What can be reached from a cell, and how far away it is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from math import isqrt
from typing import TYPE_CHECKING, Any

from onestroke.base.clock import Clock
from onestroke.maze._dial import Dial
from onestroke.maze._flood import Flood
from onestroke.maze._search import Search
from onestroke.maze.scratch import borrowed
from onestroke.maze.searches import SEARCHING, any_costs
from onestroke.maze.trees import spread_to
from onestroke.model.grid import Cell, Grid
from onestroke.model.puzzle import Puzzle

if TYPE_CHECKING:
    from numpy.typing import NDArray

_FEW_ENDS = 16
_MOST_REGIONS = 16  # whose floods are kept, as each takes memory for the whole grid


def indices(maze: Puzzle, grid: Grid | None = None) -> tuple[int, list[int]]:
    """A maze's start and ends as kernels take them, less any end that `grid` rules out at once."""
    assert maze.start is not None
    start, ends = maze.grid.index(maze.start), list(map(maze.grid.index, maze.ends))
    if grid is None or grid is maze.grid:
        return start, ends
    return start, [end for end in ends if grid.cells[end] and grid.cells[start]]


def distance_map(grid: Grid, starts: Iterable[Cell], clock: Clock, diagonal: bool) -> NDArray[Any]:
    """Each cell's distance from the nearest of those `starts` that are free, or -1."""
    import numpy as np

    firsts = sorted(at for at in set(map(grid.index, starts)) if grid.cells[at])
    in_moves = grid.costs is None and not diagonal
    lengths = np.full(len(grid.cells), -1, np.int32 if in_moves else np.float64)
    if firsts:
        with borrowed(grid, Flood) if in_moves else nullcontext(_weigher(grid, diagonal)) as search:
            search.spread(firsts)
            clock.run(search.advance, SEARCHING)
            search.fill_distances(lengths.data)
    return grid.unpadded(lengths).copy()


def _weigher(grid: Grid, diagonal: bool) -> Search:
    """Not one to be borrowed: its record of every cell is too much to keep."""
    small = grid.costs is not None and grid.costs.itemsize == 1
    return Dial(grid) if small and not diagonal else any_costs(diagonal)(grid)


def reached(grid: Grid, start: Cell) -> Sequence[int]:
    """The index of each cell that a route from the start can come to."""
    with borrowed(grid, Flood) as flood:
        flood.spread([grid.index(start)])
        Clock().run(flood.advance, SEARCHING)
        return memoryview(bytes(flood.queue[: flood.count])).cast("i")


def nearest_cells(
    grid: Grid, starts: Iterable[Cell], ends: Sequence[Cell], clock: Clock
) -> dict[Cell, Cell]:
    """For each free start, the cell in its reach that is nearest an end, as the crow flies.

    Of equally near cells, it is the one that is fewest moves away. Starts that can reach each other
    share the work.
    """
    waiting = {at for at in map(grid.index, starts) if grid.cells[at]}
    found: dict[int, int] = {}
    with borrowed(grid, Flood) as flood:

        def share_out(cells: list[int], among: set[int]) -> None:
            flood.spread(cells)
            spread_to(flood, among, clock)
            found.update((at, flood.source_of(at)) for at in among if flood.has_settled(at))

        if waiting and len(ends) == 1 and not grid.cells[grid.index(ends[0])]:
            share_out(_free_beside(grid, ends[0]), waiting)  # which spares a flood of everything
        while waiting := waiting - found.keys():
            flood.spread([min(waiting)])
            clock.run(flood.advance, SEARCHING)
            region, cells = set(filter(flood.has_settled, waiting)), _best(grid, flood, ends, clock)
            if len(cells) > 1:
                share_out(cells, region)
            else:
                found.update(dict.fromkeys(region, cells[0]))
    return {grid.cell(start): grid.cell(at) for start, at in found.items()}


class Nearest:
    """`nearest_cells` for one start after another. It floods a large region only at the first."""

    def __init__(self) -> None:
        self._floods: list[Flood] = []  # each spread from its region's cells nearest an end

    def __reduce__(self) -> tuple[Any, ...]:
        return Nearest, ()

    def cell(self, grid: Grid, start: Cell, ends: Sequence[Cell], clock: Clock) -> Cell | None:
        """The grid and the ends must be the same each time."""
        if not grid.cells[at := grid.index(start)]:
            return None
        for known in self._floods:
            if known.has_settled(at):
                return grid.cell(known.source_of(at))
        with borrowed(grid, Flood) as flood:
            flood.spread([at])
            clock.run(flood.advance, SEARCHING)
            is_large = flood.count * _MOST_REGIONS > len(grid.cells)
            cells = _best(grid, flood, ends, clock) if is_large else None
        if not cells:
            return nearest_cells(grid, [start], ends, clock)[start]
        (own := Flood(grid)).spread(cells)
        clock.run(own.advance, SEARCHING)
        self._floods.append(own)
        return grid.cell(own.source_of(at))


def _free_beside(grid: Grid, cell: Cell) -> list[int]:
    """The free cells nearest to one that is not, on a grid that has some."""
    import numpy as np

    cells, (row, col), reach = grid.unpadded(np.frombuffer(grid.cells, np.uint8)), cell, 1
    while True:
        top, left = max(row - reach, 0), max(col - reach, 0)
        rows, cols = cells[top : row + reach + 1, left : col + reach + 1].nonzero()
        squares = (rows + top - row) ** 2 + (cols + left - col) ** 2
        if len(squares) and (least := int(squares.min())) <= reach**2:
            return [at for at in _ring(grid, cell, least) if grid.cells[at]]
        reach *= 2


def _best(grid: Grid, flood: Flood, ends: Sequence[Cell], clock: Clock) -> list[int]:
    """The cells of a finished flood that are nearest an end."""
    if len(ends) > _FEW_ENDS:
        ends = [_closest_end(grid, flood.queue[: flood.count], ends, clock)]
    squares = {end: flood.squared_gap(grid.index(end)) for end in ends}
    least = min(squares.values())
    rings = {at for end in ends if squares[end] == least for at in _ring(grid, end, least)}
    return sorted(filter(flood.has_settled, rings))


def _ring(grid: Grid, centre: Cell, square: int) -> list[int]:
    """The cells whose distance from `centre` is the root of `square`, in reading order."""
    (row, col), reach = centre, isqrt(square)
    return [
        grid.index((row + down, col + right))
        for down in range(max(-reach, -row), min(reach + 1, grid.rows - row))
        if (across := isqrt(square - down**2)) ** 2 + down**2 == square
        for right in sorted({-across, across})
        if 0 <= col + right < grid.cols
    ]


def _closest_end(grid: Grid, region: memoryview, ends: Sequence[Cell], clock: Clock) -> Cell:
    """The end that a region comes nearest to. Each costs a pass over a row, not over the board."""
    import numpy as np

    apart = np.ones(len(grid.cells), np.bool_)
    apart[np.asarray(region)] = False
    apart = grid.unpadded(apart)
    rows, cols = np.arange(grid.rows, dtype=np.int32)[:, None], np.arange(grid.cols)
    far = grid.rows + grid.cols
    above = np.maximum.accumulate(np.where(apart, -far, rows))
    below = np.minimum.accumulate(np.where(apart, 2 * far, rows)[::-1])[::-1]

    def squared_gap(end: Cell) -> int:
        clock.tick(SEARCHING)
        row, col = end
        down = np.minimum(row - above[row], below[row] - row, dtype=np.int64)
        return int((down**2 + (cols - col) ** 2).min())

    return min(ends, key=squared_gap)
