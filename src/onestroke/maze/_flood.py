"""Breadth-first search, a cell at a time."""

from __future__ import annotations

from array import array

import cython

from onestroke.maze.scratch import zeros


class Flood:
    def __init__(self, links: bytes, stride: int, sources: list[int], goal: int) -> None:
        self.links = links
        self.offsets = array("i", [1, stride, -1, -stride])
        self.far = zeros("i", len(links))
        self.queue = zeros("i", len(links))
        self.head, self.tail, self.goal = 0, 0, goal
        for source in sources:
            self.far[source] = 1
            self.queue[self.tail] = source
            self.tail += 1

    def advance(self, steps: int) -> bool:
        with cython.nogil:
            while steps > 0 and self.head < self.tail and not self.far[self.goal]:
                at = self.queue[self.head]
                self.head += 1
                for way in range(4):
                    near = at + self.offsets[way]
                    if self.links[at] >> way & 1 and not self.far[near]:
                        self.far[near] = self.far[at] + 1
                        self.queue[self.tail] = near
                        self.tail += 1
                steps -= 1
        return steps > 0

    def route(self) -> bytes | None:
        at = self.goal
        if not self.far[at]:
            return None
        ways = bytearray()
        while self.far[at] > 1:
            for way in range(4):
                if self.links[at] >> way & 1 and self.far[at + self.offsets[way]] == self.far[at] - 1:
                    break
            ways.append(way)
            at += self.offsets[way]
        return bytes(ways)
