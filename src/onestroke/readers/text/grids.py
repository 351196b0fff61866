"""Which format a grid of cells is in, wherever it was found: in lines, a literal or an array."""

from __future__ import annotations

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import ReadOptions
from onestroke.readers.layout import Layout, with_doubts
from onestroke.readers.text import characters, matrices, plain, thin_walls, wall_bits, zips
from onestroke.readers.text.lookalikes import explained
from onestroke.readers.text.table import Table


def read(table: Table, options: ReadOptions) -> Layout:
    try:
        if options.format in (None, "walls", "micromouse"):
            return _plain(table, options) or thin_walls.read(table, options, _cells)
        return _cells(table, options)
    except BoardError as error:
        raise error if options.format else explained(error, table, options) from None


def _plain(table: Table, options: ReadOptions) -> Layout | None:
    layout = plain.read_rows(table.lines, options)
    return layout and layout.noting(*table.remarks)


def _cells(table: Table, options: ReadOptions) -> Layout:
    """Each symbol is a cell."""
    format = options.format
    try:
        if format == "zip" or (not format and zips.recognises(table, options)):
            layout = zips.read(table, options)
        elif format in ("matrix", "rows") or (not format and matrices.recognises(table)):
            layout = matrices.read(table, options)
        elif format in (None, "text"):
            layout = characters.read(table, options)
        elif format == "wall-bits":
            layout = wall_bits.read(table)
        elif format == "costs":
            from onestroke.readers.text import costs

            layout = costs.read(table, options)
        else:
            raise BoardError(Message("This is not written as {format}.", format=format))
    except BoardError as error:
        raise with_doubts(error, table.remarks) from None
    return layout.noting(*table.remarks)
