"""What it costs to go from the end of one run to the end of another."""

from __future__ import annotations

from array import array
from math import inf

import cython

from onestroke.sweeping.machine import Points

if not cython.compiled:
    from onestroke.base._bits import scramble
    from onestroke.sweeping._roadmap import Roadmap

    NEAR = 12

NEVER = inf


class Links:
    """Run `r` has ends `2 * r` and `2 * r + 1`. An end is at a `spot` of the roadmap, and the
    machine leaves the run there with the heading `outward`.

    `survey` lists the cheapest `NEAR` links of each end. Any other is searched for when it is
    wanted, and remembered until another takes its slot.
    """

    def __init__(self, roadmap: Roadmap, spot: memoryview, outward: Points) -> None:
        self.roadmap, self.spot, self.outward = roadmap, spot, outward
        self.first_end = array("i", [-1]) * len(roadmap.points)
        self.next_end = array("i", [-1]) * len(spot)
        for end in range(len(spot)):
            self.next_end[end], self.first_end[self.spot[end]] = self.first_end[self.spot[end]], end
        self.near = array("i", [-1]) * (len(spot) * NEAR)
        self.near_seconds = array("d", [NEVER]) * len(self.near)
        slots = 128 << len(spot).bit_length()
        self.keys, self.known = array("q", [-1]) * slots, array("f", [0]) * slots

    def survey(self, end: int) -> None:
        last = end * NEAR + NEAR - 1
        self.roadmap.begin(self.spot[end], self.outward[end], -1)
        while (at := self.roadmap.settle(self.near_seconds[last])) >= 0:
            other = self.first_end[at]
            while other >= 0:
                seconds, place = self.roadmap.arrival(at, -self.outward[other]), last
                if other >> 1 != end >> 1 and seconds < self.near_seconds[last]:
                    while place > end * NEAR and seconds < self.near_seconds[place - 1]:
                        self.near[place] = self.near[place - 1]
                        self.near_seconds[place] = self.near_seconds[place - 1]
                        place -= 1
                    self.near[place], self.near_seconds[place] = other, seconds
                other = self.next_end[other]

    def straight(self, end: int, other: int) -> float:
        """The seconds if nothing is in the way."""
        leg = self.roadmap.points[self.spot[other]] - self.roadmap.points[self.spot[end]]
        return self.roadmap.motion.link(self.outward[end], leg, -self.outward[other])

    def seconds(self, end: int, other: int, limit: float) -> float:
        """The link's seconds; or `limit`, if it takes at least that."""
        if end > other:
            end, other = other, end
        key = end
        key = key << 32 | other
        slot = scramble(key) & (len(self.keys) - 1)
        if self.keys[slot] != key or 0 < -self.known[slot] < limit:  # below 0: at least so much
            self.keys[slot], self.known[slot] = key, -1.5 * limit
            if self.is_straight(end, other):
                self.known[slot] = self.straight(end, other)
            elif self.roadmap.find(
                self.spot[end], self.outward[end], self.spot[other], 1.5 * limit
            ):
                self.known[slot] = self.roadmap.arrival(self.spot[other], -self.outward[other])
        return min(abs(self.known[slot]), limit)

    def is_straight(self, end: int, other: int) -> bool:
        self.roadmap.work += 5
        start, goal = self.roadmap.points[self.spot[end]], self.roadmap.points[self.spot[other]]
        return not self.roadmap.walls.touches(start, goal)

    def nearest(self, end: int, done: bytearray) -> int:
        """An end that is soon reached, of a run that is not `done`; or -1."""
        for place in range(end * NEAR, end * NEAR + NEAR):
            if self.near[place] >= 0 and not done[self.near[place] >> 1]:
                return self.near[place]
        self.roadmap.begin(self.spot[end], self.outward[end], -1)
        while (at := self.roadmap.settle(NEVER)) >= 0:
            other = self.first_end[at]
            while other >= 0:
                if not done[other >> 1]:
                    return other
                other = self.next_end[other]
        return -1
