"""Quick routes between waypoints, with the turns paid for.

A grid search over the map would pay nothing for turns, and meet a hundred times as many places.
"""

from __future__ import annotations

from array import array

import cython

from onestroke.sweeping.machine import Points

if not cython.compiled:
    from onestroke.maze._heap import Heap
    from onestroke.sweeping._motion import Motion, length, unit
    from onestroke.sweeping._strip import Strip


def sight_lines(points: Points, walls: Strip, reach: float, seen: memoryview) -> None:
    """Note the nearest point that each can see, within `reach`, in each of eight sectors.

    `points` are sorted by x, and `seen` has eight places for each, filled with its own number.
    """
    with cython.nogil:
        for at in range(len(points)):
            for step in range(-1, 2, 2):
                other = at + step
                while (
                    0 <= other < len(points) and abs(points[other].real - points[at].real) < reach
                ):
                    leg = points[other] - points[at]
                    if abs(leg.imag) < reach:
                        sector = 8 * at + 4 * (leg.real > 0) + 2 * (leg.imag > 0)
                        sector += abs(leg.real) > abs(leg.imag)
                        held = seen[sector]
                        if (
                            held == at or length(leg) < length(points[held] - points[at])
                        ) and not walls.touches(points[at], points[other]):
                            seen[sector] = other
                    other += step


class Roadmap:
    """Point `p` has clear legs to `links[firsts[p]:firsts[p + 1]]`.

    A search keeps one arrival at each point: its `seconds`, its `heading` and its `parent`. A point
    that can see its parent's parent comes straight from there, as in Lazy Theta*.
    """

    def __init__(
        self, points: Points, firsts: memoryview, links: memoryview, walls: Strip, motion: Motion
    ) -> None:
        self.points, self.firsts, self.links = points, firsts, links
        self.walls, self.motion = walls, motion
        self.seconds, self.heading = array("d", [0]) * len(points), points.copy()
        self.parent, self.marks = array("i", [0]) * len(points), array("q", [0]) * len(points)
        self.heap = Heap()
        self.heap.reserve(len(links) + 2)
        self.mark = self.work = 0
        self.goal = -1

    def begin(self, start: int, heading: complex, goal: int) -> None:
        """Begin a search, which heads for `goal` unless that is -1."""
        self.mark += 2  # a point with this mark is met, and with the next it is settled
        self.goal, self.heap.count = goal, 0
        self.seconds[start], self.heading[start], self.parent[start] = 0, heading, start
        self.marks[start] = self.mark
        self.heap.push(0, start)

    def settle(self, limit: float) -> int:
        """The next nearest point, or -1 if there is none within `limit` seconds."""
        while self.heap.count and self.heap.keys[0] < limit:
            at = self.heap.pop()
            if self.marks[at] == self.mark:
                self.marks[at] += 1
                self._cut_corner(at)
                for link in range(self.firsts[at], self.firsts[at + 1]):
                    if self.marks[self.links[link]] <= self.mark:
                        self._offer(at, self.links[link])
                self.work += 20
                return at
        return -1

    def arrival(self, at: int, onward: complex) -> float:
        """The seconds until the machine stands at a settled point, turned to `onward`."""
        return self.seconds[at] + self.motion.turn(self.heading[at], onward)

    def find(self, start: int, heading: complex, goal: int, limit: float) -> bool:
        """Search until `goal` is settled; say whether it was, within `limit` seconds."""
        self.begin(start, heading, goal)
        at = self.settle(limit)
        while at >= 0 and at != goal:
            at = self.settle(limit)
        return at >= 0

    def route(self, at: int) -> list[int]:
        """The corners from the search's start to a settled point."""
        corners = [at]
        while self.parent[at] != at:
            at = self.parent[at]
            corners.append(at)
        return corners[::-1]

    def _cut_corner(self, at: int) -> None:
        before = self.parent[self.parent[at]]
        if before != self.parent[at]:
            seconds = self._via(before, at)
            if seconds < self.seconds[at] + 1e-3 and not self.walls.touches(
                self.points[before], self.points[at]
            ):
                self._arrive(before, at, seconds)

    def _offer(self, at: int, to: int) -> None:
        seconds = self._via(at, to)
        if self.marks[to] < self.mark or seconds < self.seconds[to]:
            self.marks[to] = self.mark
            self._arrive(at, to, seconds)
            if self.goal >= 0:
                seconds += length(self.points[self.goal] - self.points[to]) * self.motion.pace
            self.heap.push(seconds, to)

    def _via(self, at: int, to: int) -> float:
        leg = self.points[to] - self.points[at]
        size = length(leg)
        return self.arrival(at, leg * (1 / size)) + size * self.motion.pace

    def _arrive(self, at: int, to: int, seconds: float) -> None:
        self.seconds[to], self.parent[to] = seconds, at
        self.heading[to] = unit(self.points[to] - self.points[at])
