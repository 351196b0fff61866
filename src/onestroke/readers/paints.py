"""A spreadsheet's painted cells as the symbols that might have been typed in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from onestroke.base.messages import Message
from onestroke.model.reading import Doubt
from onestroke.readers.layout import Remark
from onestroke.readers.text import signs
from onestroke.readers.text.lines import is_prose
from onestroke.readers.text.table import tidied
from onestroke.readers.workbook import WHITE, Box

_BLACK = 0.25  # a darker paint is a wall, even under a mark or a value


def as_typed(rows: Sequence[Sequence[Box]]) -> tuple[list[list[str]], list[Remark]]:
    """Paint makes the walls, unless the values do: then more of them repeat than a floor's."""
    boxes = Counter(box for row in rows for box in row)
    values = Counter[str]()
    for box, count in boxes.items():
        values[box.value] += count
    repeated = {value for value, count in values.items() if count > 1} - {"", "E"}
    symbols: dict[Box, str] = {}
    if len(repeated) < 2 and repeated <= signs.FLOORS:
        symbols = _symbols(boxes, floor=min(repeated, default=""))
    remarks: list[Remark] = []
    if symbols:
        remarks.append(Message("The painted cells were read as walls, floor and marks."))
    elif _may_be_walls(boxes):
        remarks.append(Doubt(Message("Some dark cells may be walls, but their values were read.")))
    top, left = _corner(rows) if Box() in symbols else (0, 0)
    return [
        [symbols.get(box, box.value) if r >= top and c >= left else box.value for c, box in each]
        for r, each in enumerate(map(enumerate, rows))
    ], remarks


def _symbols(boxes: Mapping[Box, int], floor: str) -> dict[Box, str]:
    """The floor is the paint that the marks stand on, or else the lightest; a lone one is wall."""
    ground = [box for box in boxes if box.value == floor]
    typed = [box for box in boxes if box.value not in ("", floor) and not _is_title(box)]
    marks = [box for box in ground if box.hue and boxes[box] == 1]
    if len(marks) + len(typed) > 2 or all(box in marks or box.light >= WHITE for box in ground):
        marks = []
    lights = {min(box.light, WHITE) for box in ground if box not in marks}
    under = lights & {box.light for box in typed if box.light < WHITE}
    if len(under) == 1 and len(lights - {WHITE}) > 1:
        walls = lights - under - {WHITE}
    elif len(under) == 1 and min(under) > _BLACK:
        walls = lights - under
    else:
        walls = lights - {max(lights, default=WHITE) if len(lights) > 1 else WHITE}
    painted = {box: floor or "." for box in ground if walls and box.light < WHITE}
    blocked = {box: "#" for box in ground if min(box.light, WHITE) in walls}
    return painted | blocked | {box: box.hue for box in marks}


def _is_title(box: Box) -> bool:
    return is_prose(tidied(box.value))


def _may_be_walls(boxes: Mapping[Box, int]) -> bool:
    """Does one value, which is no wall's, stand both on black and on a light cell?"""
    dark, light = ({b.value for b in boxes if (b.light < _BLACK) == side} for side in (True, False))
    return bool(dark & light - signs.WALLS - signs.CROSSES)


def _corner(rows: Sequence[Sequence[Box]]) -> tuple[int, int]:
    """Where the paint begins. The bare cells before it are the sheet's margin."""
    painted = [[box.light < WHITE for box in row] for row in rows]
    return [*map(any, painted)].index(True), min(row.index(True) for row in painted if any(row))
