"""Where in a picture the maze lies: its own walls, what they enclose, and the gaps between them."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from onestroke.vision.mazes.masks import (
    Box,
    Mask,
    Parts,
    Point,
    as_bytes,
    box_of,
    breadth,
    clearance,
    grown,
    parts_of,
)

_WALLED = 0.75  # the share of an outline that is wall, if the maze has a border


class Outline(NamedTuple):
    """A maze, cut out of its picture."""

    box: Box
    walls: Mask
    inside: Mask
    corridor: float  # the width of its corridors, in pixels

    def gaps(self) -> list[Point]:
        return gaps(self.inside & ~self.walls, self.inside, self.corridor)


def outline_of(walls: Mask) -> Outline | None:
    """The largest figure of `walls`, if it has a border, without the titles and frames round it."""
    parts = parts_of(walls)
    edges = np.bincount(parts.labels[walls & grown(~walls)], minlength=len(parts.areas))
    chosen = np.arange(len(edges)) == edges.argmax()
    left, top, width, height = parts.boxes[edges.argmax()]
    corridor = breadth(~walls[top : top + height, left : left + width])
    if not corridor or not edges.any():
        return None
    for frames in (False, True):
        chosen = _gather(parts, chosen, corridor, frames=frames)
        figure = chosen[parts.labels]
        box = box_of(figure)
        figure = figure[box]
        inside = _enclosed(figure, 1.5 * corridor + 1)
        rim = inside & grown(np.pad(~inside, 1, constant_values=True))[1:-1, 1:-1]
        if grown(figure, int(corridor / 8))[rim].mean() > _WALLED and _is_plump(inside):
            return Outline(box, figure, inside, corridor)
    return None


def without_border(walls: Mask, ends: list[Point]) -> Outline:
    """A maze that is open at its sides reaches as far as its walls and its ends do."""
    extent = walls.copy()
    extent[*np.array(ends, np.intp).reshape(-1, 2).T] = True
    box = box_of(extent)
    return Outline(box, walls[box], np.ones_like(walls[box]), breadth(~walls[box]))


def gaps(floor: Mask, inside: Mask, corridor: float) -> list[Point]:
    """The middle of each place where `floor` meets the outside and leads in, in reading order."""
    outside = np.pad(~inside, 1, constant_values=True)
    beside = outside[:-2, 1:-1] | outside[2:, 1:-1] | outside[1:-1, :-2] | outside[1:-1, 2:]
    places = np.argwhere(floor & beside)
    if not len(places):
        return []
    rooms = parts_of(floor, diagonal=False)
    mouths = parts_of(floor & beside).labels[*places.T]
    order = np.argsort(mouths, kind="stable")
    found = []
    for mouth in np.split(places[order], np.flatnonzero(np.diff(mouths[order])) + 1):
        row, col = mouth[np.linalg.norm(mouth - mouth.mean(axis=0), axis=1).argmin()].tolist()
        deep = rooms.areas[rooms.labels[row, col]] > corridor * (len(mouth) + corridor / 2)
        if deep and len(mouth) >= corridor / 3:
            found.append((row, col))
    return sorted(found, key=lambda gap: (gap[0] // (corridor + 1), gap[1]))


def _gather(parts: Parts, chosen: Mask, corridor: float, *, frames: bool) -> Mask:
    """Add the parts that reach in among the chosen ones, and long ones that run close by.

    A part that stands well clear all round the figure is a page's frame, unless `frames` is set.
    """
    first, size = parts.boxes[:, :2], parts.boxes[:, 2:]
    last = first + size
    while True:
        low, high = first[chosen].min(axis=0), last[chosen].max(axis=0)
        hull = _hull(chosen[parts.labels])
        long = size.max(axis=1) > max(2 * corridor, (high - low).max() / 4)
        near = _touching(parts, grown(hull, int(1.5 * corridor) + 1))
        surrounds = (first < low).all(axis=1) & (last > high).all(axis=1)
        clear = np.maximum(low - first, last - high).max(axis=1) > 2.5 * corridor
        joining = _touching(parts, hull) | (long & near)
        joining = joining | surrounds if frames else joining & ~(surrounds & clear)
        joining[0] = False
        if not (joining & ~chosen).any():
            return chosen
        chosen = chosen | joining


def _touching(parts: Parts, area: Mask) -> Mask:
    touched = np.zeros(len(parts.areas), np.bool_)
    touched[parts.labels[area]] = True
    return touched


def _hull(figure: Mask) -> Mask:
    rows = np.flatnonzero(figure.any(axis=1))
    lefts, rights = figure.argmax(axis=1), figure.shape[1] - 1 - figure[:, ::-1].argmax(axis=1)
    points = np.column_stack([np.concatenate([lefts[rows], rights[rows]]), np.tile(rows, 2)])
    hull = np.zeros(figure.shape, np.bool_)
    cv2.fillConvexPoly(as_bytes(hull), cv2.convexHull(points.astype(np.int32)), 1)
    return hull


def _enclosed(figure: Mask, radius: float) -> Mask:
    """What a disc, too wide for the corridors, cannot cover as it rolls round the outside."""
    pad = int(radius) + 2
    roomy = as_bytes(clearance(np.pad(~figure, pad, constant_values=True)) > radius)
    cv2.floodFill(roomy, None, (0, 0), 2)
    return (clearance(roomy != 2) > radius)[pad:-pad, pad:-pad]


def _is_plump(inside: Mask) -> bool:
    """A disc that rolls in among loose walls leaves a spindly shape, which is no maze's."""
    return np.count_nonzero(inside) > 0.55 * np.count_nonzero(_hull(inside))
