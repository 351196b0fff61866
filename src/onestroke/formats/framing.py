"""Finding the grid among a file's lines: past titles, size lines, comments and empty lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from onestroke.errors import BoardError
from onestroke.formats import signs
from onestroke.formats.cutting import Characters, Cutter, cutter_for, indent_of, is_drawing
from onestroke.formats.reading import Reading
from onestroke.formats.table import Table, ragged
from onestroke.formats.text import Line, is_prose, note_skipped, shown, size_in
from onestroke.limits import check_size
from onestroke.messages import Message

_SAMPLED_LINES, _SAMPLED_COLUMNS = 12, 600


class _Row(NamedTuple):
    line: Line
    cells: str


def table_of(lines: Sequence[Line], reading: Reading) -> Table:
    unworded = dict.fromkeys(map(ord, reading.blocked or ""), "#")
    likely = [
        line
        for line in lines
        if line.text.strip() and not is_prose(line.text[:_SAMPLED_COLUMNS].translate(unworded))
    ]
    if not likely:
        first = next(line for line in lines if line.text.strip())
        raise first.fault(
            0, Message("found {found}, and no board in the rest.", found=shown(first.text.strip()))
        )
    body = _without_trimmings(likely)
    sample = [line.text[:_SAMPLED_COLUMNS] for line in _spread(body)]
    cutter = cutter_for(sample, _indent(body))
    frame = _Frame(body, cutter, is_drawing(sample))
    size_lines = frame.size_lines(likely, reading)
    rows = frame.rows([line for line in lines if line not in size_lines], set(likely), reading)
    rows = _without_empty_lines(rows, frame, reading)
    table = _squared(rows, frame, reading)
    _check_stated_size(size_lines, table, likely[0])
    return table


def _spread(lines: Sequence[Line]) -> list[Line]:
    """The step is odd, as a drawing's lines are of two kinds in turn."""
    return [*lines[: -1 : len(lines) // _SAMPLED_LINES | 1], lines[-1]]


def _is_rule(text: str) -> bool:
    return re.fullmatch(r"\s*+(?:-{3,}+|={3,}+|~{3,}+|_{3,}+|\*{3,}+)\s*+", text) is not None


def _without_trimmings(lines: Sequence[Line]) -> Sequence[Line]:
    """Rules and lines of a few numbers at the edges say nothing of how rows are written."""
    lines = [line for line in lines if not _is_rule(line.text)] or lines

    def is_numbers(line: Line) -> bool:
        return bool(size_in(line)) or (len(line.text) < 9 and line.text.strip().isdigit())

    inner = [at for at, line in enumerate(lines) if not is_numbers(line)]
    if inner and inner[0] <= 3 and len(lines) - inner[-1] <= 4 and len(lines) < 4 * len(inner):
        return lines[inner[0] : inner[-1] + 1]
    return lines[1:] if len(lines) > 2 and size_in(lines[0]) else lines


def _indent(body: Sequence[Line]) -> str:
    """What the rows all begin with. A title need not be indented with them."""
    used = set(body[len(body) // 2].text[:_SAMPLED_COLUMNS]) | signs.WALLS | signs.BOX | {*"+|."}
    texts = [line.text[:_SAMPLED_COLUMNS] for line in body]
    return indent_of([text for text in texts if not used.isdisjoint(text.strip())])


class _Frame:
    """The usual width and symbols of the rows, by which other lines are told from them."""

    def __init__(self, body: Sequence[Line], cutter: Cutter, drawn: bool) -> None:
        self.cutter, self.drawn = cutter, drawn
        middle = body[len(body) // 2].text
        alike = sum(len(line.text) == len(middle) for line in body)
        check_size(alike, len(cutter.cells(middle)) or 1)
        sample = [cutter.cells(line.text) for line in _spread(body)]
        widths = Counter(map(len, sample))
        self.width = max(widths, key=lambda width: widths[width])
        usual = (cells[:_SAMPLED_COLUMNS] for cells in sample if len(cells) == self.width)
        self.symbols = set("".join(usual)) | {*"#.SE"}
        if drawn:
            self.symbols |= signs.BOX | signs.FLATS | {*"+|_"}
        self.spacious = cutter.spaces_are_cells and (drawn or _is_floored_with_spaces(sample))

    def size_lines(self, likely: Sequence[Line], reading: Reading) -> list[Line]:
        """The lines that state the size: two numbers above or below, or one on each of two."""
        for lines in (likely[:1], likely[:2], likely[-1:]):
            size, height = _stated(lines), len(likely) - len(lines)
            if not size or not height or min(size) < 1:
                continue
            as_wide = len(self.cutter.cells(lines[0].text).rstrip()) == self.width
            if sorted(size) == sorted((height, self.width)):
                if as_wide:
                    reading.note(
                        Message(
                            "Line {line} was read as the size, not as a row.", line=lines[0].number
                        )
                    )
                return list(lines)
            if lines == likely[:1] and (not as_wide or self.cutter.spaces_are_cells):
                return list(lines) if not self._is_row(lines[0], True) or not as_wide else []
        return []

    def rows(self, lines: Sequence[Line], likely: set[Line], reading: Reading) -> list[_Row]:
        """From the first line that is a row to the last."""
        indices = range(len(lines))
        first, last = (
            next((at for at in order if self._is_row(lines[at], lines[at] in likely)), None)
            for order in (indices, reversed(indices))
        )
        if first is None or last is None:
            raise BoardError(Message("The text holds no board."))
        note_skipped([*lines[:first], *lines[last + 1 :]], reading)
        return [_Row(line, self.cutter.cells(line.text)) for line in lines[first : last + 1]]

    def _is_row(self, line: Line, likely: bool) -> bool:
        cells = self.cutter.cells(line.text)
        ink = cells[:_SAMPLED_COLUMNS].replace(" ", "")
        known = sum(map(self.symbols.__contains__, ink))
        if _is_rule(line.text):
            fits = abs(len(cells) - self.width) <= 2 * self.drawn
            return fits and (known > 0 or "*" in ink)
        if len(cells) == self.width and cells:
            return likely or not ink or 2 * known > len(ink)
        return likely and bool(ink) and 2 * known >= len(ink)


def _is_floored_with_spaces(rows: Sequence[str]) -> bool:
    """Only then can a short row be one whose end an editor trimmed."""
    counts = Counter("".join(row[:_SAMPLED_COLUMNS].strip() for row in rows))
    floors = sum(counts[floor] for floor in signs.FLOORS - {" ", "0"})
    if counts[" "]:
        return counts[" "] >= floors or "%" in counts
    return not floors and counts.keys() <= signs.WALLS | {*"SEAB"} and counts.total() > 0


def _stated(lines: Sequence[Line]) -> tuple[int, int] | None:
    if len(lines) == 2 and not all(line.text.strip().isdigit() for line in lines):
        return None
    return size_in(Line(0, " ".join(line.text for line in lines)))


def _check_stated_size(lines: Sequence[Line], table: Table, first: Line) -> None:
    """A size may count characters, or the rooms between the lines of a drawing."""
    if size := _stated(lines):
        for rows, cols in (size, size[::-1]):
            in_rooms = table.rows in (2 * rows + 1, rows + 1) and (table.cols - 1) % cols == 0
            if (rows, cols) == (table.rows, table.cols) or (in_rooms and table.cols > 2 * cols):
                return
        check_size(*size)
        raise first.fault(
            0,
            Message(
                "the size is given as {one}×{other}, but the grid is {rows}×{cols}.",
                one=size[0],
                other=size[1],
                rows=table.rows,
                cols=table.cols,
            ),
        )


def _without_empty_lines(rows: list[_Row], frame: _Frame, reading: Reading) -> list[_Row]:
    """An empty line is a row only where spaces are free cells, and no border passes it."""
    filled = [at for at, row in enumerate(rows) if row.cells]
    if len(filled) == len(rows) or (len(filled) > 2 and filled == [*range(0, len(rows), 2)]):
        return [rows[at] for at in filled]
    kept = [rows[0]]
    dropped: list[_Row] = []
    for above, below in pairwise(filled):
        sides = {rows[above].cells[0], rows[below].cells[0]}
        closed = " " not in sides and len(rows[above].cells) == len(rows[below].cells)
        is_row = sides <= signs.UPRIGHTS if frame.drawn else frame.spacious and not closed
        (kept if is_row else dropped).extend(rows[above + 1 : below])
        kept.append(rows[below])
    if dropped:
        reading.note(
            Message("Line {line} is empty, and was not read as a row.", line=dropped[0].line.number)
        )
    return kept


def _squared(rows: list[_Row], frame: _Frame, reading: Reading) -> Table:
    cutter, cells = frame.cutter, [row.cells for row in rows]
    top = left = 0
    if isinstance(cutter, Characters) and cutter.step == 2:
        reading.note(Message("Every second space was read as a gap between cells."))
    if frame.spacious:
        cells = _padded(rows, frame, reading)
    elif cutter.spaces_are_cells and any(text.startswith((" ", "\t")) for text in cells):
        if len({len(text.lstrip()) for text in cells}) == 1:
            reading.note(Message("The rows are indented unevenly; the indentation was left out."))
            cells = [text.lstrip() for text in cells]
    elif not cutter.spaces_are_cells:
        top, left, cells = _cropped(cells)
    width = Counter(map(len, cells)).most_common(1)[0][0]

    def place(row: int, col: int) -> str:
        line = rows[top + row].line
        return line.place(cutter.column(line.text, left + col))

    for at, text in enumerate(cells):
        if len(text) != width:
            line = rows[top + at].line
            column = cutter.column(line.text, left + min(width, len(text)))
            raise line.fault(column, ragged(len(text), width))
    return Table(cells, place, cutter.alphabet)


def _padded(rows: Sequence[_Row], frame: _Frame, reading: Reading) -> list[str]:
    width = max(len(row.cells) for row in rows)
    check_size(len(rows), width)
    short = [row.line.number for row in rows if len(row.line.text) < width]
    if short and not frame.drawn:
        reading.note(
            Message("Short rows, such as line {line}, were filled with free cells.", line=short[0])
        )
    return [row.cells.ljust(width) for row in rows]


def _cropped(cells: list[str]) -> tuple[int, int, list[str]]:
    """Without the empty rows and columns of a spreadsheet, unless empty cells are the board's."""
    filled = [at for at, text in enumerate(cells) if text.strip(" ")]
    if not filled:
        return 0, 0, cells
    left = min(len(cells[at]) - len(cells[at].lstrip(" ")) for at in filled)
    inner = [cells[at][left:].rstrip(" ") for at in filled]
    width = max(map(len, inner))
    check_size(len(inner), width)
    edge = inner[0].ljust(width) + inner[-1].ljust(width)
    edge += "".join(text[0] + text.ljust(width)[-1] for text in inner)
    if 4 * edge.count(" ") > len(edge) or _is_numbered(inner):
        return 0, 0, cells
    if any(" " in text for text in inner):
        return (
            filled[0],
            left,
            [text[left:].ljust(width)[:width] for text in cells[filled[0] : filled[-1] + 1]],
        )
    return filled[0], left, inner


def _is_numbered(rows: Sequence[str]) -> bool:
    """No symbol comes twice, as with the few numbers of a Zip."""
    ink = "".join(rows[:_SAMPLED_LINES])[:_SAMPLED_COLUMNS].replace(" ", "")
    return len(set(ink)) == len(ink)
