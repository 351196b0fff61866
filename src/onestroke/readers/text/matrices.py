"""Matrices of 0 and 1, either of which may be the blocked one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import COSTS_DOUBT, Layout, also_wall_doubt, is_connected, wall_doubt
from onestroke.readers.text import signs
from onestroke.readers.text.lines import GLANCE, Line
from onestroke.readers.text.marks import ends_in, overridden
from onestroke.readers.text.table import Table, is_number, listed

_MAZE_SIDE = 5  # cells, the least that hold a border and two corridors
_LARGE_SIDE = 9  # from which a border is never of one symbol by chance
_DOORS = 2  # an entrance and an exit
_GAPS = 1 / 10  # of a maze's border, at most
_CORRIDORS = 2 / 5  # of what a maze's border encloses, at least
_HOLES = 1 / 4  # of a level's cells. Fewer are its holes, even if they lie side by side


def recognises(table: Table) -> bool:
    """Numbers outweigh the rest, and nothing else looks like a wall."""
    numbers = sum(count for symbol, count in table.counts.items() if is_number(symbol))
    others = {symbol for symbol in table.counts if not is_number(symbol)}
    repeated = {symbol for symbol in others if table.counts[symbol] > 1}
    if others & signs.WALLS or (repeated and not table.counts.keys() >= {"0", "1"}):
        return False
    return numbers > 0 and 2 * numbers >= table.rows * table.cols - len(others & {*"SE"})


def read(table: Table, options: ReadOptions) -> Layout:
    counts, one = table.counts, _other_than_zero(table)
    grounds = {"0", one}
    if "-1" in counts and (counts["-1"] > 1 or options.job != "maze" or one not in counts):
        grounds.add("-1")
        if counts.get(one) == 1 and counts.get("0", 0) > 1 and options.blocked is None:
            grounds.remove(one)  # it is the start, as in LeetCode's Unique Paths III
    named = None if options.blocked is None else table.named(options.blocked)
    marks = counts.keys() - grounds - (named or set())
    expected = Message("{symbols}, or a mark that occurs once", symbols=listed(grounds))
    start, ends, remarks = ends_in(table, marks, options, expected)
    if named is not None:
        return Layout("matrix", table.grid(named), start, ends, remarks)
    beside = (line.text[:GLANCE] for line in table.remarks if isinstance(line, Line))
    said = re.findall(signs.LEGEND, "\n".join(beside))
    legend = {digit if is_wall else "10"[int(digit)] for digit, is_wall in said}
    if len(legend) == 1 and grounds == {"0", "1"}:
        (blocked,) = legend
    else:
        blocked = "-1" if "-1" in grounds else _blocked(table, one, options, has_end=bool(ends))
        remarks += _doubts(table, blocked, grounds, marks, options)
    note = Message(
        "{blocked} was read as blocked and {free} as free.",
        blocked=blocked,
        free=one if blocked == "0" or (blocked == "-1" and "0" not in counts) else "0",
    ).with_tip(
        Message(
            "If not, give --blocked {free}.",
            free=one if blocked == "0" or (blocked == "-1" and "0" not in counts) else "0",
        )
    )
    guessed = blocked if grounds == {"0", "1"} and not legend else None
    return Layout("matrix", table.grid({blocked}), start, ends, [*remarks, note], wall=guessed)


def _doubts(
    table: Table, blocked: str, grounds: Set[str], marks: Set[str], options: ReadOptions
) -> Iterator[Doubt]:
    counts = table.counts
    floors = sorted(grounds & counts.keys() - {blocked})
    if options.job != "stroke" and floors and shows_wall(table, blocked, floors[0]):
        return
    if len(floors) == 2:  # as in an occupancy grid
        yield from (also_wall_doubt(floor, [blocked]) for floor in floors)
    elif floors and blocked == "-1":
        if floors[0] not in "01" or marks.isdisjoint("123SE"):  # a map editor's sign for no tile
            yield wall_doubt(",".join(floors + sorted(filter(is_number, marks))))
    elif floors and (blocked in counts or marks):
        yield wall_doubt(floors[0])
    if counts.keys() - {"3"} == {*"012"} and counts["1"] == counts["2"] == 1 != counts.get("3"):
        doubt = Message("1 may be the start, and 2 the end.")  # among 0, or among 3 with 0 as wall
        (start,), wall = table.cells("1"), "0" if "3" in counts else "-1"
        yield Doubt(doubt, ReadOptions(blocked=wall, start=start, ends=(*table.cells("2"),)))
    unusual = "0" not in counts and any(is_number(n) and n not in "23" for n in marks)
    if options.job != "stroke" and (unusual or overridden(table, marks, options)):
        yield COSTS_DOUBT


def shows_wall(table: Table, wall: str, floor: str) -> bool:
    """A maze's border does, if it holds corridors in one piece, or is large and all but closed."""
    if wall not in table.counts or not _encloses(table, wall, floor):
        return False
    large, gaps = min(table.rows, table.cols) >= _LARGE_SIDE, table.border[floor]
    if large and gaps < _DOORS:
        return True
    return (large or gaps <= _DOORS) and is_connected(table.grid({wall}))


def _other_than_zero(table: Table) -> str:
    """1, or what stands in its place throughout, such as 255."""
    counts = table.counts
    common = [n for n in counts if counts[n] > 2 and is_number(n) and n not in ("0", "-1")]
    return common[0] if "1" not in counts and len(common) == 1 else "1"


def _blocked(table: Table, one: str, options: ReadOptions, *, has_end: bool) -> str:
    zeros, ones = table.counts.get("0", 0), table.counts.get(one, 0)
    if not zeros or not ones:
        return one if zeros else "0"
    is_maze = has_end or any(_encloses(table, *pair) for pair in (("0", one), (one, "0")))
    if options.job == "maze" or (options.job is None and is_maze):
        return "0" if _is_walled_with_zeros(table, one) else one
    if zeros < _HOLES * table.rows * table.cols or not is_connected(table.grid({one})):
        return "0" if is_connected(table.grid("0")) else one
    return one


def _gaps(table: Table, wall: str) -> int:
    return table.border.total() - table.border[wall]


def _encloses(table: Table, wall: str, floor: str) -> bool:
    """Is the border all but solid, round an inside with as much floor as a maze has?"""
    inside = (table.rows - 2) * (table.cols - 2)
    floors = table.counts[floor] - table.border[floor]
    solid = _gaps(table, wall) <= _GAPS * table.border.total()
    return min(table.rows, table.cols) >= _MAZE_SIDE and solid and floors >= _CORRIDORS * inside


def _is_walled_with_zeros(table: Table, one: str) -> bool:
    """An open field has such a border too, round one block or scattered ones, or marked corners."""
    corners = {line[at] for line in (table.lines[0], table.lines[-1]) for at in (0, -1)}
    if min(table.rows, table.cols) <= 2 or not corners <= {"0", "1"}:
        return False
    if table.counts[one] == (table.rows - 2) * (table.cols - 2) and not table.border[one]:
        return False
    if _encloses(table, "0", one):
        return True
    nearly_solid = _gaps(table, "0") <= max(_DOORS, _GAPS * table.border.total())
    return nearly_solid and table.counts[one] > 2 and is_connected(table.grid("0"))
