"""Join runs into one closed path. A run is a short path that must be driven, either way."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from math import inf

import numpy as np

from onestroke.base.clock import SLICE
from onestroke.base.dice import Dice
from onestroke.sweeping._links import Links
from onestroke.sweeping._order import Order
from onestroke.sweeping._roadmap import Roadmap, sight_lines
from onestroke.sweeping.machine import Points, corners
from onestroke.sweeping.space import Space

SIGHT = 3.5  # tool widths, or radii if those are longer
BATCH = max(SLICE // 4000, 1)  # of searches, between two ticks


def sight(space: Space) -> float:
    """How far a waypoint looks for others."""
    return SIGHT * max(space.width, space.radius)


def roadmap(space: Space, ways: Sequence[Points]) -> tuple[Roadmap, Points]:
    """A roadmap of the points and legs of `ways`, and its points, sorted."""
    points, spots = np.unique(np.concatenate(ways), return_inverse=True)
    seen = np.arange(len(points), dtype=np.intc).repeat(8)
    sight_lines(points, space.walls, sight(space), seen.data)
    legs = np.delete(np.arange(len(spots)), np.cumsum([len(way) for way in ways]) - 1)
    one = np.r_[spots[legs], np.arange(len(points)).repeat(8)]
    other = np.r_[spots[legs + 1], seen]
    pairs = np.sort(np.r_[one << 32 | other, other << 32 | one][np.tile(one != other, 2)])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    firsts = np.searchsorted(pairs >> 32, np.arange(len(points) + 1)).astype(np.intc)
    links = (pairs & 0xFFFFFFFF).astype(np.intc)
    return Roadmap(points, firsts.data, links.data, space.walls, space.motion), points


class Circuit:
    """The dock and the runs, in an order. `ways` are further clear paths, to travel by."""

    def __init__(
        self,
        space: Space,
        runs: list[Points],
        ways: list[Points],
        tick: Callable[[], None],
        dice: Dice,
        *,
        keep_order: bool,
    ) -> None:
        self.runs = [np.full(2, space.dock), *runs]
        self.roadmap, self.points = roadmap(space, [space.berth, *runs, *ways])
        ends = np.array([(run[0], run[-1]) for run in self.runs]).ravel()
        outward = ends - np.array([(run[1], run[-2]) for run in self.runs]).ravel()
        self.outward = outward / np.abs(outward).clip(1e-12)
        self.spots = np.searchsorted(self.points, ends).astype(np.intc)
        self.links = Links(self.roadmap, self.spots.data, self.outward)
        for end in range(len(ends)):
            if end % BATCH == 0:
                tick()
            self.links.survey(end)
        self.tour = array("i", range(len(ends)) if keep_order else self._nearest_first(tick))
        self.order = Order(self.links, self.tour, dice.fork())
        for end in self.tour:
            self.order.measure(end)

    def anneal(self, effort: int, heat: float, tick: Callable[[], None]) -> None:
        """Take `effort` steps for each end, while cooling from `heat` seconds to nothing."""
        stages = max(effort * len(self.tour) // (SLICE // 4), 20)
        for stage in range(stages):
            tick()
            self.order.anneal(effort * len(self.tour) // stages, heat * (1 - (stage + 1) / stages))

    def path(self) -> Points:
        """From the dock to the dock."""
        at = min(self.tour.index(0), self.tour.index(1))
        tour = [*self.tour[at:], *self.tour[: at + 1]]
        pieces = []
        for way_in, way_out, onward in zip(tour[:-1:2], tour[1::2], tour[2::2], strict=True):
            pieces.append(self.runs[way_in >> 1][:: -1 if way_in & 1 else 1])
            if not self.links.is_straight(way_out, onward):
                first, last = sorted((way_out, onward))  # as it was searched for when it was priced
                self.roadmap.find(self.spots[first], self.outward[first], self.spots[last], inf)
                route = self.points[self.roadmap.route(int(self.spots[last]))]
                pieces.append(route if first == way_out else route[::-1])
        return corners(np.concatenate([*pieces, self.runs[0]]))

    def _nearest_first(self, tick: Callable[[], None]) -> list[int]:
        tour, done = [0, 1], bytearray(len(self.runs))
        done[0] = 1
        while (end := self.links.nearest(tour[-1], done)) >= 0:
            tick()
            tour += end, end ^ 1
            done[end >> 1] = 1
        return tour
