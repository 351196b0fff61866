"""Cut one closed path into trips from the dock and back, and deal them to the robots."""

from __future__ import annotations

from bisect import bisect_left
from itertools import pairwise
from math import ceil, inf

import numpy as np

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.sweeping.machine import Floats, Points, corners, divided, turns
from onestroke.sweeping.ordering import roadmap
from onestroke.sweeping.space import Space

CUTS = 3  # tool widths, at most, between two places where a trip may end
RESERVE = 1.001  # with one beat more, it allows for the rounding of a trip's points


def trips(
    space: Space, path: Points, laps: list[Points], robots: int, battery: float
) -> list[tuple[int, Points]]:
    """Each trip's robot and path. `battery` is in seconds."""
    machine = space.machine
    allowed = battery / RESERVE - machine.beat
    if len(path) < 3 or (robots == 1 and machine.seconds(path * space.step) <= allowed):
        return [(0, path)]
    stretches = _Stretches(space, divided(path, CUTS * space.width), laps)
    if allowed < stretches.least:
        raise BoardError(
            Message(
                "A battery of {battery:g} minutes cannot reach the farthest floor and return."
                " That takes {needed:g} minutes.",
                battery=battery / 60,
                needed=ceil((stretches.least + machine.beat) * RESERVE / 6) / 10,
            )
        )
    each = ceil((len(stretches.longest(allowed)) - 1) / robots)
    options = [stretches.even(robots * count, allowed) for count in (each, each + 1)]
    if battery < inf:
        options.append(stretches.cheapest(allowed))
    cuts = min(options, key=lambda cuts: _dealt(stretches.seconds(cuts), robots)[0])
    owners = _dealt(stretches.seconds(cuts), robots)[1]
    dealt = sorted(zip(owners, pairwise(cuts), strict=True))
    return [(robot, stretches.trip(first, last)) for robot, (first, last) in dealt]


class _Stretches:
    """The trip that sweeps from point `i` of the path to point `j` takes `out[i] + back[j]`."""

    def __init__(self, space: Space, path: Points, laps: list[Points]) -> None:
        self.path, machine = path, space.machine
        self.roadmap, self.points = roadmap(space, [path, *laps])
        self.spots = np.searchsorted(self.points, path)
        self.roadmap.begin(self.spots[0], 0, -1)
        while self.roadmap.settle(inf) >= 0:
            pass
        heading, legs = np.asarray(self.roadmap.heading)[self.spots], np.diff(path)

        # The search counts a quarter turn from or to no heading, which is what it has at the dock.
        away = np.asarray(self.roadmap.seconds)[self.spots] - machine.turn
        joining = np.arccos((heading[:-1].conj() * legs / np.abs(legs)).real.clip(-1, 1))
        leaving = np.arccos((-heading[1:].conj() * legs / np.abs(legs)).real.clip(-1, 1))
        driving = np.abs(legs) * space.motion.pace
        arrived = np.cumsum(driving + np.r_[0, turns(legs)] * machine.spin)
        self.out: Floats = away[:-1] + joining * machine.spin - (arrived - driving)
        self.back: Floats = np.r_[-inf, arrived + leaving * machine.spin + away[1:]]
        self.least = float((self.out + self.back[1:]).max()) + 1e-6
        self._back_from_here_on = np.minimum.accumulate(self.back[::-1])[::-1]

    def seconds(self, cuts: list[int]) -> Floats:
        return self.out[cuts[:-1]] + self.back[cuts[1:]]

    def longest(self, allowed: float) -> list[int]:
        """The cuts if each trip goes as far as it can."""
        cuts = [0]
        while cuts[-1] < len(self.out):
            cuts.append(self._furthest(cuts[-1], allowed))
        return cuts

    def even(self, count: int, allowed: float) -> list[int]:
        """The cuts for at most `count` trips, of which the longest is as short as can be."""
        most = max(min(allowed, self.out[0] + self.back[-1] + 1), self.least)
        tried = np.geomspace(self.least, most, 1 << 14)
        at = bisect_left(tried, True, key=lambda limit: len(self.longest(limit)) <= count + 1)
        return self.longest(tried[min(at, len(tried) - 1)])

    def cheapest(self, allowed: float) -> list[int]:
        """The cuts that make the least time in all, which tend to lie near the dock."""
        total, after = np.zeros(len(self.back)), [0] * len(self.out)
        for first in reversed(range(len(self.out))):
            ends = slice(first + 1, self._furthest(first, allowed) + 1)
            seconds = self.out[first] + self.back[ends]
            totals = np.where(seconds <= allowed + 1e-6, seconds + total[ends], inf)
            after[first], total[first] = first + 1 + int(totals.argmin()), totals.min()
        cuts = [0]
        while cuts[-1] < len(after):
            cuts.append(after[cuts[-1]])
        return cuts

    def trip(self, first: int, last: int) -> Points:
        there, home = (self.points[self.roadmap.route(self.spots[at])] for at in (first, last))
        return corners(np.concatenate([there, self.path[first : last + 1], home[::-1]]))

    def _furthest(self, first: int, allowed: float) -> int:
        return int(self._back_from_here_on.searchsorted(allowed - self.out[first], "right")) - 1


def _dealt(seconds: Floats, robots: int) -> tuple[float, list[int]]:
    """The busiest robot's time, and each trip's robot: the longest left goes to the least busy."""
    busy, owners = np.zeros(min(robots, len(seconds))), [0] * len(seconds)
    for trip in np.argsort(-seconds, kind="stable"):
        owners[trip] = int(busy.argmin())
        busy[owners[trip]] += seconds[trip]
    return float(busy.max()), owners
