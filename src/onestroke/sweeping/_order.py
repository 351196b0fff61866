"""Anneal the order and the direction of the runs, by exchanging up to six links at once."""

from __future__ import annotations

from array import array
from math import inf

import cython

if not cython.compiled:
    from math import log

    from onestroke.base._random import Random
    from onestroke.sweeping._links import NEAR, Links

    DEPTH = 6

NEVER = inf


class Order:
    """`tour` lists the ends as they are driven: each run's way in, and then its way out.

    A move is a chain, as in Lin and Kernighan's method: cut a link, join its loose end to one near
    by, cut the link that was there, and so on until the chain is closed. `cut` lists the ends in
    pairs that were linked, and `joined` says which place in `cut` each is now linked to.
    """

    def __init__(self, links: Links, tour: array[int], seed: int) -> None:
        self.links, self.tour, self.random = links, tour, Random(seed)
        self.place, self.moved = array("i", [0]) * len(self.links.spot), array("i", tour)
        self.paid = array("d", [0]) * len(self.links.spot)
        for at in range(len(tour)):
            self.place[self.tour[at]] = at
        self.cut, self.joined, self.far = (array("i", [0]) * (2 * DEPTH) for _ in range(3))
        self.price = array("d", [0]) * (2 * DEPTH)

    def measure(self, end: int) -> None:
        """Price an end's link. All must be priced before the first move."""
        self.paid[end] = self.links.seconds(end, self._partner(end), NEVER)

    def anneal(self, steps: int, heat: float) -> None:
        with cython.nogil:
            stop = self.links.roadmap.work + steps
            while self.links.roadmap.work < stop:
                self._try(-heat * log((self.random.below(1 << 30) + 0.5) / (1 << 30)))

    def _try(self, gain: float) -> None:
        """Follow one random chain, and make its move if that loses less than `gain`."""
        first, size = 0, 0
        end = self.tour[self.random.below(len(self.tour))]
        while size < 2 * DEPTH and not self._is_cut(end, size):
            self.links.roadmap.work += 1
            loose = self._partner(end)
            self.cut[size], self.cut[size + 1] = end, loose
            gain += self.paid[end]
            size += 2
            if size - first > 2 and self.links.straight(loose, self.cut[first]) < gain:
                self._join(size - 1, first, 0)
                whole = self._is_one_tour(size)
                if whole or (size == 4 and self.random.below(2)):
                    seconds = self.links.seconds(loose, self.cut[first], gain)
                    if seconds < gain:
                        self._join(size - 1, first, seconds)
                        if whole:
                            self._move(size)
                            return
                        # The tour has fallen in two. A second chain, near by, may mend that.
                        gain, first = gain - seconds, size
                        end = self.links.near[(loose & ~1) * NEAR + self.random.below(2 * NEAR)]
                        continue
            choice = self._choose(loose, gain)
            if choice < 0 or size == 2 * DEPTH:
                return
            end = self.links.near[choice]
            gain -= self.links.near_seconds[choice]
            self._join(size - 1, size, self.links.near_seconds[choice])

    def _choose(self, end: int, gain: float) -> int:
        """One of an end's near links that costs less than `gain`, or -1."""
        count = 0
        while count < NEAR and self.links.near_seconds[end * NEAR + count] < gain:
            count += 1
        return end * NEAR + self.random.below(count) if count else -1

    def _is_cut(self, end: int, size: int) -> bool:
        for at in range(size):
            if self.cut[at] == end:
                return True
        return end < 0

    def _join(self, one: int, other: int, seconds: float) -> None:
        self.joined[one], self.joined[other] = other, one
        self.price[one] = self.price[other] = seconds

    def _partner(self, end: int) -> int:
        at = self.place[end]
        return self.tour[self._wrapped(at + 1 if at & 1 else at - 1)]

    def _span(self, one: int, other: int) -> int:
        """How far the tour runs from one cut end to another."""
        return self._wrapped(self.place[self.cut[other]] - self.place[self.cut[one]])

    def _wrapped(self, at: int) -> int:
        return at + len(self.tour) if at < 0 else at - len(self.tour) * (at >= len(self.tour))

    def _is_one_tour(self, size: int) -> bool:
        """Note the `far` end of each piece that the cuts leave, and go round them."""
        for one in range(size):
            if not self.place[self.cut[one]] & 1:
                nearest = one ^ 1
                for other in range(size):
                    if other != one and self._span(one, other) < self._span(one, nearest):
                        nearest = other
                self.far[one], self.far[nearest] = nearest, one
        pieces, at = 1, self.joined[self.far[0]]
        while at:
            pieces, at = pieces + 1, self.joined[self.far[at]]
        return 2 * pieces == size

    def _move(self, size: int) -> None:
        """Leave the longest piece where it is, and write the others after it."""
        kept, longest = 0, 0
        for one in range(size):
            self.paid[self.cut[one]] = self.price[one]
            if not self.place[self.cut[one]] & 1 and self._span(one, self.far[one]) > longest:
                kept, longest = one, self._span(one, self.far[one])
        count, piece = 0, self.joined[self.far[kept]]
        while piece != kept:
            at, last = self.place[self.cut[piece]], self.place[self.cut[self.far[piece]]]
            step = -1 if at & 1 else 1
            last = self._wrapped(last + step)
            while at != last:
                self.moved[count] = self.tour[at]
                count, at = count + 1, self._wrapped(at + step)
            piece = self.joined[self.far[piece]]
        at = self.place[self.cut[self.far[kept]]]
        for index in range(count):
            at = self._wrapped(at + 1)
            self.tour[at], self.place[self.moved[index]] = self.moved[index], at
        self.links.roadmap.work += count >> 4
