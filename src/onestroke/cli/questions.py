"""What each command asks of one board. The library answers; `words` tells it to a person."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from onestroke.board import Board
from onestroke.cli import words
from onestroke.errors import GaveUp
from onestroke.messages import Message
from onestroke.result import Result

if TYPE_CHECKING:
    from onestroke.cli.words import Line

SCENARIO_TOLERANCE = 0.01  # scenario files round their lengths


class Answer(NamedTuple):
    record: dict[str, Any]  # what `--json` prints, on top of `bulk`
    story: Iterable[Line]  # what a person reads; lazy, since it is often not wanted
    things: Sequence[Board | Result] = ()  # what a picture shows
    notes: Sequence[str] = ()
    bulk: Callable[[], dict[str, Any]] = dict  # keys that may take an object a cell to make


def solve(board: Board, **options: Any) -> Answer:
    from onestroke import stroke

    result = stroke.solve(board, **options)
    return _of_result(result)._replace(story=words.stroke(result))


def shortest(board: Board, *, diagonal: bool | None, timeout: float) -> Answer:
    """A scenario states a length with diagonals, so it is run with them unless that is refused."""
    from onestroke import maze

    stated = board._origin.length if diagonal is not False else None
    result = maze.shortest(board, diagonal=bool(diagonal) or stated is not None, timeout=timeout)
    answer = _of_result(result)
    if stated is None or result.status == "unknown":
        return answer
    if result.cost is not None and abs(result.cost - stated) <= SCENARIO_TOLERANCE:
        return answer
    answer.record["stated"] = stated
    return answer._replace(notes=(*answer.notes, words.mismatch(stated, result.cost)))


def depth_first(board: Board, *, order: str, timeout: float) -> Answer:
    from onestroke import maze

    return _of_result(maze.depth_first(board, order, timeout=timeout))


def all_orders(board: Board, *, timeout: float) -> Answer:
    from onestroke import maze

    left = _Time(timeout)
    best = maze.shortest(board, timeout=timeout)
    if best.status == "unknown":
        return _of_result(best)
    orders = maze.all_orders(best.board, timeout=left())
    return Answer(
        best.to_dict() | {"orders": orders}, words.orders(best, orders), [best], best.notes
    )


def count(
    board: Board, *, routes: bool, listed: int, walks: bool, memory: int | None, timeout: float
) -> Answer:
    from onestroke import counting, maze, stroke

    left = _Time(timeout)
    board, notes = maze.with_ends(board) if routes else (board, ())
    record: dict[str, Any] = {"id": board.id, "status": "solved"}
    found: list[Result] = []
    try:
        if listed:
            found.extend(islice(counting.solutions(board, routes=routes, timeout=timeout), listed))
        if len(found) < listed:
            total = len(found)
        else:
            total = counting.count(board, routes=routes, timeout=left(), memory=memory)
        record["count"] = counting.digits(total)
        if not total:
            proof = (maze.shortest if routes else stroke.solve)(board, timeout=left())
            record["status"] = "unsolvable"
            record |= {"reason": proof.reason.to_dict()} if proof.reason else {}
        if walks:
            record |= counting.walks(board, timeout=left()).to_dict()
    except GaveUp as error:
        record |= {"status": "unknown", "message": error.message}
    if listed:
        record["solutions"] = [{"start": each.start, "moves": each.moves} for each in found]
    things: Sequence[Board | Result] = [proof] if "reason" in record else found or [board]
    return Answer(record, words.count(record, things, routes), things, notes)


def check(board: Board, *, moves: str) -> Answer:
    from onestroke import stroke
    from onestroke.stroke.checker import read_moves

    faults, moves = stroke.check(board, moves), read_moves(moves)
    if not faults:
        played = _played(board, board.start, moves)
        return Answer({"id": board.id, "status": "solved"}, words.check(played, None), [played])
    fault = faults[0]
    played = _played(board, board.start, moves[: fault.move])
    if isinstance(played, Result):  # the faulty move is drawn only if it has a cell to go to
        *before, last = played.cells
        if last in before or not board.is_free(last):
            played = _played(board, board.start, moves[: fault.move - 1])
    record = {"id": board.id, "status": "wrong", "fault": fault.to_dict()}
    return Answer(record, words.check(played, fault.message), [played])


def hint(
    board: Board, *, moves: str | None, start: tuple[int, int] | None, timeout: float
) -> Answer:
    from onestroke import hints
    from onestroke.stroke.checker import read_moves

    drawn = board._origin.drawn if moves is None else None
    moves = read_moves(moves or drawn or "")
    found = hints.hint(board, moves, start=start, timeout=timeout)
    notes = [Message("The moves drawn in the picture: {moves}", moves=drawn)] if drawn else []
    if found.status != "solved":
        result = Result(board, found.status, reason=found.reason, message=found.message)
        return Answer(found.to_dict(), words.result(result), [result], notes)
    kept = moves[: len(moves) - (found.undo or 0)]
    after = _played(board, found.start, kept + (found.next or ""))
    return Answer(found.to_dict(), words.hint(found, kept), [after], notes)


def show(board: Board, *, grade: bool | None, timeout: float) -> Answer:
    """Unless `grade` says otherwise, only a board that takes little work to grade is graded."""
    name, verdict = (None, None) if grade is False else _grade(board, bool(grade), timeout)
    record = {"grade": name} if name else {}
    return Answer(record, words.show(board, verdict), [board], bulk=board.to_dict)


def _grade(board: Board, insist: bool, timeout: float) -> tuple[str | None, str | None]:
    """The grade, and a sentence on it. A board that has none may be a maze, and is left alone."""
    from onestroke import hints
    from onestroke.hints.budget import OutOfWork
    from onestroke.hints.deductions import MAX_AREA

    why: str = Message("No stroke solves this board.")
    try:
        grade = hints.grade if insist else hints.quick_grade
        if board.free_count and (name := grade(board, timeout=timeout)):
            return name, words.GRADES[name]
    except GaveUp as error:
        if isinstance(error, OutOfWork) and not insist and board.rows * board.cols <= MAX_AREA:
            return None, Message("The grade takes a while to find: add --grade to wait for it.")
        why = error.message
    return None, Message("No grade. {why}", why=why) if insist else None


def made(board: Board) -> Answer:
    return Answer({}, words.made(board), [board], bulk=board.to_dict)


def _of_result(result: Result) -> Answer:
    record = {"status": result.status}
    return Answer(record, words.result(result), [result], result.notes, result.to_dict)


def _played(board: Board, start: tuple[int, int] | None, moves: str) -> Board | Result:
    """Legal moves that need not be a whole solution, as something to draw."""
    return Result(board, "solved", start, moves) if start else board


class _Time:
    """The seconds that are left, when one timeout has to cover several calls."""

    def __init__(self, timeout: float) -> None:
        self.deadline = monotonic() + timeout

    def __call__(self) -> float:
        return max(0, round(self.deadline - monotonic(), 1))
