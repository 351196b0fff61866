"""Breadth first, Dijkstra and A* as the textbooks give them: one loop, and three ways to choose."""

from __future__ import annotations

from array import array
from math import inf, sqrt

import cython

from onestroke.maze._jumps import legal_ways
from onestroke.maze.scratch import float_zeros, zeros
from onestroke.model.costs import cost_range
from onestroke.model.grid import Grid

if not cython.compiled:
    from onestroke.maze._heap import Heap
    from onestroke.maze._search import Search

    WAY, OPEN, CLOSED, END = 7, 8, 16, 32  # a cell's state: the way into it, then flags
    CELL_BITS = 30  # an item of the heap is its place in line, and then its cell

UNREACHED, ROOT_TWO = inf, sqrt(2)


class Textbook(Search):
    """One search, by `method`. `log` lists the cells `expanded`, and `opened` the ways that each
    found to a new cell, or to a waiting one for less than was `spent` on it before.

    Of equal cells the oldest goes first, as in a queue; in A*, the newest, which is further on.
    """

    def __init__(self, grid: Grid, diagonal: bool, method: str) -> None:
        Search.__init__(self)
        size = len(grid.cells)
        self.weighs, self.guesses = method != "bfs", method == "astar"
        self.costs = float_zeros(0) if grid.costs is None else grid.costs.astype("d").data
        self.least, self.slant = grid.prepared(cost_range)[0], ROOT_TWO - 1 if diagonal else 1
        self.legal = grid.prepared(legal_ways) if diagonal else grid.links
        self.stride, self.offsets = grid.stride, array("i", grid.eight_offsets)
        self.spent, self.state, self.heap = float_zeros(size), zeros("B", size), Heap()
        self.log, self.opened = zeros("i", size), zeros("B", size)
        self.expanded = self.line = self.arrival = 0

    def estimate(self, at: int) -> float:
        """What the method adds to the cost so far, to give a cell its place in the queue."""
        return self._estimate(at) if self.guesses else 0

    def _aim(self) -> None:
        for place in range(self.end_count):
            self.state[self.ends[place]] = END
        self._open(self.start, 0, 0)

    def _has_room(self) -> bool:
        return self.heap.count + 8 < len(self.heap.keys)

    def _make_room(self) -> None:
        if not self._has_room():
            self.heap.reserve(2 * self.heap.count + 1024)

    def _advance(self, steps: int) -> bool:
        while steps > 0 and self.heap.count and not self.arrival and self._has_room():
            at = self.heap.pop() & (1 << CELL_BITS) - 1
            if self.state[at] & OPEN:
                self._expand(at)
                steps -= 8 + self.end_count * self.guesses
        return self.arrival != 0 or not self.heap.count

    def _expand(self, at: int) -> None:
        self.state[at] ^= OPEN | CLOSED
        self.log[self.expanded] = at
        self.expanded += 1
        if self.state[at] & END:
            self.arrival = at
            return
        for way in range(8):
            near = at + self.offsets[way]
            if self.legal[at] >> way & 1 and not self.state[near] & CLOSED:
                spent, known = self.spent[at] + self._cost(near, way), self.state[near] & OPEN
                if not known or spent < self.spent[near]:
                    self.opened[self.expanded - 1] |= 1 << way
                    self._open(near, way, spent)

    def _cost(self, at: int, way: int) -> float:
        if not self.weighs:
            return 1
        return (self.costs[at] if len(self.costs) else 1) * (ROOT_TWO if way >= 4 else 1)

    def _open(self, at: int, way: int, spent: float) -> None:
        self.spent[at] = spent
        self.state[at] = self.state[at] & END | OPEN | way
        self.line += -1 if self.guesses else 1
        total = spent + self._estimate(at) if self.guesses else spent
        self.heap.push(total, self.line * (1 << CELL_BITS) + at)

    def _estimate(self, at: int) -> float:
        """The cost of reaching the nearest end over the cheapest ground, with no walls."""
        nearest = UNREACHED
        for place in range(self.end_count):
            down = abs(self.ends[place] // self.stride - at // self.stride)
            across = abs(self.ends[place] % self.stride - at % self.stride)
            nearest = min(nearest, max(down, across) + self.slant * min(down, across))
        return self.least * nearest

    def _longest(self) -> int:
        return self.expanded if self.arrival else -1

    def _write(self, ways: memoryview, last: int) -> int:
        at = self.arrival
        while at != self.start:
            last -= 1
            ways[last] = self.state[at] & WAY
            at -= self.offsets[ways[last]]
        return last
