"""Breadth-first search, a cell at a time: the fastest way through narrow corridors.

A maze makes branches unpredictable, so the loop has almost none. It queues a cell's neighbours
from a table without looking at them, and drops those already seen when their turn comes.
"""

from __future__ import annotations

from array import array

import cython

from onestroke.base._links import fill_links
from onestroke.maze.scratch import zeros
from onestroke.model.grid import Grid

if not cython.compiled:
    from onestroke.maze._search import Search, prefetch

    # A cell's byte holds its links, then the way back, then two flags.
    LINKS, BACK_SHIFT, SEEN, END = 15, 4, 64, 128


class Flood(Search):
    """`queue` starts with the `count` cells that were reached, nearest first.

    From there to `tail` are the steps still to try, each as `4 * cell + the way back`.
    """

    def __init__(self, grid: Grid) -> None:
        Search.__init__(self)
        self.state = state = bytearray(len(grid.cells))
        fill_links(grid.cells, grid.stride, state)
        self.offsets = array("i", grid.offsets)
        self.queue = zeros("i", 4 * len(grid.cells))
        self.count = 0
        self.onward = array("i", [0]) * (4 * SEEN)  # for each byte: three steps, and how many count
        for byte in range(SEEN):
            for way in range(4):
                if byte >> way & 1 and way != byte >> BACK_SHIFT:
                    place = 4 * byte + self.onward[4 * byte + 3]
                    self.onward[place] = 4 * self.offsets[way] + (way ^ 2)
                    self.onward[4 * byte + 3] += 1

    def spread(self, starts: list[int]) -> None:
        self.begin(starts[0], starts)  # flagged as ends, so that a way back knows where to stop
        self.arrival = 0
        for place, start in enumerate(starts):
            self.queue[place] = start
        self._set_out(len(starts))

    def has_settled(self, at: int) -> bool:
        return self.state[at] & SEEN != 0

    def route_to(self, at: int) -> bytes | None:
        if not self.has_settled(at):
            return None
        self.start, self.arrival = self.source_of(at) if self.sources > 1 else self.start, at
        return self.route()

    def source_of(self, at: int) -> int:
        """The start of a `spread` that is nearest to a reached cell; of equals, the first."""
        while not self.state[at] & END:
            at += self.offsets[self.state[at] >> BACK_SHIFT & 3]
        return at

    def _mend(self, at: int, links: int, cost: int) -> None:
        self.state[at] = self.state[at] & ~LINKS | links

    def _forget(self) -> None:
        for place in range(self.count):
            self.state[self.queue[place]] &= LINKS
        for place in range(self.end_count):
            self.state[self.ends[place]] &= LINKS

    def _aim(self) -> None:
        for place in range(self.end_count):
            self.state[self.ends[place]] |= END
        self.arrival = self.start if self.state[self.start] & END else 0
        self.queue[0] = self.start
        self._set_out(1)

    def _set_out(self, sources: int) -> None:
        """Queue the steps that lead away from the first `sources` cells of the queue."""
        self.sources = self.count = self.tail = sources
        for place in range(sources):
            self.state[self.queue[place]] |= SEEN
        for place in range(sources):
            at = self.queue[place]
            for way in range(4):
                near = at + self.offsets[way]
                if self.state[at] >> way & 1 and not self.state[near] & SEEN:
                    self.queue[self.tail] = 4 * near + (way ^ 2)
                    self.tail += 1

    def _advance(self, steps: int) -> bool:
        if self.arrival:
            return True
        state, queue, onward, ahead = self.state, self.queue, self.onward, 2 * self.offsets[1]
        count, head, tail = self.count, self.count, self.tail
        steps += head
        while head < min(tail, steps):
            step = queue[head]
            head += 1
            at = step >> 2
            byte = state[at] | (step & 3) << BACK_SHIFT
            if byte & SEEN:
                continue
            state[at] = byte | SEEN
            queue[count] = at
            count += 1
            if byte & END:
                self.arrival = at
                break
            for place in range(3):
                queue[tail + place] = 4 * at + onward[4 * byte + place]
            tail += onward[4 * byte + 3]
            prefetch(state[at], ahead)
            prefetch(state[at], -ahead)
        for place in range(tail - head):  # close the gap that dropped steps have left
            queue[count + place] = queue[head + place]
        self.count, self.tail = count, count + tail - head
        return self.arrival != 0 or head == tail

    def _longest(self) -> int:
        return self.count if self.arrival else -1

    def _write(self, ways: memoryview, last: int) -> int:
        state, offsets = self.state, self.offsets
        at, start, ahead = self.arrival, self.start, 3 * offsets[1]
        while at != start:
            back = state[at] >> BACK_SHIFT & 3
            last -= 1
            ways[last] = back ^ 2
            prefetch(state[at], ahead)
            prefetch(state[at], -ahead)
            at += offsets[back]
        return last

    def fill_distances(self, moves: memoryview) -> None:
        with cython.nogil:
            for place in range(self.sources):
                moves[self.queue[place]] = 0
            for place in range(self.sources, self.count):
                at = self.queue[place]
                moves[at] = moves[at + self.offsets[self.state[at] >> BACK_SHIFT & 3]] + 1

    def fill_field(self, spent: memoryview[float], steps: memoryview, backs: memoryview) -> None:
        with cython.nogil:
            for place in range(self.sources):
                spent[self.queue[place]] = 0
            for place in range(self.sources, self.count):
                at = self.queue[place]
                back = self.state[at] >> BACK_SHIFT & 3
                spent[at], steps[at] = spent[at + self.offsets[back]] + 1, backs[back ^ 2]

    def squared_gap(self, end: int) -> int:
        """The least squared distance from a reached cell to `end`."""
        stride, least = self.offsets[1], -1
        row, col = divmod(end, stride)
        with cython.nogil:
            for place in range(self.count):
                down, across = self.queue[place] // stride - row, self.queue[place] % stride - col
                if least < 0 or down * down + across * across < least:
                    least = down * down + across * across
        return least
