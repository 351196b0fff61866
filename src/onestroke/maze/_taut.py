"""Pull a route taut: keep only the cells between which it cannot go straight.

A leg runs from the middle of one cell of the route to the middle of a later one. The next corner is
first put as far on as a leg can reach. Then each corner is dropped, or slid along the route, for as
long as that gains anything.

With costs, a leg pays each cell's cost for the length that lies in it, and is no dearer than the
steps that it replaces. A straight run of steps is always a leg.
"""

from __future__ import annotations

from math import inf

import cython

from onestroke.maze._jumps import legal_ways
from onestroke.maze.scratch import float_zeros, zeros
from onestroke.model.grid import Grid

if not cython.compiled:
    from math import sqrt

ROOT_TWO, BARRED = sqrt(2), inf
GAIN = 1 - 1e-9  # a slide must save more than rounding could


class Taut:
    """The first `count` of `corners` are places in `route`, which holds grid indices.

    With `wide`, the grid's cells are the places of a square, and a leg must clear all of it.
    """

    def __init__(self, grid: Grid, route: memoryview, wide: bool) -> None:
        self.legal, self.cells, self.stride = grid.prepared(legal_ways), grid.cells, grid.stride
        self.small, self.large, self.itemsize = zeros("B", 1), float_zeros(1), 0
        if grid.costs is not None:
            self.itemsize = grid.costs.itemsize
            if self.itemsize == 1:
                self.small = grid.costs.data
            else:
                self.large = grid.costs.data.cast("B").cast("d")
        self.route, self.wide = route, wide
        self.corners = zeros("i", len(route))
        self.count = self.place = 1
        self.work = 0

    def advance(self, steps: int) -> bool:
        """Look at about `steps` cells; say whether the route is taut."""
        self.work = 0
        with cython.nogil:
            while self.work < steps:
                if self.place < self.count - 1:
                    self.place = max(self.place - 1, 1) if self._ease() else self.place + 1
                elif self.corners[self.count - 1] < len(self.route) - 1:
                    self.corners[self.count] = self._furthest(self.corners[self.count - 1])
                    self.count += 1
                else:
                    return True
        return False

    def _furthest(self, first: int) -> int:
        """A place far on that one leg reaches, by strides that double and then halve."""
        last, stride = first + 1, 1
        while last + stride < len(self.route) and self._price(first, last + stride) < BARRED:
            last += stride
            stride *= 2
        while stride > 1:
            stride >>= 1
            if last + stride < len(self.route) and self._price(first, last + stride) < BARRED:
                last += stride
        return last

    def _ease(self) -> bool:
        """Drop or slide the corner at `place`; say whether anything changed."""
        before, after = self.corners[self.place - 1], self.corners[self.place + 1]
        if self._price(before, after) < BARRED:
            self.count -= 1
            for place in range(self.place, self.count):
                self.corners[place] = self.corners[place + 1]
            return True
        corner = self.corners[self.place]
        least, shift = self._price(before, corner) + self._price(corner, after), before - after >> 1
        while shift:
            if before < corner + shift < after:
                price = self._price(before, corner + shift) + self._price(corner + shift, after)
                if price < least * GAIN:
                    corner, least = corner + shift, price
            shift = -shift if shift < 0 else -(shift >> 1)
        changed = corner != self.corners[self.place]
        self.corners[self.place] = corner
        return changed

    def _price(self, first: int, last: int) -> float:
        """What a leg costs, or `BARRED` if it touches a wall or is dearer than the steps."""
        price = self._along(self.route[first], self.route[last])
        if price < BARRED and self.itemsize and price > self._allowance(first, last):
            return BARRED
        return price

    def _along(self, at: int, to: int) -> float:
        """The cost of each cell on a line, times the length of line in it.

        Time runs to `2 * rows * cols`, so that the line leaves each cell at a whole time. Through
        the very corner of a cell, it needs what a diagonal step needs.
        """
        down, right = to // self.stride - at // self.stride, to % self.stride - at % self.stride
        if self.wide and not self._is_swept_clear(at, down, right):
            return BARRED
        rows, cols = max(abs(down), 1), max(abs(right), 1)
        whole = 2 * rows * cols
        next_row, next_col = cols if down else whole, rows if right else whole
        upright, sideways = 1 if down > 0 else 3, 0 if right > 0 else 2
        slanted = 4 + (sideways if upright == sideways + 1 else upright)
        time, price = 0, 0.0
        while at != to:
            self.work += 1
            price += self._cost(at) * (min(next_row, next_col) - time)
            time = min(next_row, next_col)
            way = slanted if next_row == next_col else upright if time == next_row else sideways
            if not self.legal[at] >> way & 1:
                return BARRED
            if time == next_row:
                at += self.stride if down > 0 else -self.stride
                next_row += 2 * cols
            if time == next_col:
                at += 1 if right > 0 else -1
                next_col += 2 * rows
        price += self._cost(at) * (whole - time)
        return price / whole * sqrt(down * down + right * right)

    def _is_swept_clear(self, at: int, down: int, right: int) -> bool:
        """Whether the square fits at each of the places that it overlaps on its way."""
        major, onward = abs(down), self.stride if down > 0 else -self.stride
        minor, aside = abs(right), 1 if right > 0 else -1
        if minor > major:
            major, onward, minor, aside = minor, aside, major, onward
        for step in range(major + 1):
            self.work += 1
            furthest = (min(step + 1, major) * minor + major - 1) // major
            for drift in range(max(step - 1, 0) * minor // major, furthest + 1):
                if not self.cells[at + step * onward + drift * aside]:
                    return False
        return True

    def _allowance(self, first: int, last: int) -> float:
        """The steps' cost as moves or as lines, whichever is less; no limit on a straight run."""
        as_moves = as_lines = 0.0
        straight, heading = True, self.route[first + 1] - self.route[first]
        for place in range(first, last):
            at, to = self.route[place], self.route[place + 1]
            length = 1 if abs(to - at) == 1 or abs(to - at) == self.stride else ROOT_TWO
            as_moves += length * self._cost(to)
            as_lines += length * (self._cost(at) + self._cost(to)) / 2
            straight &= to - at == heading
        self.work += last - first
        return BARRED if straight else min(as_moves, as_lines)

    def _cost(self, at: int) -> float:
        if not self.itemsize:
            return 1
        return self.small[at] if self.itemsize == 1 else self.large[at]
