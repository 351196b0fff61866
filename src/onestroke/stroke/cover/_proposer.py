"""Propose a move for one leftover ring: a cycle through a link that leaves it, chosen at random."""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.base._random import Random
    from onestroke.stroke._masks import WAYS, across
    from onestroke.stroke.cover._cycles import Cycles
    from onestroke.stroke.cover._rings import Rings

    EXITS = 4  # that are enough to choose from
    TRIES = 16  # exits, on one visit
    FAR = 3000  # cells: a search that may go further is made from one exit, as all fare alike
    SMALL_RING = 200  # a larger one is sampled for exits before it is searched


class Proposer:
    """The move that it finds is left in `cycles`."""

    def __init__(self, cycles: Cycles, rings: Rings, counter: int) -> None:
        self.cycles, self.rings, self.random = cycles, rings, Random(counter)
        self.used, self.loose, self.stride = self.cycles.used, self.cycles.loose, self.cycles.stride
        self.members = ints(len(self.used))
        self.exits = ints(4 * len(self.used))  # pairs: a cell inside, a cell outside
        self.inside = bytearray(len(self.used))
        self.work = 0

    def find_exits(self, ring: int) -> None:
        """List some of the spare links that leave a ring, or all."""
        size, self.exit_count = self.rings.size(ring), 0
        for _ in range(size // 64 if size > SMALL_RING else 0):
            self._add_exits(self.rings.pick(ring, self.random.below(size)), ring)
            self.work += 8
            if self.exit_count >= EXITS:
                return
        self.exit_count = 0
        self.work += size // 2
        self.rings.members(ring, self.members)
        for index in range(size):
            self.inside[self.members[index]] = 1
        for index in range(size):
            self._add_exits(self.members[index], 0)
        for index in range(size):
            self.inside[self.members[index]] = 0

    def propose(self, limit: int) -> bool:
        """Find a cycle within `limit` cells. `cut_short` says whether that limit was ever met."""
        self.cut_short = False
        for index in range(min(self.exit_count, TRIES)):
            self._draw_exit(index)
            self.cycles.begin(self.exits[2 * index], self.exits[2 * index + 1])
            if self.cycles.find(limit):
                return True
            self.cut_short |= self.cycles.cut_short
            if self.cut_short and limit > FAR:
                break
        return False

    def propose_end(self) -> bool:
        """Find a cycle that brings an end of the stroke to the ring, from however far."""
        self.cut_short = False
        for index in range(min(self.exit_count, TRIES)):
            self._draw_exit(index)
            for inner in range(2):
                self.cycles.begin(self.exits[2 * index + 1 - inner], self.exits[2 * index + inner])
                if self.cycles.insist_on_an_end() and self.cycles.find(len(self.used)):
                    return True
        return False

    def _add_exits(self, at: int, ring: int) -> None:
        """Add the links from `at` out of `ring` or, if that is 0, out of `inside`."""
        ways = self.loose[at] & ~self.used[at] & WAYS
        while ways:
            other = across(at, lowest_bit(ways), self.stride)
            ways &= ways - 1
            if self.rings.ring_of(other) != ring if ring else not self.inside[other]:
                self.exits[2 * self.exit_count], self.exits[2 * self.exit_count + 1] = at, other
                self.exit_count += 1

    def _draw_exit(self, index: int) -> None:
        drawn = index + self.random.below(self.exit_count - index)
        for side in range(2):
            one, other = 2 * index + side, 2 * drawn + side
            self.exits[one], self.exits[other] = self.exits[other], self.exits[one]
