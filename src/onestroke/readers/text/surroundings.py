"""Finding the grid among a file's lines: past titles, size lines, rules and comments."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from string import digits

from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.text import coordinates, signs
from onestroke.readers.text.labels import unlabelled
from onestroke.readers.text.lines import (
    GLANCE,
    Line,
    cells_in,
    is_prose,
    shown,
    size_in,
    ticking,
    zip_separator,
)
from onestroke.readers.text.rectangle import Row, Style, Words, rectangle
from onestroke.readers.text.separators import Cutter, Separated, cutter_for
from onestroke.readers.text.table import Alphabet, Table, missized

_SAMPLED_LINES = 12  # which show how the rows are written
_NUMBER_LINES = 3  # at most, above or below a grid: its size, its start and its end
_NUMBER_LINE = 40  # characters, more than such a line has
_NO_VALUE = r"(?i)(?<![^\s,;])(?:nan?|#?n/a|null|none|-?inf|#\w+/?0?[!?])(?![^\s,;])"
_MARKDOWN_RULE = r"[ |]*+(?::?-{3,}+:?[ |]*+){2,}"
_PIPED = r" *+\|?(?: *+[^\s|_]?+[0-9]?+ *+\|){2,}+ *+[^\s|_]?+[0-9]?+ *+"
_BRACKETED = r" *+(?:\[[^][]{1,3}+] *+){2,}+"
_WIDE_GAP = r"(?<=\S \S) {3,}+(?=\S \S)"
_RULE = r"\s*+(?:-{3,}+|={3,}+|~{3,}+|_{3,}+|\*{3,}+)\s*+"


def table_of(lines: Sequence[Line], options: ReadOptions) -> Table:
    """Some line must be more than white space."""
    if options.format == "rows":
        return _every_line([line for line in lines if cells_in(line.text)])
    lines, remarks = unlabelled(_unboxed(lines))
    filled = [line for line in lines if line.text.strip()]
    likely = [line for line in ticking(filled) if not is_prose(line.text, options.blocked or "")]
    separator = zip_separator(lines)
    if not separator and (aside := coordinates.set_aside(likely)):
        changed = {line.number: kept for line, kept in aside.items()}
        lines = [kept for line in lines if (kept := changed.get(line.number, line))]
        likely = [kept for line in likely if (kept := changed.get(line.number, line))]
        remarks += aside
    if likely:
        usual = _UsualRow(likely if separator else _body(likely), options, separator)
        size_lines = [] if separator else usual.size_lines(likely)
        if size_lines and usual.is_like_a_row(size_lines[0]):
            number = size_lines[0].number
            remarks.append(Message("Line {line} was read as the size, not as a row.", line=number))
        rest = [line for line in lines if line not in size_lines]
        if span := usual.span(rest, {line.number for line in likely}):
            rows = [Row(line, usual.cutter.cells(line.text)) for line in ticking(rest[span])]
            beside = rest[: span.start], rest[span.stop :]
            words = None if size_lines else _words(*beside, usual.cutter)
            table = rectangle(rows, usual.style, options, words)
            _check_stated_size(size_lines, table)
            return table.noting(
                *remarks, *beside[0], *beside[1], *_side_by_side(rows, usual.cutter)
            )
    found = shown(filled[0].text.strip())
    raise filled[0].fault(0, Message("found {found}, and no board in the rest.", found=found))


def _words(above: Sequence[Line], below: Sequence[Line], cutter: Cutter) -> Words:
    top, foot = ([n.text[:GLANCE] for n in side if is_prose(n.text)] for side in (above, below))
    widths = (len(cutter.cells(text).rstrip(" ")) for text in (top + foot)[:_SAMPLED_LINES])
    return Words(bool(top), bool(foot), max(widths, default=0))


def _side_by_side(rows: Sequence[Row], cutter: Cutter) -> Iterator[Doubt]:
    """Where spaces part the cells, a wider gap that runs from top to bottom may part boards."""
    if isinstance(cutter, Separated) and not cutter.separator and len(rows) > 1:
        gaps = (re.search(_WIDE_GAP, row.line.text[:GLANCE]) for row in rows[:_SAMPLED_LINES])
        if len(places := {gap and gap.span() for gap in gaps}) == 1 and None not in places:
            yield Doubt(
                Message("The wide gap may part two levels. If it does, put one below the other.")
            )


def _every_line(lines: Sequence[Line]) -> Table:
    """No line is a size or a title."""
    alphabet = Alphabet()

    def place(row: int, col: int) -> str:
        return Message("Line {line}, cell {n}", line=lines[row].number, n=col + 1)

    return Table([alphabet.row(cells_in(line.text)) for line in ticking(lines)], place, alphabet)


def _unboxed(lines: Sequence[Line]) -> Sequence[Line]:
    """A Markdown table, `a|b|c` or `[a][b]` as if it were CSV, with each cell in its column."""
    boxed = [line for line in lines if re.fullmatch(_BRACKETED, line.text)]
    if len(boxed) > 1:
        inner = {n: re.sub(r"[][]", " ", re.sub(r"](?= *\[)", ",", text)) for n, text in boxed}
        return [Line(n, inner.get(n, text)) for n, text in lines]
    piped = [line for line in lines if "|" in line.text[:GLANCE]]
    if len(piped) < 2 or len({line.text.count("|") for line in piped}) > 1:
        return lines
    ruled = len(piped) > 2 and re.fullmatch(_MARKDOWN_RULE, piped[1].text)
    others = (line.text for line in lines if "|" not in line.text and line.text.strip())
    bare = all(re.fullmatch(_PIPED, line.text) for line in piped) and all(map(is_prose, others))
    if not (ruled or bare) or any("+" in line.text for line in lines):
        return lines
    kept = (line for line in lines if not (ruled and line == piped[1]))
    return [Line(n, re.sub(r"^( *+)\||\|(?= *+$)", r"\1 ", t).replace("|", ",")) for n, t in kept]


def _body(lines: Sequence[Line]) -> Sequence[Line]:
    """Rules, and lines of a number or two at the edges, say nothing of how rows are written."""
    lines = [line for line in lines if not re.fullmatch(_RULE, line.text)] or lines
    size = size_in(lines[0]) if len(lines) == 2 else None
    if size and sorted(size) == [1, len(cells_in(lines[1].text))]:  # of a single row
        return lines[1:]

    def is_numbers(line: Line) -> bool:
        text = line.text
        return len(text) < _NUMBER_LINE and bool(size_in(line) or text.strip(" ").isdigit())

    inner = [at for at, line in enumerate(lines) if not is_numbers(line)]
    if inner and max(inner[0], len(lines) - 1 - inner[-1]) <= _NUMBER_LINES:
        body = lines[inner[0] : inner[-1] + 1]
        if len(body) > 1 or not any(map(str.isdigit, body[0].text[:GLANCE])):
            return body
    return lines[1:] if len(lines) > 2 and size_in(lines[0]) else lines


class _UsualRow:
    """The usual width and symbols of the rows, by which other lines are told from them."""

    def __init__(self, body: Sequence[Line], options: ReadOptions, separator: str | None) -> None:
        # The step is odd, as a drawing's lines are of two kinds in turn.
        spread = [*body[: -1 : len(body) // _SAMPLED_LINES | 1], body[-1]]
        glances = [line.text[:GLANCE] for line in spread]
        blocked = options.blocked or ""
        self.cutter = (
            Separated(separator) if separator else cutter_for(glances, _indent(body), blocked)
        )
        middle = body[len(body) // 2].text
        alike = sum(len(line.text) == len(middle) for line in body)
        check_size(alike, len(self.cutter.cells(middle).strip()) or 1)
        sample = [self.cutter.cells(line.text) for line in spread]
        self.width = Counter(map(len, sample)).most_common(1)[0][0]
        drawn = signs.has_lines(set("".join(glances)))
        typical = (cells[:GLANCE] for cells in sample if drawn or len(cells) == self.width)
        self.symbols = set("".join(typical))
        spacious = drawn or " " in blocked or _is_floored_with_spaces(sample)
        self.any_number = options.format == "costs"  # so no row need look like another
        self.style = Style(self.cutter, drawn, spacious and self.cutter.spaces_are_cells)

    def size_lines(self, likely: Sequence[Line]) -> Sequence[Line]:
        """The lines that state the size: two numbers above or below, or one on each of two."""
        likely = [n for n in likely if not re.fullmatch(_RULE, n.text) or self._is_row(n, True)]
        for lines in (likely[:1], likely[:2], likely[-1:]):
            size, height = _stated(lines), len(likely) - len(lines)
            if not size or not height or min(size) < 1:
                continue
            fits, first = sorted(size) == sorted((height, self.width)), lines[0] == likely[0]
            if (fits and first) if self.is_like_a_row(lines[0]) else (fits or lines == likely[:1]):
                return lines
        return []

    def is_like_a_row(self, numbers: Line) -> bool:
        as_wide = len(self.cutter.cells(numbers.text).rstrip()) == self.width
        return as_wide and not self.symbols.isdisjoint(digits)

    def span(self, lines: Sequence[Line], likely: Set[int]) -> slice | None:
        """From the first line that is a row to the last. `likely` are those that are no prose."""
        indices = range(len(lines))
        first, last = (self._edge(lines, order, likely) for order in (indices, indices[::-1]))
        return None if first is None or last is None else slice(first, last + 1)

    def _edge(self, lines: Sequence[Line], order: range, likely: Set[int]) -> int | None:
        """The outermost row. One of empty cells counts only if no title comes within it."""
        edge = None
        for at in order:
            if not self._is_row(lines[at], lines[at].number in likely):
                edge = None
                continue
            edge = at if edge is None else edge
            if self.cutter.cells(lines[at].text).strip():
                return edge
        return None

    def _is_row(self, line: Line, likely: bool) -> bool:
        cells = self.cutter.cells(line.text)
        ink = cells[:GLANCE].replace(" ", "")
        if re.fullmatch(_RULE, line.text):
            slack = 2 * (self.style.drawn and "_" in ink)
            is_border = "*" in ink or (self.style.drawn and self.symbols.isdisjoint("+┌╔"))
            fits = abs(len(cells) - self.width) <= slack
            return fits and (is_border or not self.symbols.isdisjoint(ink))
        symbols = self.symbols | {*"#.SE"}
        if not symbols.isdisjoint(digits) and not symbols >= {"0", "1"}:  # a Zip's come but once
            symbols |= {*digits}
        known = sum(map(symbols.__contains__, ink))
        if cells and len(cells) == self.width:
            return likely or not ink or 2 * known > len(ink) or self._has_typos(line, ink, symbols)
        return likely and bool(ink) and (self.any_number or 2 * known >= len(ink))

    def _has_typos(self, line: Line, ink: str, symbols: Set[str]) -> bool:
        """A line of the grid's width and separators is a row, unless it is all words.

        Spaces part the words of a title too, so there half of the line must be cells.
        """
        if not isinstance(self.cutter, Separated):
            return ink.isalpha() and 2 * sum(map(symbols.__contains__, ink)) == self.width > 2
        if self.width < 2:
            return False
        numeric = not symbols.isdisjoint(digits)
        known = sum(cell in symbols or (numeric and cell in digits) for cell in ink)
        if re.search(_NO_VALUE, line.text[:GLANCE]):
            return True
        return known > 0 if self.cutter.separator else 2 * known >= len(ink) > 2


def _indent(body: Sequence[Line]) -> str:
    """What the rows all begin with. A title need not be indented with them."""
    used = {*body[len(body) // 2].text[:GLANCE].strip(), *signs.WALLS, *signs.BOX, *"+|.", *digits}
    texts = (line.text[:GLANCE] for line in body)
    indents = (t[: len(t) - len(t.lstrip())] for t in texts if not used.isdisjoint(t.strip()))
    return min(indents, key=len, default="")


def _is_floored_with_spaces(rows: Sequence[str]) -> bool:
    counts = Counter("".join(row[:GLANCE].strip() for row in rows))
    floors = sum(counts[floor] for floor in signs.FLOORS - {" ", "0"})
    if counts[" "]:
        return counts[" "] >= floors or "%" in counts
    return counts.keys() <= signs.WALLS | {*"SEAB"}


def _stated(lines: Sequence[Line]) -> tuple[int, int] | None:
    if len(lines) == 2 and not all(line.text.strip(" ").isdigit() for line in lines):
        return None
    return size_in(Line(0, " ".join(line.text[:GLANCE] for line in lines)))


def _check_stated_size(lines: Sequence[Line], table: Table) -> None:
    """A size may count characters, or the rooms between the lines of a drawing."""
    if size := _stated(lines):
        for rows, cols in (size, size[::-1]):
            in_rooms = table.rows in (2 * rows + 1, rows + 1) and (table.cols - 1) % cols == 0
            if (rows, cols) == (table.rows, table.cols) or (in_rooms and table.cols > 2 * cols):
                return
        check_size(*size)
        raise lines[0].fault(0, missized(size, (table.rows, table.cols)))
