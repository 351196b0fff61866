"""Which of a grid's remaining symbols are the start and the ends."""

from __future__ import annotations

from collections.abc import Iterator, Set
from itertools import islice

from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import Layout, Remark, marks_doubt, wall_doubt
from onestroke.readers.text import signs
from onestroke.readers.text.lines import shown
from onestroke.readers.text.table import Table, is_flipped, is_number

_TWINS = ({*"0Oo"}, {*"1lI|"})
_USUAL_STARTS = {*"278"}  # of a matrix
_WALLED = 4 / 5  # of a border is one symbol, if it is a wall with a few gaps
_EITHER_WAY = ("AE", "ae")  # Anfang and Ende, but Ausgang and Eingang, or arrivée and entrée

Ends = tuple[Cell | None, list[Cell], list[Remark]]


def ends_in(table: Table, marks: Set[str], options: ReadOptions, expected: str) -> Ends:
    """`marks` are neither wall nor floor. With `--blocked`, those that mark nothing are free."""
    starts, ends = _usual(table, marks, options)
    others = marks - starts - ends
    if not starts and not ends and (arrows := _arrows(table, others)):
        return arrows
    singles = {mark for mark in others if table.counts[mark] == 1 and not _is_typo(mark, table)}
    remarks: list[Remark] = []
    if guess := _guessed(table, starts, ends, singles, options):
        starts, ends = guess
        if not ends and table.cells(starts)[0] in {*options.ends} - {options.start}:
            starts, ends = ends, starts
        others -= starts | ends
        remarks = [*_doubts(table, starts, ends, singles, options), _note(starts, ends)]
    if others and options.blocked is None:
        raise table.stray(others - {"2"} or others, expected)
    return only_start(table, starts), table.cells(ends), remarks


def only_start(table: Table, starts: Set[str]) -> Cell | None:
    found = list(islice(table.find(starts), 2))
    if len(found) == 2:
        raise table.fault(
            found[1][0],
            Message(
                "{found} is a second start, and a board has only one. The first: {place}.",
                found=shown(found[1][1]),
                place=table.place(*found[0][0]),
            ),
        )
    return found[0][0] if found else None


def _usual(table: Table, marks: Set[str], options: ReadOptions) -> tuple[Set[str], Set[str]]:
    both = marks & {signs.START_AND_END}
    starts = marks & signs.STARTS | both
    for pair in ("AB", "ab"):
        if not starts and all(mark in marks and table.counts[mark] == 1 for mark in pair):
            return {pair[0]}, {pair[1]}
    if marks == {"2", "3"} and table.counts["2"] + table.counts["3"] > 2:
        return {"2"}, {"3"}
    if not starts and len(marks) == 1 and marks & _USUAL_STARTS and table.counts[min(marks)] == 2:
        starts = marks if options.blocked is None or not options.start else starts
    for family in signs.ENDS:
        ends = marks & set(family)
        if ends and (family != "Tt" or sum(table.counts[end] for end in ends) == 1):  # or trees
            return starts, ends | both
    return starts, both


def _is_typo(mark: str, table: Table) -> bool:
    """A word, stray punctuation, a doubled digit, or the twin of a symbol that fills the grid."""
    if any(mark in twins and table.counts.get(n, 0) > 1 for twins in _TWINS for n in twins):
        return True
    if len(mark) > 1:
        return not is_number(mark) or mark in ("10", "11") or is_flipped(mark)
    if mark in signs.LIKELY_STARTS + signs.LIKELY_ENDS or mark.isdigit():
        return False
    among_numbers = table.counts.keys() >= {"0", "1"} and any(n in table.counts for n in "23456789")
    return mark.isascii() and (among_numbers or not (mark.isalpha() or mark in "+&!^<>"))


def _doubts(
    table: Table, starts: Set[str], ends: Set[str], guessed: Set[str], options: ReadOptions
) -> Iterator[Doubt]:
    """What else the `guessed` marks may be."""
    cell = {mark: cell for cell, mark in table.find(guessed | ends)}
    start, end = min(starts, default=""), min(ends, default="")
    first, last = _lateness(start), _lateness(end)
    in_order = first in (2, last - 1) if is_number(start + end) else first < 0 < last
    either_way = start + end in _EITHER_WAY and table.counts[end] == 1
    if either_way or (len(guessed) == 2 and not in_order):
        doubt = Message(
            "{start} may be the end, and {end} the start.", start=shown(start), end=shown(end)
        )
        yield marks_doubt(doubt, cell[end], cell[start])
    if len(guessed) > 1:
        return
    (mark,) = guessed
    if not ends and (options.job == "maze" or (options.job is None and is_walled(table))):
        doubt = Message("{mark} may be the end, and not the start.", mark=shown(mark))
        yield marks_doubt(doubt, None, cell[mark])
    if mark == "*" and starts and ends and len(table.counts.keys() - starts - ends) == 1:  # no wall
        corner = table.rows - 1, table.cols - 1
        yield wall_doubt(mark, start=(0, 0)) if mark == start else wall_doubt(mark, ends=(corner,))
    if mark.isalpha() and not _lateness(mark):
        place = table.place(*cell[mark])
        yield Doubt(Message("{place}: {mark} may be a typo.", place=place, mark=shown(mark)))


def is_walled(table: Table) -> bool:
    """Is nearly all of the border one symbol?"""
    most = max(table.border.values())
    return min(table.rows, table.cols) > 2 and most >= _WALLED * table.border.total()


def overridden(table: Table, marks: Set[str], options: ReadOptions) -> list[str]:
    """The unusual marks that mark nothing, since the user has given the start and the end."""
    unusual = marks - signs.STARTS - {*"".join(signs.ENDS)}
    found = islice(table.find(unusual), 2) if options.start and options.ends else ()
    return [mark for cell, mark in found if cell not in options.marks]


def _guessed(
    table: Table, starts: Set[str], ends: Set[str], singles: Set[str], options: ReadOptions
) -> tuple[Set[str], Set[str]] | None:
    """The ends that marks which occur once must be, if they are as many as are missing."""
    if len(singles) == 2 and not starts and not ends:
        in_order = [mark for _, mark in table.find(singles)]
        first, last = sorted(in_order, key=_lateness)
        return {first}, {last}
    if len(singles) != 1 or (starts and ends):
        return None
    (mark,) = singles
    if not starts and ends & {*"Ee"} and mark in signs.CROSSES:  # entrance and exit
        return ends, singles
    likely_start = is_number(mark) or mark in set(signs.LIKELY_STARTS) - {*"@oO"}
    if options.job == "stroke" and not (ends or mark.isalpha()):
        likely_start |= mark == "@" or not mark.isascii()
    if not starts and (likely_start or (options.job == "maze" and (ends or mark == "@"))):
        return singles, ends
    likely_end = is_number(mark) or (mark in set(signs.LIKELY_ENDS) and not mark.isascii())
    return (starts, singles) if starts and (likely_end or options.job == "maze") else None


def _lateness(mark: str) -> float:
    if is_number(mark):
        return int(mark)
    return (mark in set(signs.LIKELY_ENDS)) - (mark in set(signs.LIKELY_STARTS))


def _note(starts: Set[str], ends: Set[str]) -> str:
    start, end = (shown(min(marks, default="")) for marks in (starts, ends))
    if not starts:
        return Message("{end} was read as the end.", end=end)
    if not ends:
        return Message("{start} was read as the start.", start=start)
    return Message("{start} was read as the start, and {end} as the end.", start=start, end=end)


def _arrows(table: Table, marks: Set[str]) -> Ends | None:
    """Two arrows: the entrance is the one that does not point off the board."""
    if not marks <= signs.ARROWS.keys() or sum(table.counts[mark] for mark in marks) != 2:
        return None

    def leaves(found: tuple[Cell, str]) -> bool:
        (row, col), (down, right) = found[0], signs.ARROWS[found[1]]
        return not (0 <= row + down < table.rows and 0 <= col + right < table.cols)

    (start, _), (end, _) = sorted(table.find(marks), key=leaves)
    note = Message("The arrows were read as the ends: {start} to {end}.", start=start, end=end)
    return start, [end], [note]


def with_contest_ends(layout: Layout, options: ReadOptions) -> Layout:
    """Where a micromouse starts and ends."""
    if layout.start or layout.ends or layout.checkpoints or options.job == "stroke":
        return layout
    rows, cols = layout.grid.rows, layout.grid.cols
    centre = [(r, c) for r in {(rows - 1) // 2, rows // 2} for c in {(cols - 1) // 2, cols // 2}]
    note = Message("No ends are marked: as in a contest, they are the bottom left and the centre.")
    return layout._replace(start=(rows - 1, 0), ends=centre).noting(note)
