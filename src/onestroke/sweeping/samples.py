"""Points spread evenly over the floor that the tool can reach, by which sweeping is measured."""

from __future__ import annotations

from cmath import rect
from collections.abc import Iterable
from itertools import pairwise
from math import ceil

import cv2
import numpy as np
from numpy.typing import NDArray

from onestroke.sweeping._strip import Strip
from onestroke.sweeping.machine import Bytes, Points
from onestroke.sweeping.space import MAX_NODES, Space, packed, too_large

WIDE = 3  # radii. The samples of a wider tool must still see the gaps that the machine passes
FINEST = 4  # times as many across, at most


class View:
    """A raster over some points of the lattice, turned by `angle`, with a `border` of pixels."""

    def __init__(self, points: Points, angle: float, spacing: float, border: float) -> None:
        self.scale = rect(1 / spacing, -angle)
        seen = points * self.scale
        self.shift = complex(border - seen.real.min(), border - seen.imag.min())
        self.cols, self.rows = (ceil(np.ptp(axis) + 2 * border) for axis in (seen.real, seen.imag))

    def of(self, mask: NDArray[np.generic], corner: complex = 0) -> Bytes:
        """How a mask looks in this view. Its first entry lies at the point `corner`."""
        return warped(mask, self.scale, self.shift + corner * self.scale, (self.rows, self.cols))

    def onto(self, raster: Bytes, shape: tuple[int, ...]) -> Bytes:
        """The reverse of `of`."""
        return warped(raster, 1 / self.scale, -self.shift / self.scale, shape)

    def to_lattice(self, points: Points) -> Points:
        return (points - self.shift) / self.scale


class Samples:
    """A grid with `across` points to the tool's width, and more if the tool is wide.

    It is turned by `angle`, which should be no lane's: two lanes along its rows could leave a gap
    between two of them, and seem to miss nothing.
    """

    def __init__(self, space: Space, angle: float, across: int) -> None:
        rows, cols = space.floor.shape
        wideness = space.width / (WIDE * space.radius)
        self.across = across = round(across * min(max(wideness, 1), FINEST))
        spacing = space.width / across
        self.view = View(np.array([0, cols, rows * 1j, cols + rows * 1j]), angle, spacing, across)
        self.view.cols += -self.view.cols % 64
        if self.view.rows * self.view.cols > 4 * MAX_NODES:
            raise too_large()
        self.area = (spacing * space.step) ** 2  # of one point, in square metres

        # The tool reaches where the centre does, and what it sweeps along the edge of that.
        self.wanted = ~self.view.of(space.reach).view(bool)
        self.bits, self.counts = packed(self.wanted), np.zeros(self.wanted.shape, np.uint16)
        rasters, view = (self.bits.ravel().data, self.counts.ravel().data), self.view
        self.strip = Strip(*rasters, view.rows, across / 2, view.scale, view.shift)
        self.sweep(_true_outline(space, outline) for outline in space.outlines)
        self.wanted = (self.counts > 0) & self.view.of(space.floor, 0.5 + 0.5j).view(bool)
        self.count = int(np.count_nonzero(self.wanted))

    def sweep(self, paths: Iterable[Points]) -> None:
        """Let these paths, and no others, lie on the floor."""
        self.bits[:], self.counts[:] = packed(self.wanted), ~self.wanted
        for path in paths:
            for start, end in pairwise(path.tolist() * (2 if len(path) == 1 else 1)):
                self.strip.lay(start, end)

    def covered(self) -> float:
        """The share of the points that is swept."""
        return 1 - int(np.bitwise_count(self.bits).sum()) / self.count


def _true_outline(space: Space, outline: Points) -> Points:
    """An outline's nodes, each moved towards its obstacle by the clearance that it has to spare."""
    outline = np.append(outline, outline[0])
    clear, row, col = space.clearance, outline.imag.astype(int), outline.real.astype(int)
    rise = (
        clear[row, col + 1] - clear[row, col - 1] + 1j * (clear[row + 1, col] - clear[row - 1, col])
    )
    moved: Points = outline - rise / 2 * (clear[row, col] - space.radius)
    return moved


def warped(
    raster: NDArray[np.generic], scale: complex, shift: complex, shape: tuple[int, ...]
) -> Bytes:
    """A raster of this `shape`, on which the given one's `p` lies at `p * scale + shift`."""
    matrix = np.array([[scale.real, -scale.imag, shift.real], [scale.imag, scale.real, shift.imag]])
    return np.asarray(
        cv2.warpAffine(raster.view("u1"), matrix, shape[::-1], flags=cv2.INTER_NEAREST)
    )
