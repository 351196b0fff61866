"""Answers as a person reads them: maps, and sentences between them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from onestroke.board import Board
from onestroke.draw.terminal_marks import FAULT, NEXT, START, Sketch, sketch
from onestroke.grid import DIAGONALS, STEPS
from onestroke.messages import Message
from onestroke.result import Result

if TYPE_CHECKING:
    from onestroke.hints import Hint

MAX_SPELT_MOVES = 200


class Path(NamedTuple):
    """A path in words and letters, which is left out wherever its map is."""

    lines: Sequence[str]


Line = str | Board | Result | Sketch | Path

_WAYS = {
    "U": Message("up"),
    "D": Message("down"),
    "L": Message("left"),
    "R": Message("right"),
    "7": Message("up-left"),
    "9": Message("up-right"),
    "1": Message("down-left"),
    "3": Message("down-right"),
}
_STATUSES = {
    "solved": Message("solved"),
    "differs": Message("solved with another length than the file states"),
    "wrong": Message("wrong"),
    "unsolvable": Message("unsolvable"),
    "unknown": Message("unknown"),
    "error": Message("in error"),
}
GRADES = {
    "easy": Message("Grade: easy."),
    "medium": Message("Grade: medium."),
    "hard": Message("Grade: hard."),
    "expert": Message("Grade: expert."),
}


def result(found: Result) -> Iterator[Line]:
    if found.status == "unknown":
        yield Message("Unknown. {why}", why=found.message)
        return
    yield found
    if found.reason and found._job == "maze":
        yield found.reason.message
    elif found.reason:
        yield Message("No solution. {why}", why=found.reason.message)
    else:
        yield _headline(found)
        yield Path([*_moves(found)])
    if found.attempts and found.status == "solved":
        yield Message("Found after {n:attempt/attempts}.", n=found.attempts)


def stroke(found: Result) -> Iterator[Line]:
    """A board with a start, an end and dead ends is most likely a maze."""
    yield from result(found)
    board, reason = found.board, found.reason
    if (
        reason
        and reason.kind == "dead_ends"
        and board.start
        and board.ends
        and not board.checkpoints
    ):
        yield Message("For a route from the start to the end, use `onestroke maze`.")


def _headline(found: Result) -> str:
    steps = found._steps or ""
    assert found.start is not None
    row, col = found.start
    for letter, (down, right) in (STEPS | DIAGONALS).items():
        row, col = row + down * steps.count(letter), col + right * steps.count(letter)
    span = Message(
        "{n:move/moves} from {start} to {end}", n=len(steps), start=found.start, end=(row, col)
    )
    if found._order:
        return Message("Depth first in the order {order}: {span}.", order=found._order, span=span)
    if found._diagonal:
        return Message("Shortest route: {span}, of length {cost:.7g}.", span=span, cost=found.cost)
    if found._job == "maze":
        return Message("Shortest route: {span}.", span=span)
    if found.board.loop:
        return Message("Solved: {span}, and one more closes the loop.", span=span)
    return Message("Solved: {span}.", span=span)


def _moves(found: Result) -> Iterator[str]:
    steps = found._steps or ""
    if 0 < len(steps) <= MAX_SPELT_MOVES:
        runs = [(_WAYS[letter], len(list(run))) for letter, run in groupby(steps)]
        spelt = [way if n == 1 else Message("{way} {n}", way=way, n=n) for way, n in runs]
        yield Message("Go {ways}.", ways=listing(spelt))
    if found.moves:
        yield Message("Moves: {moves}", moves=found.moves)


def listing(items: Sequence[str]) -> str:
    """Messages parted by commas, still fit to translate. Halving keeps the nesting shallow."""
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    return Message("{first}, {second}", first=listing(items[:half]), second=listing(items[half:]))


def mismatch(stated: float, cost: float | None) -> str:
    if cost is None:
        return Message(
            "The file states the length {stated:.7g}, but there is no route.", stated=stated
        )
    return Message(
        "The file states the length {stated:.7g}, but the shortest is {cost:.7g}.",
        stated=stated,
        cost=cost,
    )


def orders(best: Result, lengths: Mapping[str, int | None]) -> Iterator[Line]:
    yield from result(best)
    if best.moves is None:
        return
    yield ""
    yield Message("Moves taken by depth-first search, in each order:")
    width = len(str(max(filter(None, lengths.values()), default=0)))
    cells = [f"{order} {length:>{width}}" for order, length in lengths.items()]
    for first in range(0, len(cells), 6):
        yield "   ".join(cells[first : first + 6])
    least = min(length or 0 for length in lengths.values())
    yield Message(
        "The best order takes {least:move/moves}; the shortest route takes {shortest:,}.",
        least=least,
        shortest=len(best.moves),
    )


def count(record: dict[str, Any], things: Sequence[Board | Result], routes: bool) -> Iterator[Line]:
    for thing in things:
        if isinstance(thing, Result):
            yield from result(thing) if thing.reason else (thing, Path([_from_start(thing)]), "")
    if total := record.get("count"):
        yield Message("Routes: {n}", n=total) if routes else Message("Solutions: {n}", n=total)
    if "walks" in record:
        yield Message("Walks that the random method can make: {n}", n=record["walks"])
        yield Message("Its chance of winning in one attempt: {chance}", chance=record["chance"])
    if "message" in record:
        yield Message("Unknown. {why}", why=record["message"])


def _from_start(found: Result) -> str:
    return Message("From {start}: {moves}", start=found.start, moves=found.moves)


def check(played: Board | Result, fault: str | None) -> Iterator[Line]:
    yield played
    yield Message("Wrong. {why}", why=fault) if fault else Message("Correct: this is a solution.")


def hint(found: Hint, kept: str) -> Iterator[Line]:
    assert found.start is not None
    drawn = sketch(found.board).mark(found.cells, FAULT)
    if kept or not found.next:
        drawn.stroke(found.start, kept)
    elif not found.board.checkpoints:
        drawn.mark([found.start], START)
    if found.next:
        drawn.mark(Result(found.board, "solved", found.start, kept + found.next).cells[-1:], NEXT)
    yield drawn
    if found.undo:
        yield Message("Take back {n:move/moves}.", n=found.undo)
    if not kept:
        yield Message("Start at {cell}.", cell=found.start)
    if found.next is None:
        yield Message("The stroke is complete.")
        return
    yield Message("Next, go {way}.", way=_WAYS[found.next])
    if found.why:
        yield found.why


def made(board: Board) -> Iterator[Line]:
    yield board
    yield description(board)


def show(board: Board, grade: str | None) -> Iterator[Line]:
    yield from made(board)
    if board._origin.format:
        yield Message("Format: {name}.", name=board._origin.format)
    if grade:
        yield grade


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


def tally(statuses: Mapping[str, int], seconds: float) -> str:
    counts = [
        Message("{n:,} {status}", n=statuses[status], status=name)
        for status, name in _STATUSES.items()
        if statuses.get(status)
    ]
    whole = Message(
        "{n:board/boards} in {seconds:.1f} s", n=sum(statuses.values()), seconds=seconds
    )
    if not counts:
        return Message("{whole}.", whole=whole)
    return Message("{whole}: {counts}.", whole=whole, counts=listing(counts))


def reading(board: Board, unsolvable: bool) -> Iterator[Line]:
    """What was read from a picture, for the user to compare with it."""
    assert board._origin.picture is not None
    yield Message("Read from the picture. {board}", board=description(board))
    yield board
    if unsolvable or board._origin.picture.unsure:
        yield Message(
            "The reading may be at fault: compare it with the picture. To correct it, give "
            "--start or --end, or save it with `onestroke show PICTURE -o board.json` "
            "and edit that."
        )
