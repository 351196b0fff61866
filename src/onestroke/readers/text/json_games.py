"""Other games' JSON: a size with a list of holes, and the forms that Zip is archived in."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any

from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.grid import STEPS, Cell, Wall
from onestroke.model.puzzle import with_walls
from onestroke.readers.layout import Layout, grid_without
from onestroke.readers.text import fields
from onestroke.readers.text.fields import Object

Size = tuple[int, int]

_HOLES = ("lacks", "blocked", "holes", "obstacles")
_STARTS, _ENDS = ("startNode", "start"), ("endNode", "end")
_SIZE_OF = {"orderedSequence": "gridSize", "ordered_sequence": "size", "nodes": "grid_size"}
_SIDES = (("height", "width"), ("rows", "cols"), ("rows", "columns"))
KEYS = frozenset(chain(_HOLES, _STARTS, _ENDS, _SIZE_OF, _SIZE_OF.values(), *_SIDES, ["walls"]))
_WAYS = {"UP": "U", "TOP": "U", "DOWN": "D", "BOTTOM": "D", "LEFT": "L", "RIGHT": "R"}


def recognises(found: Object) -> bool:
    keys = found.keys()
    sized = any(keys >= set(sides) for sides in _SIDES) and not keys.isdisjoint(_STARTS)
    return sized or not keys.isdisjoint([*_HOLES, *_SIZE_OF, "startNode", "gridSize", "grid_size"])


def read(found: Object) -> Layout:
    if key := fields.first_key(found, _SIZE_OF):
        return _zip(found, key)
    if not fields.first_key(found, (*_HOLES, *_STARTS)):
        for key, size in _SIZE_OF.items():
            if size in found:
                raise fields.missing(found, key)
    return _holes(found)


def _size(found: Object, usual_key: str) -> tuple[Size, list[str]]:
    """By the two sides, or by one key that gives a square's side or the rows and columns."""
    sides = next((sides for sides in _SIDES if found.keys() >= set(sides)), None)
    key = fields.first_key(found, (usual_key, *_SIZE_OF.values()))
    notes: list[str] = []
    if sides:
        rows, cols = (fields.integer(found[side], side) for side in sides)
    elif key is None or key == "width":
        raise fields.missing(found, "height" if key else usual_key)
    elif isinstance(found[key], list | dict):
        rows, cols = fields.cell(found[key], key)
        if rows != cols:
            notes.append(Message('"{key}" was read as rows, then columns.', key=key))
    else:
        rows = cols = fields.integer(found[key], key)
    check_size(rows, cols)
    return (rows, cols), notes


def _holes(found: Object) -> Layout:
    """Beside a width and a height, bare pairs are x and y."""
    size, notes = _size(found, "width")
    x_first, key = "width" in found, fields.first_key(found, _HOLES)
    start_key, end_key = fields.first_key(found, _STARTS), fields.first_key(found, _ENDS)
    if key is None:
        notes.append(Message('No key such as "blocked" lists holes, so every cell is free.'))
    holes = fields.items(found, key or "")
    if any(isinstance(value, list) for value in (*holes, found.get(start_key or ""))):
        order = "[x, y]" if x_first else "[row, col]"
        notes.append(Message("Pairs were read as {order}, from 0 at the top left.", order=order))
    cells = (_cell(hole, key or "", size, x_first) for hole in holes)
    grid = grid_without(*size, (row * size[1] + col for row, col in cells))
    return Layout(
        "json",
        with_walls(grid, _walls(found, size, x_first)),
        _cell(found[start_key], start_key, size, x_first) if start_key else None,
        fields.cells(found, end_key or "", x_first=x_first),
        notes,
    )


def _zip(found: Object, key: str) -> Layout:
    from onestroke.readers.text.zips import in_order

    size, notes = _size(found, _SIZE_OF[key])
    numbered = [
        (_number(item, at, key), _cell(item, key, size))
        for at, item in enumerate(fields.items(found, key), 1)
    ]
    checkpoints = in_order(numbered, lambda _, fault: fields.fault_in(key, fault))
    for other in found.keys() - {"walls", "wallHints"}:
        if fields.nearly(other, ("walls",)):
            raise fields.missing({other: None}, "walls")
    grid = with_walls(grid_without(*size), _walls(found, size))
    return Layout("json", grid, remarks=notes, checkpoints=checkpoints)


def _number(node: object, place: int, key: str) -> int:
    """A node's own number, or else its place in the list."""
    own = fields.first_key(node, ("id", "number", "value")) if isinstance(node, dict) else None
    return fields.integer(node[own], key) if own and isinstance(node, dict) else place


def _cell(value: object, key: str, size: Size, x_first: bool = False) -> Cell:
    """Also by its index, row by row from 0."""
    if isinstance(value, list | dict):
        row, col = fields.cell(value, key, x_first=x_first)
    else:
        row, col = divmod(fields.integer(value, key), size[1])
    if not (0 <= row < size[0] and 0 <= col < size[1]):
        expected = Message("a cell of the {rows}×{cols} board", rows=size[0], cols=size[1])
        raise fields.wrong(key, value, expected)
    return row, col


def _walls(found: Object, size: Size, x_first: bool = False) -> Iterator[Wall]:
    """Pairs of cells, cells with a direction, or directions under each cell's index."""
    walls = found.get("walls")
    if isinstance(walls, dict):
        for index in walls:
            cell = _cell(index, "walls", size)
            for way in fields.items(walls, index):
                yield from _beside(cell, way, size)
        return
    for wall in fields.items(found, "walls"):
        if isinstance(wall, list) and len(wall) == 2:
            yield _cell(wall[0], "walls", size, x_first), _cell(wall[1], "walls", size, x_first)
        elif isinstance(wall, dict) and "direction" in wall:
            cell = _cell(wall.get("cellIdx", wall), "walls", size)
            yield from _beside(cell, wall["direction"], size)
        else:
            raise fields.wrong("walls", wall, Message("two cells, or a cell and a direction"))


def _beside(cell: Cell, way: Any, size: Size) -> Iterator[Wall]:
    """The wall on that side of a cell, unless it is the board's edge."""
    move = _WAYS.get(str(way).upper().removeprefix("WALLDIRECTION_"))
    if move is None:
        raise fields.wrong("walls", way, "UP / DOWN / LEFT / RIGHT")
    row, col = cell[0] + STEPS[move][0], cell[1] + STEPS[move][1]
    if 0 <= row < size[0] and 0 <= col < size[1]:
        yield cell, (row, col)
