"""What a text map shows in each cell. `terminal.py` turns that into lines.

A mark is one byte, which is also its ASCII form.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate

from onestroke.board import Board
from onestroke.grid import DIAGONALS, STEPS, Cell
from onestroke.result import Result

BLOCKED, FREE, SHADED, START, END, LAST, FAULT, NEXT = b"#.:SE@!+"
WALL, OPEN, ROUTE, DEAD_END = b"xo*?"
_ARROWS = bytes.maketrans(b"UDLR", b"^v<>")


class Sketch:
    """A mark for each cell of a board, by grid index, and the ends of the path that is drawn."""

    def __init__(self, board: Board, *, maze: bool = False) -> None:
        self.board, self.grid, self.maze = board, board._grid, maze
        self.start = board.start
        blocked, free = (WALL, OPEN) if maze else (BLOCKED, FREE)
        self.marks = bytearray(self.grid.cells.translate(bytes([blocked] + [free] * 255)))
        if not maze and not board.checkpoints:
            self.mark(board.ends, END)
            self.mark([board.start] if board.start else [], START)

    def at(self, cell: Cell) -> int:
        return self.marks[self.grid.index(cell)]

    def mark(self, cells: Iterable[Cell], mark: int) -> Sketch:
        for cell in cells:
            self.marks[self.grid.index(cell)] = mark
        return self

    def stroke(self, start: Cell, moves: str) -> Sketch:
        """An arrow on each cell that a move leaves, and a dot on the last."""
        self.start = start
        arrows = moves.encode().translate(_ARROWS) + bytes([LAST])
        for at, arrow in zip(self._walk(start, moves), arrows, strict=True):
            self.marks[at] = arrow
        return self

    def route(self, start: Cell, steps: str) -> Sketch:
        for at in self._walk(start, steps):
            self.marks[at] = ROUTE
        return self

    def shade(self) -> Sketch:
        """Colour the free cells as a checkerboard."""
        for at, mark in enumerate(self.marks):
            if mark == FREE and sum(self.grid.cell(at)) % 2 == 0:
                self.marks[at] = SHADED
        return self

    def _walk(self, start: Cell, steps: str) -> Iterable[int]:
        offsets = {key: r * self.grid.stride + c for key, (r, c) in (STEPS | DIAGONALS).items()}
        return accumulate(map(offsets.__getitem__, steps), initial=self.grid.index(start))


def sketch(thing: Board | Result) -> Sketch:
    """A board as it was read, or a result: its path, or the cells that show why there is none."""
    if isinstance(thing, Board):
        return Sketch(thing)
    if thing._job == "maze":
        return _maze(thing)
    drawn = Sketch(thing.board)
    if thing.start is not None and thing.moves is not None:
        return drawn.stroke(thing.start, thing.moves)
    if thing.reason is None:
        return drawn
    return (
        drawn.shade() if thing.reason.kind == "colours" else drawn.mark(thing.reason.cells, FAULT)
    )


def _maze(result: Result) -> Sketch:
    drawn = Sketch(result.board, maze=True).mark(result.dead_ends, DEAD_END)
    if result.start is not None and result._steps is not None:
        drawn.route(result.start, result._steps)
    elif result.status == "unsolvable" and not result._order:
        import numpy as np

        from onestroke.maze import reached

        np.frombuffer(drawn.marks, np.uint8)[np.pad(reached(result.board), 1).ravel()] = DEAD_END
    return drawn
