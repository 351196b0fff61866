"""Numbers that tell of each cell's walls: a sum of up 1, down 2, left 4 and right 8, or flags."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.grid import Grid
from onestroke.model.reading import ReadOptions
from onestroke.readers.layout import Layout, grid_without
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import (
    GLANCE,
    Line,
    fault_at,
    numbers_in,
    only_numbers,
    size_in,
    ticking,
    unexpected,
)
from onestroke.readers.text.marks import with_contest_ends
from onestroke.readers.text.table import Table, walled

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
_VALUES = {str(value): value for value in range(16)}
_SPELT = _VALUES | {"": 0}  # without leading zeros
_SAMPLED = 20  # rows, which show whether numbers are wall bits
_FIELDS = 6  # x, y and four walls
_PAIRS = 4  # of 0 and 1, so as many rows of a matrix may begin with different ones
_NO_CHANCE = 9  # lines that each begin with another pair, as no matrix of 0 and 1 has
_COMPASS = (UP, RIGHT, DOWN, LEFT)


def recognises(lines: Sequence[Line]) -> bool:
    """The rows under a size line have two digits a cell, or a wall all round."""
    height, cols = (lines and size_in(lines[0])) or (0, 0)
    some = [*lines[1 : _SAMPLED + 1], *lines[-1:]] if height == len(lines) - 1 > 0 else []
    if cols < 2 or not some or not all(map(only_numbers, some)):
        return False
    rows = [line.text.replace(",", " ").split() for line in some]
    if any(len(row) != cols or not all(cell.lstrip("0") in _SPELT for cell in row) for row in rows):
        return False
    if all(len(cell) == 2 for row in rows for cell in row):
        return any(cell[0] == "0" for row in rows for cell in row)
    sides = {
        UP: rows[0],
        DOWN: rows[-1],
        LEFT: [row[0] for row in rows],
        RIGHT: [row[-1] for row in rows],
    }
    return all(_SPELT[cell.lstrip("0")] & bit for bit, side in sides.items() for cell in side)


def read(table: Table) -> Layout:
    if strays := table.counts.keys() - _VALUES.keys():
        raise table.stray(strays, Message("a number from 0 to 15"))
    return Layout("wall-bits", _grid(table.rows, table.cols, table.values(_VALUES), table.place))


def _grid(rows: int, cols: int, bits: bytes, place: Callable[[int, int], str]) -> Grid:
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
    return walled(grid_without(rows, cols), right, down)


def _is_mms(lines: Sequence[Line]) -> bool:
    """Each line begins with another cell. A matrix may by chance, but then has no outer wall."""
    first = [
        line.text[:GLANCE].replace(",", " ").split()
        for line in lines[:_NO_CHANCE]
        if only_numbers(line)
    ]
    if not all(len(row) == _FIELDS and set(row[2:]) <= {"0", "1"} for row in first):
        return False
    cells = {(x, y) for x, y, *_ in first}
    whole = 1 < len(lines) == len(cells) == len({x for x, _ in cells}) * len({y for _, y in cells})
    outer = [row[5] for row in first if row[0] == "0"] + [row[4] for row in first if row[1] == "0"]
    enough = len(cells) > _PAIRS or (len(cells) == _PAIRS and "0" not in outer)
    return len(cells) == _NO_CHANCE or (whole and enough and ("0", "0") in cells)


def read_mms(document: Document, options: ReadOptions) -> Layout | None:
    """The micromouse simulator's lines of `x y N E S W`, where `y` counts upwards."""
    if not (options.format or _is_mms(document.body)):
        return None
    cells: dict[tuple[int, int], tuple[Line, int]] = {}
    for line in ticking(document.body):
        numbers = [number for _, number in numbers_in(line)]
        if len(numbers) != _FIELDS or min(numbers) < 0 or max(numbers[2:]) > 1:
            raise line.fault(0, unexpected(line.text, Message("x, y and four walls, each 0 or 1")))
        x, y, *flags = numbers
        if (x, y) in cells:
            raise line.fault(0, Message("the cell x={x} y={y} is listed twice.", x=x, y=y))
        cells[x, y] = line, sum(bit * flag for bit, flag in zip(_COMPASS, flags, strict=True))
    cols, rows = (max(axis) + 1 for axis in zip(*cells, strict=True))
    check_size(rows, cols)
    try:
        bits = bytes(cells[x, y][1] for y in reversed(range(rows)) for x in range(cols))
    except KeyError as missing:
        x, y = missing.args[0]
        raise BoardError(Message("No line gives the cell x={x} y={y}.", x=x, y=y)) from None
    grid = _grid(rows, cols, bits, lambda r, c: cells[c, rows - 1 - r][0].place(0))
    return with_contest_ends(Layout("mms", grid, remarks=document.beside_body, job="maze"), options)
