"""A number a cell, which adds up its walls: up 1, down 2, left 4 and right 8."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from onestroke.formats.reading import Layout, Reading
from onestroke.formats.table import Table, walled
from onestroke.formats.text import Line, fault_at, only_numbers, size_in
from onestroke.grid import FREE, Grid
from onestroke.messages import Message

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
_VALUES = {str(value): value for value in range(16)}


def recognises(lines: Sequence[Line]) -> bool:
    """Under a size line stand as many rows, written with two digits a cell as in `07 11`."""
    size, rows = size_in(lines[0]), [line.text[:300] for line in lines[1:21]]
    if not size or size[0] != len(lines) - 1 or not all(map(only_numbers, lines[1:21])):
        return False
    fits = len(lines[-1].text.replace(",", " ").split()) == size[1]
    tokens = [token for row in rows for token in re.findall("[0-9]+", row)[:64]]
    padded = all(len(token) == 2 and int(token) < 16 for token in tokens)
    return fits and padded and size[1] > 1 and any(token[0] == "0" for token in tokens)


def read(table: Table, reading: Reading) -> Layout:
    if strays := table.counts.keys() - _VALUES.keys():
        raise table.stray(strays, Message("a number from 0 to 15"))
    bits = table.values(_VALUES)
    if not reading.format:
        reading.note(
            Message("Read as wall bits: up 1, down 2, left 4, right 8. If not, give --format.")
        )
    return Layout("wall-bits", grid_of(table.rows, table.cols, bits, table.place))


def grid_of(rows: int, cols: int, bits: bytes, place: Callable[[int, int], str]) -> Grid:
    """The cells on both sides of a wall must tell of it. The outer wall may be left out."""
    up, down, left, right = (
        bits.translate(bytes(bool(value & bit) for value in range(256)))
        for bit in (UP, DOWN, LEFT, RIGHT)
    )
    for at in range(rows * cols):
        beside = (at + 1) % cols and right[at] != left[at + 1]
        if beside or (at + cols < len(bits) and down[at] != up[at + cols]):
            fault = Message("this cell and its neighbour disagree about the wall between them.")
            raise fault_at(place(*divmod(at, cols)), fault)
    return walled(Grid.padded(rows, cols, bytes([FREE]) * (rows * cols)), right, down)
