"""The sentences that several kinds of answer share."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.costs import cost_range
from onestroke.model.path import Path
from onestroke.model.reading import Doubt
from onestroke.render.figure import Figure
from onestroke.render.terminal_marks import are_digits

MAX_SPELT_MOVES = 200


class Spelt(NamedTuple):
    """A path in words and letters, which is left out wherever its map is."""

    lines: Sequence[str]


class Tip(NamedTuple):
    """Advice on the command, which the page leaves out."""

    text: str


Line = str | Figure | Spelt | Tip

WAYS = {
    "U": Message("up"),
    "D": Message("down"),
    "L": Message("left"),
    "R": Message("right"),
    "7": Message("up-left"),
    "9": Message("up-right"),
    "1": Message("down-left"),
    "3": Message("down-right"),
}
_GRADES = {
    "easy": Message("Grade: easy."),
    "medium": Message("Grade: medium."),
    "hard": Message("Grade: hard."),
    "expert": Message("Grade: expert."),
}
_STATUSES = {
    "solved": Message("solved"),
    "repaired": Message("repaired"),
    "unique": Message("with one solution"),
    "ambiguous": Message("with several solutions"),
    "differs": Message("solved with another length than the file states"),
    "wrong": Message("wrong"),
    "unsolvable": Message("unsolvable"),
    "unknown": Message("unknown"),
    "error": Message("in error"),
    "fault": Message("failed through a fault in onestroke"),
}


def unknown(why: str | None) -> str:
    return Message("Unknown. {why}", why=why)


def span(path: Path) -> str:
    return Message(
        "{n:move/moves} from {start} to {end}", n=len(path.moves), start=path.start, end=path.end
    )


def directions(path: Path, *, lettered: bool = True) -> Iterator[str]:
    steps = path.moves
    if 0 < len(steps) <= MAX_SPELT_MOVES:
        runs = [_run(letter, len(list(run))) for letter, run in groupby(steps)]
        yield Message("Go {ways}.", ways=listing(runs))
    if steps and lettered:
        yield Message("Moves: {moves}", moves=steps)


@cache
def _run(letter: str, n: int) -> str:
    return WAYS[letter] if n == 1 else Message("{way} {n}", way=WAYS[letter], n=n)


def listing(items: Sequence[str]) -> str:
    """Messages parted by commas, still fit to translate. Halving keeps the nesting shallow."""
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    return Message("{first}, {second}", first=listing(items[:half]), second=listing(items[half:]))


def cost_key(board: Board) -> Iterator[Line]:
    """Follows a map whose digits are not the costs themselves."""
    if board.grid.has_costs and not are_digits(board.grid):
        least, most = board.grid.prepared(cost_range)
        key = Message(
            "The digits are levels of cost: 1 stands for {a:g}, and 9 for {b:g}.", a=least, b=most
        )
        yield Spelt([key])


def description(board: Board) -> str:
    facts = [
        Message("{rows:row/rows}", rows=board.rows),
        Message("{cols:column/columns}", cols=board.cols),
        Message("{n:free cell/free cells}", n=board.free_count),
    ]
    if board.checkpoints:
        facts.append(Message("{n:checkpoint/checkpoints}", n=len(board.checkpoints)))
    if board.start:
        facts.append(Message("start {cell}", cell=board.start))
    if len(board.ends) == 1:
        facts.append(Message("end {cell}", cell=board.ends[0]))
    elif board.ends:
        facts.append(Message("{n:,} ends", n=len(board.ends)))
    if board.loop:
        facts.append(Message("a loop"))
    return Message("Board: {facts}.", facts=listing(facts))


def difficulty(grade: str | None, score: float | None) -> Iterator[str]:
    if grade:
        yield _GRADES[grade]
    if score:
        yield Message("Score: {score:.1f}.", score=score)


def tally(statuses: Mapping[str, int], seconds: float) -> str:
    """A verdict of several words counts under each."""
    totals = Counter(word for status in Counter(statuses).elements() for word in status.split())
    counts = [
        Message("{n:,} {status}", n=totals[status], status=name)
        for status, name in _STATUSES.items()
        if totals[status]
    ]
    if totals["copy"]:
        counts.append(Message("and among them {n:copy/copies}", n=totals["copy"]))
    if totals["stale"]:
        counts.append(Message("{n:,} with a stored answer that no longer fits", n=totals["stale"]))
    if totals["partial"]:
        counts.append(Message("{n:,} with cells out of reach", n=totals["partial"]))
    if totals["doubted"]:
        counts.append(Message("{n:,} in doubt", n=totals["doubted"]))
    whole = Message(
        "{n:board/boards} in {seconds:.1f} s", n=sum(statuses.values()), seconds=seconds
    )
    if not counts:
        return Message("{whole}.", whole=whole)
    return Message("{whole}: {counts}.", whole=whole, counts=listing(counts))


def reading(board: Board, status: str) -> Iterator[Line]:
    """How a board was read: what its picture showed, and what had to be assumed."""
    if board.reading.picture and status != "board" and board.reading.format != "map":
        yield from _picture(board, status in ("unsolvable", "error"))
    doubted = {doubt.message for doubt in board.doubts}
    yield from (note for note in board.notes if note not in doubted)


def _picture(board: Board, unsolvable: bool) -> Iterator[Line]:
    """What was read from a picture, for the user to compare with it."""
    assert board.reading.picture is not None
    yield Message("Read from the picture. {board}", board=description(board))
    if board.reading.format == "plan":  # it is cut into cells, with nothing to misread
        return
    yield Figure(board, "stroke")
    if unsolvable or board.reading.picture.unsure:
        yield Message(
            "The reading may be at fault: compare it with the picture. To correct it, give "
            "--start or --end, or save it with `onestroke show PICTURE -o board.json` "
            "and edit that."
        )


def doubt(found: Doubt) -> str:
    if not found.options:
        return Message("In doubt: {why}", why=found.message)
    import shlex

    options = shlex.join(found.options)
    return Message("In doubt: {why} For that, add: {options}", why=found.message, options=options)
