"""Which kernel suits which board.

- One end: `_tiles.py`.
- Narrow corridors, or several ends: `_flood.py`.
- Diagonals: `_jumps.py`, which scans each straight run once and keeps it for later queries.
- Whole costs under 256, in four directions: `_dial.py`.
- Any other costs: `_terrain.py`.

A board keeps its searchers. A query borrows an idle one and clears only what the last query
touched, so short routes are cheap and threads can share a board.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import partial
from operator import eq

from onestroke.base.clock import SLICE, Clock
from onestroke.base.messages import Message
from onestroke.maze._dial import Dial
from onestroke.maze._flood import Flood
from onestroke.maze._jumps import Jumps, has_diagonals
from onestroke.maze._search import Queries, Search
from onestroke.maze._terrain import Terrain
from onestroke.maze._tiles import Tiles
from onestroke.maze.scratch import borrowed
from onestroke.model.costs import cost_range
from onestroke.model.grid import Grid

SEARCHING = Message("Searching the maze")
TURN = 4096  # the steps between two looks at how tiles are doing

_TERRAINS = partial(Terrain, diagonal=False), partial(Terrain, diagonal=True)


def best_ways(
    grid: Grid, start: int, ends: list[int], clock: Clock, diagonal: bool
) -> bytes | None:
    """The ways of a cheapest route from `start` to any of `ends`."""
    with borrowed(grid, kernel_for(grid, diagonal, len(ends) > 1)) as search:
        search.begin(start, ends)
        return search.route() if search.advance(TURN) else finish(grid, search, start, ends, clock)


def finish(grid: Grid, search: Search, start: int, ends: list[int], clock: Clock) -> bytes | None:
    """`best_ways`, by a search that has had its first turn. If it crawls, a flood takes over."""
    steps = TURN if isinstance(search, Tiles) else SLICE
    while not search.is_crawling():
        clock.tick(SEARCHING)
        if search.advance(steps):
            return search.route()
    with borrowed(grid, Flood) as flood:
        flood.begin(start, ends)
        clock.run(flood.advance, SEARCHING)
        return flood.route()


def many_ways(grid: Grid, pairs: list[int], clock: Clock, diagonal: bool) -> list[bytes | None]:
    """`best_ways` from `pairs[0]` to `pairs[1]`, and so on, with no Python between them."""
    kernel = kernel_for(grid, diagonal)
    with borrowed(grid, kernel) as search, borrowed(grid, Flood) as flood:
        queries = Queries(array("i", pairs), search, flood)
        clock.run(queries.advance, SEARCHING)
        return queries.routes()


def kernel_for(grid: Grid, diagonal: bool, several_ends: bool = False) -> Callable[[Grid], Search]:
    diagonal = diagonal and grid.prepared(has_diagonals)
    if grid.costs is None or eq(*grid.prepared(cost_range)):
        return Jumps if diagonal else Flood if several_ends else Tiles
    return any_costs(diagonal) if diagonal or grid.costs.itemsize > 1 else Dial


def any_costs(diagonal: bool) -> Callable[[Grid], Terrain]:
    return _TERRAINS[diagonal]
