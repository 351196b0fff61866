"""Thin walls: `+--+`, box drawing, underscores, and micromouse files.

Even lines hold posts and flat walls; odd lines hold upright walls, `pitch` apart, and the cells.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.ends import centre, through_gaps
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import Layout
from onestroke.readers.text import signs
from onestroke.readers.text.characters import DRAWN_ON
from onestroke.readers.text.marks import with_contest_ends
from onestroke.readers.text.table import Alphabet, Table, walled

_WIDEST = 12  # characters from one post to the next
_OUR_PITCH, _SIMULATORS_PITCH = 3, 4
_CONTEST_SIDES = (16, 32)
_POSTS = signs.BOX | signs.FLATS | {*"+o.·*|: "}
_ON_RULINGS = {*"xXo"}  # in place of a ruled line: a wall, and the path that crosses it


class _Lattice(NamedTuple):
    lines: Sequence[str]
    pitch: int
    ink: Set[str]

    def flats(self) -> list[str]:
        """A character for what lies above each row's cells, and below the last."""
        return [line[self.pitch // 2 :: self.pitch] for line in self.lines[::2]]

    def uprights(self) -> list[str]:
        return [line[:: self.pitch] for line in self.lines[1::2]]


def read(
    table: Table, options: ReadOptions, read_cells: Callable[[Table, ReadOptions], Layout]
) -> Layout:
    """`read_cells` is given the rooms of a regular drawing, or else the table as it is."""
    asked = bool(options.format)
    if not asked and options.blocked is not None:
        return read_cells(table, options)
    used = table.counts.keys()
    lined = signs.has_lines(used)
    lattice = None
    if all(len(symbol) == 1 for symbol in used):
        lattice = _lined(table) if lined else _solid(table, asked)
    if lattice is None or not (asked or _marks_are_in_cells(lattice)):
        if asked or (lined and not used & signs.FLATS):
            raise BoardError(
                Message("The walls are not drawn on a regular grid of lines.").with_tip(
                    Message("Try --format text.")
                )
            )
        if lined and lattice:
            doubt = Message("The rooms may be the cells, and the lines thin walls.")
            table = table.noting(Doubt(doubt, ReadOptions("walls")))
        note = Message(
            "Each character is a cell, as the lines or the marks keep to no grid of rooms."
        )
        return read_cells(table.noting(note) if lined else table, options)
    gaps = _gaps(lattice)
    if not lined and not asked and len(gaps) != 2:
        return read_cells(table, options)
    layout = read_cells(_rooms(lattice, table), options._replace(format=None))
    layout = layout._replace(format="walls", grid=walled(layout.grid, *_walls(lattice)))
    if _is_ruled(lattice):
        layout = layout.noting(
            Message("Every line is drawn, so only an x in place of one is a wall.")
        )
    if _is_micromouse(lattice, layout, options) and not gaps:
        return with_contest_ends(layout._replace(format="micromouse", job="maze"), options)
    return _through_gaps(layout, gaps, options)


def _lined(table: Table) -> _Lattice | None:
    lines = table.lines
    if not table.counts.keys() & signs.FLATS:
        lines = _from_underscores(table)
    ink = signs.BOX | signs.FLATS | signs.UPRIGHTS
    between = signs.FLATS | signs.BOX & {*"╴╶"}
    for pitch in _pitches(lines, 2):
        if _fits(lines, pitch, ink - signs.FLATS, between):
            return _Lattice(lines, pitch, ink)
    return None


def _solid(table: Table, asked: bool) -> _Lattice | None:
    """One symbol draws every wall. Square rooms are left as cells unless thin walls are asked."""
    ink = {table.border.most_common(1)[0][0]}
    if (
        ink == {" "}
        or not (asked or table.counts.keys() == {*ink, " "})
        or table.rows < 5 - 2 * asked
    ):
        return None
    for pitch in _pitches(table.lines, 3 - asked):
        if _fits(table.lines, pitch, ink, ink):
            return _Lattice(table.lines, pitch, ink)
    return None


def _from_underscores(table: Table) -> list[str]:
    """An underscore is the floor of its own cell, so each line is two of a usual drawing."""
    floors = {ord(symbol): "-" if symbol == "_" else " " for symbol in table.counts}
    pairs = ((line.replace("_", " "), line.translate(floors)) for line in table.lines)
    return [line for pair in pairs for line in pair][1:]


def _pitches(lines: Sequence[str], least: int) -> list[int]:
    span = len(lines[0]) - 1
    if len(lines) % 2 == 0 or len(lines) < 3 or not span:
        return []
    return [pitch for pitch in range(_WIDEST, least - 1, -1) if span % pitch == 0]


def _fits(lines: Sequence[str], pitch: int, uprights: Set[str], flats: Set[str]) -> bool:
    """Upright ink keeps to its columns, and a flat wall is drawn whole or not at all."""
    posts = (_POSTS | uprights) - flats - {" "} - (_ON_RULINGS if pitch == 2 else set())
    as_ink = dict.fromkeys(map(ord, flats), "-")
    for line in lines[::2]:
        slots = [line[at::pitch] for at in range(1, pitch)]
        if not posts.isdisjoint("".join(slots)):
            return False
        if len({_only_ink(slot.translate(as_ink)) for slot in slots}) > 1:
            return False
    inside = (line[at::pitch] for line in lines[1::2] for at in range(1, pitch))
    return all(map(uprights.isdisjoint, inside))


def _only_ink(slot: str) -> bytes:
    return slot.encode("ascii", "replace").translate(_DASHES)


_DASHES = bytes(byte == ord("-") for byte in range(256))


def _marks_are_in_cells(lattice: _Lattice) -> bool:
    on_lines = set("".join([*lattice.lines[::2], *lattice.uprights()]))
    return on_lines <= {*lattice.ink, *_POSTS, *(_ON_RULINGS if _is_ruled(lattice) else ())}


def _is_ruled(lattice: _Lattice) -> bool:
    """Every line is drawn, as in a table, so the lines are no walls."""
    flats, uprights = lattice.flats(), lattice.uprights()
    tabular = lattice.pitch != _OUR_PITCH and len(uprights) > 1 and len(flats[0]) > 1
    return (tabular or lattice.lines[0][0] == ".") and " " not in "".join(flats + uprights)


def _rooms(lattice: _Lattice, table: Table) -> Table:
    """What stands in each room. A mark in a gap of the border belongs to the room behind it."""
    pitch, alphabet = lattice.pitch, Alphabet()
    spans = [slice(at + 1, at + pitch) for at in range(0, len(lattice.lines[0]) - 1, pitch)]
    rows = [alphabet.row([line[span] for span in spans]) for line in lattice.lines[1::2]]
    if sum(row.count("*") + row.count("?") for row in rows) > 1:
        rows = [row.replace("*", " ").replace("?", " ") for row in rows]
        table = table.noting(DRAWN_ON)
    for (row, col), mark in _border(lattice):
        if mark.strip() and mark not in lattice.ink and not _is_ruled(lattice):
            rows[row] = rows[row][:col] + mark + rows[row][col + 1 :]
    tall = len(lattice.lines) == table.rows

    def place(row: int, col: int) -> str:
        room = lattice.lines[2 * row + 1][spans[col]]
        indent = len(room) - len(room.lstrip()) if room.strip() else 0
        return table.place(2 * row + 1 if tall else row + 1, spans[col].start + indent)

    return Table(rows, place, alphabet, framed=True).noting(*table.remarks)


def _border(lattice: _Lattice) -> list[tuple[Cell, str]]:
    """Each stretch of the outer wall, with the cell behind it."""
    flats, uprights = lattice.flats(), lattice.uprights()
    bottom, right = len(uprights) - 1, len(flats[0]) - 1
    return [
        *(((0, col), sign) for col, sign in enumerate(flats[0])),
        *(
            ((row, col), line[at])
            for row, line in enumerate(uprights)
            for at, col in ((0, 0), (-1, right))
        ),
        *(((bottom, col), sign) for col, sign in enumerate(flats[-1])),
    ]


def _gaps(lattice: _Lattice) -> list[Cell]:
    return list(dict.fromkeys(cell for cell, sign in _border(lattice) if sign == " "))


def _walls(lattice: _Lattice) -> tuple[bytes, bytes]:
    right = "".join(line[1:] for line in lattice.uprights())
    down = "".join(lattice.flats()[1:])
    used = {*right, *down}
    walls = used & signs.CROSSES if _is_ruled(lattice) else used - {" ", ":", "."}
    bits = {ord(sign): sign in walls for sign in used}
    return right.translate(bits).encode(), down.translate(bits).encode()


def _is_micromouse(lattice: _Lattice, layout: Layout, options: ReadOptions) -> bool:
    if options.format:
        return options.format == "micromouse"
    contest_size = layout.grid.rows == layout.grid.cols in _CONTEST_SIDES
    simulated = lattice.pitch == _SIMULATORS_PITCH and contest_size
    return lattice.lines[0][0] == "o" or (simulated and not layout.checkpoints)


def _through_gaps(layout: Layout, gaps: list[Cell], options: ReadOptions) -> Layout:
    """In a maze, the gaps in the border stand for the ends that are not marked."""
    start = options.start or layout.start
    ends = list(options.ends or layout.ends)
    if options.job == "stroke" or layout.checkpoints or (start and ends):
        return layout
    guess = through_gaps([[gap] for gap in gaps], start, ends, lambda: centre(Puzzle(layout.grid)))
    if guess is None:
        return layout
    first, last, doubt = guess
    note = Message("Gaps in the border were read as ends: {start} to {end}.", start=first, end=last)
    layout = layout.noting(note, *filter(None, [doubt]))
    guessed = (first,) * (not start) + (last,) * (not ends)
    start, ends = layout.start if start else first, list(layout.ends) if ends else [last]
    return layout._replace(start=start, ends=ends, job="maze", gaps=guessed)
