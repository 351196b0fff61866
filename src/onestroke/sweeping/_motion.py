"""What driving and turning cost, in seconds."""

from __future__ import annotations

from math import pi

import cython

if not cython.compiled:
    from math import sqrt

HALF_TURN = pi


def length(leg: complex) -> float:
    return sqrt(leg.real * leg.real + leg.imag * leg.imag)


def unit(leg: complex) -> complex:
    """The heading of a leg, or 0 if it has no length."""
    return leg * (1 / (length(leg) + 1e-12))


class Motion:
    """`pace` is the seconds for a unit of length, and `spin` for a radian."""

    def __init__(self, pace: float, spin: float) -> None:
        self.pace, self.spin = pace, spin

    def turn(self, heading: complex, onward: complex) -> float:
        """By Abramowitz and Stegun's arc cosine (4.4.45), which is right to 0.0001 radians."""
        cosine = heading.real * onward.real + heading.imag * onward.imag
        x = min(abs(cosine), 1.0)
        angle = sqrt(1 - x) * (1.5707288 - x * (0.2121144 - x * (0.074261 - x * 0.0187293)))
        return self.spin * (angle if cosine >= 0 else HALF_TURN - angle)

    def link(self, heading: complex, leg: complex, onward: complex) -> float:
        """To turn from `heading`, drive `leg`, and turn to `onward`."""
        size = length(leg)
        if size == 0:
            return self.turn(heading, onward)
        along = leg * (1 / size)
        return self.turn(heading, along) + size * self.pace + self.turn(along, onward)
