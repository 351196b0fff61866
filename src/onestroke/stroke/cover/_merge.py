"""Merge the last rings of a cover: a local search that visits each leftover in turn.

A visit flips one cycle through a link that leaves the ring. Unless that lowers the number of rings,
the link is locked for some rounds, so that the move is not simply undone, and squares are flipped
round it. A move that still adds rings is often kept: stubborn leftovers yield only to a long cycle
whose many side rings then merge at once. Flipping the first cycle found beats scoring several.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.stroke._masks import toggle, way_to
    from onestroke.stroke.cover._cycles import Cycles
    from onestroke.stroke.cover._flips import Flips
    from onestroke.stroke.cover._proposer import Proposer
    from onestroke.stroke.cover._rings import Rings

    LOCK_ROUNDS = 4  # at most
    TOLERANCE = 80  # the chance, in percent, that each extra ring is let through
    LEAST_LIMIT, FRESH_LIMIT = 30, 1000  # cells searched for a cycle: at least, and after a move
    RING_COST = 2000  # cells of search that are worth one more ring to merge
    DRAG_EVERY = 300  # visits, between attempts to fetch an end; doing so early does harm
    SHUT_IN = -1  # in place of a limit: no cycle leaves the ring, so an end must be fetched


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
        limit, before = max(LEAST_LIMIT, self.limit[ring]), self.rings.count
        is_due = age % DRAG_EVERY == 0 and before <= 4 + age // 1000
        dragging = is_due or self.limit[ring] == SHUT_IN
        self.proposer.find_exits(ring)
        spent = self.cycles.work
        if not (self.proposer.propose_end() if dragging else self.proposer.propose(limit)):
            if self.proposer.cut_short:
                limit = min(3 * limit, len(self.loose))
            elif not dragging and age % (3 * LOCK_ROUNDS) == 0 and before <= 4 + age // 100:
                limit = SHUT_IN
            self._enqueue(ring, age, limit)
            return
        limit += limit // 3 if self.proposer.cut_short else 0
        if self._move(len(self.loose) if dragging else (self.cycles.work - spent) // RING_COST):
            limit = min(limit // 4 if self.rings.count < before else limit, FRESH_LIMIT)
        for index in range(self.flips.made_count):
            self._enqueue(self.flips.made[index], 0 if dragging else age, limit)
        self.flips.forget()

    def _move(self, excused: int) -> bool:
        """Flip the proposed cycle and repair round it. Say whether that was kept.

        So many new rings are `excused`: they are less work than finding another cycle would be.
        """
        before, at = self.rings.count, self.cycles.nodes[0]
        way = way_to(at, self.cycles.nodes[1])
        self.flips.flip(self.cycles.nodes, self.cycles.length)
        if self.rings.count < before:
            return True
        toggle(self.loose, at, way, self.stride)
        self.flips.repair()
        for _ in range(self.rings.count - before - excused):
            if self.proposer.random.below(100) >= TOLERANCE:
                self.flips.undo()
                toggle(self.loose, at, way, self.stride)
                return False
        self.locks[self.lock_size], self.locks[self.lock_size + 1] = at, way
        self.locks[self.lock_size + 2] = 1 + self.proposer.random.below(LOCK_ROUNDS)
        self.lock_size += 3
        return True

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
