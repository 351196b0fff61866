"""Pair short cells of the two colours with their nearest partners, by best-first searches.

In the open, such a search costs little more than the distance, where a relabelling in `_push.py`
costs the whole board. Once many searches have failed, the rest is left to that.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.base._buckets import BucketQueue
    from onestroke.stroke._masks import WAYS, across, degree, find_short, toggle

    ROOT = 16  # in place of the way back, where a search began
    FIRST_REACH = 8
    EFFORT = 64  # cells that a search may meet, for each step of reach


class Pairing:
    """Changes `loose` links of `used`, in rounds that each look twice as far for a partner.

    The last looks `last_reach` far, which is a power of two.
    """

    def __init__(
        self, used: bytearray | memoryview, loose: bytearray, stride: int, last_reach: int
    ) -> None:
        self.used, self.loose, self.stride, self.last_reach = used, loose, stride, last_reach
        short, entries = self._count_short_cells(), min(len(used), EFFORT * (last_reach + 1))
        self.seekers, self.partners = ints(short), ints(short)  # in reading order
        self.back = bytearray(len(used))  # the way, as a bit, by which a search came to a cell
        self.met, self.queue = ints(entries), BucketQueue(entries, stride + len(used) // stride)
        self.seeker_count = self.partner_count = self.turn = self.window = 0
        self.reach, self.patience = FIRST_REACH, len(used) // 4  # the work that may be wasted
        with cython.nogil:
            self._list_short_cells()

    def advance(self, steps: int) -> bool:
        with cython.nogil:
            while steps > 0 and not self._is_over():
                if self.turn == self.seeker_count:
                    self._end_round()
                else:
                    steps -= self._serve(self.seekers[self.turn])
                    self.turn += 1
        return self._is_over()

    def has_pairs(self) -> bool:
        """Whether both colours may still have a short cell."""
        return self.seeker_count != 0 and self.partner_count != 0

    def _is_over(self) -> bool:
        return self.patience < 0 or not self.has_pairs()

    def _end_round(self) -> None:
        self.seeker_count = self._keep_short(self.seekers, self.seeker_count)
        self.partner_count = self._keep_short(self.partners, self.partner_count)
        if self.reach >= self.last_reach:
            self.patience = -1
        self.reach *= 2
        self.turn = self.window = 0

    def _count_short_cells(self) -> int:
        count = at = 0
        with cython.nogil:
            while (at := find_short(self.used, self.loose, at + 1)) >= 0:
                count += 1
        return count

    def _list_short_cells(self) -> None:
        at = 0
        while (at := find_short(self.used, self.loose, at + 1)) >= 0:
            if self.loose[at] & WAYS:
                if (at // self.stride + at % self.stride) & 1:
                    self.seekers[self.seeker_count] = at
                    self.seeker_count += 1
                else:
                    self.partners[self.partner_count] = at
                    self.partner_count += 1

    def _keep_short(self, cells: memoryview, count: int) -> int:
        kept = 0
        for index in range(count):
            cells[kept] = cells[index]
            kept += degree(self.used[cells[index]]) < 2
        return kept

    def _serve(self, seeker: int) -> int:
        """Search towards the nearest partner within reach, if there is one. Give the work done."""
        target = self._nearest(seeker // self.stride, seeker % self.stride)
        self.patience -= self.scanned // 64
        if not target:
            return 1 + self.scanned
        self.row, self.col = target // self.stride, target % self.stride
        at = self._search(seeker, EFFORT * self.reach)
        self.patience -= 0 if at else self.size
        while at and at != seeker:
            way = lowest_bit(self.back[at])
            toggle(self.used, at, way, self.stride)
            at = across(at, way, self.stride)
        for index in range(1, self.size):
            self.back[self.met[index]] = 0
        self.queue.clear()
        return self.scanned + 4 * self.size

    def _nearest(self, row: int, col: int) -> int:
        nearest, least, self.scanned = 0, self.reach, 0
        for index in range(self.window, self.partner_count):
            at = self.partners[index]
            down = at // self.stride - row
            if down > least:
                break
            self.window += down < -self.reach  # seekers come in reading order too
            self.scanned += 1
            distance = abs(down) + abs(at % self.stride - col)
            if distance < least and degree(self.used[at]) < 2:
                nearest, least = at, distance
        return nearest

    def _search(self, seeker: int, limit: int) -> int:
        """The short cell that an alternating path leads to; 0 if `limit` cells show none."""
        self.back[seeker], self.met[1], self.size = ROOT, seeker, 2
        self._enqueue(seeker)
        while self.size < limit and self.queue.waiting:
            if found := self._expand(self.queue.pop()):
                return found
        return 0

    def _expand(self, at: int) -> int:
        """Ask each neighbour for a link. One that is not short must drop another."""
        spare = self.loose[at] & ~self.used[at] & WAYS
        while spare:
            giver = self._step(at, lowest_bit(spare))
            spare &= spare - 1
            if giver and degree(self.used[giver]) < 2:
                return giver
            held = self.loose[giver] & self.used[giver] & WAYS if giver else 0
            while held:
                if other := self._step(giver, lowest_bit(held)):
                    self._enqueue(other)
                held &= held - 1
        return 0

    def _step(self, at: int, way: int) -> int:
        """The cell that lies that way, or 0 if the search has met it before."""
        other = across(at, way, self.stride)
        if self.back[other]:
            return 0
        self.back[other], self.met[self.size] = 1 << (way ^ 2), other
        self.size += 1
        return other

    def _enqueue(self, at: int) -> None:
        """File a cell by its distance from the target."""
        distance = abs(at // self.stride - self.row) + abs(at % self.stride - self.col)
        self.queue.cost = min(self.queue.cost, distance)
        self.queue.push(at, distance)
