"""Find a short alternating cycle through a spare link, by searching from both its cells.

Flipping such a cycle turns one cover into another. A cycle through a terminal moves an end.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._bits import highest_bit, lowest_bit
    from onestroke.base._random import Random
    from onestroke.stroke._masks import HEAD, TAIL, WAYS, across


class Cycles:
    """A cycle found is `nodes[:length]`. Its first link, and every second from there, is spare."""

    def __init__(self, used: bytearray, loose: bytearray, stride: int, counter: int) -> None:
        self.used, self.loose, self.stride, self.random = used, loose, stride, Random(counter)
        self.seen = ints(len(used))  # `stamp` plus the side that met the node, or plus 2 if avoided
        self.parent = ints(len(used))
        self.queue = ints(2 * len(used))  # the two sides' queues, interleaved
        self.nodes = ints(len(used))
        self.ends = ints(4)  # each queue's head, then each one's end
        self.stamp = self.length = self.work = 0

    def begin(self, one: int, other: int) -> None:
        if self.stamp > 1 << 30:
            for at in range(len(self.seen)):
                self.seen[at] = 0
            self.stamp = 0
        self.stamp += 3
        self.queue[0], self.queue[1] = one, other
        self.seen[one], self.seen[other] = self.stamp, self.stamp + 1
        self.ends[0], self.ends[1], self.ends[2], self.ends[3] = 0, 1, 2, 3
        self.length = self.at_terminal = 0
        self.cut_short = False

    def insist_on_an_end(self) -> bool:
        """Admit only cycles that bring an end beside the second cell. False if none can."""
        other = self.queue[1]
        ways = self.used[other] & self.loose[other] & WAYS
        while ways:
            way = self._any(ways)
            ways ^= 1 << way
            end = across(other, way, self.stride)
            terminals = self.loose[end] & ~self.used[end] & (HEAD | TAIL)
            if terminals:
                terminal = self._any(terminals) - 4
                self.parent[terminal], self.parent[end] = end, other
                self.seen[terminal] = self.stamp + 1
                self.seen[end] = self.seen[other] = self.stamp + 2
                self.ends[1], self.at_terminal = self.ends[3], 2
                return True
        return False

    def find(self, limit: int) -> bool:
        """Expand at most `limit` cells. `cut_short` then says whether more might have helped."""
        turn = 0
        for _ in range(limit):
            turn ^= 1
            if self.ends[turn] == self.ends[turn + 2]:
                if not self.at_terminal >> turn & 1:
                    return False  # this side is shut in
                turn ^= 1
                if self.ends[turn] == self.ends[turn + 2]:
                    return False
            self.work += 1
            self.ends[turn] += 2
            if self._expand(self.queue[self.ends[turn] - 2], turn):
                return True
        self.cut_short = True
        return False

    def _expand(self, at: int, side: int) -> bool:
        """Drop one of this cell's links, and give the cell across it another."""
        ways = self.used[at] & self.loose[at]
        while ways:
            way = self._any(ways)
            ways ^= 1 << way
            parted = across(at, way, self.stride)
            spare = self.loose[parted] & ~self.used[parted] if self._visit(at, parted, side) else 0
            while spare and not self.length:
                way = self._any(spare)
                spare ^= 1 << way
                other = across(parted, way, self.stride)
                if self._visit(parted, other, side):
                    self.queue[self.ends[side + 2]] = other
                    self.ends[side + 2] += 2
            if self.length:
                return True
        return False

    def _visit(self, parent: int, node: int, side: int) -> bool:
        """Whether a cell is new to the search. If the other side has met it, the cycle is found."""
        if self.seen[node] >= self.stamp:
            if self.seen[node] == self.stamp + 1 - side:
                self._trace(node if side else parent, parent if side else node)
            return False
        self.seen[node], self.parent[node] = self.stamp + side, parent
        self.at_terminal |= (node < 2) << side
        return node >= 2

    def _trace(self, from_one: int, from_other: int) -> None:
        one, other = self.queue[0], self.queue[1]
        node, length = from_other, 2
        while node != other:
            node, length = self.parent[node], length + 1
        node = from_other
        for index in range(length - 1):
            self.nodes[length - 1 - index] = node
            node = self.parent[node]
        self.nodes[0] = one
        while from_one != one:
            self.nodes[length] = from_one
            from_one, length = self.parent[from_one], length + 1
        self.length = length

    def _any(self, ways: int) -> int:
        return lowest_bit(ways) if self.random.word() & 1 else highest_bit(ways)
