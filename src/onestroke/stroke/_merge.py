"""Merge the last rings of a cover: a local search that visits each leftover in turn.

A move that lowers the number of rings is taken, and so is one that keeps it. A ring that has
resisted for some visits is *hot*: it may take a move that raises the number, whose new link is
locked for some rounds so that it is not simply undone. Stubborn leftovers need this, since they
yield only to a long cycle whose many side rings then merge at once.
"""

from __future__ import annotations

import cython

from onestroke.buffers import ints

if not cython.compiled:
    from onestroke.stroke._cycles import Cycles
    from onestroke.stroke._flips import Flips
    from onestroke.stroke._masks import toggle, way_to
    from onestroke.stroke._proposer import EXITS, NO_MOVE, Proposer
    from onestroke.stroke._rings import Rings

    HOT = 3  # fruitless visits, after which a ring is hot
    VARIANTS = 3  # cycles that a hot ring tries through each exit
    LOCK_ROUNDS = 10
    LEAST_LIMIT, FRESH_LIMIT = 30, 200  # cells searched for a cycle: at least, and after a move
    DRAG_EVERY = 300  # visits, between attempts to fetch an end; doing so early does harm


class Merge:
    """Changes `loose` links of the cover `used`. `unlock` before anything else reads `loose`."""

    def __init__(
        self, used: bytearray, loose: bytearray, stride: int, rings: Rings, counter: int
    ) -> None:
        self.loose, self.stride, self.rings = loose, stride, rings
        self.cycles = Cycles(used, loose, stride, counter)
        self.proposer = Proposer(self.cycles, rings, counter // 2)
        self.flips = Flips(used, loose, stride, rings)
        slots = len(self.rings.root)
        self.age, self.limit = ints(slots), ints(slots)  # of each ring: visits, and how far to look
        self.locks = ints(6 * len(used))  # triples: a cell, a way, the rounds left
        self.lock_size = self.visits = 0
        self.half = self.rings.total_size // 2
        self.waiting, self.is_waiting = ints(slots), bytearray(slots)
        self.first = self.waiting_count = self.round_left = 0
        for ring in range(1, self.rings.count + 1):
            self._enqueue(ring, 0, 0)

    def advance(self, steps: int) -> bool:
        """Say whether one ring is left."""
        with cython.nogil:
            last = self.work() + steps
            while self.rings.count > 1 and self.work() < last:
                self.visits += 1
                ring = self._next_ring()
                if 0 < self.rings.size(ring) <= self.half:
                    self._visit(ring, self.age[ring] + 1)
        return self.rings.count == 1

    def work(self) -> int:
        """The effort so far, in units of about one cell of a breadth-first search."""
        return self.cycles.work + self.proposer.work + 8 * self.flips.work + 16 * self.visits

    def unlock(self, rounds: int) -> None:
        """Let so many rounds pass for the locks."""
        kept = 0
        for lock in range(self.lock_size // 3):
            at, way, left = self.locks[3 * lock], self.locks[3 * lock + 1], self.locks[3 * lock + 2]
            if left < rounds:
                toggle(self.loose, at, way, self.stride)
            else:
                self.locks[kept], self.locks[kept + 1], self.locks[kept + 2] = (
                    at,
                    way,
                    left - rounds,
                )
                kept += 3
        self.lock_size = kept

    def _visit(self, ring: int, age: int) -> None:
        limit, hot = max(LEAST_LIMIT, self.limit[ring]), age > HOT
        is_due = age % DRAG_EVERY == 0 and self.rings.count <= 4 + age // 1000
        dragging = is_due or self.limit[ring] < 0
        self.proposer.find_exits(ring)
        if dragging:
            self.proposer.propose_end()
        elif hot:
            self.proposer.propose(EXITS if self.proposer.below(10) else 1, VARIANTS, limit)
        else:
            self.proposer.propose(EXITS, 1, limit)
        change = self.proposer.change
        if self.proposer.cut_short:
            limit = min(len(self.loose), 3 * limit if change == NO_MOVE else limit + limit // 3)
        elif change == NO_MOVE and not dragging and age % 28 == 0:
            limit = -1 if self.rings.count <= 4 + age // 100 else limit  # shut in: drag next
        if change == NO_MOVE or not (change <= 0 or dragging or (hot and self._dares(age))):
            self._enqueue(ring, age, limit)
            return
        if self._move(age, hot, dragging):
            limit = min(limit // 4 if change < 0 else limit, FRESH_LIMIT)
        for index in range(self.flips.made_count):
            self._enqueue(self.flips.made[index], 0 if dragging and change > 0 else age, limit)
        self.flips.forget()

    def _dares(self, age: int) -> bool:
        """Whether to try a move that adds rings: always if it was costly to find."""
        mild = self.proposer.change <= 2 + age // 16 + self.proposer.length // 8
        return self.proposer.is_costly() or (mild and self.proposer.below(2) == 0)

    def _move(self, age: int, hot: bool, dragging: bool) -> bool:
        """Flip the proposed cycle and repair round it. Say whether that was kept."""
        before, at = self.rings.count, self.proposer.best[0]
        way = way_to(at, self.proposer.best[1])
        self.flips.flip(self.proposer.best, self.proposer.length)
        if self.proposer.change < 0:
            return True
        if hot:
            toggle(self.loose, at, way, self.stride)
        self.flips.repair()
        kept = dragging or self._tolerates(self.rings.count - before, age)
        if not kept:
            self.flips.undo()
        if hot and kept:
            self.locks[self.lock_size], self.locks[self.lock_size + 1] = at, way
            self.locks[self.lock_size + 2] = 1 + self.proposer.below(LOCK_ROUNDS)
            self.lock_size += 3
        elif hot:
            toggle(self.loose, at, way, self.stride)
        return kept

    def _tolerates(self, extra: int, age: int) -> bool:
        """Each extra ring is let through with a chance that grows with the age."""
        chance = 30 + 3 * min(age, 100) // 5
        while extra > 0 and self.proposer.below(100) < chance:
            extra -= 1
        return extra <= 0

    def _enqueue(self, ring: int, age: int, limit: int) -> None:
        self.age[ring], self.limit[ring] = age, limit
        if not self.is_waiting[ring]:
            self.is_waiting[ring] = 1
            self.waiting[(self.first + self.waiting_count) % len(self.waiting)] = ring
            self.waiting_count += 1

    def _next_ring(self) -> int:
        if not self.round_left:
            self.round_left = self.waiting_count
            self.unlock(1)
        ring = self.waiting[self.first]
        self.first = (self.first + 1) % len(self.waiting)
        self.waiting_count -= 1
        self.round_left -= 1
        self.is_waiting[ring] = 0
        return ring
