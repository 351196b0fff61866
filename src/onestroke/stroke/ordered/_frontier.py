"""The queue of a cheapest-first search, which remembers how each node was reached."""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    BUCKETS = 1024  # a power of two; a dearer step counts as one less than this


class Frontier:
    """Entries are numbered from 1. Each has a `node`, and the entry that is its `parent`, or 0.

    They chain their own buckets: with the shared `BucketQueue`, a Zip takes 5% more instructions.
    """

    def __init__(self, nodes: int, entries: int) -> None:
        self.node, self.parent, self.next = ints(entries + 1), ints(entries + 1), ints(entries + 1)
        self.buckets = ints(BUCKETS)
        self.closed = bytearray(nodes)
        self.count = self.waiting = self.cost = 0

    def clear(self) -> None:
        while self.waiting:
            self._take()
        for entry in range(1, self.count + 1):
            self.closed[self.node[entry]] = 0
        self.count = 0

    def push(self, node: int, parent: int, step: int) -> None:
        """Offer a node, at `step` more than the cost of the entry that was popped last."""
        if not self.closed[node]:
            bucket = (self.cost + min(step, BUCKETS - 1)) & (BUCKETS - 1)
            self.count += 1
            self.waiting += 1
            self.node[self.count], self.parent[self.count] = node, parent
            self.next[self.count], self.buckets[bucket] = self.buckets[bucket], self.count

    def pop(self) -> int:
        """The cheapest entry of a node that was not popped before, or 0."""
        while self.waiting:
            entry = self._take()
            if not self.closed[self.node[entry]]:
                self.closed[self.node[entry]] = 1
                return entry
        return 0

    def _take(self) -> int:
        while not self.buckets[self.cost]:
            self.cost = (self.cost + 1) & (BUCKETS - 1)
        entry = self.buckets[self.cost]
        self.buckets[self.cost] = self.next[entry]
        self.waiting -= 1
        return entry
