"""Shortest routes: one, many on one board, or as much of one as a budget allows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from onestroke.base.clock import SLICE, Clock
from onestroke.maze.reach import indices, nearest_cells
from onestroke.maze.route import NoRoute, Unfinished, no_route, outcome, path_of
from onestroke.maze.scratch import borrowed
from onestroke.maze.searches import SEARCHING, any_costs, best_ways, many_ways
from onestroke.maze.trees import shared_ways
from onestroke.maze.width import places
from onestroke.model.grid import Cell, Grid
from onestroke.model.path import Path
from onestroke.model.puzzle import Puzzle

Marks = tuple[Cell, tuple[Cell, ...]]
"""A start and some ends. Any of them may be a wall."""

FEWEST_SHARING = 4  # with fewer, finding out whether to share a search wastes too much


def shortest_route(maze: Puzzle, clock: Clock, *, diagonal: bool, width: int = 1) -> Path | NoRoute:
    grid = places(maze.grid, width)
    start, ends = indices(maze, grid)
    ways = best_ways(grid, start, ends, clock, diagonal) if ends else None
    return outcome(maze, ways, clock, width)


def batches(marks: Sequence[Marks], most: int) -> Iterator[list[int]]:
    """Places in `marks`: each group that shares its ends or its start, then `most` at a time."""
    left = list(range(len(marks)))
    for side in 1, 0:
        groups, alone = defaultdict[object, list[int]](list), list[int]()
        for place in left:
            can_share = side == 1 or len(marks[place][1]) == 1
            (groups[marks[place][side]] if can_share else alone).append(place)
        for group in groups.values():
            if len(group) >= FEWEST_SHARING:
                yield group
            else:
                alone += group
        left = sorted(alone)
    yield from (left[first : first + most] for first in range(0, len(left), most))


def shortest_routes(
    floor: Grid, marks: Sequence[Marks], clock: Clock, *, diagonal: bool, width: int
) -> list[Path | NoRoute]:
    """`shortest_route` for one of the `batches`."""
    grid = places(floor, width)
    cells, stride, trips = grid.cells, grid.stride, {}
    for place, ((top, left), ends) in enumerate(marks):
        first, free = (top + 1) * stride + left + 1, []
        for row, col in ends:  # not `grid.index` or a comprehension: a short route would feel them
            if cells[at := (row + 1) * stride + col + 1]:
                free.append(at)
        if free and cells[first]:
            trips[place] = first, free
    if _is_shared(marks) and trips:
        ways = dict(zip(trips, shared_ways(grid, [*trips.values()], clock, diagonal), strict=True))
    elif len(trips) <= 1:
        ways = {place: best_ways(grid, *trip, clock, diagonal) for place, trip in trips.items()}
    else:
        pairs = [at for start, ends in trips.values() if len(ends) == 1 for at in (start, ends[0])]
        found = iter(many_ways(grid, pairs, clock, diagonal))
        ways = {
            place: next(found) if len(ends) == 1 else best_ways(grid, start, ends, clock, diagonal)
            for place, (start, ends) in trips.items()
        }
    paths = {place: path_of(marks[place][0], way) for place, way in ways.items() if way is not None}
    if len(paths) == len(marks):
        return [*paths.values()]
    stuck = defaultdict(list)
    for place, (start, ends) in enumerate(marks):
        if place not in paths:
            stuck[ends].append(start)
    why = {ends: no_routes(floor, stuck[ends], ends, clock, diagonal, width) for ends in stuck}
    return [paths.get(place) or why[ends][start] for place, (start, ends) in enumerate(marks)]


def no_routes(
    floor: Grid,
    starts: list[Cell],
    ends: tuple[Cell, ...],
    clock: Clock,
    diagonal: bool,
    width: int,
) -> dict[Cell, NoRoute]:
    """Where many will want the way to the same nearest cell, one search finds it now."""
    nearest = nearest_cells(places(floor, width), starts, ends, clock)
    found = {start: no_route(floor, start, ends, nearest.get(start), width) for start in starts}
    marks = [(start, (cell,)) for start, cell in nearest.items()]
    for batch in batches(marks, 1):
        if len(batch) > 1:
            own = [marks[place] for place in batch]
            for path in shortest_routes(floor, own, clock, diagonal=diagonal, width=width):
                assert isinstance(path, Path)
                found[path.start] = found[path.start]._replace(onward=path)
    return found


def route_within(
    floor: Grid, marks: Marks, budget: int, clock: Clock, *, diagonal: bool, width: int
) -> Path | NoRoute | Unfinished:
    """`shortest_route`, if that expands no more than about `budget` cells."""
    (start, ends), grid = marks, places(floor, width)
    if not grid.cells[grid.index(start)]:
        return no_route(floor, start, ends, None, width)
    with borrowed(grid, any_costs(diagonal)) as search:
        search.begin(grid.index(start), list(map(grid.index, ends)))
        while not (over := search.advance(min(budget - search.count + 1, SLICE))):
            if search.count >= budget:
                break
            clock.tick(SEARCHING)
        if over and (ways := search.route()) is not None:
            return path_of(start, ways)
        search.settle_for_closest()
        path = path_of(start, search.route() or b"")
    if over:
        return no_route(floor, start, ends, path.end, width)._replace(onward=path)
    if any(grid.cells[grid.index(end)] for end in ends):
        return Unfinished(path)
    return NoRoute(no_route(floor, start, ends, None, width).reason, path.end, Unfinished(path))


def _is_shared(marks: Sequence[Marks]) -> bool:
    starts, ends = zip(*marks, strict=True)
    one_start = starts.count(starts[0]) == len(marks) == sum(map(len, ends))
    return len(marks) >= FEWEST_SHARING and (one_start or ends.count(ends[0]) == len(marks))
