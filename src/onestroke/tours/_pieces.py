"""Which cells a set of links holds together, by union-find, and the ways to join those pieces."""

from __future__ import annotations

import cython

if not cython.compiled:
    from onestroke.base._union_find import UnionFind
    from onestroke.stroke._masks import WAYS, across, degree, is_flippable, toggle
    from onestroke.tours._trails import bends


class Pieces:
    """The pieces that the links `used` make. Each method is one quick pass over the board."""

    def __init__(self, used: bytearray, stride: int) -> None:
        self.used, self.stride = used, stride
        self.sets = UnionFind(len(used))
        with cython.nogil:
            for at in range(len(self.used)):
                for way in range(2):
                    if self.used[at] >> way & 1:
                        self.sets.unite(at, across(at, way, self.stride))

    def size(self, at: int) -> int:
        return self.sets.size(at)

    def largest(self, cells: bytes) -> int:
        """The first free cell of the largest piece."""
        found, most = 0, 0
        with cython.nogil:
            for at in range(len(cells)):
                if cells[at] and self.sets.size(at) > most:
                    found, most = at, self.sets.size(at)
        return found

    def keep(self, masks: bytearray, cell: int) -> None:
        """Clear `masks` outside the piece that holds `cell`."""
        with cython.nogil:
            leader = self.sets.leader(cell)
            for at in range(len(masks)):
                if masks[at] and self.sets.leader(at) != leader:
                    masks[at] = 0

    def flip_squares(self, ways: bytearray, turns: int) -> None:
        """Join pieces that run side by side along a square, where that adds at most `turns`."""
        stride = self.stride
        with cython.nogil:
            for at in range(stride, len(ways) - stride - 1):
                if (
                    is_flippable(self.used, ways, at, stride)
                    and self._added_turns(at) <= turns
                    and self.sets.unite(at, at + stride + 1)
                ):
                    for way in range(2):
                        toggle(self.used, at, way, stride)
                        toggle(self.used, at + stride + 1, way + 2, stride)

    def mark_faults(self, ways: bytearray, marks: bytearray) -> None:
        """Mark each end, each cell that has not two links, and each way to another piece."""
        with cython.nogil:
            for at in range(len(ways)):
                marks[at] = self.used[at] > WAYS or (ways[at] != 0 and degree(self.used[at]) != 2)
                for way in range(2):
                    if (ways[at] & ~self.used[at]) >> way & 1:
                        other = across(at, way, self.stride)
                        marks[at] |= self.sets.leader(at) != self.sets.leader(other)

    def connect(self, links: bytearray, twice: bytearray) -> None:
        """Put into `twice` just enough `links` to join all the pieces."""
        with cython.nogil:
            for at in range(len(links)):
                for way in range(2):
                    spare = links[at] & ~self.used[at]
                    if spare >> way & 1 and self.sets.unite(at, across(at, way, self.stride)):
                        toggle(twice, at, way, self.stride)

    def _added_turns(self, at: int) -> int:
        added = self._change(at, 0b0011) + self._change(at + 1, 0b0110)
        at += self.stride
        return added + self._change(at, 0b1001) + self._change(at + 1, 0b1100)

    def _change(self, at: int, ways: int) -> int:
        return bends(self.used[at] ^ ways) - bends(self.used[at])
