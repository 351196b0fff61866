"""Routes over costs against other pathfinders, in CPU time from a NumPy array to the route."""

import ctypes
import subprocess
from functools import partial
from math import inf, isclose
from tempfile import TemporaryDirectory
from time import perf_counter

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from scipy import ndimage
from skimage.graph import route_through_array

import onestroke
from benchmarks.measure import SHARED, best_in_turns, cpu_time, seconds, table, times
from onestroke import Board

SIDE = 2000
SEED = 7
ROUNDS = 3
QUERIES = 10_000


def noise(rng, side):
    return rng.uniform(1, 10, (side, side))


def hills(rng, side):
    heights = ndimage.gaussian_filter(rng.random((side, side)), side / 50)
    return 1 + 99.5 * (heights - heights.min()) / np.ptp(heights)


def patches(rng, side):
    heights = ndimage.gaussian_filter(rng.random((side, side)), side / 200)
    return np.array([1.1, 3.3, 8.8])[np.digitize(heights, np.quantile(heights, [0.5, 0.8]))]


FAMILIES = noise, hills, patches


def with_onestroke(costs, start, end, diagonal):
    board = Board.from_array(costs > 0, costs=costs)
    return onestroke.shortest(board, start, end, diagonal).to_array()


def with_pyastar2d(costs, start, end, diagonal):
    return pyastar2d.astar_path(costs.astype(np.float32, copy=False), start, end, diagonal)


def with_dijkstra3d(costs, start, end, diagonal, **search):
    # It works in Fortran order, so the transpose spares it a copy.
    ends, connectivity = (start[::-1], end[::-1]), 8 if diagonal else 4
    return dijkstra3d.dijkstra(costs.T, *ends, connectivity=connectivity, **search)[:, ::-1]


def with_tcod(costs, start, end, diagonal):
    if costs.dtype.kind == "f":  # only its older A* takes floats
        finder = tcod.path.AStar(costs, diagonal=2**0.5 * diagonal)
        return np.array([start, *finder.get_path(*start, *end)])
    cardinal, slanted = (70, 99) if diagonal else (1, 0)
    graph = tcod.path.SimpleGraph(cost=costs, cardinal=cardinal, diagonal=slanted)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return finder.path_to(end)


def with_scikit_image(costs, start, end, diagonal):
    return np.array(route_through_array(costs, start, end, diagonal, geometric=diagonal)[0])


FINDERS = {
    "onestroke": with_onestroke,
    "pyastar2d": with_pyastar2d,
    "dijkstra3d": with_dijkstra3d,
    "its two-way search": partial(with_dijkstra3d, bidirectional=True),
    "its A*": partial(with_dijkstra3d, compass=True),
    "tcod": with_tcod,
    "scikit-image": with_scikit_image,
}


def paid(costs, route):
    lengths = np.hypot(*np.diff(route.astype(float), axis=0).T)
    return (lengths * costs[tuple(route[1:].T)]).sum()


def in_turns(costs, diagonal):
    """The best time of each finder. One that takes twice the fastest peer's is not run again."""
    best, routes = dict.fromkeys(FINDERS, inf), {}
    for turn in range(ROUNDS):
        fastest_peer = min(list(best.values())[1:])
        for name, find in FINDERS.items():
            if turn == 0 or best[name] < 2 * fastest_peer:
                corners = (0, 0), (SIDE - 1, SIDE - 1)
                spent, routes[name] = cpu_time(partial(find, costs, *corners, diagonal))
                best[name] = min(best[name], spent)
    ours, *theirs = (paid(costs, route) for route in routes.values())
    assert ours <= min(theirs) * (1 + 1e-9), "a peer found a cheaper route"
    assert diagonal or isclose(ours, min(theirs), rel_tol=1e-5), "no peer agrees"
    return best.values()


def corner_to_corner(diagonal):
    for family in FAMILIES:
        costs = family(np.random.default_rng(SEED), SIDE)
        for kind in (np.uint8, np.float32):
            ours, *theirs = in_turns(costs.astype(kind), diagonal)
            name = f"{family.__name__}, {kind.__name__}"
            yield name, *map(seconds, [ours, *theirs]), times(min(theirs) / ours)


def against_plain_c():
    """A tuned Dijkstra in C, which is given its padded array, and finds the cost but no route."""
    with TemporaryDirectory() as folder:
        source = SHARED / "tools/yardstick/diagonal.c"
        subprocess.run(
            ["cc", "-O2", "-shared", "-fPIC", source, "-o", f"{folder}/c.so"], check=True
        )
        route = ctypes.CDLL(f"{folder}/c.so").route
    route.restype, wide = ctypes.c_double, SIDE + 2
    for family in FAMILIES:
        costs = family(np.random.default_rng(SEED), SIDE).astype(np.uint8)
        ours = partial(with_onestroke, costs, (0, 0), (SIDE - 1, SIDE - 1), True)
        theirs = partial(route, np.pad(costs, 1).ctypes, wide, wide, wide + 1, SIDE * (wide + 1))
        assert isclose(paid(costs, ours()), theirs(), rel_tol=1e-12), "the costs differ"
        ours, theirs = best_in_turns([ours, theirs], 5)
        yield family.__name__, seconds(ours), seconds(theirs), times(theirs / ours)


def on_threads():
    """On the clock, so it needs two idle cores."""
    rng = np.random.default_rng(SEED)
    free = rng.random((512, 512)) >= 0.25
    regions, _ = ndimage.label(free)
    cells = np.argwhere(regions == np.bincount(regions[free]).argmax())
    pairs = rng.choice(cells, (QUERIES, 2)).tolist()
    plain = Board.from_array(free)
    rough = Board.from_array(free, costs=patches(rng, 512).astype(np.uint8))
    for name, board, diagonal in [
        ("four directions", plain, False),
        ("eight directions", plain, True),
        ("patches, four directions", rough, False),
    ]:
        best = {1: inf, 2: inf}
        for threads in [1, 2] * 2:
            began = perf_counter()
            onestroke.shortest_many(board, pairs, diagonal=diagonal, threads=threads)
            best[threads] = min(best[threads], perf_counter() - began)
        yield name, seconds(best[1]), seconds(best[2]), times(best[1] / best[2])


def main():
    for diagonal in (False, True):
        table(
            f"{SIDE}×{SIDE}, corner to corner, {'eight' if diagonal else 'four'} directions",
            ["costs", *FINDERS, "against the fastest"],
            corner_to_corner(diagonal),
        )
    if SHARED:
        table(
            "Bytes in eight directions",
            ["costs", "onestroke", "plain C", "against it"],
            against_plain_c(),
        )
    table(
        f"{QUERIES:,} queries on a 512×512 map with 25% walls, on the clock",
        ["search", "one thread", "two threads", "gain"],
        on_threads(),
    )
