"""Can this trip be driven? Every trip passes through here, so this uses none of the planner.

The planner reasons on a lattice. This measures each leg against the map's own pixels, as squares.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, ceil, dist, floor, pi, remainder

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]


def seconds(points: Sequence[Point], speed: float, turn: float) -> float:
    """To drive each leg at `speed`, and turn between legs at `turn` seconds a quarter turn."""
    legs = [(a, b) for a, b in pairwise(points) if a != b]
    headings = [atan2(b[1] - a[1], b[0] - a[0]) for a, b in legs]
    turned = sum(abs(remainder(after - before, 2 * pi)) for before, after in pairwise(headings))
    return sum(dist(a, b) for a, b in legs) / speed + turned / (pi / 2) * turn


def clearance(free: NDArray[np.bool_], points: Sequence[Point], enough: float) -> float:
    """How near a path comes to a pixel that is not `free`, or to the map's edge, up to `enough`.

    Lengths are in pixels, and the top left pixel spans 0 to 1.

    >>> free = np.ones((9, 9), bool)
    >>> free[4, 4] = False
    >>> clearance(free, [(2, 2.5), (7, 2.5)], enough=5)
    1.5
    """
    rows, cols = free.shape
    least = min(enough, *(min(x, y, cols - x, rows - y) for x, y in points))
    for start, end in pairwise(points):
        parts = ceil(dist(start, end) / (20 * enough + 50))  # so that each box is small
        between = np.linspace(start, end, parts + 1)[1:-1].tolist() if parts > 1 else []
        for a, b in pairwise([start, *between, end]):
            if least > 0:
                least = _from_leg(free, a, b, least)
    return max(least, 0)


def _from_leg(free: NDArray[np.bool_], a: Point, b: Point, least: float) -> float:
    """A leg that misses a square is nearest to it at one of its own ends, or of its corners."""
    left, top = (max(floor(min(a[axis], b[axis]) - least), 0) for axis in (0, 1))
    right, bottom = (ceil(max(a[axis], b[axis]) + least) for axis in (0, 1))
    ys, xs = np.nonzero(~free[top:bottom, left:right])
    if not len(xs):
        return least
    xs, ys = xs + left, ys + top
    across = np.maximum(np.abs(xs - [[a[0] - 0.5], [b[0] - 0.5]]) - 0.5, 0)
    down = np.maximum(np.abs(ys - [[a[1] - 0.5], [b[1] - 0.5]]) - 0.5, 0)
    least = min(least, float(np.hypot(across, down).min()))
    if not (size := dist(a, b)):
        return least
    cos, sin = (b[0] - a[0]) / size, (b[1] - a[1]) / size
    dx, dy = xs + np.array([[0], [1], [0], [1]]) - a[0], ys + np.array([[0], [0], [1], [1]]) - a[1]
    along, aside = dx * cos + dy * sin, dy * cos - dx * sin
    crossed = (aside.min(0) < 0) & (aside.max(0) > 0)
    crossed &= (dx[3] > min(0, b[0] - a[0])) & (dx[0] < max(0, b[0] - a[0]))
    crossed &= (dy[3] > min(0, b[1] - a[1])) & (dy[0] < max(0, b[1] - a[1]))
    if crossed.any():
        return 0
    return min(least, float(np.hypot(along - along.clip(0, size), aside).min()))
