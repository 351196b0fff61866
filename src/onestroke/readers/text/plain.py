"""Board text as we write it: rows of `.#SE`. A few passes over the bytes, and none over cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from onestroke.base.limits import check_size
from onestroke.model.grid import FREE, Grid
from onestroke.model.reading import ReadOptions
from onestroke.readers.layout import Layout, Reader
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import GLANCE

_BREAK, _OTHER = b"\n", b"?"
_CELLS = bytes(
    {**dict.fromkeys(b".SE", FREE), ord("#"): 0, _BREAK[0]: _BREAK[0]}.get(byte, _OTHER[0])
    for byte in range(256)
)


def reader(document: Document, options: ReadOptions) -> Reader | None:
    """Such rows have no rival, so they are read at once."""
    if options.blocked is not None or options.format not in (None, "text"):
        return None
    data = document.data
    layout = layout_of(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if not layout and not document.text[:GLANCE].strip(".#SE\n"):
        layout = layout_of(document.text.strip("\n").encode(errors="replace"))
    return layout and partial(_already, layout.noting(*document.remarks))


def _already(layout: Layout, _: ReadOptions) -> Layout:
    return layout


def read_rows(rows: Sequence[str], options: ReadOptions) -> Layout | None:
    """The same rows, out of JSON, or rid of a title or of spaces between the cells."""
    if options.blocked is not None or options.format not in (None, "text"):
        return None
    if not all(rows) or rows[0][:GLANCE].strip(".#SE"):
        return None
    layout = layout_of("\n".join(rows).encode(errors="replace"))
    return layout if layout and layout.grid.rows == len(rows) else None


def layout_of(data: bytes) -> Layout | None:
    """None if the text is anything else, or has a fault that needs explaining."""
    if _OTHER in data[:GLANCE].translate(_CELLS):
        return None
    ended = data.endswith(_BREAK)
    cols = data.find(_BREAK) if _BREAK in data else len(data)
    rows, rest = divmod(len(data) + 1 - ended, cols + 1)
    if rest or not cols or data[cols :: cols + 1] != _BREAK * (rows - 1 + ended):
        return None
    check_size(rows, cols)
    cells = data.translate(_CELLS)
    start = data.find(b"S")
    if _OTHER in cells or data.find(b"S", start + 1) >= 0:
        return None
    edge = bytes(cols + 3)
    cells = b"".join([edge, cells.replace(_BREAK, b"\0\0"), edge[2 * ended :]])
    if len(cells) != (rows + 2) * (cols + 2):
        return None
    return Layout(
        "text",
        Grid(rows, cols, cells),
        divmod(start, cols + 1) if start >= 0 else None,
        [divmod(at, cols + 1) for at in _ends(data)] if b"E" in data else (),
    )


def _ends(data: bytes) -> Iterator[int]:
    at = -1
    while (at := data.find(b"E", at + 1)) >= 0:
        yield at
