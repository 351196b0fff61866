"""Dial's buckets: the fastest way over costs that fit a byte, in four directions.

A cell costs the same from every side, so Dijkstra's first way into it is its best. A cell is then
queued once, and needs no record of its cost so far: all about it fits in 16 bits.

A* keeps that property if it is timed right. A step towards the end costs `pull` less, the least
cost of any cell, and a step away `pull` more. So a cell takes the first kind when it is expanded,
and the second `2 * pull` later, and both then cost the same.
"""

from __future__ import annotations

from array import array

import cython

from onestroke.maze.scratch import zeros
from onestroke.model.costs import cost_range, sample
from onestroke.model.grid import Grid

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.maze._search import Search, prefetch

    # A cell's word holds its cost, its links, the way by which it was entered, then two flags.
    COST, LINKS_SHIFT, WAY_SHIFT, END, SEEN_SHIFT = 255, 8, 12, 1 << 14, 15
    GROUND, SEEN = (1 << WAY_SHIFT) - 1, 1 << SEEN_SHIFT
    RING, BATCH = 512, 64  # more buckets than any delay; the cells drawn from one at a time

CHEAP_SHARE = 0.25  # with less ground near the least cost, an estimate is not worth its time


class Dial(Search):
    """`log` lists the cells in the order of their expansion, and `marks` its length at each time.

    The cells before `stepped` have taken their steps towards the end, and those before `strayed`
    the others. A bucket is a chain of nodes, and the next free node is
    `waiting + 1 + spare[waiting]`, so that zeros start it off. `BucketQueue` took 6–10% longer.
    """

    def __init__(self, grid: Grid) -> None:
        Search.__init__(self)
        assert grid.costs is not None
        size = len(grid.cells)
        self.words, self.stride, self.per_row = zeros("H", size), grid.stride, 1 / grid.stride
        _pack(grid.costs.data, grid.links, self.words)
        self.offsets = array("i", grid.offsets)
        self.log, self.marks, self.buckets = zeros("i", size), zeros("i", RING), zeros("i", RING)
        self.spare, self.nodes = zeros("i", size), zeros("i", 2 * size)  # a cell, and the next node
        self.put_off = zeros("B", size)  # for each cell of the log, its ways away from the end
        self.count = self.waiting = self.time = 0
        self.retune(grid)

    def retune(self, grid: Grid) -> None:
        least, costs = min(grid.prepared(cost_range)[0], COST), grid.prepared(sample)
        self.usual_pull = int(least) if costs[int(len(costs) * CHEAP_SHARE)] < 2 * least else 0

    def spread(self, starts: list[int]) -> None:
        self.begin(starts[0], [])
        self.count = self.sources = len(starts)
        for place, start in enumerate(starts):
            self.log[place] = start
            self.words[start] |= SEEN

    def fill_distances(self, spent: memoryview[float]) -> None:
        with cython.nogil:
            for place in range(self.count):
                at = self.log[place]
                if place < self.sources:
                    spent[at] = 0
                else:
                    spent[at] = spent[at - self.offsets[self._way(at)]] + (self.words[at] & COST)

    def has_settled(self, at: int) -> bool:
        return self._seen(at) != 0

    def route_to(self, at: int) -> bytes | None:
        self.arrival = at if self.has_settled(at) else 0
        return self.route()

    def _mend(self, at: int, links: int, cost: int) -> None:
        self.words[at] = self.words[at] & ~GROUND | cost | links << LINKS_SHIFT

    def _forget(self) -> None:
        while self.waiting:
            self._draw()
            self.time += not self.buckets[self.time & RING - 1]
        for place in range(self.count):
            self.words[self.log[place]] &= GROUND
        for place in range(self.end_count):
            self.words[self.ends[place]] &= GROUND

    def _aim(self) -> None:
        for place in range(self.end_count):
            self.words[self.ends[place]] |= END
        self.pull = self.usual_pull if self.end_count == 1 else 0
        self.goal_row, self.goal_col = self.ends[0] // self.stride, self.ends[0] % self.stride
        self.time = self.stepped = self.strayed = self.arrival = 0
        self.count = self.sources = 1
        self.log[0] = self.start
        self.words[self.start] |= SEEN

    def _advance(self, steps: int) -> bool:
        while steps > 0 and not self.arrival:
            if self.stepped < self.count:
                last = min(self.count, self.stepped + 16)
                self._take(self.stepped, self._steps_on(self.stepped, last))
                self.stepped = last
            elif self.pull and self.strayed < self._due():
                last = min(self._due(), self.strayed + 16)
                self._take(self.strayed, self._steps_away(self.strayed, last))
                self.strayed = last
            elif self.buckets[self.time & RING - 1]:
                self._draw()
            elif self.waiting or (self.pull and self.strayed < self.count):
                self.marks[self.time & RING - 1] = self.count
                self.time += 1
            else:
                return True
            steps -= 8
        return self.arrival != 0

    def _due(self) -> int:
        """How many cells were expanded long enough ago to take their steps away from the end."""
        then = self.time - 2 * self.pull
        return self.marks[then & RING - 1] if then >= 0 else 0

    def _draw(self) -> None:
        """Move some cells from the present bucket to the log."""
        node, count, waiting = self.buckets[self.time & RING - 1], self.count, self.waiting
        while node and count < self.count + BATCH:
            at = self.log[count] = self.nodes[2 * node]
            for row in range(-1, 2):
                prefetch(self.words[at], row * self.stride)
            count += 1
            waiting -= 1
            self.spare[waiting] = node - waiting - 1
            node = self.nodes[2 * node + 1]
        self.buckets[self.time & RING - 1], self.count, self.waiting = node, count, waiting

    def _steps_on(self, first: int, last: int) -> int:
        """The steps of up to 16 cells in one word, gathered with no branch. Others are put off."""
        steps = 0
        for place in range(first, last):
            at = self.log[place]
            if self.words[at] & END:
                self.arrival = at
                return 0
            seen = self._seen(at + 1) | self._seen(at + self.stride) << 1
            seen |= self._seen(at - 1) << 2 | self._seen(at - self.stride) << 3
            ways = self.words[at] >> LINKS_SHIFT & ~seen & 15
            if self.pull:
                self.put_off[place] = ways & ~self._towards(at)
                ways ^= self.put_off[place]
            steps |= ways << 4 * (place - first)
        return steps

    def _steps_away(self, first: int, last: int) -> int:
        steps = 0
        for place in range(last - 1, first - 1, -1):
            steps = steps << 4 | self.put_off[place]
        return steps

    def _take(self, first: int, steps: int) -> None:
        waiting, now = self.waiting, self.time - self.pull
        while steps:
            step = lowest_bit(steps)
            steps &= steps - 1
            at = self.log[first + (step >> 2)] + self.offsets[step & 3]
            word = self.words[at]
            if not word & SEEN:
                self.words[at] = word | SEEN | (step & 3) << WAY_SHIFT
                bucket, node = now + (word & COST) & RING - 1, waiting + 1 + self.spare[waiting]
                waiting += 1
                self.nodes[2 * node], self.nodes[2 * node + 1] = at, self.buckets[bucket]
                self.buckets[bucket] = node
        self.waiting = waiting

    def _towards(self, at: int) -> int:
        """The ways that lead nearer the end."""
        row = int((at + 0.5) * self.per_row)
        down, right = self.goal_row - row, self.goal_col - (at - row * self.stride)
        return (right > 0) | (down > 0) << 1 | (right < 0) << 2 | (down < 0) << 3

    def _seen(self, at: int) -> int:
        return self.words[at] >> SEEN_SHIFT

    def _way(self, at: int) -> int:
        return self.words[at] >> WAY_SHIFT & 3

    def _longest(self) -> int:
        at, length = self.arrival, 0
        while at and at != self.start:
            at -= self.offsets[self._way(at)]
            length += 1
        return length if at else -1

    def _write(self, ways: memoryview, last: int) -> int:
        at = self.arrival
        while at != self.start:
            last -= 1
            ways[last] = self._way(at)
            at -= self.offsets[ways[last]]
        return last


def _pack(costs: memoryview, links: bytes, words: memoryview) -> None:
    with cython.nogil:
        for at in range(len(links)):
            words[at] = costs[at] | links[at] << LINKS_SHIFT
