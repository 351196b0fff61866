"""Boards whose verdict is known from how they were made."""

from functools import cache
from itertools import pairwise
from random import Random

from onestroke import Board
from tests.brute import STEPS


@cache
def ring(side, seed):
    """A random closed path over most of a square, grown by pushing its links outwards."""
    rng = Random(seed)
    after = dict(pairwise([(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]))
    cells = list(after)
    for _ in range(25 * side * side):
        one = rng.choice(cells)
        other, (down, right) = after[one], rng.choice(list(STEPS.values()))
        pushed = [(row + down, col + right) for row, col in (one, other)]
        if all(cell not in after and min(cell) >= 0 and max(cell) < side for cell in pushed):
            after.update(pairwise([one, *pushed, other]))
            cells += pushed
    path = [rng.choice(cells)]
    while len(path) < len(cells):
        path.append(after[path[-1]])
    return path


def planted(side, rule, seed):
    path = ring(side, seed)
    path = path if rule == "loop" else path[: -side - 1]
    rules = {
        "start": {"start": path[0]},
        "none": {},
        "end": {"end": [path[-1], path[5], path[10]]},
        "both": {"start": path[0], "end": path[-1]},
        "loop": {"loop": True},
        "checkpoints": {"checkpoints": [*path[: -1 : len(path) // 20], path[-1]]},
    }
    cells = set(path)
    free = [[(row, col) in cells for col in range(side)] for row in range(side)]
    return Board.from_array(free, **rules[rule])


def theta_rooms(rooms, start):
    """A stroke that comes in by one of a room's doors cannot fill both halves and the other."""
    room = [
        "............",
        "............",
        "..########..",
        "..#......#..",
        "..#......#..",
        "....####....",
        "..#......#..",
        "..#......#..",
        "..########..",
        "............",
        "............",
        "............",
    ]
    board = Board.parse("\n".join(row * rooms for row in room))
    return board.replace(start=(0, 0) if start else None)
