"""The machine, and how long it takes over a path."""

from __future__ import annotations

from dataclasses import dataclass
from math import pi

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

PRICE = 6.5  # in beats. For a vacuum at 0.3 m/s, it comes to about four minutes a square metre


@dataclass(frozen=True)
class Machine:
    """It drives each leg straight, and turns on the spot between legs."""

    radius: float  # metres
    width: float  # of the strip that it sweeps, in metres
    speed: float  # metres a second
    turn: float  # seconds for a quarter turn

    @property
    def spin(self) -> float:
        """Seconds for a radian."""
        return self.turn / (pi / 2)

    @property
    def beat(self) -> float:
        """Seconds to drive the tool's width and make a quarter turn: the planner's yardstick."""
        return self.width / self.speed + self.turn

    @property
    def price(self) -> float:
        """The seconds that it is worth spending on a missed square as wide as the tool."""
        return PRICE * self.beat

    def seconds(self, path: Points) -> float:
        """For a path in metres.

        >>> Machine(0.17, 0.3, speed=0.5, turn=2).seconds(np.array([0, 3, 3 + 1j]))
        10.0
        """
        legs = np.diff(path)
        legs = legs[legs != 0]
        return float(np.abs(legs).sum() / self.speed + turns(legs).sum() * self.spin)


def turns(legs: Points) -> Floats:
    """The angle between each leg and the next."""
    angles: Floats = np.abs(np.angle(legs[1:] * legs[:-1].conj()))
    return angles


def corners(path: Points) -> Points:
    """The path without the points at which it goes straight on."""
    path = path[np.r_[True, np.diff(path) != 0]]
    return path[np.r_[True, turns(np.diff(path)) > 1e-7, True]] if len(path) > 2 else path


def divided(path: Points, longest: float) -> Points:
    """The same path, with points added so that no leg is longer than `longest`."""
    parts = np.ceil(np.abs(np.diff(path)) / longest).astype(int)
    leg = np.repeat(np.arange(len(parts)), parts)
    share = (np.arange(len(leg)) - (parts.cumsum() - parts)[leg]) / parts[leg]
    return np.append(path[leg] + np.diff(path)[leg] * share, path[-1])
