"""Patches of colour: green and red marks, and others that might stand for a start or an end."""

from math import dist
from typing import NamedTuple

import numpy as np

from onestroke.readers.pictures.masks import Array, Mask, Parts, Point, grown, parts_of

VIVID = 80  # the least spread between a coloured pixel's channels

_STRONG, _TINTED = 60, 48  # and what compression leaves of it, at a mark's middle and at its rim
_MOST_MARKS = 64
_OTHER_HUE = 0.7  # of a thing is neither green nor red, if those are only specks on it
_LIKE_SIZE = 0.3  # of the largest mark's area; a smaller patch is a speck
_ONE_HUE = 14  # of the 180 round the colour wheel
_FIRST_GREEN = 40  # the hue at which yellow ends, on that wheel
_LAST_GREEN = 88  # and at which cyan begins
_FIRST_RED = 168  # the hue at which magenta ends; red runs on through 0
_LAST_RED = 9  # and at which orange begins
_SPECK_AREA = 10  # pixels; a thing of another hue must be larger to be a spot
_SPECKS_PER_THING = 8  # a thing so many times smaller than the largest is a speck too
_MARK_EDGE = 0.45  # of the strongest colour; less is a mark's blurred rim
_ALWAYS_SMALL = 5  # pixels across, which a mark may have however small the picture
_MARKS_ACROSS = 3  # of the largest marks span the picture; a longer patch is paint
_SPARSEST = 6  # times its own area, the square round a mark; a line's is larger


class Spots(NamedTuple):
    marked: Mask  # the pixels of the green and the red ones
    rims: Mask  # and those round them that their colour may have bled into
    greens: list[Point]  # the largest first
    reds: list[Point]
    others: list[Point]

    def with_others(self, more: list[Point], reach: float) -> "Spots":
        known = self.greens + self.reds + self.others
        new = [spot for spot in more if all(dist(spot, other) > reach for other in known)]
        return self._replace(others=self.others + new)


def spots_of(hue: Array, chroma: Array) -> Spots:
    if chroma.max() < _STRONG:
        nothing = np.zeros(chroma.shape, np.bool_)
        return Spots(nothing, nothing, [], [], [])
    chroma = _without_paint(hue, chroma)
    greenish, reddish = (
        (hue >= _FIRST_GREEN) & (hue <= _LAST_GREEN),
        (hue <= _LAST_RED) | (hue >= _FIRST_RED),
    )
    # A red speck on a yellow car is part of the car.
    coloured = chroma >= _TINTED
    things = parts_of(grown(coloured, 2))
    whole, plain = (
        np.bincount(things.labels[mask], minlength=len(things.areas))
        for mask in (coloured, coloured & ~greenish & ~reddish)
    )
    other = (
        (plain > _OTHER_HUE * whole)
        & _compact(things)
        & (whole > max(_SPECK_AREA, whole.max() / _SPECKS_PER_THING))
    )
    chroma = chroma * ~other[things.labels]
    (green, greens), (red, reds) = _marks(chroma * greenish), _marks(chroma * reddish)
    rims = grown(green, 3) & greenish | grown(red, 3) & reddish
    return Spots(green | red, rims, greens, reds, _centres(things, np.flatnonzero(other)))


def _without_paint(hue: Array, chroma: Array) -> Array:
    """`chroma` without the hue in which walls or floor are painted, or its echoes in a JPEG."""
    coloured = chroma >= _TINTED
    apart = np.abs(np.arange(256) - np.bincount(hue[coloured]).argmax())
    alike, akin = ((np.minimum(apart, 180 - apart) <= n * _ONE_HUE)[hue] for n in (1, 2))
    paint = coloured & alike
    parts = parts_of(grown(paint))
    if _compact(parts)[parts.areas.argmax()] and len(parts.areas) <= _MOST_MARKS:
        return chroma
    echoes = (chroma < np.median(chroma[paint]) / 2) | (
        grown(paint) & (akin | (chroma < 2 * VIVID))
    )
    return np.where(alike | echoes, 0, chroma)


def _marks(strength: Array) -> tuple[Mask, list[Point]]:
    """The largest patches of one colour, if they are few and compact."""
    strongest = int(strength.max())
    if strongest >= _STRONG:
        colour = strength > _MARK_EDGE * strongest
        parts = parts_of(colour)
        count = np.count_nonzero(parts.areas > _LIKE_SIZE * parts.areas.max())
        largest = np.argsort(-parts.areas, kind="stable")[:count]
        if count <= _MOST_MARKS and _compact(parts)[largest].all():
            return colour, _centres(parts, largest)
    return np.zeros(strength.shape, np.bool_), []


def _compact(parts: Parts) -> Mask:
    sides = parts.boxes[:, 2:].max(axis=1).astype(float)
    small = sides <= max(_ALWAYS_SMALL, max(parts.labels.shape) / _MARKS_ACROSS)
    return np.asarray((parts.areas > sides**2 / _SPARSEST) & small)


def _centres(parts: Parts, labels: Array) -> list[Point]:
    return [(round(row), round(col)) for row, col in parts.centres[labels].tolist()]
