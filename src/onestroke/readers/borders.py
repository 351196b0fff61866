"""A spreadsheet's cell borders as a drawing of thin walls.

A place is a row and a column of that drawing, in which cell (r, c) is at (2r + 1, 2c + 1).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from onestroke.model.grid import Cell
from onestroke.readers.text import signs
from onestroke.readers.text.lines import is_prose, ticking
from onestroke.readers.text.table import tidied

Lines = Mapping[Cell, float]  # how heavy each border is
_MARKS = {*"SsEe", *signs.ARROWS}
_BLOCKED = signs.WALLS | signs.CROSSES


class Drawing(NamedTuple):
    text: str
    sure: bool  # that the borders are walls, and no ornament


class _Frame(NamedTuple):
    rows: range
    cols: range

    def holds(self, place: Cell) -> bool:
        return place[0] in self.rows and place[1] in self.cols

    def outline(self) -> list[Cell]:
        rows, cols = self
        return [
            *product((rows[0], rows[-1]), cols[1::2]),
            *product(rows[1::2], (cols[0], cols[-1])),
        ]


def drawing(values: Sequence[Sequence[str]], lines: Lines) -> Drawing | None:
    """None unless some borders between free cells are heavier than others."""
    cells = {
        (2 * r + 1, 2 * c + 1): tidied(value)
        for r, row in enumerate(ticking(values))
        for c, value in enumerate(row)
        if value
    }
    titles = {place[0] for place, value in cells.items() if _is_title(value)}
    cells = {place: value for place, value in cells.items() if not _is_title(value)}
    frame = _frame(lines)
    rooms = _rooms(frame, cells)
    outline = frame.outline()
    outlined = rooms is not None and 2 * sum(place in lines for place in outline) > len(outline)
    if rooms is None or not outlined:
        frame, rooms = _frame([*lines, *cells]), cells
    inner = {
        (y, x): lines.get((y, x), 0)
        for y in ticking(frame.rows[1:-1])
        for x in frame.cols[1 + y % 2 : -1 : 2]
        if not any(
            at[0] in titles or rooms.get(at) in _BLOCKED
            for at in (((y, x - 1), (y, x + 1)) if y % 2 else ((y - 1, x), (y + 1, x)))
        )
    }
    if len(set(inner.values())) < 2:
        return None
    ruling = min(inner.values())  # the table's own lines, if it has any
    walls = {place for place, weight in lines.items() if weight > ruling}
    if not outlined or 2 * len(walls.intersection(outline)) < len(outline):
        walls.update(frame.outline())
    repeated = {value for value, count in Counter(rooms.values()).items() if count > 1}
    plain = repeated <= _BLOCKED | _MARKS | signs.FLOORS - {"0"} and titles.isdisjoint(frame.rows)
    return Drawing(_drawn(frame, rooms, walls), outlined and plain)


def _is_title(value: str) -> bool:
    return value not in ("wall", "floor") and is_prose(value)


def _frame(places: Collection[Cell]) -> _Frame:
    """The least that holds them all, from line to line."""
    spans = (range(min(axis) & ~1, (max(axis) + 1 & ~1) + 1) for axis in zip(*places, strict=True))
    return _Frame(*spans)


def _rooms(frame: _Frame, cells: Mapping[Cell, str]) -> dict[Cell, str] | None:
    """A mark just outside belongs to the room beside it. None if anything else is outside."""
    rooms = {}
    for (y, x), value in cells.items():
        near = ((y, x), (y + 2, x), (y - 2, x), (y, x + 2), (y, x - 2))
        room = next(filter(frame.holds, near), None)
        if not room or (room != (y, x) and (value not in _MARKS or room in cells)):
            return None
        rooms[room] = value
    return rooms


def _drawn(frame: _Frame, rooms: Mapping[Cell, str], walls: Collection[Cell]) -> str:
    width = 2 if all(len(value) <= 2 for value in rooms.values()) else 5

    def sign(y: int, x: int) -> str:
        if x % 2:
            return rooms.get((y, x), "-" * width * ((y, x) in walls)).ljust(width)
        return ("|" if (y, x) in walls else " ") if y % 2 else "+"

    return "\n".join("".join(sign(y, x) for x in frame.cols) for y in ticking(frame.rows))
