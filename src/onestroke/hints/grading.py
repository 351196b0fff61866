"""Grading: play the level, and see how hard the wrong moves are to rule out."""

from __future__ import annotations

from itertools import product

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.hints._deducer import Deducer
from onestroke.hints.budget import Budget, OutOfWork
from onestroke.hints.deductions import GRADES, MAX_AREA, RANKS, Grade, deducer_for, trials
from onestroke.hints.play import Play, ways_in
from onestroke.hints.symmetry import canonical
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.deduce.search import count_strokes
from onestroke.stroke.reasons import quick_reason
from onestroke.stroke.solver import is_solvable

GRADING, QUICK_GRADING = 1_000_000_000, 10_000_000
"""The work allowed to one grade: some tens of seconds, or some tenths of one."""

SOLVING = 20
"""What the solver is charged for each cell of a board."""

QUICK_GUESSES = 2_000
"""What a quick grade lets the solver spend on one position."""

FREE_CHOICES = 100
"""After so many, the whole work is estimated. A board is refused then, or allowed half as much
again, so that no refusal comes after a long wait."""


class Referee:
    """Says which moves can be finished, within the work allowed: little of it, if `quick`."""

    def __init__(self, clock: Clock, stage: str, *, quick: bool) -> None:
        self.clock, self.quick, self.work = clock, quick, QUICK_GRADING if quick else GRADING
        failure = Message("This board has too many choices to grade.")
        self.budget = Budget(self.work, clock, stage, failure)
        self._choices = 0

    def opening(self, board: Puzzle) -> Play | None:
        """No moves yet, from a start that works, on the image that all a board's images share.

        The play's board is the same puzzle, but never a loop. None if there is no solution.
        """
        if board.rows * board.cols > MAX_AREA:
            raise OutOfWork(
                Message("Only boards of up to {limit:,} cells are graded.", limit=MAX_AREA)
            )
        board = canonical(board)
        if not self._is_solvable(board):
            return None
        cells = filter(board.is_free, product(range(board.rows), range(board.cols)))
        start = board.start or next(c for c in cells if self.is_good(Play.of(board, c, "")))
        return Play.of(Play.of(board, start, "").remaining() or board, start, "")

    def is_good(self, play: Play) -> bool:
        self.budget.spend(SOLVING * len(play.board.grid.cells))
        left = play.remaining()
        return left is not None and self._is_solvable(left)

    def choice(self, play: Play, ways: list[int]) -> int:
        """With a free choice, players fill the tightest spot first."""
        self._choices += len(ways) > 1
        if self._choices == FREE_CHOICES:
            spent, share = self.work - self.budget.left, len(play.path) / play.board.free_count
            if spent > share * (self.work + self.work // 2):
                raise OutOfWork(self.budget.message)
            self.budget.left += self.work // 2
        return min(ways, key=lambda way: len(play.then(way).ways_on()))

    def _is_solvable(self, board: Puzzle) -> bool:
        if not self.quick:
            return is_solvable(board, self.clock)
        self.budget.spend(board.free_count**2 // 4)  # the search looks over the board at each guess
        found = 0 if quick_reason(board) else count_strokes(board, self.clock, 1, QUICK_GUESSES)
        if found is None:
            raise OutOfWork(self.budget.message)
        return found > 0


def find_grade(board: Puzzle, clock: Clock, *, quick: bool = False) -> Grade | None:
    """The lowest grade whose deductions rule out every wrong move; None if there is no solution.

    If `quick`, it raises `GaveUp` after a little work, the same on every machine.
    """
    referee = Referee(clock, Message("Grading"), quick=quick)
    play = referee.opening(board)
    if play is None:
        return None
    return "easy" if board.free_count == 1 else _hardest_step(play, referee)


def _hardest_step(play: Play, referee: Referee) -> Grade:
    deducer, budget = deducer_for(play.board, play.board.grid.cell(play.path[0])), referee.budget
    for tried in GRADES[:-1]:
        rank = RANKS[tried]
        while True:
            deducer.settle(rank, deducer.size)
            if not deducer.missing:
                return tried
            play = _followed(play, deducer)
            head = deducer.head
            choices = _choices(deducer, head)
            if all(referee.is_good(play.then(way)) for way in choices):
                deducer.use(head, referee.choice(play, choices))
            elif all(_choices(deducer, head) == choices for _ in trials(deducer, rank, budget)):
                break
    return GRADES[-1]


def _followed(play: Play, deducer: Deducer) -> Play:
    """`play`, continued for as far as the deducer has drawn it."""
    while play.path[-1] != deducer.head:
        play = play.then(
            next(way for way in play.ways_on() if deducer.used(play.path[-1]) >> way & 1)
        )
    return play


def _choices(deducer: Deducer, cell: int) -> list[int]:
    return ways_in(deducer.possible(cell) ^ deducer.used(cell))
