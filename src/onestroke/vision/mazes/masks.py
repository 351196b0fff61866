"""Measures of a two-tone picture."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Point = tuple[int, int]  # row, column
Box = tuple[slice, slice]


class Parts(NamedTuple):
    """The connected parts of a mask. Part 0 is everything that the mask leaves out."""

    labels: NDArray[np.int32]
    boxes: NDArray[np.int32]  # left, top, width, height
    areas: NDArray[np.int32]
    centres: NDArray[np.float64]  # row, column

    def touching(self, area: Mask) -> Mask:
        """For each part, whether it has a pixel in `area`."""
        touched = np.zeros(len(self.areas), np.bool_)
        touched[self.labels[area]] = True
        return touched


def parts_of(mask: Mask, *, diagonal: bool = True) -> Parts:
    _, labels, stats, centres = cv2.connectedComponentsWithStats(
        as_bytes(mask), connectivity=8 if diagonal else 4
    )
    stats = np.asarray(stats, np.int32)
    areas = np.concatenate([[0], stats[1:, 4]])
    return Parts(np.asarray(labels, np.int32), stats[:, :4], areas, np.fliplr(centres).astype(float))


def as_bytes(mask: Mask) -> NDArray[np.uint8]:
    return np.ascontiguousarray(mask).view(np.uint8)


def box_of(mask: Mask) -> Box:
    left, top, width, height = cv2.boundingRect(as_bytes(mask))
    return slice(top, top + height), slice(left, left + width)


def grown(mask: Mask, by: int = 1) -> Mask:
    return cv2.dilate(as_bytes(mask), np.ones((2 * by + 1, 2 * by + 1), np.uint8)) > 0


def clearance(floor: Mask) -> NDArray[np.float32]:
    """How far each pixel is from the nearest one that is not `floor`."""
    return np.asarray(cv2.distanceTransform(as_bytes(floor), cv2.DIST_L2, 5), np.float32)


def runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where runs of true pixels begin and end, along a few hundred of the rows."""
    rows = mask[:: len(mask) // 400 * 2 + 1]
    places = np.nonzero(np.diff(rows, axis=1, prepend=False, append=False))[1]
    return places[::2], places[1::2]


def breadth(mask: Mask) -> float:
    """How thick the lines of `mask` are. Some runs go along a line, so a short run is taken."""
    lengths = np.concatenate([last - first for first, last in (runs(mask), runs(mask.T))])
    return float(np.quantile(lengths, 0.35, method="lower")) if len(lengths) else 0


def nearest(mask: Mask, point: tuple[float, float]) -> Point:
    """The true pixel nearest to `point`, of which there must be one."""
    reach = 2
    while True:
        top, left = (max(0, round(at) - reach) for at in point)
        window = mask[top : top + 2 * reach + 1, left : left + 2 * reach + 1]
        found = np.argwhere(window) + np.array([top, left])
        distances = np.linalg.norm(found - point, axis=1)
        if len(found) and distances.min() < reach:
            row, col = found[distances.argmin()].tolist()
            return row, col
        reach *= 2
