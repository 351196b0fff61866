"""How hard is it: in a word, or as a number?"""

from __future__ import annotations

from dataclasses import dataclass

from onestroke.answers.boards import Graded
from onestroke.answers.value import Value
from onestroke.ask.asking import ask, warned
from onestroke.ask.question import Question
from onestroke.base.clock import Clock
from onestroke.board import Board
from onestroke.hints.deductions import Grade
from onestroke.hints.grading import find_grade
from onestroke.hints.scoring import find_score


@dataclass(frozen=True)
class FindGrade(Question[Graded]):
    def answer(self, board: Board, clock: Clock) -> Graded:
        found = find_grade(board, clock)
        return Graded(board, "solved" if found else "unsolvable", found)


class FindScore(Question[Value[float | None]]):
    def answer(self, board: Board, clock: Clock) -> Value[float | None]:
        found = find_score(board, clock)
        return Value(board, "unsolvable" if found is None else "solved", found)


def grade(board: Board, *, timeout: float | None = None) -> Grade | None:
    """How hard a level is: "easy", "medium", "hard" or "expert"; None if it has no solution.

    The grade is the lowest whose deductions rule out every wrong move on the way to a solution.
    Where several solutions part, choosing is free. A level with no start is played from one that
    works. Turns and mirror images have the same grade. A board too large to grade raises `GaveUp`.

    >>> grade(Board.parse("S..\\n..#"))
    'easy'
    """
    return warned(ask(FindGrade(), board, timeout=timeout)).grade


def score(board: Board, *, timeout: float | None = None) -> float | None:
    """A number that rises with a level's difficulty; None if it has no solution.

    It adds up the cells to take in, the bends of the stroke, and each wrong turn on the way: by
    how hard that is to rule out, and how far it runs before it fails. Turns and mirror images have
    the same score. A board too large to grade raises `GaveUp`.

    >>> score(Board.parse("S..\\n..#"))
    9.04
    """
    return warned(ask(FindScore(), board, timeout=timeout)).value
