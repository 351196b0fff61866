"""Take repeats, and then turns, out of a tour, for a count of work that its size sets."""

from __future__ import annotations

from functools import partial
from math import isqrt

from onestroke.base.clock import SLICE, Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.base.threads import run_all
from onestroke.stroke.cases import DOWN, UP
from onestroke.tours._curves import Curves
from onestroke.tours._pieces import Pieces
from onestroke.tours._search import LocalSearch
from onestroke.tours.draft import Draft, in_time
from onestroke.tours.floor import Floor

_SHORTENING, STRAIGHTENING = Message("Removing repeats"), Message("Straightening the lanes")
_BAND, _MOST_BANDS = 130_000, 16  # cells: a smaller band would cut too many trails short
_TURN = SLICE // 5  # a unit of work here takes some 50 ns
_NO_GOAL = 1 << 30


def effort(size: int) -> int:
    """The work allowed for repeats. A small floor gets more for each cell, as it costs little."""
    return max(13_000 * isqrt(size), 15 * size)


class Improver:
    """Holds a tour as its links, `used`, whose `repeats` never rise."""

    def __init__(self, floor: Floor, draft: Draft, clock: Clock, dice: Dice) -> None:
        self.floor, self.draft, self.clock, self.dice = floor, draft, clock, dice
        self.used, self.stride = draft.used, floor.board.grid.stride
        self.bands = min(floor.size // (2 * _BAND) * 2, _MOST_BANDS) or 1
        self.settle(self.bands)

    def settle(self, bands: int) -> None:
        """Join the rings that squares can join, lane ends first, and count the repeats afresh."""
        rows, ways = len(self.used) // self.stride, self.draft.ways
        self.band = -(-rows // bands) * self.stride
        pieces, self.marks = Pieces(self.used, self.stride), bytearray(len(self.used))
        for turns in (0, 4):
            pieces.flip_squares(ways, turns)
        pieces.mark_faults(ways, self.marks)
        self.curves = curves = Curves(self.used, self.floor.links, self.stride, self.band)
        while not curves.advance(SLICE):
            in_time(self.clock, _SHORTENING)
        self.repeats = curves.count - 1 - self.floor.board.loop

    def improve(self, least: int, work: int, bending: int, threads: int | None) -> None:
        """Spend up to `work` on repeats above `least`, and then `bending` on turns."""
        if self.bands == 1:
            self.repeats -= self._round(least, work, bending, threads)
            return
        for bands in (self.bands + 1, self.bands):  # the second round crosses the first's seams
            if in_time(self.clock, _SHORTENING):
                before, repeats = bytes(self.used), self.repeats
                self._round(least, work // 2, bending // 2, threads)
                self.settle(bands)
                if self.repeats > repeats:  # two bands, each right alone, split a ring together
                    self.used[:] = before
                    self.settle(bands)

    def _round(self, least: int, work: int, bending: int, threads: int | None) -> int:
        firsts = range(0, len(self.used), self.band)
        masks = self._cut(self.draft.ways), self._cut(self.draft.links), self.marks
        budget = work // len(firsts), bending // len(firsts)
        searches = [
            partial(self._search, masks, first, self.dice.fork(), self.repeats - least, budget)
            for first in firsts
        ]
        return sum(run_all(searches, threads))

    def _cut(self, masks: bytearray) -> bytearray:
        """`masks` without the links from one band to the next."""
        masks = masks.copy()
        for seam in range(self.band, len(masks), self.band):
            for at in range(seam, seam + self.stride):
                masks[at] &= ~UP
                masks[at - self.stride] &= ~DOWN
        return masks

    def _search(
        self,
        masks: tuple[bytearray, bytearray, bytearray],
        first: int,
        counter: int,
        gap: int,
        budget: tuple[int, int],
    ) -> int:
        search = LocalSearch(
            masks, self.curves, first, min(first + self.band, len(self.used)), counter
        )
        for stage, work, goal in zip(
            (_SHORTENING, STRAIGHTENING), budget, (gap, _NO_GOAL), strict=True
        ):
            for done in range(0, work, _TURN):
                if search.gained >= goal or not in_time(self.clock, stage, done / work):
                    break
                search.advance(min(_TURN, work - done), goal)
            search.is_straightening = True
        return search.gained
