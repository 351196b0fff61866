"""What a text map shows in each cell. `terminal.py` turns that into lines.

A mark is one byte, which is also its ASCII form.
"""

from __future__ import annotations

from collections.abc import Iterable

from onestroke.model.costs import cost_range, dearness
from onestroke.model.grid import Cell, Grid
from onestroke.model.path import Path
from onestroke.model.pencil import Link
from onestroke.model.puzzle import Puzzle
from onestroke.render.figure import Figure

BLOCKED, FREE, SHADED, START, END, LAST, FAULT, NEXT = b"#.:SE@!+"
WALL, OPEN, ROUTE, DEAD_END = b"xo*?"
LINK_ACROSS, LINK_DOWN, CROSSED = b'="x'
LEVELS = b"0123456789"  # of cost
_UNDER_PATH = {
    "fault": FAULT,
    "colour": SHADED,
    "dead_end": DEAD_END,
    "reached": DEAD_END,
    "covered": ROUTE,
    "frontier": NEXT,
}
_OVER_PATH = {"repeat": FAULT, "start": START, "next": NEXT}
_ARROWS = bytes.maketrans(b"UDLR", b"^v<>")


class Sketch:
    """A mark for each cell of a board, by grid index, and the ends of the path that is drawn."""

    def __init__(self, board: Puzzle, *, maze: bool = False, costs: bool = False) -> None:
        self.board, self.grid, self.maze = board, board.grid, maze
        self.start = board.start
        self.between: dict[Link, int] = {}  # the marks that stand between two cells
        blocked, free = (WALL, OPEN) if maze else (BLOCKED, FREE)
        self.marks = bytearray(self.grid.cells.translate(bytes([blocked] + [free] * 255)))
        self.shaded = (maze or costs) and self.grid.has_costs
        if self.shaded:
            self._shade()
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
        for at, arrow in zip(Path(start, moves).indices(self.grid), arrows, strict=True):
            self.marks[at] = arrow
        return self

    def _shade(self) -> None:
        """A digit on each free cell: its cost, or if that takes more, its level from 1 to 9."""
        import numpy as np

        grid, free = self.grid, np.frombuffer(self.grid.cells, np.uint8) != 0
        levels = np.asarray(grid.costs if are_digits(grid) else 1.5 + 8 * dearness(grid), np.uint8)
        np.frombuffer(self.marks, np.uint8)[free] = levels[free] + ord("0")


def are_digits(grid: Grid) -> bool:
    """Whether a map can show the costs as they are."""
    return grid.costs is not None and grid.costs.itemsize == 1 and grid.prepared(cost_range)[1] <= 9


def sketch(figure: Figure) -> Sketch:
    """A board as it was read, or an answer: its path, or the cells that show why there is none."""
    if figure.is_bare:
        return Sketch(figure.puzzle, costs=True)
    drawn, highlights = Sketch(figure.puzzle, maze=figure.style == "maze"), [*figure.highlights()]

    def highlight(marks: dict[str, int]) -> None:
        for kind, cells in highlights:
            for at in cells if kind in marks else ():
                if kind != "colour" or drawn.marks[at] == FREE:
                    drawn.marks[at] = marks[kind]

    highlight(_UNDER_PATH)
    if figure.path and drawn.maze:
        drawn.mark(figure.path.cells, ROUTE).mark(figure.waypoints, NEXT)
    elif figure.path:
        drawn.stroke(*figure.path)
    highlight(_OVER_PATH)
    if figure.pencil:
        links, crossed = figure.pencil
        drawn.between = {(a, b): LINK_ACROSS if a[0] == b[0] else LINK_DOWN for a, b in links}
        drawn.between |= dict.fromkeys(crossed, CROSSED)
    return drawn
