"""A hint in three levels: whether the stroke can still win, where to look, and the move."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product
from time import monotonic

from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.hints.deductions import MAX_AREA
from onestroke.hints.explaining import explanation, where_to_look
from onestroke.hints.mistakes import Mistake, find_mistake
from onestroke.hints.play import Play
from onestroke.hints.undoing import Undoing
from onestroke.model.grid import Cell
from onestroke.model.path import Reason, Status
from onestroke.model.pencil import Link
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.solver import decide

VERDICT, WHERE, MOVE = 1, 2, 3
"""The levels of a hint. Each holds nothing of those above it, so no output can give more away."""

PROVING, ANSWERING = 0.55, 0.8
"""The seconds after which a hint stops looking for fewer moves to take back, and for a reason."""


@dataclass(frozen=True)
class Advice:
    """The fields are those of `Hint`, which explains them."""

    status: Status
    start: Cell | None = None
    undo: int | None = None
    fewest: bool = True
    mistake: Mistake | None = None
    complete: bool = False
    next: str | None = None
    deduction: str | None = None
    why: str | None = None
    cells: tuple[Cell, ...] = ()
    links: tuple[Link, ...] = ()
    crossed: tuple[Link, ...] = ()
    at_risk: tuple[Cell, ...] = ()
    reason: Reason | None = None
    message: str | None = None


def find_hint(board: Puzzle, moves: str, start: Cell | None, level: int, clock: Clock) -> Advice:
    """The hint after tidy `moves`, made from `start` or else from the board's own start."""
    adviser, started = _Adviser(level, clock), board.replace(start=start)
    try:
        if started.start is None:
            return adviser.without_start(board, moves)
        play = Play.of(started, started.start, moves)
        return adviser.going_on(play) or adviser.afresh(started if board.start else board, play)
    except GaveUp as stop:
        return Advice("unknown", message=stop.message)


class _Adviser:
    def __init__(self, level: int, clock: Clock) -> None:
        self.level, self.clock, self.began = level, clock, monotonic()

    def going_on(self, play: Play) -> Advice | None:
        """The hint that keeps most of `play`; None if no stroke begins where it does."""
        undoing = Undoing(play, self.clock, self.began + PROVING)
        undoing.narrow()
        if undoing.finish is None:
            return None
        found = Advice("solved", play.board.start, undoing.enough, complete=not undoing.finish)
        if not undoing.is_proven:
            doubt = Message("Taking back fewer moves might work too: that was not settled in time.")
            found = replace(found, fewest=False, message=doubt)
        if undoing.too_few >= 0:
            lost = play.up_to(undoing.made - undoing.too_few)
            found = replace(found, mistake=self._mistake(lost, is_first=undoing.is_proven))
        if found.complete or self.level == VERDICT:
            return found
        kept = play.up_to(undoing.made - undoing.enough)
        if self.level == WHERE:
            return self._with_place(found, kept)
        return self._with_reason(replace(found, next=undoing.finish[0]), kept)

    def afresh(self, board: Puzzle, lost: Play | None = None) -> Advice:
        """Begin wherever the board allows, after taking back all of a play that is `lost`."""
        solution = decide(board, self.clock)
        if isinstance(solution, Reason):
            return Advice("unsolvable", reason=solution)
        found = Advice("solved", undo=0)
        if lost:
            found = replace(found, undo=len(lost.path) - 1, mistake=self._mistake(lost.up_to(0)))
        if self.level == WHERE:
            why = Message(
                "Look for a place to start. A dead end must be the first cell or the last."
            )
            return replace(found, why=why)
        if self.level == MOVE:
            move = solution.moves[:1]
            return replace(found, start=solution.start, next=move or None, complete=not move)
        return found

    def without_start(self, board: Puzzle, moves: str) -> Advice:
        """Moves with no start are placed if they fit in only one place, or follow our hints.

        Only level 3 names a start, so a lower one neither assumes that start nor gives it away.
        """
        solution = decide(board, self.clock) if moves else None
        if solution is None or isinstance(solution, Reason):
            return self.afresh(board)
        if self.level == MOVE and (ours := _fitted(board, solution.start, moves)):
            found = self.going_on(ours)
            if found and not found.undo:
                return found
        if board.rows * board.cols <= MAX_AREA:
            cells = filter(board.is_free, product(range(board.rows), range(board.cols)))
            plays = list(islice(filter(None, (_fitted(board, cell, moves) for cell in cells)), 2))
            if len(plays) == 1:
                return self.going_on(plays[0]) or self.afresh(board, plays[0])
        raise BoardError(Message("This board has no start: say at which cell the moves began."))

    def _mistake(self, lost: Play, *, is_first: bool = True) -> Mistake:
        return find_mistake(lost, self._time_left(), is_first=is_first, spare=self.level < MOVE)

    def _with_reason(self, found: Advice, play: Play) -> Advice:
        with suppress(GaveUp):  # a good move with no reason is still a hint
            if forced := explanation(play, self._time_left()):
                return replace(
                    found,
                    deduction=forced.deduction,
                    why=forced.why,
                    cells=forced.cells,
                    links=forced.pencil.links,
                    crossed=forced.pencil.crossed,
                    at_risk=forced.at_risk,
                )
        return found

    def _with_place(self, found: Advice, play: Play) -> Advice:
        why = Message("No short rule settles the move from {cell}: try each way.", cell=play.head)
        with suppress(GaveUp):
            if forced := explanation(play, self._time_left()):
                cells, why_there = where_to_look(play, forced)
                return replace(found, deduction=forced.deduction, why=why_there, cells=cells)
            finishes = (play.then(way).finish(self._time_left()) for way in play.ways_on())
            if len(list(islice((each for each in finishes if each is not None), 2))) == 2:
                why = Message("More than one move from {cell} can win.", cell=play.head)
        return replace(found, why=why, cells=(play.head,))

    def _time_left(self) -> Clock:
        return Clock(max(min(self.began + ANSWERING, self.clock.deadline) - monotonic(), 0))


def _fitted(board: Puzzle, start: Cell, moves: str) -> Play | None:
    try:
        return Play.of(board.replace(start=start), start, moves)
    except BoardError:
        return None
