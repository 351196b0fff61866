"""Improve a tour by toggling cheap cycles of links, and by moving its free ends.

A change is kept if it adds no repeat and few turns, which is known from what it touched alone.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.base._random import Random
    from onestroke.stroke._masks import HEAD, TAIL, WAYS, across, degree, toggle
    from onestroke.tours._curves import Curves, successor
    from onestroke.tours._trails import FAULT, Trails, bends

    JOURNAL = 1 << 14  # toggles in one change: five trails of at most `FAR`, and some squares
    NEAR, FAR = 300, 3000  # states that a trail may search: three times in four, and the fourth
    STRAIGHTENING = 100  # the same, when only turns are at stake
    STIFFNESS = 12  # what a bend then costs, so that trails run along zigzags and undo them
    SLACK = 6  # turns that a change may add, at most, so that faults can wander and meet
    PATROL = 60  # points along a ring that has split off, in search of a square to join it by


class LocalSearch:
    """Sweeps the cells from `first` up to `last`, and tries a change at each that has a mark.

    Cycles keep to `ways`, which has no bridges. An end may take any of `links`, whose terminal
    bits say where it may lie. Once `is_straightening` is set, it tries each bend instead.
    """

    def __init__(
        self,
        masks: tuple[bytearray, bytearray, bytearray],
        curves: Curves,
        first: int,
        last: int,
        counter: int,
    ) -> None:
        self.ways, self.links, self.marks = masks
        self.used, self.curves, self.stride = curves.used, curves, curves.stride
        self.trails = Trails(self.used, self.stride, last - first, ~counter & (1 << 62) - 1)
        self.first, self.last, self.at, self.random = first, last, first, Random(counter)
        self.journal = ints(JOURNAL)  # of the change under way: 8 × a cell + a way or terminal
        self.gained, self.is_straightening = 0, False

    def advance(self, steps: int, enough: int) -> None:
        """Do so much work, or stop once `enough` repeats have been `gained` in all."""
        with cython.nogil:
            stop = self.trails.work + steps
            while self.trails.work < stop and self.gained < enough:
                at = self.at
                while at < self.last and not self._is_due(at):
                    at += 1
                self.trails.work += 1 + (at - self.at) // 32
                self.at = at + 1
                if at >= self.last:
                    self.at = self.first
                elif self.is_straightening or self._is_faulty(at):
                    self._attempt(at)
                else:
                    self.marks[at] = 0

    def _is_due(self, at: int) -> bool:
        if self.is_straightening:
            return bends(self.used[at]) == 1 and self.ways[at] != 0
        return self.marks[at] != 0

    def _is_faulty(self, at: int) -> bool:
        if self._free_end(at):
            return True
        if degree(self.used[at]) != 2:
            return self.ways[at] != 0
        return self._parts_rings(at, 0) or self._parts_rings(at, 1)

    def _free_end(self, at: int) -> int:
        return self.used[at] & self.links[at] & (HEAD | TAIL)

    def _parts_rings(self, at: int, way: int) -> bool:
        other = across(at, way, self.stride)
        if not (self.ways[at] & ~self.used[at]) >> way & 1:
            return False
        if not (self.used[at] & WAYS and self.used[other] & WAYS):
            return False
        self.trails.work += 2
        return not self.curves.are_one(4 * at + way, 4 * other + (way ^ 2))

    def _attempt(self, at: int) -> None:
        """`faults` counts in halves of a repeat. Most bad changes never reach the curves."""
        self.length = self.traced = self.repeats = self.faults = self.turns = 0
        self.trails.work += 8
        slack = 0 if self.is_straightening else self.random.below(SLACK + 1)
        if self._propose(at) and (
            self.faults < 0
            or (self.faults == 0 and self.turns <= slack)
            or (self.faults <= 4 and not self.is_straightening)
        ):
            self._trace()
            self._rejoin()
            if self.repeats < 0 or (self.repeats == 0 and self.turns <= slack):
                self._keep()
                return
        self._undo()

    def _propose(self, at: int) -> bool:
        """Force a link here or next door, and close a cycle through it, perhaps by way of faults.

        From a free end, the trail need not come back: the end moves to where it stops.
        """
        terminal = self._free_end(at) & (HEAD << self.random.below(2))
        if not self.ways[at] and not (terminal and self.links[at] & WAYS):
            return False
        if not terminal and self.random.below(4) == 0:
            at = across(at, self._any(self.ways[at]), self.stride)
        way = self._any(self.links[at] if terminal else self.ways[at])
        self._toggle(at, way)
        self.tip, self.barred = across(at, way, self.stride), 1 << (way ^ 2)
        self.price, self.limit = 16 << self.random.below(4), NEAR if self.random.below(4) else FAR
        if terminal:
            self._toggle(at, lowest_bit(terminal))
        if self.is_straightening:
            self.price, self.limit, self.trails.stiffness = 128, STRAIGHTENING, STIFFNESS
        for _ in range(self._detours(terminal)):
            if not self._follow(terminal, FAULT):
                return False
            if not degree(self.used[self.tip]) & 1:
                return True  # it came round before it met a fault
        may_stop = self.links[self.tip] & terminal
        stops = may_stop != 0 and (degree(self.used[self.tip]) == 1 or self.random.below(4) == 0)
        if not (stops or self._follow(terminal, terminal)):
            return False
        if terminal:
            self._toggle(self.tip, lowest_bit(terminal))
        return True

    def _detours(self, terminal: int) -> int:
        """How many faults to pass. An end may need several, to get from one dead end to another."""
        if self.is_straightening:
            return 0
        return self.random.below(5) if terminal else min(self.random.below(3), 1)

    def _follow(self, terminal: int, goal: int) -> bool:
        """Toggle the cheapest trail from the `tip` to a `goal`, which becomes the tip."""
        if terminal:
            state = self.trails.find(
                self.links, self.tip, self.barred, goal, self.price, self.limit
            )
        else:
            state = self.trails.find(self.ways, self.tip, self.barred, goal, self.price, self.limit)
        if not state:
            return False
        self.tip, self.barred = state >> 1, 1 << self.trails.way_back(state)
        while self.trails.way_back(state) >= 0:
            self._toggle(state >> 1, self.trails.way_back(state))
            state = self.trails.before(state)
        return True

    def _rejoin(self) -> None:
        """Flip the squares that join rings: beside the new links, then along rings that split."""
        length, has_split = self.length, 2 * self.repeats > self.faults and self.faults <= 0
        for index in range(length):
            at, way = self.journal[index] >> 3, self.journal[index] & 7
            if way < 4:
                self._flip_beside(at, way)
                self._flip_beside(across(at, way, self.stride), way ^ 2)
        for index in range(length if has_split else 0):
            at, way = self.journal[index] >> 3, self.journal[index] & 7
            is_gap = self.repeats > 0 and way < 4 and self._parts_rings(at, way)
            if is_gap and not self._flip_along(4 * at + way):
                return

    def _flip_along(self, first: int) -> bool:
        point = first
        for _ in range(PATROL):
            point = successor(self.used, point, self.stride)
            if point == first or not self.first <= point >> 2 < self.last:
                return False
            if self._flip_beside(point >> 2, point & 3):
                return True
        return False

    def _flip_beside(self, at: int, way: int) -> bool:
        """Flip the square on the left of a used link, if another ring runs along its far side."""
        side, ahead = way + 3 & 3, across(at, way, self.stride)
        if not (self.used[at] & self.ways[at]) >> way & 1:
            return False
        if not (self.ways[at] & ~self.used[at] & self.ways[ahead] & ~self.used[ahead]) >> side & 1:
            return False
        far = across(ahead, side, self.stride)
        if not self.used[far] >> (way ^ 2) & 1 or self.length > JOURNAL - 4:
            return False
        self.trails.work += 2
        if self.curves.are_one(4 * at + way, 4 * far + (way ^ 2)):
            return False
        self._toggle(at, way)
        self._toggle(at, side)
        self._toggle(far, way ^ 2)
        self._toggle(far, side ^ 2)
        self._trace()
        return True

    def _toggle(self, at: int, way: int) -> None:
        self.journal[self.length] = 8 * at + way
        self.length += 1
        self._count(at, way)
        if way < 4:
            self._count(across(at, way, self.stride), way ^ 2)

    def _count(self, at: int, way: int) -> None:
        before, after = self.used[at], self.used[at] ^ 1 << way
        self.faults += abs(degree(after) - 2) - abs(degree(before) - 2)
        self.turns += bends(after) - bends(before)
        self.used[at] = after

    def _trace(self) -> None:
        """Bring the curves, and so `repeats`, up to date with the journal."""
        for index in range(self.traced, self.length):
            if self.journal[index] & 7 < 4:
                self.repeats += self.curves.toggle(
                    self.journal[index] >> 3, self.journal[index] & 7
                )
                self.trails.work += 6
        self.traced = self.length

    def _undo(self) -> None:
        for index in range(self.length):
            at, way = self.journal[index] >> 3, self.journal[index] & 7
            if way < 4:
                toggle(self.used, at, way, self.stride)
            else:
                self.used[at] ^= 1 << way
        self.length, self.traced = self.traced, 0
        self._trace()

    def _keep(self) -> None:
        self.gained -= self.repeats
        for index in range(self.length):
            at, way = self.journal[index] >> 3, self.journal[index] & 7
            self.marks[at] = self.marks[across(at, way, self.stride) if way < 4 else at] = 1

    def _any(self, ways: int) -> int:
        way = self.random.below(4)
        while not ways >> way & 1:
            way = self.random.below(4)
        return way
