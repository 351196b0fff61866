"""What is this board, and how hard is it?"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from onestroke.answers.boards import Shown
from onestroke.ask.question import Question, option
from onestroke.base.clock import Clock
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.puzzle import Job


@dataclass(frozen=True)
class Show(Question[Shown]):
    ANSWER = Shown
    TAKES_ANY_BOARD = True
    HELP = Message("Show a board as it was read, or convert it.")
    EXAMPLES = ("show screenshot.png", "show examples/level15.txt -o level15.json")

    job: Job | None = option(
        None, Message("Read it as `solve` or as `maze` would."), ("stroke", "maze")
    )
    grade: bool | None = option(
        None,
        Message("Wait for the difficulty, or skip it. By default it is shown if quick to find."),
        flag="--grade/--no-grade",
    )
    output: object = None  # a board that is converted gets no grade that was not asked for
    is_counted: bool = False  # the generator has put its solutions in the key `count`

    def answer(self, board: Board, clock: Clock) -> Shown:
        if self.grade is False or (not self.grade and (self.output or self.job == "maze")):
            count = board.to_dict()["count"] if self.is_counted else None
            return Shown(board, "board", self.job, count=count)
        return Shown(board, "board", self.job, *self._difficulty(board, clock))

    def _difficulty(
        self, board: Board, clock: Clock
    ) -> tuple[str | None, float | None, str | None]:
        """A grade and a score, or a remark. A board that has none may be a maze, and gets none."""
        from onestroke.hints.budget import OutOfWork
        from onestroke.hints.deductions import MAX_AREA
        from onestroke.hints.grading import find_grade
        from onestroke.hints.scoring import find_score

        why: str = Message("No stroke solves this board.")
        try:
            quick = not self.grade
            if board.free_count and (name := find_grade(board, clock, quick=quick)):
                with suppress(GaveUp):
                    return name, find_score(board, clock, quick=quick), None
                return name, None, None
        except GaveUp as stop:
            why = stop.message
            small = board.rows * board.cols <= MAX_AREA
            if isinstance(stop, OutOfWork) and small and not self.grade:
                wait = Message("The grade takes a while to find: add --grade to wait for it.")
                return None, None, wait
        return None, None, Message("No grade. {why}", why=why) if self.grade else None
