"""A spreadsheet's painted cells as the symbols that might have been typed in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence, Set

from onestroke.base.messages import Message
from onestroke.model.reading import Doubt
from onestroke.readers.layout import Remark
from onestroke.readers.text import signs
from onestroke.readers.text.lines import is_prose
from onestroke.readers.text.table import tidied
from onestroke.readers.workbook import WHITE, Box

_BLACK = 0.25  # a darker paint is a wall, even under a mark or a value
_FEW_HOLES = 3  # painted cells for each bare one. With fewer, the bare ones may be corridors
_TYPED_WALLS = signs.WALLS | signs.CROSSES | {"1"}
_PAINTED = Message("The painted cells were read as walls, floor and marks.")
_OVERRULED = Doubt(Message("Some dark cells may be walls, but their values were read."))
_LONE_COLOUR = Doubt(Message("The one cell of another colour was read as a mark, not as a wall."))
_UNDER_MARKS = Doubt(Message("The paint under the marks may be that of the walls or the floor."))

Boxes = Mapping[Box, int]
Symbols = tuple[dict[Box, str], list[Remark]]


def as_typed(rows: Sequence[Sequence[Box]]) -> tuple[list[list[str]], list[Remark]]:
    """Paint draws the board, unless the values do: then some of them repeat."""
    boxes = Counter(box for row in rows for box in row)
    values = Counter[str]()
    for box, count in boxes.items():
        values[box.value] += count
    repeated = {value for value, count in values.items() if count > 1} - {"", "E"}
    top, left = _corner(rows)
    inner = [row[left:] for row in rows[top:]]
    symbols, doubts = _over_values(boxes, repeated) if repeated else _of_paints(boxes, inner)
    top, left = (top, left) if Box() in symbols else (0, 0)
    return [
        [symbols.get(box, box.value) if r >= top and c >= left else box.value for c, box in each]
        for r, each in enumerate(map(enumerate, rows))
    ], [*[_PAINTED] * bool(symbols), *doubts]


def _over_values(boxes: Boxes, repeated: Set[str]) -> Symbols:
    """Black makes the walls of a typed floor that has none. Paler paint is an ornament."""
    dark, light = ({b.value for b in boxes if (b.light < _BLACK) == side} for side in (True, False))
    if repeated <= signs.FLOORS & light and _TYPED_WALLS.isdisjoint(dark | light):
        return {b: "#" for b in boxes if b.light < _BLACK and b.value in ("", *repeated)}, []
    return {}, [_OVERRULED] * bool(dark & light - _TYPED_WALLS)


def _of_paints(boxes: Boxes, inner: Sequence[Sequence[Box]]) -> Symbols:
    """The floor is the paint that the marks stand on, or else the lightest; a lone one is wall."""
    ground = [box for box in boxes if not box.value]
    typed = [box for box in boxes if box.value and not _is_title(box)]
    marks = [box for box in ground if box.hue and boxes[box] == 1]
    if len(marks) + len(typed) > 2 or all(box in marks or box.light >= WHITE for box in ground):
        marks = []
    lights = {min(box.light, WHITE) for box in ground if box not in marks}
    under = lights & {box.light for box in typed if box.light < WHITE}
    walls = lights - {max(lights) if len(lights) > 1 else WHITE}
    doubts: list[Remark] = [_LONE_COLOUR] * (len(marks) == 1)
    if len(under) == 1:
        others = lights - under - {WHITE} or lights - under
        is_floor, is_sure = _judge(min(under), others, inner)
        walls = others if is_floor else walls
        doubts += [_UNDER_MARKS] * (not is_sure)
    painted = {box: "." for box in ground if walls and box.light < WHITE}
    blocked = {box: "#" for box in ground if min(box.light, WHITE) in walls}
    return painted | blocked | {box: box.hue for box in marks}, doubts


def _judge(paint: float, others: Set[float], inner: Sequence[Sequence[Box]]) -> tuple[bool, bool]:
    """Whether the paint under the marks is the floor, and whether that is sure.

    It is not if it frames room for corridors, for then the marks are a maze's doors. Nor is it on
    a bare sheet, if it is black or covers too little for a level's tiles.
    """
    shares = Counter(min(box.light, WHITE) for row in inner for box in row)
    rim = *inner[0], *inner[-1], *(row[at] for row in inner for at in (0, -1))
    is_frame = paint < min(others, default=0) and all(box.light == paint for box in rim)
    has_room = _FEW_HOLES * sum(shares[light] for light in others) > shares[paint]
    on_bare = others == {WHITE}
    if (is_frame and has_room) or (on_bare and (paint < _BLACK or shares[WHITE] >= shares[paint])):
        return False, paint < _BLACK
    return True, not (on_bare and has_room)


def _is_title(box: Box) -> bool:
    return is_prose(tidied(box.value))


def _corner(rows: Sequence[Sequence[Box]]) -> tuple[int, int]:
    """Where the paint begins. The bare cells before it are the sheet's margin."""
    painted = [[box.light < WHITE for box in row] for row in rows]
    lefts = {top: row.index(True) for top, row in enumerate(painted) if any(row)}
    return min(lefts, default=0), min(lefts.values(), default=0)
