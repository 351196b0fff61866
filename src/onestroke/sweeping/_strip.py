"""The strip that a disc sweeps along a leg, laid over a raster of one bit a point.

Over the obstacles, with the machine's radius, it says whether a leg can be driven. Over the floor
that is not yet swept, with half the tool's width, it says what a leg is worth.
"""

from __future__ import annotations

from array import array

import cython

if not cython.compiled:
    from math import sqrt

    from onestroke.base._bits import bit_count
    from onestroke.sweeping._motion import unit

    whole = int

WORD = (1 << 64) - 1
MOST_TAKEN = 8  # legs, before `put_back`


class Strip:
    """`bits` has `rows` rows of whole words. A point `p` lies at `p * scale + shift` on them.

    No strip may leave the raster. `counts` says how many legs lie over each point; a point that
    is not wanted begins at 1, so that its bit is never set.
    """

    def __init__(
        self,
        bits: memoryview,
        counts: memoryview,
        rows: int,
        radius: float,
        scale: complex,
        shift: complex,
    ) -> None:
        self.bits, self.counts, self.words = bits, counts, len(bits) // rows
        self.radius, self.scale, self.shift = radius, scale, shift
        self.left, self.right = array("i", [0]) * rows, array("i", [0]) * rows
        self.top = self.bottom = self.work = self.logged = 0
        room = MOST_TAKEN * (3 * rows + (2 * int(radius) + 2) * self.words)
        self.log_places, self.log_bits = array("q", [0]) * room, array("Q", [0]) * room

    def touches(self, start: complex, end: complex) -> bool:
        """Whether the strip holds a set bit."""
        self._outline(start, end)
        for row in range(self.top, self.bottom):
            for word in range(self.left[row] >> 6, (self.right[row] + 63) >> 6):
                if self.bits[row * self.words + word] & self._mask(row, word):
                    return True
        return False

    def take(self, start: complex, end: complex) -> int:
        """Clear the strip's bits until `put_back`, and say how many were set."""
        self._outline(start, end)
        taken, logged = 0, self.logged
        for row in range(self.top, self.bottom):
            for word in range(self.left[row] >> 6, (self.right[row] + 63) >> 6):
                place = row * self.words + word
                found = self.bits[place] & self._mask(row, word)
                self.bits[place] ^= found
                self.log_places[logged], self.log_bits[logged] = place, found
                logged += 1
                taken += bit_count(found)
        self.logged = logged
        return taken

    def put_back(self) -> None:
        for entry in range(self.logged):
            self.bits[self.log_places[entry]] |= self.log_bits[entry]
        self.logged = 0

    def lay(self, start: complex, end: complex) -> None:
        """Sweep a leg."""
        self._outline(start, end)
        for row in range(self.top, self.bottom):
            first = row * self.words * 64
            for at in range(first + self.left[row], first + self.right[row]):
                self.counts[at] = (self.counts[at] + 1) & 0xFFFF
            for word in range(self.left[row] >> 6, (self.right[row] + 63) >> 6):
                self.bits[row * self.words + word] &= ~self._mask(row, word)

    def lift(self, start: complex, end: complex) -> int:
        """Undo `lay`, and say how many points only this leg swept."""
        self._outline(start, end)
        bared = 0
        for row in range(self.top, self.bottom):
            first = row * self.words * 64
            for at in range(first + self.left[row], first + self.right[row]):
                count = (self.counts[at] - 1) & 0xFFFF
                self.counts[at] = count
                bare = count == 0
                self.bits[at >> 6] |= bare << (at & 63)
                bared += bare
        return bared

    def _mask(self, row: int, word: int) -> int:
        """The bits of a word that lie from `left` up to `right`."""
        first, beyond = max(self.left[row] - 64 * word, 0), max(64 * word + 64 - self.right[row], 0)
        return (WORD << first) & (WORD >> beyond)

    def _outline(self, start: complex, end: complex) -> None:
        """Set the strip's rows, from `top` up to `bottom`, and its columns in each."""
        upper, lower = start * self.scale + self.shift, end * self.scale + self.shift
        if upper.imag > lower.imag:
            upper, lower = lower, upper
        self.top = whole(upper.imag - self.radius) + 1
        self.bottom = whole(lower.imag + self.radius) + 1
        self.work += self.bottom - self.top
        drop = unit(lower - upper)
        slope = drop.real / drop.imag if drop.imag > 1e-9 else 0.0
        self._side(upper, lower, drop, slope, -1)
        self._side(upper, lower, drop, slope, 1)

    def _side(self, upper: complex, lower: complex, drop: complex, slope: float, side: int) -> None:
        """One side is an arc about `upper`, a straight line, and an arc about `lower`."""
        aside, rise = side * self.radius * drop.imag, -side * self.radius * drop.real
        straight = min(max(whole(upper.imag + rise) + 1, self.top), self.bottom)
        curved = min(max(whole(lower.imag + rise) + 1, straight), self.bottom)
        squared = self.radius * self.radius
        for row in range(self.top, straight):
            down = row - upper.imag
            self._bound(side, row, upper.real + side * sqrt(abs(squared - down * down)))
        for row in range(straight, curved):
            self._bound(side, row, upper.real + aside + (row - upper.imag - rise) * slope)
        for row in range(curved, self.bottom):
            down = row - lower.imag
            self._bound(side, row, lower.real + side * sqrt(abs(squared - down * down)))

    def _bound(self, side: int, row: int, x: float) -> None:
        if side < 0:
            self.left[row] = whole(x) + 1
        else:
            self.right[row] = whole(x) + 1
