"""What lies between two cells: a plain gap, a wall, or the stroke that joins them."""

import numpy as np

from onestroke.model.grid import Wall
from onestroke.readers.pictures.colours import (
    DISTINCT,
    NOISE,
    STARK,
    VISIBLE,
    apart,
    off_line,
    shaded,
)
from onestroke.readers.pictures.games.cell_images import PATCH, CellImages
from onestroke.readers.pictures.masks import Array, cells_of

_STATIONS = [4, PATCH // 2, PATCH - 5]  # along a side: a flank, the middle, a flank
_BEFORE, _AFTER = PATCH // 2 - 7, PATCH // 2 + 6  # across it: just clear of the thickest wall
_SMOOTH = 16  # of colour along a stroke that crosses a side: noise, and a little shading
_WALL_CONTRAST = 100  # past the faintest seam's, no seam is a mere gap
_SURELY_GAPS = 0.2  # the faintest share of the seams, even among many walls
_SIDES_PER_PATCHY = 5  # if more are uneven, it is a texture that looks like walls
_SMOOTH_DISCOUNT = 10  # divides the flanks' unevenness where the band is smooth, as a stroke is


class Sides:
    """Arrays here are indexed by axis, row and column: 0 is below a cell, and 1 to its right."""

    def __init__(self, images: CellImages) -> None:
        self._images = images
        patches = [images.sides(axis) for axis in (0, 1)]
        self._across = np.stack([patch[:, :, :, _STATIONS] for patch in patches])
        self.seams = self._across[:, :, :, PATCH // 2 - 1 : PATCH // 2 + 1].mean(axis=3)
        corners = images.patches[:, :, -1, -1]
        self._corners = np.stack([corners, corners])
        flanks = self.seams[..., ::2, :]
        path = self._across[:, :, :, PATCH // 2 - 3 : PATCH // 2 + 3, 1]
        self._smooth = apart(path, self.seams[..., 1:2, :]).max(axis=-1) < _SMOOTH
        self._off_flanks = apart(flanks, self.seams[..., 1:2, :]).min(axis=-1)

    def banded(self) -> Array:
        """Where something narrower than the side crosses its middle."""
        uneven = apart(self.seams[..., 0, :], self.seams[..., 2, :])
        return np.asarray(
            self._off_flanks > VISIBLE + uneven / np.where(self._smooth, _SMOOTH_DISCOUNT, 2)
        )

    def leading_out(self, cells: Array) -> Array:
        """Where a bold band runs from one of the cells to the middle of one that is not."""
        middles = self._images.patches[:, :, PATCH // 2, PATCH // 2]
        after, is_after = (np.stack([np.roll(a, -1, n) for n in (0, 1)]) for a in (middles, cells))
        arrives = apart(self.seams[..., 1, :], np.where(cells[..., None], after, middles)) < VISIBLE
        is_bold = self.banded() & self._smooth & (self._off_flanks > DISTINCT)
        return np.asarray((cells != is_after) & between(self._images.in_frame) & is_bold & arrives)

    def merged(self) -> Array:
        """Where the two cells run into each other, though their corners stay apart."""
        return np.asarray(self._smooth & (apart(self.seams[..., 1, :], self._corners) > VISIBLE))

    def level(self) -> Array:
        """Where the colour is all but the same on both hands."""
        return np.asarray(
            apart(*self._across[:, :, :, [_BEFORE, _AFTER], 1].transpose(3, 0, 1, 2, 4)) < NOISE
        )

    def walled(self, free: Array, colours: Array) -> Array:
        """Where a bar of one colour, unlike the usual gap and both cells, covers the whole side."""
        inner = between(free)
        if not inner.any():
            return inner
        seam = np.median(self.seams, axis=3)
        contrast = apart(seam, colours)
        gaps = [colours, colours]
        bare = inner & ~(self.merged() & (contrast > DISTINCT))
        bare &= (
            contrast < contrast[bare].min(initial=255) + _WALL_CONTRAST
        )  # the rest may all be walls
        for axis in np.flatnonzero(bare.any(axis=(1, 2))):  # shadows make the two axes differ
            faint = contrast[axis] <= np.quantile(contrast[axis, bare[axis]], _SURELY_GAPS)
            typical = np.median(seam[axis, bare[axis] & faint], axis=0)
            off = np.where(bare[axis], apart(seam[axis], typical), 255)
            gaps[axis] = shaded(seam[axis], bare[axis], off < off.min() + NOISE, NOISE)
        gap = np.stack(gaps)[..., None, :]
        before, after = self._across[:, :, :, _BEFORE], self._across[:, :, :, _AFTER]
        tinted = gap + (before + after) / 2 - colours[..., None, :]
        unusual = off_line(self.seams, gap, tinted)[..., ::2]
        stands_out = np.minimum(apart(self.seams, before), apart(self.seams, after))[..., ::2]
        even = apart(self.seams, seam[..., None, :]).max(axis=-1) < VISIBLE
        barred = (
            inner & (unusual.min(axis=-1) > DISTINCT) & (stands_out.max(axis=-1) > DISTINCT) & even
        )
        if not barred.any():
            return np.asarray(barred)
        walls = barred & (apart(seam, np.median(seam[barred], axis=0)) < STARK)
        patchy = inner & ~even & ~self.banded()
        return np.asarray(
            walls & (patchy.sum() < 2 + inner.sum() / _SIDES_PER_PATCHY + walls.sum())
        )


def between(cells: Array) -> Array:
    """The sides that have one of the cells on either hand."""
    both = np.stack([cells & np.roll(cells, -1, axis) for axis in (0, 1)])
    both[0, -1] = both[1, :, -1] = False
    return both


def touching(sides: Array) -> Array:
    """How many of the sides each cell has."""
    return np.asarray(sides.sum(axis=0) + np.roll(sides[0], 1, 0) + np.roll(sides[1], 1, 1))


def pairs_of(sides: Array) -> list[Wall]:
    """The two cells at each side."""
    return [
        ((row, col), (row + 1 - axis, col + axis))
        for axis in (0, 1)
        for row, col in cells_of(sides[axis])
    ]
