"""The cheapest trail from a cell with an odd number of links.

Toggling a trail's links moves that oddness to its far end. A trail that takes spare and used links
in turn harms no cell on the way; any other pays a price for each cell that it leaves with 0 links
or 4, a *fault*. Bends cost a little too.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.base._buckets import BucketQueue
    from onestroke.base._random import Random
    from onestroke.stroke._masks import WAYS, across, degree

    FAULT = 64  # as a goal, beside `HEAD` and `TAIL`
    SPREAD = 1024  # more than any step can cost
    ROOT = 16

    def bends(mask: int) -> int:
        """The turns that a cell's links cost. One with none is a detour, which takes two."""
        return 0x0001001001001002 >> 4 * (mask & WAYS) & 3


class Trails:
    """Dijkstra's search. A *state* is twice a cell, plus 1 if the link that led to it is used.

    No search may meet more than `size` cells.
    """

    def __init__(self, used: bytearray, stride: int, size: int, counter: int) -> None:
        self.used, self.stride, self.random = used, stride, Random(counter)
        self.came = bytearray(2 * len(used))  # for a settled state: `ROOT`, or 8 + its arrival
        self.settled = ints(2 * size + 2)
        # An entry is 8 × a state + its arrival: the way back, and 4 × the last bit of that state.
        self.queue = BucketQueue(6 * size + 6, SPREAD)
        self.count = self.work = 0
        self.stiffness = 1  # the cost of a bend

    def find(
        self, ways: bytearray, origin: int, barred: int, goal: int, price: int, limit: int
    ) -> int:
        """The state at which the trail stops, or 0 if `limit` states show none.

        It does not leave by the ways `barred`. It stops at another odd cell, at a fault if that is
        the `goal`, or where `ways` lets the terminal that is the `goal` lie.
        """
        self._clear()
        self.price = price
        self._settle(2 * origin, ROOT)
        self._settle(2 * origin + 1, ROOT)
        self._expand(2 * origin, self.used[origin], ways[origin] & ~barred)
        while self.queue.waiting and self.count < limit:
            entry = self.queue.pop()
            state, at, back = entry >> 3, entry >> 4, 1 << (entry & 3)
            if self.came[state]:
                continue
            self._settle(state, 8 | entry & 7)
            links = degree(self.used[at])
            if links & 1 or (links != 2 and goal & FAULT):
                return state
            if ways[at] & goal and (state & 1 or links == 0):
                return state
            self._expand(state, self.used[at] ^ back, ways[at] & ~back)
        return 0

    def way_back(self, state: int) -> int:
        """The way to the cell before this one on its trail, or -1 at the origin."""
        return -1 if self.came[state] == ROOT else self.came[state] & 3

    def before(self, state: int) -> int:
        came = self.came[state]
        return 2 * across(state >> 1, came & 3, self.stride) + (came >> 2 & 1)

    def _expand(self, state: int, mask: int, ways: int) -> None:
        """Go on from a cell, whose links are `mask` once the trail has come to it."""
        at, ways, stride, price = state >> 1, ways & WAYS, self.stride, self.price
        now, stiffness = self.used[at], self.stiffness
        base, noise = self.queue.cost + 1 + stiffness * (bends(now) == 0), self.random.word()
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            other, is_used = across(at, way, stride), mask >> way & 1
            if not self.came[2 * other + is_used]:
                after, links = mask ^ 1 << way, degree(self.used[other])
                faults = links & (links - 2 * is_used != 1)  # at an odd cell, where it will stop
                faults += (degree(after) != 2) & (degree(after) != degree(now))
                cost = (
                    stiffness * bends(after) + price * faults + ((noise >> 8 * way & 255) * 3 >> 8)
                )
                self.queue.push(16 * other + 8 * is_used + 4 * (state & 1) + (way ^ 2), base + cost)

    def _settle(self, state: int, came: int) -> None:
        self.came[state], self.settled[self.count] = came, state
        self.count += 1
        self.work += 1

    def _clear(self) -> None:
        for index in range(self.count):
            self.came[self.settled[index]] = 0
        self.count = 0
        self.queue.clear()
