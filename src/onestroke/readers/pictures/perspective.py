"""Find how a photographed board is turned and tilted, from its edges alone.

The lines of one direction meet in a point, so two numbers fix them all: the slope of the middle
one, and how fast the slope changes from line to line. With the right pair, the edges pile up in
sharp ranks, whether they belong to walls, ruled lines or round tiles.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from PIL.Image import Image

from onestroke.readers.pictures.colours import NOISE, VISIBLE
from onestroke.readers.pictures.masks import Array

_PIXELS = 400_000  # of the copy in which edges are sought
_LEAST_POINTS, _MOST_POINTS = 100, 8000
_GOLDEN = 0.5 + 5**0.5 / 2  # its multiples scatter evenly, in step with no pattern
_SLOPES = np.tan(np.radians(np.arange(-36, 36.1, 1.5)))
_FANS = np.arange(-1.2, 1.21, 0.06)  # the change of slope across the picture's longer side
_MOST_SKEW = 0.3  # between the slopes of the two directions: about 17°
_GAIN = 1.25  # how much sharper the ranks must get for the picture to count as askew
_SAME_SLOPE = 0.25  # between an edge and a line, for it to lie along that line: about 14°
_ROUGH_POINTS = 1500  # of each direction at most, since the coarse scan tries every pencil


class _Edges(NamedTuple):
    """Points of edges that run roughly one way, in units of the picture's longer side."""

    across: Array
    along: Array
    slopes: Array  # of the edge at each

    def sharpness(self, pencils: Array, bins: int, every: int = 1) -> Array:
        """For each slope and fan, how much the points on its lines crowd into a few of them."""
        across, along, slopes = (values[::every] for values in self)
        slope, fan = pencils.astype(np.float32).T[..., None]
        lines = (across - slope * along) / np.maximum(1 + fan * along, 0.1)
        places = (lines.clip(-0.99, 0.99) + 1) * bins
        agrees = np.abs(slopes - slope - fan * lines) < _SAME_SLOPE
        whole = places.astype(np.int32)
        part = (places - whole.astype(np.float32)) * agrees
        whole += np.arange(len(pencils), dtype=np.int32)[:, None] * 2 * bins
        size = len(pencils) * 2 * bins
        counts = np.bincount(whole.ravel(), (agrees - part).ravel(), size)
        counts[1:] += np.bincount(whole.ravel(), part.ravel(), size)[:-1]
        ranks = cv2.GaussianBlur(counts.astype(np.float32).reshape(len(pencils), -1), (3, 1), 0)
        return np.asarray(((ranks - cv2.blur(ranks, (11, 1))) ** 2).sum(axis=1) + 1e-6)

    def refined(self, pencil: Array) -> Array:
        """Climb from a rough slope and fan to the best ones near them."""
        around = np.array(list(product((0, -1, 1), (0, -1, 1)))) * (1, 3)
        for step, bins in ((0.01, 160), (0.004, 320), (0.0015, 640), (0.0005, 640)):
            for _ in range(6):
                tried = pencil + step * around
                pencil = tried[best := self.sharpness(tried, bins).argmax()]
                if not best:
                    break
        return pencil


class Perspective:
    """The edges of a picture, and the map that would set them level and upright."""

    def __init__(self, image: Image) -> None:
        size = np.array(image.size)
        small = image.reduce(max(1, round((size.prod() / _PIXELS) ** 0.5))).convert("L")
        dx, dy = cv2.spatialGradient(cv2.GaussianBlur(np.asarray(small), (5, 5), 1))
        found = cv2.findNonZero(cv2.Canny(dx, dy, NOISE, VISIBLE))
        points = np.zeros((1, 2), int) if found is None else found.reshape(-1, 2)
        scattered = np.arange(min(len(points), _MOST_POINTS)) * _GOLDEN % 1
        x, y = points[(scattered * len(points)).astype(int)].T
        dx, dy = dx[y, x].astype(np.float32), dy[y, x].astype(np.float32)
        self.places = places = (np.column_stack([x, y]) + 0.5) * size / small.size
        self._centre, self._side = places.mean(axis=0), size.max()
        x, y = ((places - self._centre) / self._side).astype(np.float32).T
        upright, level = np.abs(dx) > np.abs(dy), np.abs(dy) > np.abs(dx)
        self._edges = (
            _Edges(x[upright], y[upright], -dy[upright] / dx[upright]),
            _Edges(y[level], x[level], -dx[level] / dy[level]),
        )

    def seems_straight(self) -> bool:
        """A quick test: the ranks are far sharper than at any turn or tilt, small or large."""
        turns = [(way * turn, 0) for way in (-1, 1) for turn in (0.03, 0.1)]
        pencils = np.array([(0, 0), *turns, (0, -0.3), (0, 0.3)])
        scores = np.array([edges.sharpness(pencils, 320, every=2) for edges in self._edges])
        return bool((scores[:, :1] > _GAIN * scores[:, 1:]).all())

    def straightening(self) -> Array | None:
        """The matrix from pixels to a plane that is seen head on, unless the picture is so."""
        if min(len(edges.across) for edges in self._edges) < _LEAST_POINTS:
            return None
        pencils = [
            edges.refined(rough) for edges, rough in zip(self._edges, self._rough(), strict=True)
        ]
        gains = [
            np.divide(*edges.sharpness(np.array([pencil, (0, 0)]), 320))
            for edges, pencil in zip(self._edges, pencils, strict=True)
        ]
        if np.prod(gains) < _GAIN:
            return None
        # The directions in space of the two vanishing points, for a lens of the usual length.
        (lean, fan), (rise, spread) = pencils
        right, down = np.array([1, rise, -spread]), np.array([lean, 1, -fan])
        axes = [way / np.linalg.norm(way) for way in (right, down)]
        (x, y), side = self._centre, self._side
        to_pixels = np.array([[side, 0, x], [0, side, y], [0, 0, 1]])
        return np.linalg.inv(to_pixels @ np.column_stack([*axes, (0, 0, side)]))

    def _rough(self) -> tuple[Array, Array]:
        """The best pencil of each direction, on a coarse grid, of those that cross squarely."""
        scores = np.array(
            [[self._scan(edges, slope) for slope in _SLOPES] for edges in self._edges]
        )
        upright, level = scores.max(axis=2)
        square = np.abs(np.arctan(_SLOPES[:, None]) + np.arctan(_SLOPES)) < _MOST_SKEW
        best = np.unravel_index((np.outer(upright, level) * square).argmax(), square.shape)
        one, other = (
            np.array([_SLOPES[at], _FANS[rows[at].argmax()]])
            for at, rows in zip(best, scores, strict=True)
        )
        return one, other

    @staticmethod
    def _scan(edges: _Edges, slope: float) -> Array:
        pencils = np.column_stack([np.full_like(_FANS, slope), _FANS])
        return edges.sharpness(pencils, 160, every=len(edges.across) // _ROUGH_POINTS + 1)
