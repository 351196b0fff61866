"""Maps as lines of text.

Arrows, squares, `×` and `※` are one column wide on most terminals and two on Chinese ones. A
one-stroke map uses only such characters, so it lines up either way. Where a map must mix them with
narrow ones, the cursor is sent to the column of each cell.
"""

from collections.abc import Iterator
from typing import NamedTuple

from onestroke.model.grid import WALL_DOWN, WALL_RIGHT, Cell
from onestroke.model.puzzle import Puzzle
from onestroke.render.terminal_marks import CROSSED, FREE, LEVELS, LINK_DOWN, OPEN, START, Sketch

GLYPHS = dict(zip(b'#.:SE@!+^v<>x*"', "■□▓◎●●▲◆↑↓←→×※‖", strict=True))

_DIM, _PATH, _START, _END, _ALERT, _NUMBER = "90", "1;36", "1;32", "1;35", "1;31", "1;33"
_EARTHS = 231, 231, 230, 229, 223, 222, 180, 179, 173, 137  # of the 256: from white to brown
_COLOURS = {
    mark: colour
    for marks, colour in [
        (b"#x", _DIM),
        (b"^v<>*", _PATH),
        (b"S", _START),
        (b"E@", _END),
        (b"!?", _ALERT),
        (b"+", _NUMBER),
    ]
    for mark in marks
} | {level: f"38;5;16;48;5;{earth}" for level, earth in zip(LEVELS, _EARTHS, strict=True)}


class Screen(NamedTuple):
    """What the place where a map is printed can show."""

    ascii: bool = False
    colour: bool = False
    cursor: bool = False  # it obeys codes that move the cursor
    size: tuple[int, int] | None = None  # the most lines and columns that a map may take

    def fits(self, board: Puzzle, *, spaced: bool = False) -> bool:
        """`spaced` if the map has marks between its cells, as one with walls has."""
        if self.size is None:
            return True
        if board.rows > self.size[0] or board.cols > self.size[1]:
            return False
        spaced |= board.grid.has_walls
        columns = board.cols * _pitch(board, not self.colour, spaced) + spaced
        return (2 * board.rows + 1 if spaced else board.rows) <= self.size[
            0
        ] and columns <= self.size[1]


def lines_of(board: Puzzle) -> int:
    return 2 * board.rows + 1 if board.grid.has_walls else board.rows


def render(sketch: Sketch, screen: Screen) -> str:
    """The map, with no newline at its end.

    >>> print(render(Sketch(Board.parse("S.\\n#.")).stroke((0, 0), "RD"), Screen()))
    [→] ↓
     ■  ●
    """
    layout = _Layout(sketch, screen)
    lines = layout.spaced() if layout.is_spaced else layout.plain()
    return "\n".join(line.rstrip() for line in lines)


def _pitch(board: Puzzle, bracket: bool, spaced: bool) -> int:
    """The columns from one cell to the next."""
    width = len(str(len(board.checkpoints))) + 1 if board.checkpoints else 1
    if spaced:
        return max(width, 2) + 2
    return width + 1 + (bracket and not board.checkpoints)


class _Layout:
    """Each cell's text, padded and coloured, and the two ways to join them."""

    def __init__(self, sketch: Sketch, screen: Screen) -> None:
        self.sketch, self.screen, self.grid = sketch, screen, sketch.grid
        board = sketch.board
        covered = bool(sketch.start and sketch.at(sketch.start) != START and not board.checkpoints)
        bracket = covered and not sketch.maze and not screen.colour
        self.is_spaced = self.grid.has_walls or bool(sketch.between)
        self.pitch = _pitch(board, bracket, self.is_spaced)
        self.width = self.pitch - self.is_spaced
        mixed = sketch.maze or sketch.shaded or self.is_spaced or bool(board.checkpoints)
        self.steered = mixed and screen.cursor and not screen.ascii
        self.slots = {m: self._slot(self._glyph(m), _COLOURS.get(m)) for m in set(sketch.marks)}
        special = list(self._numbers() if board.checkpoints else self._ends())
        if covered and sketch.start:
            glyph = self._glyph(sketch.at(sketch.start))
            text = f"[{glyph}]" if bracket else self._slot(glyph, f"{_START};7")
            special.append((sketch.start, text))
        self.special: dict[int, dict[int, str]] = {}  # by row, then column
        for (row, col), text in special:
            self.special.setdefault(row, {})[col] = text

    def plain(self) -> Iterator[str]:
        for row in range(self.grid.rows):
            yield self._join(self._cells(row))

    def spaced(self) -> Iterator[str]:
        """Cells with room between them: for walls in the manner of `+---+`, and pencil marks."""
        grid, framed = self.grid, self.grid.has_walls
        post, wall = self._paint("+", _DIM) if framed else " ", "-" * self.width
        edge, border = "|" if framed else " ", [post + (wall + post) * grid.cols] * framed
        between: dict[int, list[tuple[int, bool, str]]] = {}  # by row
        for (a, b), mark in self.sketch.between.items():
            between.setdefault(a[0], []).append((a[1], a[0] == b[0], self._pencilled(mark)))
        yield from border
        for row in range(grid.rows):
            sides = [edge, *("|" if byte & WALL_RIGHT else " " for byte in grid.row(row)[:-1])]
            floors = [wall if byte & WALL_DOWN else " " * self.width for byte in grid.row(row)]
            for col, is_across, text in between.get(row, ()):
                if is_across:
                    sides[col + 1] = text
                else:
                    floors[col] = " " * (self.width - 2) + text + " "
            cells = [side + cell for side, cell in zip(sides, self._cells(row), strict=True)]
            yield self._join([*cells, edge])
            if row < grid.rows - 1:
                line = [*(post + floor for floor in floors), post]
                yield self._join(line) if row in between else "".join(line)
        yield from border

    def _pencilled(self, mark: int) -> str:
        """Only a link downwards has room for a character that may be double width."""
        text = self._glyph(mark) if mark == LINK_DOWN else chr(mark)
        return self._paint(text, _ALERT if mark == CROSSED else _NUMBER)

    def _cells(self, row: int) -> list[str]:
        first = self.grid.index((row, 0))
        cells = list(map(self.slots.__getitem__, self.sketch.marks[first : first + self.grid.cols]))
        for col, text in self.special.get(row, {}).items():
            cells[col] = text
        return cells

    def _join(self, cells: list[str]) -> str:
        if not self.steered:
            return "".join(cells)
        return "".join(f"\x1b[{1 + at * self.pitch}G{cell}" for at, cell in enumerate(cells))

    def _numbers(self) -> Iterator[tuple[Cell, str]]:
        for number, cell in enumerate(self.sketch.board.checkpoints, 1):
            mark = self.sketch.at(cell)
            text = f"{number}{'' if mark in (FREE, OPEN) else self._glyph(mark)}"
            yield cell, self._slot(text, _NUMBER)

    def _ends(self) -> Iterator[tuple[Cell, str]]:
        """A maze's ends have no mark of their own, only a colour."""
        for cell in self.sketch.board.ends if self.sketch.maze else ():
            yield cell, self._slot(self._glyph(self.sketch.at(cell)), f"{_END};7")

    def _glyph(self, mark: int) -> str:
        if self.grid.has_walls and mark in (FREE, OPEN):
            return " "
        return chr(mark) if self.screen.ascii else GLYPHS.get(mark, chr(mark))

    def _slot(self, text: str, colour: str | None) -> str:
        """`text` set to the right, before one space that a double-width character may take."""
        return " " * (self.width - 1 - len(text)) + self._paint(text, colour) + " "

    def _paint(self, text: str, colour: str | None) -> str:
        return f"\x1b[{colour}m{text}\x1b[0m" if colour and self.screen.colour else text
