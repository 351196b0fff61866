"""Anneal a path's corners, for the most floor swept less the time taken.

A window of a few corners slides along the path. Its legs are lifted off the floor once, so that
each change that is tried costs only a count of the bits under the new legs.
"""

from __future__ import annotations

import cython
import numpy as np

from onestroke.sweeping.machine import Points

if not cython.compiled:
    from math import log

    from onestroke.base._random import Random
    from onestroke.sweeping._motion import Motion, length, unit
    from onestroke.sweeping._strip import Strip

    ROOM, TRIES = 10, 24


class Polish:
    """One pass along `path`, whose ends stay put and whose legs have been laid on `floor`.

    A point of `floor` is worth `worth` seconds, and a corner costs `fee` besides its turn. A leg
    that slants from the `axes` costs up to `skew` more for each unit of length. Corners move by
    some share of `reach`, within the box from 0 to `limit`. A window is left once `rows` rows of
    the floor have been counted for it.

    The corners before `head` are done, and those from `tail` on are to come. In `now` and `trial`,
    the first two and last two corners stay put.
    """

    def __init__(
        self,
        path: Points,
        walls: Strip,
        floor: Strip,
        motion: Motion,
        worth: float,
        fee: float,
        reach: float,
        limit: complex,
        axes: Points,
        skew: float,
        heat: float,
        rows: int,
        seed: int,
    ) -> None:
        self.walls, self.floor, self.motion = walls, floor, motion
        self.worth, self.fee, self.reach, self.limit = worth, fee, reach, limit
        self.axes, self.skew, self.heat, self.random = axes, skew, heat, Random(seed)
        self.rows = rows
        gap = len(path) + ROOM
        self.path = np.concatenate([np.full(gap, path[0]), path[1:], path[len(path) - 1 :]])
        self.head, self.tail = 2, gap
        self.now, self.trial = np.zeros(ROOM, complex), np.zeros(ROOM, complex)
        self.size = self.trial_size = 0

    def advance(self, steps: int) -> bool:
        with cython.nogil:
            stop = self.floor.work + steps
            while self.floor.work < stop and self.tail < len(self.path) - 2:
                self._visit()
        return self.tail >= len(self.path) - 2

    def result(self) -> Points:
        """The path as it stands."""
        path = np.asarray(self.path)
        return np.concatenate([path[1 : self.head], path[self.tail : len(path) - 1]])

    def _visit(self) -> None:
        """Take a window from the path, anneal it, put it back, and move on."""
        loose = min(1 + self.random.below(3), len(self.path) - 2 - self.tail)
        self.size = loose + 4
        self.now[0], self.now[1] = self.path[self.head - 2], self.path[self.head - 1]
        for at in range(loose + 2):
            self.now[2 + at] = self.path[self.tail + at]
        for at in range(1, self.size - 2):
            self.floor.lift(self.now[at], self.now[at + 1])
        self._anneal()
        for at in range(1, self.size - 2):
            self.floor.lay(self.now[at], self.now[at + 1])
        self.tail += loose - (self.size - 4)
        for at in range(self.size - 4):
            self.path[self.tail + at] = self.now[2 + at]
        if self.tail < len(self.path) - 2:
            self.path[self.head] = self.path[self.tail]
            self.head += 1
            self.tail += 1

    def _anneal(self) -> None:
        self._copy()
        value = self._swept() - self._seconds()
        stop = self.floor.work + self.rows
        for _ in range(TRIES):
            if self.floor.work > stop:
                break
            self._copy()
            if not self._change() or not self._is_inside():
                continue
            new_value = self._swept() - self._seconds()
            if new_value - value > self.heat * log(self._uniform()) and self._is_clear():
                value, self.size = new_value, self.trial_size
                for at in range(self.size):
                    self.now[at] = self.trial[at]

    def _copy(self) -> None:
        self.trial_size = self.size
        for at in range(self.size):
            self.trial[at] = self.now[at]

    def _change(self) -> bool:
        """Make one random change to `trial`; say whether it could be made."""
        kind, loose = self.random.below(16), self.size - 4
        far = 0.8 * self.reach / (1 << self.random.below(6))
        across = self._uniform()  # C may take two draws of one expression in either order
        shift = (across - 0.5 + (self._uniform() - 0.5) * 1j) * (2 * far)
        if kind == 0:
            at = 2 + self.random.below(loose + 1)
            between = self.now[at - 1] + (self.now[at] - self.now[at - 1]) * self._uniform()
            return self._insert(at, between + shift)
        if loose == 0:
            return False
        if kind < 9 or loose == 1:
            at = 2 + self.random.below(loose)
            return self._change_corner(at, self.random.below(8), shift)
        return self._change_leg(2 + self.random.below(loose - 1), kind - 9, shift)

    def _change_corner(self, at: int, kind: int, shift: complex) -> bool:
        back, on = unit(self.now[at - 1] - self.now[at]), unit(self.now[at + 1] - self.now[at])
        if kind == 0:
            self._delete(at)
        elif kind == 1:  # cut the corner off
            self.trial[at] += on * (4 * abs(shift.real))
            return self._insert(at, self.now[at] + back * (4 * abs(shift.imag)))
        elif kind < 6:  # slide it along a leg, which so keeps its heading
            self.trial[at] += (back if kind < 4 else on) * (2 * shift.real)
        else:
            self.trial[at] += shift
        return True

    def _change_leg(self, at: int, kind: int, shift: complex) -> bool:
        first, second = self.now[at], self.now[at + 1]
        back, on = unit(self.now[at - 1] - first), unit(self.now[at + 2] - second)
        if kind < 2:
            self.trial[at], self.trial[at + 1] = first + shift, second + shift
        elif kind < 5:  # slide it between its neighbours, so that all three keep their headings
            along = unit(second - first)
            leaving, joining = _cross(along, back), _cross(along, on)
            if min(abs(leaving), abs(joining)) < 0.1:
                return False
            self.trial[at] += back * (shift.real / leaving)
            self.trial[at + 1] += on * (shift.real / joining)
        elif kind == 5:
            self.trial[at] = first + (second - first) * self._uniform() + shift
            self._delete(at + 1)
        else:  # run its neighbours on until they meet
            if abs(_cross(back, on)) < 0.1:
                return False
            self.trial[at] += back * (_cross(second - first, on) / _cross(back, on))
            self._delete(at + 1)
        return True

    def _insert(self, at: int, corner: complex) -> bool:
        if self.trial_size == ROOM or self.tail - self.head < ROOM:
            return False
        for later in range(self.trial_size, at, -1):
            self.trial[later] = self.trial[later - 1]
        self.trial[at] = corner
        self.trial_size += 1
        return True

    def _delete(self, at: int) -> None:
        self.trial_size -= 1
        for later in range(at, self.trial_size):
            self.trial[later] = self.trial[later + 1]

    def _is_inside(self) -> bool:
        for at in range(2, self.trial_size - 2):
            corner = self.trial[at]
            if not (0 < corner.real < self.limit.real and 0 < corner.imag < self.limit.imag):
                return False
        return True

    def _is_clear(self) -> bool:
        for at in range(1, self.trial_size - 2):
            if self.walls.touches(self.trial[at], self.trial[at + 1]):
                return False
        return True

    def _seconds(self) -> float:
        seconds, heading = self.fee * self.trial_size, unit(self.trial[1] - self.trial[0])
        for at in range(1, self.trial_size - 1):
            leg = self.trial[at + 1] - self.trial[at]
            size = length(leg)
            onward = leg * (1 / (size + 1e-12))
            seconds += self.motion.turn(heading, onward) + size * self.motion.pace
            seconds += size * self.skew * self._slant(onward)
            heading = onward
        return seconds

    def _slant(self, heading: complex) -> float:
        """From 0, along an axis or square to it, to 1 at six degrees off them all."""
        slant = 1.0
        for axis in range(len(self.axes)):
            seen = heading * self.axes[axis].conjugate()
            slant = min(slant, 10 * abs(seen.real * seen.imag))
        return slant

    def _swept(self) -> float:
        """What the floor that `trial` would sweep is worth."""
        points = 0
        for at in range(1, self.trial_size - 2):
            points += self.floor.take(self.trial[at], self.trial[at + 1])
        self.floor.put_back()
        return points * self.worth

    def _uniform(self) -> float:
        """Above 0 and below 1."""
        return (self.random.below(1 << 30) + 0.5) / (1 << 30)


def _cross(one: complex, other: complex) -> float:
    return one.real * other.imag - one.imag * other.real
