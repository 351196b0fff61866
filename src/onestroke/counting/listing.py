"""Each distinct solution in turn, made only when it is asked for.

A large board is solved once, and a growing corner of that stroke is redrawn. So the first solutions
come quickly, and the list is still complete.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from onestroke.base.clock import Clock
from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Grid
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.deduce.search import strokes
from onestroke.stroke.reasons import quick_reason
from onestroke.stroke.solver import decide

_GAME_SIZED = 400  # free cells
_WALLED_IN = bytes([0, *[FREE | WALL_RIGHT | WALL_DOWN] * 255])


def each_stroke(board: Puzzle, clock: Clock) -> Iterator[Path]:
    if board.free_count > _GAME_SIZED:
        return _large_strokes(board, clock)
    return iter(()) if quick_reason(board) else strokes(board, clock)


def _large_strokes(board: Puzzle, clock: Clock) -> Iterator[Path]:
    """Solve, then redraw ever more of that line, and only at last search the whole board.

    The search is complete, but on a large board it can be slow to find even one solution.
    """
    from hashlib import sha256

    first = decide(board, clock)
    if isinstance(first, Reason):
        return
    yield first
    seen = {sha256(_corridor(board, first)).digest()}
    for part in chain(_windows(board, first), [board]):
        for path in strokes(part, clock):
            if (line := sha256(_corridor(board, path)).digest()) not in seen:
                seen.add(line)
                yield path


def _windows(board: Puzzle, path: Path) -> Iterator[Puzzle]:
    """Boards on which a stroke must follow `path`, but for a growing square at the top left."""
    grid = board.grid
    if not board.loop:
        board = board.replace(start=path.start, end=path.end)
    cells, side = _corridor(board, path), 2
    while side < max(grid.rows, grid.cols):
        for row in range(min(side, grid.rows)):
            window = slice(grid.index((row, 0)), grid.index((row, min(side, grid.cols))))
            cells[window] = grid.cells[window]
        yield replace(board, grid=Grid(grid.rows, grid.cols, bytes(cells)))
        side *= 2


def _corridor(board: Puzzle, path: Path) -> bytearray:
    """The cell bytes with a wall wherever the line does not go, whichever way it was drawn."""
    grid = board.grid
    places = (path.closed() if board.loop else path).indices(grid)
    cells = bytearray(grid.cells.translate(_WALLED_IN))
    for here, there in pairwise(places):
        cells[min(here, there)] ^= WALL_RIGHT if abs(here - there) == 1 else WALL_DOWN
    return cells
