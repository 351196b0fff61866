"""Spreadsheets: each visible sheet of an xlsx file is read as if it were typed, with tabs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers import paints
from onestroke.readers.borders import Drawing, drawing
from onestroke.readers.layout import Found, Layout, Reader, with_doubts
from onestroke.readers.source import Entry, Source, entries_of
from onestroke.readers.text import levels
from onestroke.readers.text.document import Document
from onestroke.readers.text.formats import TextReader
from onestroke.readers.text.lines import holds_grid
from onestroke.readers.workbook import Sheet, sheets_in


def split(source: Source) -> Iterator[Entry]:
    """Sheets that hold only words are passed over."""
    sheets = [_typed(sheet) for sheet in sheets_in(source.whole)]
    grids = [
        (text, lines) for text, lines in sheets if holds_grid(text.text) or (lines and lines.sure)
    ]
    grids = grids or [max(sheets, key=lambda s: len(s[0].text), default=(Document(""), None))]
    found = [board for sheet in grids for board in _boards(*sheet, source.options)]
    return entries_of(found, source.options, source.name)


def _boards(cells: Document, borders: Drawing | None, options: ReadOptions) -> list[Found]:
    """`--format walls` reads the borders as walls, and any other format ignores them."""
    if not borders or options.format not in (None, "walls"):
        return levels.boards_in(cells, options)
    note = Message("The cells' borders were read as thin walls.")
    walled = TextReader(Document(borders.text, remarks=(*cells.remarks, note)))
    if (
        not borders.sure
        and not options.format
        and len(found := levels.boards_in(cells, options)) > 1
    ):
        return found
    return [(None, partial(_bordered, None if borders.sure else TextReader(cells), walled))]


def _bordered(cells: Reader | None, walled: Reader, options: ReadOptions) -> Layout:
    if not cells or options.format == "walls":
        return walled(options._replace(format="walls"))
    doubt = Doubt(Message("The cells' borders may be thin walls."), ReadOptions("walls"))
    try:
        return cells(options).noting(doubt)
    except BoardError as error:
        raise with_doubts(error, [doubt]) from None


def _typed(sheet: Sheet) -> tuple[Document, Drawing | None]:
    lines, remarks = paints.as_typed(sheet.rows)
    document = Document("\n".join(map("\t".join, lines)), remarks=[*sheet.notes, *remarks])
    return document, drawing(lines, sheet.borders) if sheet.borders else None
