"""Propose a move for one leftover ring: the best of a few cycles through links that leave it."""

from __future__ import annotations

import cython

from onestroke.buffers import ints

if not cython.compiled:
    from onestroke._bits import lowest_bit, scramble
    from onestroke.stroke._cycles import Cycles
    from onestroke.stroke._masks import WAYS, across
    from onestroke.stroke._rings import Rings
    from onestroke.stroke._score import Score

    NO_MOVE = 1 << 30
    EXITS = 4  # tried on one visit
    SMALL_RING = 200  # a larger one is sampled for exits before it is searched
    COSTLY = 1000  # cells expanded, after which the first move found will do


class Proposer:
    """The move is `best[:length]`, and would add `change` rings; `NO_MOVE` if there is none."""

    def __init__(self, cycles: Cycles, rings: Rings, counter: int) -> None:
        self.cycles, self.rings, self.score, self.counter = cycles, rings, Score(rings), counter
        self.used, self.loose, self.stride = self.cycles.used, self.cycles.loose, self.cycles.stride
        self.best, self.members = ints(len(self.used)), ints(len(self.used))
        self.exits = ints(4 * len(self.used))  # pairs: a cell inside, a cell outside
        self.inside = bytearray(len(self.used))
        self.work = self.ties = 0

    def below(self, bound: int) -> int:
        self.counter += 1
        return (scramble(self.counter) >> 33) * bound >> 31

    def find_exits(self, ring: int) -> int:
        """List some of the spare links that leave a ring, or all. Give their number."""
        size, self.exit_count = self.rings.size(ring), 0
        for _ in range(size // 64 if size > SMALL_RING else 0):
            self._add_exits(self.rings.pick(ring, self.below(size)), ring)
            self.work += 8
            if self.exit_count >= EXITS:
                return self.exit_count
        self.exit_count = 0
        self.work += size // 2
        self.rings.members(ring, self.members)
        for index in range(size):
            self.inside[self.members[index]] = 1
        for index in range(size):
            self._add_exits(self.members[index], 0)
        for index in range(size):
            self.inside[self.members[index]] = 0
        return self.exit_count

    def propose(self, exits: int, variants: int, limit: int) -> None:
        """Try so many exits, each with so many different cycles found within `limit` cells."""
        self._begin()
        for index in range(min(self.exit_count, 4 * EXITS)):
            self._draw_exit(index)
            exits -= self._try_exit(
                self.exits[2 * index], self.exits[2 * index + 1], variants, limit
            )
            if not exits or self.change < 0 or (self.length and self.is_costly()):
                return

    def propose_end(self) -> None:
        """Try to bring an end of the stroke to the ring, from however far."""
        self._begin()
        for index in range(min(self.exit_count, 4 * EXITS)):
            self._draw_exit(index)
            for inner in range(2):
                self.cycles.begin(self.exits[2 * index + 1 - inner], self.exits[2 * index + inner])
                if self.cycles.insist_on_an_end() and self.cycles.find(len(self.used)):
                    self._consider()
                    return

    def is_costly(self) -> bool:
        return self.cycles.work - self.work_before > COSTLY

    def _begin(self) -> None:
        self.change, self.length, self.cut_short = NO_MOVE, 0, False
        self.work_before = self.cycles.work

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
        drawn = index + self.below(self.exit_count - index)
        for side in range(2):
            one, other = 2 * index + side, 2 * drawn + side
            self.exits[one], self.exits[other] = self.exits[other], self.exits[one]

    def _try_exit(self, one: int, other: int, variants: int, limit: int) -> bool:
        for variant in range(variants):
            self.cycles.begin(one, other)
            for index in range(variant):
                self.cycles.avoid(self.members[index])
            if not self.cycles.find(limit):
                self.cut_short |= self.cycles.cut_short
                return variant > 0
            self._consider()
            if self.change < 0 or self.is_costly():
                break
            self.members[variant] = self.cycles.nodes[2 + self.below(self.cycles.length - 2)]
        return True

    def _consider(self) -> None:
        change = self.score.change(self.cycles.nodes, self.cycles.length)
        self.work += 2 * self.cycles.length
        self.ties = (
            self.ties + 1 if change == self.change else 1 if change < self.change else self.ties
        )
        if change < self.change or (change == self.change and not self.below(self.ties)):
            self.change, self.length = change, self.cycles.length
            for index in range(self.length):
                self.best[index] = self.cycles.nodes[index]
