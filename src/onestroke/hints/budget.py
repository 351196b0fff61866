"""Limits on work. Unlike a timeout, they stop a call at the same point on every machine."""

from __future__ import annotations

from math import inf

from onestroke.base.clock import SLICE, Clock
from onestroke.base.errors import GaveUp


class OutOfWork(GaveUp):
    """The work allowed is done, and more time would change nothing."""


class Budget:
    """The work allowed to a call, counted in cells looked at."""

    def __init__(self, work: float, clock: Clock, stage: str, message: str = "") -> None:
        self.left, self.clock, self.stage, self.message = work, clock, stage, message
        self._since_tick = SLICE

    def unmetered(self) -> Budget:
        """For work that is not counted, but must still heed the clock."""
        return Budget(inf, self.clock, self.stage)

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork(self.message)
        self._since_tick += 5 * work
        if self._since_tick > SLICE:
            self._since_tick = 0
            self.clock.tick(self.stage)
