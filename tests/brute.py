"""Seeded boards under every rule, and their solutions by a search too plain to be wrong."""

from itertools import pairwise

from onestroke import Board

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def draw(text):
    """A board from rows parted by slashes."""
    return Board.parse(text.replace("/", "\n"))


def neighbours(board):
    """For each free cell, the cells that one legal move reaches."""
    free = [(r, c) for r in range(board.rows) for c in range(board.cols) if board.is_free((r, c))]
    walls = {frozenset(wall) for wall in board.walls}
    return {
        (r, c): [
            near
            for near in ((r + dr, c + dc) for dr, dc in STEPS.values())
            if board.is_free(near) and frozenset(((r, c), near)) not in walls
        ]
        for r, c in free
    }


def is_stroke(board, path, near=None):
    near = near or neighbours(board)
    return (
        sorted(path) == sorted(near)
        and all(b in near[a] for a, b in pairwise(path))
        and board.start in (None, path[0])
        and (not board.ends or path[-1] in board.ends)
        and tuple(cell for cell in path if cell in board.checkpoints) == board.checkpoints
        and (not board.checkpoints or path[-1] == board.checkpoints[-1])
        and (not board.loop or (len(path) >= 4 and path[0] in near[path[-1]]))
    )


def strokes(board):
    """Every solution as a list of cells; a line comes once for each way to draw it."""
    near = neighbours(board)

    def extend(path):
        if len(path) == len(near) and is_stroke(board, path, near):
            yield path
        for cell in near[path[-1]]:
            if cell not in path:
                yield from extend([*path, cell])

    for first in [board.start] if board.start else near:
        yield from extend([first])


def line(board, path):
    """What a solution draws, whichever way and from wherever."""
    path = [*path, path[0]] if board.loop else path
    return frozenset(map(frozenset, pairwise(path)))


def random_board(rng, side=4):
    """A board of up to `side × (side + 1)` cells, under a random mix of rules."""
    rows, cols = rng.randint(1, side), rng.randint(1, side + 1)
    if rng.random() < 0.7:
        rows, cols = max(rows, side - 1), max(cols, side - 1)
    holes, walled = rng.choice([0, 0.05, 0.15]), rng.choice([0, 0, 0.08])
    free = [[rng.random() >= holes for _ in range(cols)] for _ in range(rows)]
    free[rng.randrange(rows)][rng.randrange(cols)] = True
    cells = [(r, c) for r in range(rows) for c in range(cols) if free[r][c]]
    pairs = [((r, c), b) for r, c in cells for b in ((r, c + 1), (r + 1, c)) if b in cells]
    rules = {"walls": [p for p in pairs if rng.random() < walled], "loop": rng.random() < 0.2}
    if rng.random() < 0.2:
        rules["checkpoints"] = rng.sample(cells, min(len(cells), rng.randint(1, 5)))
    else:
        rules["start"] = rng.choice(cells) if rng.random() < 0.6 else None
        if not rules["loop"] and rng.random() < 0.5:
            rules["end"] = rng.sample(cells, min(len(cells), rng.randint(1, 4)))
    return Board.from_array(free, **rules)
