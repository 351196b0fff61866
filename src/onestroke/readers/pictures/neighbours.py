"""Where else in a picture there may be a board, beside the one that was read."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from onestroke.model.picture import Picture
from onestroke.model.reading import Reading
from onestroke.readers.pictures.colours import FAINT
from onestroke.readers.pictures.masks import Array, Box, Mask, grown, parts_of, runs

_SIDE = 64  # pixels across the board, in the copy that is searched
_GAP = 2  # of those: edges that lie nearer than twice this are of one thing
_MOST_PARTS = 16
_FEW_CELLS = 5  # that another board has on a side; a banner or a row of buttons is lower
_LEAST_SIDE = 0.25, 0.5  # of the board's sides, between which that length is kept
_LEAST_DETAIL = 0.4  # of the board's share of edges; a title or a panel has fewer
_BOLD_EDGES = 0.9  # the quantile of the board's steps of colour that the threshold follows
_EDGE_SPREAD = 12  # times fainter than those, a step is no edge


def other_places(picture: Picture) -> list[Box]:
    """The things with about the size and the detail of the board, each with a margin."""
    half = picture.pitch / 2
    low = np.array([picture.ys[0], picture.xs[0]]) - half
    high = np.array([picture.ys[-1], picture.xs[-1]]) + half
    room = np.maximum(low, picture.image.size[::-1] - high)
    least = np.clip(_FEW_CELLS * picture.pitch, *np.outer(_LEAST_SIDE, high - low))
    if (room < least).all():
        return []
    factor = max(1, int((high - low).min() / _SIDE))
    small = np.asarray(picture.image.reduce(factor))
    steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(axis=2)
    board = _box(low / factor - _GAP, high / factor + _GAP)
    edges = steps > max(FAINT, np.quantile(steps[board], _BOLD_EDGES) / _EDGE_SPREAD)
    detail = edges[board].mean()
    edges[board] = False
    things = np.zeros_like(edges)  # as boxes, so that the two walls of one maze make one thing
    for first, last in _corners(grown(edges, _GAP)):
        shared = np.minimum(last, high / factor) - np.maximum(first, low / factor)
        things[_box(first, last)] |= shared.min() < 2 * _GAP
    return [
        _box((first - _GAP) * factor, (last + _GAP) * factor)
        for first, last in _corners(things)
        if ((last - first) * factor > least).all()
        and edges[_box(first, last)].mean() > _LEAST_DETAIL * detail
    ]


def _corners(mask: Mask) -> Iterator[tuple[Array, Array]]:
    """The top left and the bottom right of each part."""
    for left, top, width, height in parts_of(mask).boxes[1:]:
        yield np.array([top, left]), np.array([top + height, left + width])


def parts_between_gaps(reading: Reading) -> list[Box]:
    """Boards whose cells are in step are read as one, with empty rows or columns between them."""
    picture, free = reading.picture, reading.puzzle.to_array()
    if not (picture and reading.doubts) or (free.any(axis=0).all() and free.any(axis=1).all()):
        return []
    spans = []
    for used, centres in ((free.any(axis=1), picture.ys), (free.any(axis=0), picture.xs)):
        firsts, lasts = runs(np.atleast_2d(used))
        spans.append([(centres[a], centres[b - 1]) for a, b in zip(firsts, lasts, strict=True)])
    corners = (np.transpose(pair) for pair in product(*spans))
    return [_box(low - picture.pitch, high + picture.pitch) for low, high in corners][:_MOST_PARTS]


def in_reading_order(readings: list[Reading], extents: list[Array]) -> list[Reading]:
    """Row by row. Each extent holds the x and y of a board's first cell, and then of its last."""

    def place(at: int) -> tuple[float, float]:
        (left, top), _ = extents[at]
        return min(first[1] for first, last in extents if last[1] >= top), left

    return [readings[at] for at in sorted(range(len(readings)), key=place)]


def _box(low: Array, high: Array) -> Box:
    (top, left), (bottom, right) = np.maximum([low, high], 0).astype(int).tolist()
    return slice(top, bottom), slice(left, right)
