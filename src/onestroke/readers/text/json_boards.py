"""Boards as JSON values: our own object, or a bare array of rows."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.grid import Cell, Wall
from onestroke.model.puzzle import Puzzle, with_walls
from onestroke.model.reading import Doubt, Reading, ReadOptions
from onestroke.readers.decoding import UNDECODED
from onestroke.readers.layout import Layout, Remark, marks_doubt
from onestroke.readers.text import fields, json_games, literals, plain
from onestroke.readers.text.fields import Object
from onestroke.readers.text.lines import fault_at, plainly, shown, ticking, unexpected

if TYPE_CHECKING:
    from onestroke.readers.text.table import Table

_RULES = ("start", "end", "walls", "checkpoints", "loop")
_OURS = frozenset(["id", "grid", "doubts", *_RULES])
_GRIDS = ("grid", "map", "maze", "matrix", "board", "layout")
_COMMON = frozenset(["id", "grid", "grade", "published", "source", "note", *_RULES])
_NO_RULE = r"(?i)solution|answer|publish|path|route|hint|move|edit|size|shape|dim|version|range"
_SPELT: dict[object, str] = {None: " ", 0: "0", 1: "1"}  # false and true are equal to these
_SYNONYMS = dict.fromkeys(["goal", "goals", "target", "finish", "exit"], "end") | {
    "begin": "start",
    "entrance": "start",
}


def is_board(found: Object) -> bool:
    return bool(_grid_key(found)) or _has_costs(found) or json_games.recognises(found)


def slips_in(found: Object) -> list[object]:
    """The values under keys that are nearly a grid's."""
    return [value for key, value in found.items() if fields.nearly(key, _GRIDS)]


def _has_costs(found: Object) -> bool:
    """Under that key, a game may keep something else, such as the price of a hint."""
    costs = found.get("costs")
    return isinstance(costs, list) and any(isinstance(row, list) for row in costs[:1])


def _grid_key(found: Object) -> str | None:
    if "grid" in found:
        return "grid"
    return next((key for key in _GRIDS if isinstance(found.get(key), list)), None)


class JsonReader:
    """A `Reader` of one value. Its rivals share the table of its cells."""

    def __init__(self, value: object, remarks: Sequence[Remark] = ()) -> None:
        self.value, self.remarks = value, remarks
        self.key = _grid_key(value) if isinstance(value, dict) else None

    def __reduce__(self) -> tuple[object, ...]:
        return JsonReader, (self.value, self.remarks)  # without the table, for another process

    def __call__(self, options: ReadOptions) -> Layout:
        value, key = self.value, self.key
        options = options._replace(format=None) if options.format == "json" else options
        if isinstance(value, list):
            return self._grid(options).noting(*self.remarks)
        if not isinstance(value, dict):
            raise BoardError(Message("A board is a JSON object, not {value}.", value=shown(value)))
        layout, costly = self._grid(options) if key else None, _has_costs(value)
        if layout := _with_costs(layout, value) if costly else layout:
            layout = _with_rules(layout, value)
        elif json_games.recognises(value):
            layout = json_games.read(value)
        else:
            raise fields.missing(value, "grid")
        id = value.get("id")
        if isinstance(id, list | dict):
            raise fields.wrong("id", id, Message("a name"))
        used = {key, "costs"} if costly else {key} if key else json_games.KEYS
        extras = {name: value[name] for name in value if name not in _OURS and name not in used}
        layout = layout.noting(*self.remarks, *_doubt_ignored(extras, layout))
        return layout._replace(format="json", id=None if id is None else str(id), extras=extras)

    @cached_property
    def _rows(self) -> list[Any]:
        """As strings or as lists of cells, or in one string."""
        rows = self.value[self.key] if isinstance(self.value, dict) else self.value
        if isinstance(rows, str):
            rows = rows.strip("\n").split("\n")
        if not (isinstance(rows, list) and rows and all(isinstance(r, str | list) for r in rows)):
            raise fields.wrong(self.key or "grid", rows, Message("a list of rows"))
        check_size(len(rows), len(rows[0]))
        return rows

    def _grid(self, options: ReadOptions) -> Layout:
        rows = self._rows
        if options.format == "costs" and options.blocked is None:
            from onestroke.readers.text import costs

            if (numbers := costs.numbers_of(rows)) is not None:
                return costs.layout_of(numbers)
        if all(isinstance(row, str) for row in rows) and (layout := plain.read_rows(rows, options)):
            return layout
        from onestroke.readers.text import grids

        return grids.read(self._table, options)

    @cached_property
    def _table(self) -> Table:
        from onestroke.readers.text.table import Alphabet, Table, place_in_array

        def place(row: int, col: int) -> str:
            inside = Message(
                'In "{key}", row {row}, column {col} (from 0)', key=self.key, row=row, col=col
            )
            return inside if self.key else place_in_array(row, col)

        alphabet, lines = Alphabet(), []
        for at, row in enumerate(ticking(self._rows)):
            if isinstance(row, str):
                lines.append(plainly(row))
            elif nested := [col for col, cell in enumerate(row) if isinstance(cell, list | dict)]:
                raise fault_at(
                    place(at, nested[0]), unexpected(row[nested[0]], Message("one cell"))
                )
            else:
                lines.append(alphabet.row([_SPELT.get(cell) or plainly(str(cell)) for cell in row]))
        return Table(lines, place, alphabet).noting(*self.remarks)


def own_form(text: str, options: ReadOptions, id: str | None) -> Reading | None:
    """A short way for most lines of a pack. It gives None for anything odd."""
    if options.blocked is not None or options.format or UNDECODED in text:
        return None
    try:
        found = json.loads(text)
        rows, own_id = found.pop("grid"), found.pop("id", id)
        walls, checkpoints = found.pop("walls", ()), found.pop("checkpoints", ())
        layout = plain.layout_of("\n".join(rows).encode()) if type(rows) is list else None
        if not (
            layout
            and layout.grid.rows == len(rows)
            and rows[-1]
            and type(own_id) in (str, type(id))
        ):
            return None
        if walls != () or checkpoints != ():
            listed = isinstance(walls, list | tuple) and isinstance(checkpoints, list | tuple)
            if not listed or "true" in text or "false" in text:  # which would pass for 1 and 0
                return None
        for key, value in found.items():
            if not _is_inert(key, isinstance(value, list | dict)):
                return None
        if found:
            literals.check_depth(text)
        grid = with_walls(layout.grid, walls) if walls else layout.grid
        puzzle = Puzzle(grid, layout.start, (*layout.ends,), checkpoints)
        return Reading(puzzle, own_id, "json", extras=found)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


@lru_cache(256)
def _is_inert(key: str, nested: bool) -> bool:
    """Is it a user's own key, which earns neither a note nor a doubt?"""
    if key in _OURS or key in _SYNONYMS or (key not in _COMMON and fields.nearly(key, _RULES)):
        return False
    return not nested or bool(re.search(_NO_RULE, key))


def _doubt_ignored(extras: Object, layout: Layout) -> Iterator[Doubt]:
    """Keys that hold cells may hold rules, such as portals, unless they are named for an answer."""
    for key, value in extras.items():
        if not isinstance(value, list | dict) or re.search(_NO_RULE, key):
            continue
        first = next(iter(value.values() if isinstance(value, dict) else value), None)
        inner = (each for each in (value, first) if isinstance(each, dict))
        inner = (each for each in inner if not isinstance(each.get("grid", []), str))
        if key.rstrip("_0123456789") in _GRIDS or any(map(is_board, inner)):
            why = Message("The key {key} may hold another level, but was ignored.", key=shown(key))
            yield Doubt(why)
            continue
        if (cell := _first_cell(value)) is None or not layout.grid.holds(cell):
            continue
        meant = _SYNONYMS.get(key.lower()) or fields.nearly(key, ("start", "end"))
        lacking = meant and not (layout.start if meant == "start" else layout.ends)
        one = lacking and (isinstance(value, dict) or value == list(cell))
        doubt = Message("The key {key} holds cells, but was ignored.", key=shown(key))
        yield marks_doubt(
            doubt, *(cell if one and meant == mark else None for mark in ("start", "end"))
        )


def _first_cell(value: object) -> Cell | None:
    """A pair or an object with axes, however deeply it is nested."""
    if not isinstance(value, list | dict):
        return None
    if isinstance(value, dict) or len(value) == 2:
        with suppress(BoardError):
            return fields.cell(value, "")
    inner = value.values() if isinstance(value, dict) else value
    return next(filter(None, map(_first_cell, islice(inner, literals.ITEMS_TRIED))), None)


def _with_costs(layout: Layout | None, found: Object) -> Layout:
    """Beside a grid, 0 is a cost like any other. With none, it is a wall."""
    from onestroke.model.costs import with_costs
    from onestroke.readers.text.costs import layout_of, numbers_of

    costs = numbers_of(found["costs"])
    if costs is None:
        raise fields.wrong("costs", found["costs"], Message("rows of numbers, all of one length"))
    if layout is None:
        return layout_of(costs)
    return layout._replace(grid=with_costs(layout.grid, costs), job="maze")


def _with_rules(layout: Layout, found: Object) -> Layout:
    if found.keys() <= {"id", "grid"}:
        return layout
    for key in sorted(found.keys() - _COMMON):
        if meant := _SYNONYMS.get(key) or fields.nearly(key, _RULES):
            note = Message(
                'The key {key} was ignored. Is "{meant}" meant?', key=shown(key), meant=meant
            )
            layout = layout.noting(note)
    start = layout.start if found.get("start") is None else fields.cell(found["start"], "start")
    if layout.start not in (None, start):
        fault = Message("{cell} is not where the grid has its start.", cell=start)
        raise fields.fault_in("start", fault)
    loop = found.get("loop")
    if loop not in (None, True, False):
        raise fields.wrong("loop", loop, "true / false")
    checkpoints = [fields.cell(cell, "checkpoints") for cell in fields.items(found, "checkpoints")]
    return layout._replace(
        grid=with_walls(layout.grid, map(_wall, fields.items(found, "walls"))),
        start=start,
        ends=[*layout.ends, *fields.cells(found, "end")],
        checkpoints=checkpoints or layout.checkpoints,
        loop=bool(loop),
    )


def _wall(value: object) -> Wall:
    if not isinstance(value, list) or len(value) != 2:
        raise fields.wrong("walls", value, "[[row, col], [row, col]]")
    return fields.cell(value[0], "walls"), fields.cell(value[1], "walls")
