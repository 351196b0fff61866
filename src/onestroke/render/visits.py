"""The numbers in a small maze's cells: the order of a search's visits, and the costs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from onestroke.model.grid import Cell
from onestroke.render.looks import Cells, Look
from onestroke.render.palette import END, INK, PAPER, START
from onestroke.render.scene import Lines, Shape, Text, squares

_DOT = np.array([[-0.05, 0], [0.05, 0]])  # so short a line is a disc, at a tenth of the bytes


def visit_numbers(look: Look, visited: Sequence[Cell], path: Cells) -> list[Shape]:
    """On the path, each number is a bead. The start and the end keep their colours and shapes."""
    if not visited:
        return []
    board, side = look.board, look.pitch * 0.68
    ends = [cell for cell in visited[-1:] if cell in board.ends]
    beads = list(look.centres(path[1:])[:, None] + _DOT)
    shapes: list[Shape] = [
        Lines(beads, INK, side * 0.94),
        Lines(beads, PAPER, side * 0.86),
        squares(look.centres(visited[:1]), side * 1.04, START, rounding=1),
        squares(look.centres(ends), side * 1.04, END, rounding=0.4),
    ]
    for number, (x, y) in enumerate(look.centres(visited).tolist(), 1):
        size = side * min(0.56, 1.3 / len(str(number)))
        is_marked = number == 1 or (number == len(visited) and bool(ends))
        colour = PAPER if is_marked else INK
        shapes.append(Text(str(number), x, y + size * 0.36, size, colour, bold=is_marked))
    return shapes


def costs(look: Look) -> list[Shape]:
    """Each free cell's cost, in its top left corner."""
    grid, pitch = look.board.grid, look.pitch
    if grid.costs is None:
        return []
    free = look.board.to_array()
    prices = [f"{cost:.4g}" for cost in grid.unpadded(grid.costs)[free].tolist()]
    size = pitch * min(0.26, 0.9 / max(map(len, prices)))
    return [
        Text(price, x - pitch * 0.43 + size * 0.28 * len(price), y - pitch * 0.26, size, INK)
        for price, (x, y) in zip(prices, look.centres(np.argwhere(free)).tolist(), strict=True)
    ]
