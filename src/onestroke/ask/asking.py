"""Put a question to a board. A solver gets a puzzle that keeps its job's rules, and a clock."""

from __future__ import annotations

import warnings
from dataclasses import replace
from functools import partial
from typing import TypeVar

from onestroke.answers.answer import Answer
from onestroke.ask.question import A, Question
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, DoubtWarning, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.grid import FREE, Cell
from onestroke.model.puzzle import Ends, Job

Warned = TypeVar("Warned", bound=Answer)


def ask(
    question: Question[A],
    board: Board,
    *,
    start: Cell | None = None,
    end: Ends = None,
    loop: bool | None = None,
    timeout: float | None = None,
) -> A:
    """Answer `question` for `board`, with any marks that are given in place of its own."""
    if not (isinstance(board, Board) and board.reading.doubts):
        return _answer(question, start, end, loop, board, Clock(timeout))
    from onestroke.ask.doubts import with_relevant_doubts

    answer_of = partial(_answer, question, start, end, loop)
    return with_relevant_doubts(answer_of, question.job, board, Clock(timeout))


def warned(answer: Warned) -> Warned:
    """For a function that gives a bare value: its answer's doubts become warnings."""
    for doubt in answer.doubts:
        warnings.warn(DoubtWarning(doubt), stacklevel=3)
    return answer


def _answer(
    question: Question[A],
    start: Cell | None,
    end: Ends,
    loop: bool | None,
    board: Board,
    clock: Clock,
) -> A:
    job = None if question.TAKES_ANY_BOARD else question.job
    board, notes = with_rules_applied(board, job, start, end, loop)
    try:
        answer = question.answer(board, clock)
    except GaveUp as stop:
        answer = question.unknown(board, stop.message)
    except MemoryError:
        answer = question.unknown(board, Message("The memory ran out; nothing is proven."))
    if notes or board.reading.doubts:
        doubts = (*board.doubts, *answer.doubts)
        return replace(answer, notes=(*notes, *answer.notes), doubts=doubts)
    return answer


def with_rules_applied(
    board: Board,
    job: Job | None,
    start: Cell | None = None,
    end: Ends = None,
    loop: bool | None = None,
) -> tuple[Board, tuple[str, ...]]:
    """The board as the solvers of `job` take it, and a note of whatever had to be assumed."""
    if not isinstance(board, Board):
        raise BoardError(
            Message(
                "A Board is needed, not {kind}: make one with Board.parse or Board.from_array.",
                kind=type(board).__name__,
            )
        )
    if job and FREE not in board.grid.cells:  # the last free cell has no wall; counting is slower
        raise BoardError(Message("The board has no free cell."))
    if job == "maze":
        from onestroke.model.ends import with_ends

        board, notes, doubt = with_ends(board, start, end)
        if doubt:
            board = replace(board, reading=board.reading._replace(doubts=(*board.doubts, doubt)))
        return board, notes
    if job and board.reading.gaps:
        board = board._without_gaps()
    if start is not None or end is not None or loop is not None:
        board = board.replace(start=start, end=end, loop=loop)
    if job and board.grid.has_costs:
        return board, (Message("Only a maze's route pays costs; here they are ignored."),)
    return board, ()
