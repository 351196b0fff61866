"""Routes for a running game, in CPU time: a map that changes, and many units with one target."""

from functools import partial
from itertools import product
from math import inf, isclose, sqrt

import numpy as np
import tcod.path
from scipy import ndimage

from benchmarks.bench_costs import noise, patches
from benchmarks.measure import best_in_turns, seconds, table, times
from onestroke import Board, Pathfinder

SIDES = 256, 1024
FRAMES = 1000
UNITS = 200
WALLS = 0.1
ROUTE = 8, 12  # the rows and the columns between a short route's ends


def rough_map(side, family):
    """Costs with 0 for a wall, and the cells of the largest open region."""
    rng = np.random.default_rng(1)
    free = rng.random((side, side)) >= WALLS
    regions, _ = ndimage.label(free)
    free = regions == np.bincount(regions[free]).argmax()
    return free * (family(rng, side) if family else 1), np.argwhere(free)


def finder_for(costs, diagonal, width=1):
    plain = costs.max() == 1
    board = Board.from_array(costs > 0, costs=None if plain else costs)
    return Pathfinder(board, diagonal=diagonal, width=width)


def frames_on(costs):
    """For each frame, a door, its cost when open, and two cells that lie to either side of it."""
    rng, frames = np.random.default_rng(2), []
    while len(frames) < FRAMES:
        start = rng.integers(0, len(costs) - max(ROUTE), 2)
        cells = [
            tuple(cell.tolist()) for cell in (start + np.array(ROUTE) // 2, start, start + ROUTE)
        ]
        if all(costs[cell] for cell in cells):
            frames.append((cells[0], float(costs[cells[0]]), *cells[1:]))
    return frames


def play_onestroke(finder, frames):
    found = []
    for door, cost, start, end in frames:
        finder[door] = inf
        found.append(bool(finder.route(start, end).cells))
        finder[door] = cost
        found.append(bool(finder.route(start, end).cells))
    return found


def play_tcod(costs, astar, frames):
    """Its `AStar` reads the array in place, and is far quicker here than its `Pathfinder`."""
    found = []
    for door, cost, start, end in frames:
        costs[door] = 0
        found.append(bool(astar.get_path(*start, *end)))
        costs[door] = cost
        found.append(bool(astar.get_path(*start, *end)))
    return found


def door_and_route():
    for side, family, diagonal in product(SIDES, (None, noise), (False, True)):
        costs = rough_map(side, family)[0].astype(np.uint8)
        finder, frames = finder_for(costs, diagonal), frames_on(costs)
        astar = tcod.path.AStar(costs, diagonal=sqrt(2) * diagonal)
        ours, theirs = (
            partial(play_onestroke, finder, frames),
            partial(play_tcod, costs, astar, frames),
        )
        assert sum(ours()) > 0.99 * sum(theirs()) > FRAMES
        ours, theirs = (spent / (2 * FRAMES) for spent in best_in_turns([ours, theirs], 5))
        name = "bytes" if family else "none"
        yield side, name, 8 if diagonal else 4, seconds(ours), seconds(theirs), times(theirs / ours)


def one_target():
    side = SIDES[-1]
    kinds = {"none": (None, "u1"), "bytes": (patches, "u1"), "floats": (noise, "f8")}
    for (name, (family, kind)), diagonal in product(kinds.items(), (False, True)):
        costs, cells = rough_map(side, family)
        finder = finder_for(costs.astype(kind), diagonal)
        goal, *starts = map(tuple, np.random.default_rng(3).choice(cells, UNITS + 1).tolist())
        field, routes = (
            partial(finder.field, goal),
            partial(finder.routes, [(s, goal) for s in starts]),
        )
        least = field().cost
        assert all(isclose(route.cost, least[route.start]) for route in routes())
        near = partial(finder.field, goal, limit=50)
        whole, many, limited = best_in_turns([field, routes, near], 5)
        spent = map(seconds, [whole, many])
        yield name, 8 if diagonal else 4, *spent, times(many / whole), seconds(limited)


def one_change():
    """With a query after it, since that is when the searchers' arrays are mended."""

    def toggle(finder, key):
        for cost in [inf, 2.5] * 100:
            finder[key] = cost
            finder.route((0, 0), (0, 1))

    for name, key, width in [
        ("one cell", (50, 50), 1),
        ("one cell, for a unit 3 wide", (50, 50), 3),
        ("10×10 cells", np.s_[50:60, 50:60], 1),
    ]:
        maps = [noise(np.random.default_rng(1), side) for side in (256, 2048)]
        calls = [partial(toggle, finder_for(costs, True, width), key) for costs in maps]
        yield name, *(seconds(spent / 200) for spent in best_in_turns(calls, 3))


def main():
    table(
        f"A door, then a route of {ROUTE[0]} rows and {ROUTE[1]} columns, with {WALLS:.0%} walls",
        ["side", "costs", "directions", "onestroke", "tcod", "against it"],
        door_and_route(),
    )
    table(
        f"One target on {SIDES[-1]}×{SIDES[-1]}",
        ["costs", "directions", "a field", f"{UNITS} routes", "in fields", "a field with limit=50"],
        one_target(),
    )
    table("A change and a route of one move", ["change", "256×256", "2048×2048"], one_change())
