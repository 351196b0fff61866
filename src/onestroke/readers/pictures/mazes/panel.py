"""The window or the framed page that a maze lies on, told from whatever is round it."""

import cv2
import numpy as np

from onestroke.readers.pictures.colours import STARK, VISIBLE, apart
from onestroke.readers.pictures.masks import (
    Array,
    Point,
    as_bytes,
    box_of,
    parts_of,
)

_MOST_PIXELS = 16_000_000  # no screen has more
_LEAST_RIM = 0.9  # of a panel's edge is its own colour; round corners and icons take the rest
_LEAST_BARE = 0.12  # of a panel shows round the maze on it
_LEAST_AFLOAT = 0.3  # of all the picture's lines lie on the maze's panel, and fewer on a toolbar
_LEAST_PLOT = 0.12  # of the picture; a smaller block of colour is a legend
_SOLID = 0.98  # of its box, that a plot fills
_MOST_GAPS = 0.12  # of a plot's edge has the floor's colour, if that edge is a maze's border
_FRAME = np.ones((5, 5), np.uint8)  # takes off a plot's axes and their ticks
_MOST_EDGES = 0.6  # of the pixels; a busier picture has no flat panel
_SMALL_FIGURES = 10  # across the picture's short side: a figure so small is no maze's line
_SMALL_PANELS = 30  # to the picture's area: a flat patch so small holds no maze
_TANGLED = 9  # times its width plus its height, in pixels of edge; a plain loop has about 6
_NARROWEST_PANEL = 4  # times the ragged edge, which is cut off on both hands


def on_its_panel(rgb: Array, pointed: list[Point], inset: int = 0) -> Array | None:
    """The picture with all painted out but the least flat rectangle on which a tangle floats.

    The edges of a photographed page are ragged to a depth of `inset`.
    """
    height, width = rgb.shape[:2]
    if height * width > _MOST_PIXELS:
        return None
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > VISIBLE
    if edges.mean() > _MOST_EDGES:
        return None
    flats, figures = parts_of(~edges, diagonal=False), parts_of(edges)
    first, size = figures.boxes[:, :2], figures.boxes[:, 2:]
    weights = figures.areas * (size.max(axis=1) > min(height, width) / _SMALL_FIGURES)
    extents = flats.boxes[:, 2:].prod(axis=1) * (flats.areas > 0)
    extents *= flats.boxes[:, 2:].min(axis=1) > _NARROWEST_PANEL * inset
    panels = np.flatnonzero((extents > grey.size / _SMALL_PANELS) & (extents < grey.size))
    for label in panels[np.argsort(extents[panels])]:
        corner, far = flats.boxes[label, :2], flats.boxes[label].reshape(2, 2).sum(axis=0)
        corner, far = corner + inset, far - inset
        box = np.s_[corner[1] : far[1], corner[0] : far[0]]
        own = flats.labels[box] == label
        rim = np.concatenate([own[0], own[-1], own[:, 0], own[:, -1]])
        afloat = (first > corner).all(axis=1) & ((first + size) < far).all(axis=1) & (weights > 0)
        if (
            rim.mean() < _LEAST_RIM
            or own.mean() < _LEAST_BARE
            or weights[afloat].sum() <= _LEAST_AFLOAT * weights.sum()
        ):
            continue
        span = (first + size)[afloat].max(axis=0) - first[afloat].min(axis=0)
        tangled = weights[afloat].sum() > _TANGLED * span.sum()
        if tangled and all((corner <= (x, y)).all() and (far > (x, y)).all() for y, x in pointed):
            alone = np.empty_like(rgb)
            alone[:] = np.median(rgb[box][0][own[0]], axis=0)
            alone[box] = rgb[box]
            return alone
    return _on_its_own_floor(rgb)


def _on_its_own_floor(rgb: Array) -> Array | None:
    """A plot fills a rectangle with two colours, of which neither is the page's.

    The page is painted in the colour that shows at the border's gaps.
    """
    page = rgb[0, 0].astype(float)
    plots = parts_of(cv2.inRange(rgb, page - VISIBLE, page + VISIBLE) == 0)
    solid = cv2.erode(as_bytes(plots.labels == plots.areas.argmax()), _FRAME, borderValue=0) > 0
    box = box_of(solid)
    if solid.mean() < _LEAST_PLOT or solid[box].mean() < _SOLID:
        return None
    plot = rgb[box].astype(np.int16)
    rim = np.vstack([plot[0], plot[-1], plot[:, 0], plot[:, -1]])
    gaps = rim[apart(rim, np.median(rim, axis=0)) > STARK]
    if not 0 < len(gaps) < _MOST_GAPS * len(rim):
        return None
    alone = np.full_like(rgb, np.median(gaps, axis=0))
    alone[box] = plot
    return alone
