"""Tell the rings of a cover apart in reading order, which is several times faster than walking."""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints


class Labels:
    """A union-find over the cells, in which each points to an earlier one or, as a root, to itself.

    Bands of rows may be labelled side by side. After `finish`, each cell points to its root.
    The shared `UnionFind`, which cannot use that order, takes twice as long on a million cells.
    """

    def __init__(self, used: bytearray, stride: int) -> None:
        self.used, self.stride, self.ring = used, stride, ints(len(used))
        self.count = 0

    def label(self, first: int, stop: int) -> None:
        """Join the cells of some whole rows, by all links but those above the first row."""
        used, ring, stride = self.used, self.ring, self.stride
        with cython.nogil:
            for row in range(first // stride, stop // stride):
                above, label = stride if row * stride > first else 0, 0
                for at in range(row * stride, (row + 1) * stride):
                    ring[at] = at
                    left, up = used[at] >> 2 & 1, used[at] >> 3 & 1
                    upper = ring[at - above * up]
                    if left & up & (above != 0) & (label != upper):
                        upper = label = self.join(label, upper)
                    ring[at] = label = upper + (label - upper) * left

    def stitch(self, first: int) -> None:
        """Join the first row of a band to the row above."""
        for at in range(first, first + self.stride):
            if self.used[at] & 8:
                self.join(at, at - self.stride)

    def finish(self) -> None:
        used, ring, count = self.used, self.ring, 0
        with cython.nogil:
            for at in range(len(used)):
                count += (ring[at] == at) & (used[at] != 0)
                ring[at] = ring[ring[at]]
        self.count = count

    def root(self, at: int) -> int:
        while self.ring[at] != at:
            self.ring[at] = self.ring[self.ring[at]]
            at = self.ring[at]
        return at

    def join(self, one: int, other: int) -> int:
        one, other = self.root(one), self.root(other)
        self.ring[max(one, other)] = min(one, other)
        return min(one, other)
