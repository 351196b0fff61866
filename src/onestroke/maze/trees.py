"""One search for many routes: those that share a start, or their ends."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from onestroke.base.clock import SLICE, Clock
from onestroke.maze._dial import Dial
from onestroke.maze._flood import Flood
from onestroke.maze._jumps import Jumps
from onestroke.maze._search import Search
from onestroke.maze._tiles import Tiles
from onestroke.maze.scratch import borrowed
from onestroke.maze.searches import SEARCHING, any_costs, kernel_for
from onestroke.model.grid import Grid

Trip = tuple[int, list[int]]
"""A start, and the ends of which a route may reach any."""

FEWEST_STEPS = 256  # a search that takes no more is not worth sharing
CELLS_IN_A_STEP: dict[Callable[[Grid], Search], int] = {Tiles: 8, Jumps: 2}  # in time, of a tree's
_REVERSED = bytes.maketrans(bytes(range(8)), bytes(way ^ 2 for way in range(8)))


def shared_ways(
    grid: Grid, trips: Sequence[Trip], clock: Clock, diagonal: bool
) -> list[bytes | None]:
    """`best_ways` for trips that all have the same ends, or else the same start and one end each.

    Across open ground A* looks at so few cells that many searches still beat one that spreads. So
    the trips go alone, the longest first, for as long as each keeps to its share of that time.
    """
    kernel = kernel_for(grid, diagonal, several_ends=len(trips[0][1]) > 1)
    stride = grid.stride
    apart = [
        abs(start // stride - ends[0] // stride) + abs(start % stride - ends[0] % stride)
        for start, ends in trips
    ]
    waiting = sorted(range(len(trips)), key=apart.__getitem__)
    cells = min(2 * max(apart) ** 2, len(grid.cells))
    share = max(cells // (len(trips) * CELLS_IN_A_STEP.get(kernel, 1)), FEWEST_STEPS)
    found: list[bytes | None] = [None] * len(trips)
    with borrowed(grid, kernel) as search:
        while waiting:
            search.begin(*trips[waiting[-1]])
            if not (search.advance(FEWEST_STEPS) or _ends_within(search, share, clock)):
                break
            found[waiting.pop()] = search.route()
    if waiting:
        rest = _by_one_tree(grid, [trips[place] for place in waiting], clock, diagonal)
        for place, ways in zip(waiting, rest, strict=True):
            found[place] = ways
    return found


def spread_to(search: Search, cells: Iterable[int], clock: Clock) -> None:
    """Go on with a `spread` until it has settled `cells`, and not much longer."""
    waiting, done = list(cells), 0
    while waiting:
        if search.has_settled(waiting[-1]):
            waiting.pop()
            continue
        steps = min(done // 8 + FEWEST_STEPS, SLICE)
        if search.advance(steps):
            return
        done += steps
        clock.tick(SEARCHING)


def _by_one_tree(
    grid: Grid, trips: Sequence[Trip], clock: Clock, diagonal: bool
) -> list[bytes | None]:
    """In four directions the best way there is the best way back; with diagonals it may not."""
    start, ends = trips[0]
    backwards = all(trip[1] == ends for trip in trips)
    roots = ends if backwards else [start]
    leaves = [trip[0] if backwards else trip[1][0] for trip in trips]
    kernel = kernel_for(grid, diagonal, several_ends=True)
    either_way = kernel is Flood or (kernel is Dial and len(roots) == 1)
    search: Any
    with borrowed(grid, kernel if either_way else any_costs(diagonal)) as search:
        if backwards and not either_way:
            search.gather(roots)
        else:
            search.spread(roots)
        spread_to(search, leaves, clock)
        found = list(map(search.route_to, leaves))
    return [ways and ways[::-1].translate(_REVERSED) for ways in found] if backwards else found


def _ends_within(search: Search, steps: int, clock: Clock) -> bool:
    """In parts, since a search that has to make room for itself stops early."""
    part = min(steps // 8 + 1, SLICE)
    for _ in range(0, steps, part):
        if search.advance(part):
            return True
        clock.tick(SEARCHING)
    return False
