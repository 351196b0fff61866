"""Measures of two-tone arrays, whether of pixels or of cells."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from onestroke.base.clock import Clock
from onestroke.readers.pictures import READING

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Point = tuple[int, int]  # row, column
Box = tuple[slice, slice]

_SHORT_RUNS = 0.17  # the quantile of the runs that is taken to go straight across a line
_SHORTEST_ACROSS = 0.65  # of such a run; a shorter one is a ragged edge
_LONGEST_ACROSS = 1.35  # times such a run; a longer one goes aslant or along the line


class Parts(NamedTuple):
    """The connected parts of a mask. Part 0 is everything that the mask leaves out."""

    labels: Array
    boxes: Array  # left, top, width, height
    areas: Array
    centres: Array  # row, column

    def touching(self, area: Mask) -> Mask:
        """For each part, whether it has a pixel in `area`."""
        touched = np.zeros(len(self.areas), np.bool_)
        touched[self.labels[area]] = True
        return touched


def parts_of(mask: Mask, *, diagonal: bool = True) -> Parts:
    _, labels, stats, centres = cv2.connectedComponentsWithStats(
        as_bytes(mask), connectivity=8 if diagonal else 4
    )
    areas = np.concatenate([[0], stats[1:, 4]])
    return Parts(labels, stats[:, :4], areas, np.fliplr(centres))


def as_bytes(mask: Mask) -> Array:
    """A mask as OpenCV takes it. Every long step begins so, and so the deadline is kept here."""
    Clock().tick(READING)
    return np.ascontiguousarray(mask).view(np.uint8)


def box_of(mask: Mask) -> Box:
    left, top, width, height = cv2.boundingRect(as_bytes(mask))
    return slice(top, top + height), slice(left, left + width)


def grown(mask: Mask, by: int = 1) -> Mask:
    return cv2.dilate(as_bytes(mask), np.ones((2 * by + 1, 2 * by + 1), np.uint8)) > 0


def clearance(floor: Mask) -> Array:
    """How far each pixel is from the nearest one that is not `floor`."""
    return np.asarray(cv2.distanceTransform(as_bytes(floor), cv2.DIST_L2, 5), np.float32)


def runs(mask: Mask) -> tuple[Array, Array]:
    """Where runs of true pixels begin and end, along a few hundred of the rows."""
    places = np.nonzero(np.diff(_some_rows(mask), axis=1, prepend=False, append=False))[1]
    return places[::2], places[1::2]


def breadth(mask: Mask) -> float:
    """How thick the lines of `mask` are. Some runs go along a line, so short runs are taken."""
    lengths = np.concatenate([last - first for first, last in (runs(mask), runs(mask.T))])
    if not len(lengths):
        return 0
    weights = np.minimum(lengths, np.median(lengths))  # a ragged edge makes many tiny runs
    short = np.quantile(lengths, _SHORT_RUNS, method="inverted_cdf", weights=weights)
    return float(
        lengths[
            (lengths >= _SHORTEST_ACROSS * short)
            & (lengths <= _LONGEST_ACROSS * short + (short > 1))
        ].mean()
    )


def crossings(mask: Mask) -> float:
    """How many of its lines a straight cut through `mask` meets, on average."""
    return float(np.mean([len(runs(way)[0]) / len(_some_rows(way)) for way in (mask, mask.T)]))


def _some_rows(mask: Mask) -> Mask:
    return mask[:: len(mask) // 400 * 2 + 1]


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


def cells_of(mask: Mask) -> list[Point]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def mask_of(cells: Iterable[Point], like: Array) -> Mask:
    mask = np.zeros(like.shape, np.bool_)
    for cell in cells:
        mask[cell] = True
    return mask


def filled_box(mask: Mask) -> Mask:
    """The least rectangle that holds the cells."""
    box = np.zeros(mask.shape, np.bool_)
    box[box_of(mask)] = True
    return box


def beside(mask: Mask) -> Mask:
    """The cells, and those that share a side with one."""
    return cv2.dilate(as_bytes(mask), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0


def joined_to(mask: Mask, through: Mask) -> Mask:
    """The cells, and all that can be reached from them by way of `through`."""
    parts = cv2.connectedComponents(as_bytes(mask | through), connectivity=4)[1]
    return np.isin(parts, parts[mask])


def largest_cluster(cells: Mask) -> Mask:
    """The most cells that hang together, across gaps of one cell."""
    clusters = cv2.connectedComponents(cv2.dilate(as_bytes(cells), np.ones((2, 2), np.uint8)))[1]
    return np.asarray(cells & (clusters == np.bincount(clusters[cells], minlength=1).argmax()))


def resized(pixels: Array, scale: float | Array) -> Array:
    """Scaled with no line lost. Halving first is several times quicker than one odd step."""
    size = np.maximum(np.rint(np.multiply(pixels.shape[1::-1], scale)), 1).astype(int)
    while (pixels.shape[1::-1] >= 2 * size).all() and not any(n % 2 for n in pixels.shape[:2]):
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    shrinks = size[0] < pixels.shape[1]
    way = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    return cv2.resize(pixels, size.tolist(), interpolation=way)


def cut(pixels: Array, side: int) -> Array:
    """The squares of that side, by row and column."""
    rows, cols = pixels.shape[0] // side, pixels.shape[1] // side
    return pixels.reshape(rows, side, cols, side, *pixels.shape[2:]).swapaxes(1, 2)
