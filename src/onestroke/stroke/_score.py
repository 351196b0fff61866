"""How flipping an alternating cycle would change the number of rings, without flipping it."""

from __future__ import annotations

import cython

from onestroke.buffers import ints

if not cython.compiled:
    from onestroke.stroke._rings import Rings


class Score:
    """The links that a cycle drops cut rings into arcs, which the links that it adds join up."""

    def __init__(self, rings: Rings) -> None:
        self.rings = rings
        size = len(self.rings.place)
        self.key = ints(size + size % 2).cast("B").cast("q")  # of each cut: its ring and its place
        self.before = ints(size)  # and which of its two nodes, by index in the cycle, comes first
        self.mate = ints(size)  # for each index, the one at the other end of its arc

    def change(self, cycle: memoryview, length: int) -> int:
        cuts, change, first = length // 2, 0, 0
        for cut in range(cuts):
            self._place(cut, cycle, length)
        self._sort(cuts)
        for cut in range(cuts):
            following = cut + 1
            if following == cuts or self.key[following] >> 32 != self.key[cut] >> 32:
                following, first, change = first, following, change - 1
            after = (self.before[cut] + (1 if self.before[cut] & 1 else length - 1)) % length
            self.mate[after], self.mate[self.before[following]] = self.before[following], after
        for start in range(length):
            change += self.mate[start] >= 0
            index = start
            while self.mate[index] >= 0:
                other = self.mate[index]
                self.mate[index] = self.mate[other] = -1
                index = other ^ 1
        return change

    def _place(self, cut: int, cycle: memoryview, length: int) -> None:
        one, other = 2 * cut + 1, (2 * cut + 2) % length
        here, there = self.rings.locate(cycle[one]), self.rings.locate(cycle[other])
        forwards = there - here == 1 or here - there > 1
        self.key[cut] = self.rings.ring_of(cycle[other])
        self.key[cut] = self.key[cut] << 32 | (here if forwards else there)
        self.before[cut] = one if forwards else other

    def _sort(self, cuts: int) -> None:
        """Shell sort, by key."""
        gap = cuts
        while gap > 1:
            gap = gap * 2 // 5 | 1
            for cut in range(gap, cuts):
                key, before, to = self.key[cut], self.before[cut], cut
                while to >= gap and self.key[to - gap] > key:
                    self.key[to], self.before[to] = self.key[to - gap], self.before[to - gap]
                    to -= gap
                self.key[to], self.before[to] = key, before
