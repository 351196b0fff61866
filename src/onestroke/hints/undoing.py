"""The fewest moves to take back or, if that is not proven in time, a number that works."""

from __future__ import annotations

from math import inf
from time import monotonic

from onestroke.base.clock import Clock
from onestroke.base.errors import GaveUp
from onestroke.hints.play import Play
from onestroke.stroke.deduce.search import SEARCHING

FIRST_LOOK, LOOK_PER_CELL = 0.02, 2e-6
"""The seconds that a position gets at first: enough to find nearly any stroke that there is."""

LAST_RESORT = 8
"""How many times as long the start gets, since a hint needs one stroke at least."""


class Undoing:
    """Taking back `too_few` moves is proven to fail. After `enough`, `finish` completes the stroke.

    Taking back more never hurts, so the fewest is found by bisection.
    """

    def __init__(self, play: Play, clock: Clock, due: float) -> None:
        self.play, self.clock, self.due = play, clock, min(due, clock.deadline)
        self.made = len(play.path) - 1
        self.too_few, self.enough = -1, self.made + 1
        self.finish: str | None = None

    @property
    def is_proven(self) -> bool:
        return self.too_few + 1 == self.enough

    def narrow(self) -> None:
        """Go on to a proof or, once there is a `finish`, until the time is `due`."""
        look = FIRST_LOOK + LOOK_PER_CELL * self.play.board.free_count
        while self.finish is None and not self.is_proven:
            self._bisect(look)
            look *= 4
        while not self.is_proven and not self._is_late():
            self._try(self.enough - 1, inf)

    def _bisect(self, look: float) -> None:
        """Pass over what is slow to decide. Most slips are recent, so begin with the last moves."""
        passed = self.too_few
        while passed + 1 < self.enough and not self._is_late():
            middle = self.made if self.finish is None else (passed + self.enough) // 2
            undo = min(max(2 * passed + 1, 0), middle)
            last_resort = LAST_RESORT if self.too_few + 1 < undo else inf
            self._try(undo, look * last_resort if undo == self.made else look)
            passed = passed if undo == self.enough else undo

    def _try(self, undo: int, seconds: float) -> None:
        left = (self.clock.deadline if self.finish is None else self.due) - monotonic()
        try:
            finish = self.play.up_to(self.made - undo).finish(Clock(max(min(seconds, left), 0)))
        except GaveUp:
            if self.finish is None:
                self.clock.tick(SEARCHING)
            return
        if finish is None:
            self.too_few = undo
        else:
            self.enough, self.finish = undo, finish

    def _is_late(self) -> bool:
        return self.finish is not None and monotonic() >= self.due
