"""From a reader to a `Reading`, in which each doubt holds the rival that its options give."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message, sentences
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Doubt, Reading, ReadOptions
from onestroke.readers.layout import (
    BOARDS_TRIED,
    Layout,
    Reader,
    Remark,
    after_splitting,
    attempt,
    is_connected,
    wall_doubt,
)
from onestroke.readers.text.lines import Line, shown

_FEW_CELLS = 4  # fewer free ones are no puzzle
_MOST_READINGS = 10  # of one input: rivals have rivals, but a person will weigh only a few


def load(read: Reader, options: ReadOptions, id: str | None) -> Reading:
    """The default reading, with its doubts."""
    options = after_splitting(options)
    try:
        layout = read(options)
    except BoardError as error:
        raise BoardError(error.message, doubts=_tried(error.doubts, read, options, id)) from None
    try:
        reading = _checked(layout, options, id)
    except BoardError:  # the start that a file states may show which digit is the floor
        doubts = _tried(layout.remarks, read, options, id)
        if not any(doubt.rival for doubt in doubts):
            raise
        return _taken(doubts)
    if not reading.doubts:
        return reading
    return fitting(reading, _tried(reading.doubts, read, options, id, reading.puzzle), options)


def agreeing(readers: Sequence[Reader], options: ReadOptions) -> Sequence[Reader]:
    """A pack's matrices share their wall's digit, or a broken level would pass as its inverse."""
    votes = Counter[str]()
    for read in readers[:BOARDS_TRIED] if len(readers) > 1 else ():
        if (layout := attempt(read, options)) and layout.wall:
            votes[layout.wall] += layout.grid.free_count
    return (
        [partial(_with_wall, read, max(votes, key=votes.__getitem__)) for read in readers]
        if votes
        else readers
    )


def _with_wall(read: Reader, wall: str, options: ReadOptions) -> Layout:
    layout = read(options)
    if not layout.wall or layout.wall == wall or wall_doubt(wall) not in layout.remarks:
        return layout
    note = Message("{wall} was read as blocked, as in the other levels.", wall=wall)
    return read(options._replace(blocked=wall)).noting(note, wall_doubt(layout.wall))


def fitting(reading: Reading, doubts: Sequence[Doubt], options: ReadOptions) -> Reading:
    """The default with its doubts, or a rival if only that has the given start and end free."""

    def fits(found: Reading) -> bool:
        return all(map(found.puzzle.is_free, options.marks))

    doubts = [doubt for doubt in doubts if not doubt.rival or fits(doubt.rival)]
    if not fits(reading) and any(doubt.rival for doubt in doubts):
        return _taken(doubts)
    return reading._replace(doubts=tuple(doubts))


def _taken(doubts: Sequence[Doubt]) -> Reading:
    """If the rival's floor is no proper one, it is as likely that a mark was misplaced."""
    first, rival = next((doubt, doubt.rival) for doubt in doubts if doubt.rival)
    why = Message("The usual reading would block the start or the end, so another was taken.")
    note = why.with_tip(Message("It is that of {options}.", options=" ".join(first.options)))
    others = tuple(doubt for doubt in doubts if doubt is not first)
    if rival.puzzle.free_count < _FEW_CELLS or not is_connected(rival.puzzle.grid):
        advice = Message("If that is not meant, check them: rows and columns count from 0.")
        others = (Doubt(sentences(why, advice)), *others)
    return rival._replace(notes=(*rival.notes, note), doubts=others)


def _checked(layout: Layout, options: ReadOptions, id: str | None) -> Reading:
    ends, checkpoints = tuple(layout.ends), tuple(layout.checkpoints)
    puzzle = Puzzle(layout.grid, layout.start, ends, checkpoints, layout.loop)
    id = id if layout.id is None else layout.id
    reading = Reading(
        puzzle, id, layout.format, job=layout.job, extras=layout.extras, gaps=layout.gaps
    )
    if not layout.remarks:
        return reading
    remarks = list(dict.fromkeys(layout.remarks))
    skipped = sorted(r for r in remarks if isinstance(r, Line) and r.text.strip(" \t,;"))
    if skipped:
        remarks.insert(0, _note_of(skipped))
    if skipped and not (puzzle.start and puzzle.ends):
        from onestroke.readers.text import coordinates

        remarks += coordinates.doubts(puzzle, skipped, options)
    return reading._replace(
        notes=tuple(remark for remark in remarks if isinstance(remark, str)),
        doubts=tuple(remark for remark in remarks if isinstance(remark, Doubt)),
    )


def _note_of(skipped: Sequence[Line]) -> str:
    return Message(
        "Skipped {n:line/lines} around the board, from line {line}: {text}",
        n=len(skipped),
        line=skipped[0].number,
        text=shown(skipped[0].text.strip()),
    )


def _tried(
    remarks: Iterable[Remark],
    read: Reader,
    options: ReadOptions,
    id: str | None,
    default: Puzzle | None = None,
) -> list[Doubt]:
    """The doubts with their rivals, and then the doubts of those rivals: each board once."""
    doubts = list(_unanswered(remarks, options))
    waiting = list(filter(_has_one_rival, doubts))
    found: dict[Puzzle | None, Doubt | None] = {default: None}
    for doubt in islice(waiting, _MOST_READINGS):
        choice, merged = doubt.choice, options.merged(doubt.choice)
        with suppress(BoardError):
            rival = _checked(read(merged), merged, id)
            further = filter(_has_one_rival, _unanswered(rival.doubts, merged))
            rival = rival._replace(doubts=()).marked(choice.start, choice.ends)
            found.setdefault(rival.puzzle, replace(doubt, rival=rival))
            if not choice.marks:  # which are the last to be settled
                waiting += (_both(doubt, other) for other in further)
    return [doubt for doubt in doubts if not _has_one_rival(doubt)] + [
        *filter(None, found.values())
    ]


def _has_one_rival(doubt: Doubt) -> bool:
    return bool(doubt.options) and doubt.choice.format != "pack"


def _unanswered(remarks: Iterable[Remark], options: ReadOptions) -> Iterator[Doubt]:
    """A start or an end that the user has given is not offered again."""
    for doubt in dict.fromkeys(remark for remark in remarks if isinstance(remark, Doubt)):
        start = None if options.start else doubt.choice.start
        choice = doubt.choice._replace(start=start, ends=() if options.ends else doubt.choice.ends)
        if choice.given() or not doubt.options:
            yield replace(doubt, choice=choice)


def _both(one: Doubt, other: Doubt) -> Doubt:
    message = sentences(one.message, other.message)
    return Doubt(message, one.choice.merged(other.choice))
