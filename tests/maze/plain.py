"""Seeded mazes, and their routes by searches too plain to be wrong."""

from heapq import heappop, heappush
from itertools import pairwise, product
from math import dist

import numpy as np

from onestroke import Board
from tests.brute import STEPS, neighbours


def random_maze(seed, side):
    """Up to `side × side` cells, with holes, thin walls and blocks, a start and one end or more."""
    rng = np.random.default_rng(seed)
    rows, cols = rng.integers(1, side + 1, 2)
    free = rng.random((rows, cols)) >= rng.choice([0, 0, 0.03, 0.15, 0.3, 0.4])
    for _ in range(rng.choice([0, 0, 6])):
        row, col = rng.integers([rows, cols])
        height, width = rng.permutation(rng.integers(1, [side + 1, 4]))
        free[row : row + height, col : col + width] = False
    free[rng.integers(rows), rng.integers(cols)] = True
    share = rng.choice([0, 0, 0.02, 0.15, 0.4])
    walls = [
        ((r, c), (r + down, c + right))
        for down, right in ((0, 1), (1, 0))
        for r, c in np.argwhere(rng.random((rows - down, cols - right)) < share)
    ]
    start, *ends = rng.choice(np.argwhere(free), rng.choice([2, 2, 2, 3, 6]))
    return Board.from_array(free, start=start, end=ends, walls=walls)


def legal_steps(board, diagonal):
    """For each free cell, where a step leads. A diagonal needs both ways round its corner open."""
    near = neighbours(board)
    if not diagonal:
        return near

    def slanted(cell):
        seconds = [far for middle in near[cell] for far in near[middle] if far != cell]
        return {far for far in seconds if seconds.count(far) == 2}

    return {cell: [*near[cell], *slanted(cell)] for cell in near}


def dijkstra(steps, start, prices=None):
    """The least cost of each cell that can be reached."""
    costs, heap = {}, [(0, start)]
    while heap:
        cost, cell = heappop(heap)
        if cell not in costs:
            costs[cell] = cost
            for near in steps[cell]:
                heappush(heap, (cost + _paid(cell, near, prices), near))
    return costs


def _paid(cell, near, prices):
    return dist(cell, near) * (1 if prices is None else prices[near])


def walked(steps, cells, prices=None):
    """The cost of a route, every step of which must be legal."""
    assert all(b in steps[a] for a, b in pairwise(cells))
    return sum(_paid(a, b, prices) for a, b in pairwise(cells))


def textbook(board, order):
    """The recursion itself: its route or None, and each entering and leaving of a cell."""
    near, events, seen = neighbours(board), [], set()

    def search(cell):
        seen.add(cell)
        events.append((cell, True))
        if cell in board.ends:
            return [cell]
        for down, right in map(STEPS.get, order):
            onward = cell[0] + down, cell[1] + right
            if onward in near[cell] and onward not in seen and (route := search(onward)):
                return [cell, *route]
        events.append((cell, False))
        return None

    return search(board.start), events


def queued(board, method, prices=None):
    """Each cell that a search with a queue takes, and then the queue: (cell, cost, estimate)s."""
    near, taken = neighbours(board), set()
    least = 1 if prices is None else prices[board.to_array()].min()

    def estimate(cell):
        gap = min(abs(cell[0] - row) + abs(cell[1] - col) for row, col in board.ends)
        return least * gap if method == "astar" else 0

    queue = [(board.start, 0, estimate(board.start))]
    while queue:
        cell, cost, _ = queue.pop(0)
        taken.add(cell)
        if cell in board.ends:
            yield cell, queue
            return
        for down, right in map(STEPS.get, "RDLU"):
            onward = cell[0] + down, cell[1] + right
            if onward not in near[cell] or onward in taken:
                continue
            spent = cost + (1 if prices is None or method == "bfs" else prices[onward])
            if all(other != onward or spent < before for other, before, _ in queue):
                queue = [entry for entry in queue if entry[0] != onward]
                queue.insert(
                    0 if method == "astar" else len(queue), (onward, spent, estimate(onward))
                )
        queue.sort(key=lambda entry: entry[1] + entry[2])
        yield cell, [*queue]


KINDS_OF_COST = {  # each takes another path through the kernels
    "digits": lambda rng, shape: rng.integers(1, 10, shape),
    "roads": lambda rng, shape: rng.choice([2, 2, 2, 3, 255], shape),
    "dear roads": lambda rng, shape: rng.choice([250, 250, 255], shape),
    "some free": lambda rng, shape: rng.integers(0, 3, shape),
    "wide": lambda rng, shape: rng.integers(1, 1 << 40, shape),
    "nearly equal": lambda rng, shape: rng.integers(0, 3, shape) + 10**12,
    "floats": lambda rng, shape: rng.random(shape, np.float32),
    "nearly flat": lambda rng, shape: 1 + rng.random(shape) / 50,
    "any size": lambda rng, shape: 10.0 ** rng.uniform(-12, 12, shape),
    "soft walls": lambda rng, shape: (
        rng.choice([1e-4, 1, 1, 1e9], shape) * rng.uniform(1, 2, shape)
    ),
    "all alike": lambda rng, shape: np.full(shape, rng.choice([0, 2.5])),
}


def rough_maze(seed, side):
    """A `random_maze` with costs, and those costs."""
    board = random_maze(seed, side)
    make = [*KINDS_OF_COST.values()][seed % len(KINDS_OF_COST)]
    costs = make(np.random.default_rng(seed), (board.rows, board.cols))
    marks = {"start": board.start, "end": board.ends, "walls": board.walls}
    return Board.from_array(board.to_array(), costs=costs, **marks), costs.astype(float)


def square_steps(board, width, diagonal):
    """`legal_steps` for the top left cell of a square, which may have no wall within it."""
    if width == 1:
        return legal_steps(board, diagonal)
    near, fits = neighbours(board), np.zeros((board.rows, board.cols), bool)
    for top, left in near:
        square = set(product(range(top, top + width), range(left, left + width)))
        joined = sum(other in square for cell in square for other in near.get(cell, ()))
        fits[top, left] = joined == 4 * width * (width - 1)
    return legal_steps(Board.from_array(fits), diagonal)
