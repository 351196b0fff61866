"""Which reader a table of symbols goes to."""

from __future__ import annotations

from onestroke.formats import characters, drawings, matrices, printed, wall_bits, zips
from onestroke.formats.reading import Layout, Reading
from onestroke.formats.table import Table

_NAMED = {
    "text": characters.read,
    "matrix": matrices.read,
    "zip": zips.read,
    "wall-bits": wall_bits.read,
}


def read(table: Table, reading: Reading) -> Layout:
    if reading.format in _NAMED:
        return _NAMED[reading.format](table, reading)
    may_be_drawn = reading.blocked is None or reading.format in drawings.FORMATS
    return (may_be_drawn and drawings.read(table, reading, _cells)) or _cells(table, reading)


def _cells(table: Table, reading: Reading) -> Layout:
    if zips.recognises(table, reading):
        return zips.read(table, reading)
    if matrices.recognises(table):
        return matrices.read(table, reading)
    ours = printed.read(table, reading) if reading.blocked is None else None
    return ours or characters.read(table, reading)
