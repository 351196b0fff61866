"""Which of a reader's doubts bear on an answer: those whose rival board would change it.

The rival gets as long as the board itself took, and at least a second. If that is not enough, the
doubt is kept without its answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from onestroke.answers import words
from onestroke.answers.answer import Answer
from onestroke.answers.result import Result
from onestroke.answers.value import Value
from onestroke.ask.question import A
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message, sentences
from onestroke.board import Board
from onestroke.model.puzzle import Job
from onestroke.model.reading import Doubt

_LEAST_SECONDS = 1.0  # for a rival, which otherwise gets as long as the board itself took
_STUB = 3  # cells, too few for anyone to ask about
_NO_FLUKE = 8  # moves. A misread matrix seldom has so long a solution
_FEWER = 2 / 3  # of the free cells; with fewer, a rival that has no solution is seldom meant
_EXPLANATIONS = ("id", "reason", "message", "nearest", "doubts", "dead_ends", "expanded")


def with_relevant_doubts(
    answer_of: Callable[[Board, Clock], A], job: Job | None, board: Board, clock: Clock
) -> A:
    """The board's answer, with the doubts that would change it, each saying how."""
    began = monotonic()

    def kept(answer: Answer | None, doubts: tuple[Doubt, ...]) -> Iterator[Doubt]:
        seconds = max(monotonic() - began, _LEAST_SECONDS)
        seen = [_gist(answer)] if answer else []
        for doubt in doubts:
            other = None
            try:
                with suppress(GaveUp), clock:
                    other = doubt.rival and answer_of(Board.of(doubt.rival), Clock(seconds))
            except BoardError:  # the question cannot even be asked of it
                continue
            if not other or other.status in ("unknown", "board"):
                yield doubt
            elif _gist(other) not in seen and not (answer and _is_idle(other, answer, job)):
                seen.append(_gist(other))
                message = sentences(doubt.message, _outcome(other, job))
                yield replace(doubt, message=message)

    try:
        answer = answer_of(board, clock)
    except BoardError as error:
        doubts = dict.fromkeys([*error.doubts, *kept(None, board.doubts)])
        raise BoardError(error.message, doubts=doubts) from None
    return replace(answer, doubts=tuple(kept(answer, answer.doubts)))


def _gist(answer: Answer) -> dict[str, Any]:
    """Two answers are the same, however they are explained."""
    if isinstance(answer, Value):  # an array or an iterator is like no other
        return {"value": answer.value if isinstance(answer.value, float | tuple) else id(answer)}
    return {key: value for key, value in answer.to_dict().items() if key not in _EXPLANATIONS}


def _is_idle(rival: Answer, answer: Answer, job: Job | None) -> bool:
    """With wall and floor swapped, nearly any matrix is mostly wall, and makes a poor puzzle."""
    framed = rival.board.grid.is_framed() and rival.board.free_count > 1  # which is no accident
    if answer.status != "solved" or framed or not _is_swapped(rival.board, answer.board):
        return False
    cells, usual = rival.board.free_count, answer.board.free_count
    far_fetched = rival.status != "solved" or bool(rival.doubts)  # its ends had to be guessed
    if cells < usual and (far_fetched or job == "stroke") and _length(answer, job) >= _NO_FLUKE:
        return True
    return cells < _FEWER * usual if far_fetched else cells <= _STUB and 2 * cells < usual


def _is_swapped(one: Board, other: Board) -> bool:
    """Is no cell free in both, but for a start and an end?"""
    both = int.from_bytes(one.grid.cells) & int.from_bytes(other.grid.cells)
    return (one.rows, one.cols) == (other.rows, other.cols) and both.bit_count() <= 2


def _length(answer: Answer, job: Job | None) -> int:
    """The moves of a solution that not every floor has, as it has a tour with repeats."""
    stroke = answer.board.free_count - 1
    if isinstance(answer, Result):
        moves = len(answer.moves or "")
        return moves if job == "maze" or moves == stroke else 0
    return stroke if job == "stroke" and not isinstance(answer, Value) else 0


def _outcome(answer: Answer, job: Job | None) -> str:
    route = job == "maze" and isinstance(answer, Result)
    if answer.status == "unsolvable":
        return Message("Then there is no route.") if route else Message("Then it has no solution.")
    if count := answer.to_dict().get("count"):
        return Message("Then the count is {count}.", count=count)
    if not isinstance(answer, Result) or answer.path is None:
        return Message("Then the answer is another.")
    if route:
        from onestroke.answers.routes import Route, span

        assert isinstance(answer, Route)
        return Message("Then there is a route of {span}.", span=span(answer))
    return Message("Then it is solved by {span}.", span=words.span(answer.path))
