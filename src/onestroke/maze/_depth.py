"""The textbook's recursive search, with the route so far standing in for the call stack."""

from __future__ import annotations

from array import array

import cython

from onestroke.maze.scratch import zeros

if not cython.compiled:
    ENTERED, END = 1, 2


class Descent:
    """A search from `start` that tries the four ways in `order` and stops on any of `ends`."""

    def __init__(
        self, links: bytes, stride: int, start: int, ends: list[int], order: list[int]
    ) -> None:
        self.links = links
        self.offsets = array("i", [1, stride, -1, -stride])
        self.order = bytes(order)
        self.marks = zeros("B", len(links))
        self.ways = zeros("B", len(links))
        self.left = zeros("i", len(links))
        self.at, self.depth, self.left_count = start, 0, 0
        for end in ends:
            self.marks[end] = END
        self.arrived = self.marks[start] == END
        self.marks[start] = ENTERED

    def advance(self, steps: int) -> bool:
        """Enter or leave at most `steps` cells; say whether the search is over."""
        with cython.nogil:
            while steps > 0 and self.depth >= 0 and not self.arrived:
                if not self._enter():
                    self._leave()
                steps -= 1
        return self.arrived or self.depth < 0

    def route(self) -> bytes:
        """The ways that lead from the start to the current cell."""
        return bytes(self.ways[: self.depth])

    def dead_ends(self) -> bytes:
        """The cells that were left again, in that order, packed as C ints."""
        return bytes(self.left[: self.left_count])

    def _enter(self) -> bool:
        for turn in range(4):
            way = self.order[turn]
            near = self.at + self.offsets[way]
            if self.links[self.at] >> way & 1 and self.marks[near] != ENTERED:
                self.arrived = self.marks[near] == END
                self.marks[near] = ENTERED
                self.ways[self.depth] = way
                self.depth += 1
                self.at = near
                return True
        return False

    def _leave(self) -> None:
        self.left[self.left_count] = self.at
        self.left_count += 1
        self.depth -= 1
        if self.depth >= 0:
            self.at -= self.offsets[self.ways[self.depth]]
