"""Split a board at its cut cells, into *blocks* that hang together as a tree.

A block is a single link (a *bridge*), or has no cut cell of its own. A tour is a closed walk in
each block, but for those on the way from its start to its end.

So the blocks' lengths add up to a bound. A bridge takes 2 moves. In any other block, of `n` cells,
let `m` be the most links that can be chosen with at most two at each cell. Each of `r` repeats
spoils at most two of the `n + r` moves, and the rest are such a choice, so `m >= n - r`. The block
therefore takes `2n - m` moves or more, rounded up to an even number since each move changes colour.

Between the ends of an open tour, a bridge takes 1 move, and another block at least `n - 1` and at
least `2n - 2 - m`. The bound takes the allowed ends that save most, and adds 1 if their colours
call for it. If that gives no repeat but there is proven to be no stroke, it is 1, or by the colours
2. It is exact on trees.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.stroke._masks import WAYS, across, degree, toggle


class Blocks:
    """Tarjan's search of the `count` cells that `links` joins to `root`.

    Blocks are numbered from 1. A block's *head* is its cell nearest the root, and each cell is
    filed under the one block that holds it but not as its head.
    """

    def __init__(self, links: bytearray, stride: int, root: int, count: int) -> None:
        self.links, self.stride, self.count = links, stride, count
        self.number, self.block = ints(len(links)), ints(len(links))  # at first, the low numbers
        self.order, self.back = ints(count + 1), bytearray(len(links))
        self.head, self.size, self.lack = ints(count), ints(count), ints(count)
        self.entered = self.blocks = 0
        self._enter(root)

    def advance(self, steps: int) -> bool:
        with cython.nogil:
            while steps > 0 and self.at:
                steps -= 1
                self._step(self.at)
            if not self.at:
                self._name_blocks()
        return not self.at

    def drop_bridges(self, ways: bytearray) -> None:
        with cython.nogil:
            for index in range(2, self.count + 1):
                at = self.order[index]
                if self.size[self.block[at]] == 2:
                    toggle(ways, at, self.back[at], self.stride)

    def pin_shared_cells(self, used: bytearray, loose: bytearray) -> None:
        """A cell that two larger blocks share may have all its four links, two in each.

        Some largest cover has each of them that the neighbour has room for, so fix those now.
        """
        with cython.nogil:
            for block in range(1, self.blocks + 1):
                at = self.head[block]
                if self._is_shared(at):
                    while loose[at]:
                        self._pin(used, loose, at, lowest_bit(loose[at]))

    def tally(self, used: bytearray) -> None:
        """Count the links that each block lacks, in the largest cover `used`, to close a ring."""
        with cython.nogil:
            for at in range(len(used)):
                for way in range(2):
                    if used[at] >> way & 1:
                        self.lack[self._block_of(at, way)] += 1
            for block in range(1, self.blocks + 1):
                self.lack[block] = self.size[block] - self.lack[block]

    def closed_length(self) -> int:
        """The moves that any closed tour needs."""
        length = 0
        with cython.nogil:
            for block in range(1, self.blocks + 1):
                length += self._closed(block)
        return length

    def savings(self, start: int) -> memoryview:
        """For each cell: 1 more than the moves saved, at most, by a tour from `start` to it."""
        saved, entry = ints(len(self.links)), ints(self.blocks + 1)
        with cython.nogil:
            at, saved[start] = start, 1
            while self.block[at]:
                block = self.block[at]
                entry[block], saved[self.head[block]] = at, saved[at] + self._saving(block)
                at = self.head[block]
            for index in range(2, self.count + 1):
                at = self.order[index]
                if not saved[at]:
                    block = self.block[at]
                    saved[at] = saved[entry[block] or self.head[block]] + self._saving(block)
        return saved

    def farthest(self, saved: memoryview, used: bytearray, ways: bytearray, terminal: int) -> int:
        """Where a `terminal` may lie and saves most; of equals, a cell that lacks a link."""
        found, most = 0, 0
        with cython.nogil:
            for at in range(len(ways)):
                worth = 2 * saved[at] + (degree(used[at]) < 2)
                if ways[at] & terminal and worth > most:
                    found, most = at, worth
        return found

    def cross_bridges(self, used: bytearray, at: int) -> None:
        """Toggle the bridges between a cell and the root."""
        with cython.nogil:
            while self.block[at]:
                if self.size[self.block[at]] == 2:
                    toggle(used, at, self.back[at], self.stride)
                at = self.head[self.block[at]]

    def _closed(self, block: int) -> int:
        """Each link that the cover lacks is a repeat, and a closed walk is of even length."""
        return 2 if self.size[block] == 2 else self.size[block] + self.lack[block] + 1 & ~1

    def _saving(self, block: int) -> int:
        if self.size[block] == 2:
            return 1
        return self._closed(block) - (self.size[block] - 1 + max(self.lack[block] - 1, 0))

    def _enter(self, at: int) -> None:
        self.entered += 1
        self.number[at] = self.block[at] = self.entered
        self.order[self.entered] = self.at = at

    def _step(self, at: int) -> None:
        ways, low = self.links[at] & WAYS, self.block[at]
        while ways:
            way = lowest_bit(ways & 5 or ways)  # along rows first, for the cache
            ways ^= 1 << way
            other = across(at, way, self.stride)
            if not self.number[other]:
                self.back[other] = way ^ 2
                self._enter(other)
                return
            low = min(low, self.number[other])
        self.block[at], self.at = low, 0
        if self.number[at] > 1:
            self.at = across(at, self.back[at], self.stride)
            self.block[self.at] = min(self.block[self.at], low)

    def _name_blocks(self) -> None:
        self.block[self.order[1]] = 0
        for index in range(2, self.count + 1):
            at = self.order[index]
            parent = across(at, self.back[at], self.stride)
            if self.block[at] >= self.number[parent]:
                self.blocks += 1
                self.block[at] = self.blocks
                self.head[self.blocks], self.size[self.blocks] = parent, 1
            else:
                self.block[at] = self.block[parent]
            self.size[self.block[at]] += 1

    def _block_of(self, at: int, way: int) -> int:
        other = across(at, way, self.stride)
        return self.block[at if self.number[at] > self.number[other] else other]

    def _is_shared(self, at: int) -> bool:
        if self.links[at] & WAYS != WAYS:
            return False
        for way in range(4):
            if self.size[self._block_of(at, way)] == 2:
                return False
        first = self._block_of(at, 0)
        return first != self._block_of(at, 1) or first != self._block_of(at, 2)

    def _pin(self, used: bytearray, loose: bytearray, at: int, way: int) -> None:
        other = across(at, way, self.stride)
        toggle(loose, at, way, self.stride)
        toggle(used, at, way, self.stride)
        while loose[other] and degree(used[other]) == 2 and not self._is_shared(other):
            toggle(loose, other, lowest_bit(loose[other]), self.stride)
