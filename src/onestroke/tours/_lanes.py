"""A first cover of long straight lanes, which lie along each room rather than across it."""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.stroke._masks import across, degree, toggle


class Lanes:
    """Each cell *heads* right (way 0) or down (1), along the longer straight run that it lies in.

    Smoothing the headings saves turns, but costs repeats where rooms have narrow doors.
    Given a `heading`, all cells take that one.
    """

    def __init__(self, loose: bytearray, stride: int, heading: int | None = None) -> None:
        self.loose, self.stride = loose, stride
        self.heading, self.run = bytearray(len(loose)), ints(len(loose))
        if heading is not None:
            self.heading = bytearray([heading]) * len(loose)
            return
        with cython.nogil:
            for way in range(2):
                for at in range(len(self.loose)):
                    if self.loose[at] and not self.loose[at] >> way + 2 & 1:
                        self._measure(at, way)

    def lay(self, used: bytearray, start: int = 0) -> None:
        """Link the cells that head alike, and then the ends of lanes that lie side by side.

        That pairs the lanes into rings, but from a `start` they first wind to and fro.
        """
        seen = bytearray(len(used) if start else 1)
        with cython.nogil:
            for sweep in range(2):
                while sweep and start:
                    seen[start] = 1
                    start = self._wind(used, seen, start)
                for at in range(len(used)):
                    for way in range(2):
                        if (self.loose[at] & ~used[at]) >> way & 1:
                            other = across(at, way, self.stride)
                            fits = self.heading[at] == way and self.heading[other] == way
                            if (sweep or fits) and degree(used[at]) < 2 and degree(used[other]) < 2:
                                toggle(used, at, way, self.stride)

    def _wind(self, used: bytearray, seen: bytearray, at: int) -> int:
        """The next cell along a lane or, from its end, the end of a new one. Failing both, 0."""
        for way in range(4):
            if used[at] >> way & 1 and not seen[across(at, way, self.stride)]:
                return across(at, way, self.stride)
        for way in range(4 if degree(used[at]) < 2 else 0):
            other = across(at, way, self.stride)
            if self.loose[at] >> way & 1 and not seen[other] and degree(used[other]) < 2:
                toggle(used, at, way, self.stride)
                return other
        return 0

    def _measure(self, first: int, way: int) -> None:
        step, length = across(0, way, self.stride), 1
        while self.loose[first + (length - 1) * step] >> way & 1:
            length += 1
        for index in range(length):
            at = first + index * step
            self.heading[at] = way and length > self.run[at]
            self.run[at] = length
