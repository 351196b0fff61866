"""A route for each stretch between two checkpoints, no two of which share a cell.

This is negotiated congestion, as chips are wired: each stretch takes its cheapest route, and cells
that are shared grow dearer, round by round, until the stretches part.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._random import Random
    from onestroke.stroke._masks import across, toggle, way_to
    from onestroke.stroke.ordered._frontier import Frontier

    STEP = 4  # the least that a move costs
    GRUDGE = 3  # what a cell's cost gains for each round that ends with it shared
    ROUNDS = 150  # after which it is better to begin again


class Router:
    """Once `advance` is over, `shared` is 0 if the stretches have parted."""

    def __init__(
        self, links: bytearray, stride: int, checkpoints: memoryview, counter: int
    ) -> None:
        self.links, self.stride, self.random = links, stride, Random(counter)
        self.checkpoints, self.count = checkpoints, len(checkpoints) - 1
        self.frontier = Frontier(len(links), 3 * len(links))
        self.load, self.history = ints(len(links)), ints(len(links))
        self.order = ints(self.count)
        # A round writes in one half of `routes`, and reads what the last wrote in the other.
        self.half = 3 * len(links)
        self.routes = ints(2 * self.half)  # the cells between the checkpoints, backwards
        self.first, self.length = ints(self.count), ints(self.count)
        self.round = self.turn = self.written = self.work = 0
        self.shared = 1
        for stretch in range(self.count):
            self.order[stretch] = stretch
        for stretch in range(self.count + 1):
            self.load[self.checkpoints[stretch]] = -1

    def advance(self, steps: int) -> bool:
        with cython.nogil:
            self.work = 0
            while self.shared and self.round < ROUNDS and self.work < steps:
                if not self._take_turn():
                    self.round = ROUNDS
                elif self.turn == self.count:
                    self._end_round()
        return not self.shared or self.round == ROUNDS

    def draw(self, used: bytearray) -> None:
        """Add the links of the routes."""
        with cython.nogil:
            for stretch in range(self.count):
                at = self.checkpoints[stretch + 1]
                for index in range(self.first[stretch], self.first[stretch] + self.length[stretch]):
                    toggle(used, at, way_to(at, self.routes[index]), self.stride)
                    at = self.routes[index]
                toggle(used, at, way_to(at, self.checkpoints[stretch]), self.stride)

    def _take_turn(self) -> bool:
        """Route a stretch again if it shares a cell, and now and then if not, to make room."""
        pick = self.turn + (self.random.word() >> 32) % (self.count - self.turn)
        stretch, self.order[pick] = self.order[pick], self.order[self.turn]
        self.order[self.turn] = stretch
        self.turn += 1
        first, last = self.first[stretch], self.first[stretch] + self.length[stretch]
        again = self.round == 0 or self.random.word() & 3 == 0
        for index in range(first, last):
            again |= self.load[self.routes[index]] > 1
            self.load[self.routes[index]] -= 1
        self.first[stretch] = self.round % 2 * self.half + self.written
        if self.written + len(self.links) > self.half:
            return False
        if not again:
            for index in range(first, last):
                self._write(self.routes[index])
            return True
        entry = self._search(self.checkpoints[stretch], self.checkpoints[stretch + 1])
        self.length[stretch] = 0
        while self.frontier.parent[self.frontier.parent[entry]]:
            entry = self.frontier.parent[entry]
            self._write(self.frontier.node[entry])
            self.length[stretch] += 1
        return entry != 0

    def _write(self, at: int) -> None:
        self.routes[self.round % 2 * self.half + self.written] = at
        self.written += 1
        self.load[at] += 1

    def _search(self, source: int, goal: int) -> int:
        """A*, round the other checkpoints. Give the goal's entry, or 0 if they shut it off."""
        goal_row, goal_col = goal // self.stride, goal % self.stride
        pressure = 1 + self.round // 4  # a shared cell costs little at first
        self.frontier.clear()
        self.frontier.push(source, 0, 0)
        while True:
            entry = self.frontier.pop()
            at = self.frontier.node[entry]
            if not entry or at == goal:
                return entry
            self.work += 1
            row, col, noise = at // self.stride, at % self.stride, self.random.word()
            towards = (col < goal_col) | (row < goal_row) << 1
            towards |= (col > goal_col) << 2 | (row > goal_row) << 3
            for way in range(4):
                other = across(at, way, self.stride)
                if self.links[at] >> way & 1 and (self.load[other] >= 0 or other == goal):
                    cost = STEP + self.history[other] + (noise >> 8 * way & 255) % 3
                    cost *= 1 + min(max(self.load[other], 0), 8) * pressure
                    self.frontier.push(other, entry, cost + (-STEP if towards >> way & 1 else STEP))

    def _end_round(self) -> None:
        self.shared = 0
        for at in range(len(self.load)):
            self.history[at] += GRUDGE * (self.load[at] > 1)
            self.shared += self.load[at] > 1
        self.work += 1 + (len(self.load) + self.written) // 16
        self.round += 1
        self.turn = self.written = 0
