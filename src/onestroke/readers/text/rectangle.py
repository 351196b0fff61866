"""Making the rows of a grid into a rectangle, or saying which of them is ragged."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import Remark
from onestroke.readers.text.lines import GLANCE, Line
from onestroke.readers.text.separators import Cutter
from onestroke.readers.text.table import Table

_OPEN_EDGE = 1 / 4  # with more of its edge empty, a grid has no border to be cropped to


class Row(NamedTuple):
    line: Line
    cells: str


class Style(NamedTuple):
    cutter: Cutter
    drawn: bool  # with lines
    spacious: bool  # spaces are the free cells, so an editor may have trimmed some


class Words(NamedTuple):
    """The titles and legends beside a grid."""

    above: bool
    below: bool
    width: int  # in cells, as far as the last that holds any


Evened = tuple[list[Row], list[Remark]]
Cropped = tuple[list[Row], int, list[Remark]]  # and the columns that were cut off the left


def rectangle(rows: list[Row], style: Style, options: ReadOptions, words: Words | None) -> Table:
    """`words` is None if the size is stated, so that no empty cell can be a margin."""
    cutter, left = style.cutter, 0
    rows, remarks = _without_empty_lines(rows, style)
    if cutter.step > 1:
        remarks.append(Message("Every second space was read as a gap between cells."))
    if style.spacious:
        rows, more = _padded(rows, style)
    elif cutter.spaces_are_cells:
        rows, more = _unindented(rows, options)
    else:
        rows, left, more = _cropped(rows, options, words)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]

    def place(row: int, col: int) -> str:
        line = rows[row].line
        return line.place(cutter.column(line.text, left + col))

    return Table([row.cells for row in rows], place, cutter.alphabet, width).noting(*remarks, *more)


def _without_empty_lines(rows: list[Row], style: Style) -> Evened:
    """An empty line is a row only where spaces are free cells, and no border passes it."""
    filled = [at for at, row in enumerate(rows) if row.cells]
    if len(filled) == len(rows) or (len(filled) > 2 and filled == [*range(0, len(rows), 2)]):
        return [rows[at] for at in filled], []
    width, kept = max(len(row.cells) for row in rows), [rows[0]]
    dropped: list[Row] = []
    for above, below in pairwise(filled):
        beside = rows[above].cells, rows[below].cells
        if style.drawn:  # only one with no posts can have a line with nothing on it
            is_row = rows[0].cells[0] == " " and all(cells[0] == "|" for cells in beside)
        else:
            is_row = style.spacious and any(c[0] == " " or len(c) < width for c in beside)
        (kept if is_row else dropped).extend(rows[above + 1 : below])
        kept.append(rows[below])
    return kept, [
        Message("Line {line} is empty, and was not read as a row.", line=row.line.number)
        for row in dropped[:1]
    ]


def _padded(rows: Sequence[Row], style: Style) -> Evened:
    width = max(len(row.cells) for row in rows)
    check_size(len(rows), width)
    short = [row.line for row in rows if len(row.line.text) < width and not style.drawn]
    return [Row(line, cells.ljust(width)) for line, cells in rows], [
        Message("Short rows, such as line {line}, were filled with free cells.", line=line.number)
        for line in short[:1]
    ]


def _unindented(rows: list[Row], options: ReadOptions) -> Evened:
    """Spaces before a row are indentation if the rows are of one length without them."""
    if " " in (options.blocked or "") or not any(row.cells[0].isspace() for row in rows):
        return rows, []
    if len({len(row.cells.lstrip()) for row in rows}) > 1:
        return rows, []
    note = Message("The rows are indented unevenly; the indentation was left out.")
    return [Row(line, cells.lstrip()) for line, cells in rows], [note]


def _cropped(rows: list[Row], options: ReadOptions, words: Words | None) -> Cropped:
    """Without a spreadsheet's empty rows and columns, unless empty cells are part of the board."""
    filled = [at for at, row in enumerate(rows) if row.cells.strip(" ")]
    left = min((len(rows[at].cells) - len(rows[at].cells.lstrip(" ")) for at in filled), default=0)
    inner = [rows[at].cells[left:].rstrip(" ") for at in filled]
    ink = "".join(cells[:GLANCE] for cells in inner[:GLANCE]).replace(" ", "")
    if len(set(ink)) == len(ink):  # no symbol comes twice, as in a Zip
        return _without_margin(rows, filled, left, options, words)
    width = max(map(len, inner))
    check_size(len(inner), width)
    edge = inner[0].ljust(width) + inner[-1].ljust(width)
    edge += "".join(cells[0] + (cells[width - 1 :] or " ") for cells in inner)
    if edge.count(" ") > _OPEN_EDGE * len(edge):
        return _without_margin(rows, filled, left, options, words)
    if any(" " in cells for cells in inner[1:]):
        kept = rows[filled[0] : filled[-1] + 1]
        return (
            [Row(line, cells[left : left + width].ljust(width)) for line, cells in kept],
            left,
            [],
        )
    return [Row(rows[at].line, cells) for at, cells in zip(filled, inner, strict=True)], left, []


def _without_margin(
    rows: list[Row], filled: list[int], left: int, options: ReadOptions, words: Words | None
) -> Cropped:
    """Empty cells are free, unless they are a sheet's margin.

    A sheet ends with its last value. So if there are more than its words explain, all are meant.
    """
    if not filled or options.format or not words:
        return rows, 0, []
    top, bottom, width = filled[0], filled[-1] + 1, len(rows[filled[-1]].cells)
    right = max(len(rows[at].cells.rstrip(" ")) for at in filled)
    is_zip = any("1" in rows[at].cells for at in filled)
    if is_zip and len(rows) == width:  # so it stays square
        top = left = min(top, left)
        words = Words(False, False, 0)
    if (bottom < len(rows) and not words.below) or max(right, words.width) < width:
        return rows, 0, []
    if not (is_zip or words.above or (top and left)):
        top = left = 0
    if (top, left, bottom, right) == (0, 0, len(rows), width):
        return rows, 0, []
    doubt = Message("The empty rows and columns at the edge may be part of the board.")
    return (
        [Row(line, cells[left:right]) for line, cells in rows[top:bottom]],
        left,
        [Doubt(doubt, ReadOptions("zip" if is_zip else "text"))],
    )
