"""Where in a picture the maze lies: its own walls, what they enclose, and the gaps between them."""

from math import dist
from typing import NamedTuple

import cv2
import numpy as np
from PIL.Image import Image

from onestroke.model.picture import Picture
from onestroke.readers.pictures.masks import (
    Array,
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

_LEAST_MARKED_CORRIDOR = 10  # pixels
_CONVEX = 0.9  # of its hull, that a maze with no bays fills
_WITHIN = 0.7  # of a loose wall lies among the others, and less of an arrow that pokes in
_DISCS = 2.2, 6  # radii, in corridors: one that follows every bay, one that bridges a wide gap
_SMALLEST_MARK = 0.25  # of a corridor, on its short side; less is a speck or a stub of wall
_LARGEST_MARK = 0.85  # of a corridor, on its long side, since a mark is clear of the walls
_LARGEST_POST = 1.3  # times the walls' thickness; a loose thing no larger is a piece of wall
_GAP_REACH = 4  # corridors from a gap, within which a pixel outside the maze means that gap
_POCKETS_PER_FLOOR = 20  # a gap into so small a part of the largest floor leads to a pocket
_PLUMP = 0.55  # of its hull lies inside a border, and less among loose walls
_MOST_OPEN_TWO_GAPS = 0.3  # of a border's length, since a way in and a way out may be wide
_MOST_OPEN_MANY_GAPS = 0.1  # of its length, where there are more gaps; past it there is no border
_PLAIN_LOOP = 5  # times its width plus its height, in pixels of edge; a rectangle has 4
_FRAME_TO_MAZE = 8  # times the edge of what it surrounds: a loop with more is no mere frame
_LONG_WALL = 3  # corridors; a shorter part must reach in among the walls to be one of them
_CLOSE_BY = 1.5  # corridors from the walls, within which a long part joins them
_FRAME_CLEARANCE = 2.5  # corridors round the maze; a nearer loop is its own border
_CRACKS_PER_CORRIDOR = 4  # side by side; an opening narrower than those is no gap
_LONG_WALLS_ACROSS = 4  # such parts, end to end, must also span the figure


class Outline(NamedTuple):
    """A maze, cut out of its picture."""

    box: Box
    walls: Mask
    inside: Mask
    corridor: float  # the width of its corridors, in pixels

    def gaps(self) -> list[Point]:
        return gaps(self.inside & ~self.walls, self.inside, self.corridor)

    def local(self, point: Point) -> Point:
        """Where a pixel of the picture is, counted from the corner of `box`."""
        return point[0] - self.box[0].start, point[1] - self.box[1].start

    def picture(self, image: Image, xs: Array, ys: Array, pitch: float) -> Picture:
        """Where cells lie in the image, from where they lie in `box`."""
        xs, ys = xs + self.box[1].start, ys + self.box[0].start
        return Picture(image, tuple(xs.tolist()), tuple(ys.tolist()), pitch)

    def without_loose_marks(self) -> tuple["Outline", list[Point]]:
        """A ball or a letter in the walls' ink is one or two small things, clear of every wall."""
        if self.corridor < _LEAST_MARKED_CORRIDOR:
            return self, []
        parts = parts_of(self.walls)
        sides = parts.boxes[:, 2:]
        loose = (sides.min(axis=1) > _SMALLEST_MARK * self.corridor) & (
            sides.max(axis=1) < _LARGEST_MARK * self.corridor
        )
        loose &= (parts.areas > 0) & (sides.max(axis=1) > _LARGEST_POST * breadth(self.walls))
        if not 0 < loose.sum() <= 2:
            return self, []
        places = parts.centres[loose] + [span.start for span in self.box]
        marks = [(round(row), round(col)) for row, col in places.tolist()]
        return self._replace(walls=self.walls & ~loose[parts.labels]), marks

    def holds(self, point: Point) -> bool:
        row, col = self.local(point)
        height, width = self.inside.shape
        return 0 <= row < height and 0 <= col < width and bool(self.inside[row, col])

    def entered(self, point: Point) -> Point | None:
        """A pixel of the picture as a place in the maze; one outside it means a gap close by."""
        here = self.local(point)
        if self.holds(point):
            return here
        gap = min(self.gaps(), key=lambda gap: dist(gap, here), default=None)
        return gap if gap and dist(gap, here) < _GAP_REACH * self.corridor else None


def outline_of(walls: Mask) -> Outline | None:
    """The largest figure of `walls`, if it has a border, without the titles and frames round it."""
    parts = parts_of(walls)
    edges = np.bincount(parts.labels[walls & grown(~walls)], minlength=len(parts.areas))
    tried = np.zeros(len(edges), np.bool_)
    for seed, frames in ((_within_frames(parts, edges), False), (int(edges.argmax()), True)):
        left, top, width, height = parts.boxes[seed]
        corridor = breadth(~walls[top : top + height, left : left + width])
        if not seed or not corridor:
            continue
        chosen = _gather(parts, np.arange(len(edges)) == seed, corridor, frames=frames)
        if (chosen == tried).all():
            continue
        tried, figure = chosen, chosen[parts.labels]
        box = box_of(figure)
        figure = figure[box]
        for disc in _DISCS:
            outline = Outline(box, figure, _enclosed(figure, corridor, disc), corridor)
            if _has_border(outline):
                return outline
    return None


def bridged(outline: Outline) -> Outline:
    """The outline drawn straighter across its gaps, if the maze has no bays for that to close."""
    if np.count_nonzero(outline.inside) < _CONVEX * np.count_nonzero(_hull(outline.walls)):
        return outline
    wider = outline._replace(inside=_enclosed(outline.walls, outline.corridor, _DISCS[-1]))
    return wider if len(wider.gaps()) <= len(outline.gaps()) else outline


def without_border(walls: Mask, ends: list[Point]) -> Outline:
    """A maze that is open at its sides reaches as far as its walls and its ends do."""
    extent = walls.copy()
    extent[*np.array(ends, np.intp).reshape(-1, 2).T] = True
    box = box_of(extent)
    return Outline(box, walls[box], np.ones_like(walls[box]), breadth(~walls[box]))


def gaps(floor: Mask, inside: Mask, corridor: float) -> list[Point]:
    """The middle of each place where `floor` meets the outside and leads in, in reading order."""
    found = []
    for mouth in _mouths(floor, inside, corridor):
        row, col = mouth[np.linalg.norm(mouth - mouth.mean(axis=0), axis=1).argmin()].tolist()
        found.append((row, col))
    return sorted(found, key=lambda gap: (gap[0] // (corridor + 1), gap[1]))


def _mouths(floor: Mask, inside: Mask, corridor: float) -> list[Array]:
    """The pixels of each gap. A crack is too narrow to be one, and a notch too shallow."""
    outside = np.pad(~inside, 1, constant_values=True)
    beside = outside[:-2, 1:-1] | outside[2:, 1:-1] | outside[1:-1, :-2] | outside[1:-1, 2:]
    places = np.argwhere(floor & beside)
    if not len(places):
        return []
    rooms = parts_of(floor, diagonal=False)
    mouths = parts_of(floor & beside).labels[*places.T]
    order = np.argsort(mouths, kind="stable")
    found = [
        (mouth, rooms.areas[rooms.labels[*mouth.T]].max())
        for mouth in np.split(places[order], np.flatnonzero(np.diff(mouths[order])) + 1)
        if len(mouth) >= corridor / _CRACKS_PER_CORRIDOR
    ]
    found = [(m, area) for m, area in found if area > corridor * (len(m) + corridor / 2)]
    deep = [mouth for mouth, area in found if area > rooms.areas.max() / _POCKETS_PER_FLOOR]
    return deep if len(deep) >= 2 else [mouth for mouth, _ in found]


def _has_border(outline: Outline) -> bool:
    """Few gaps, in a plump shape: a disc that rolls in among loose walls leaves a spindly one."""
    inside = outline.inside
    if np.count_nonzero(inside) < _PLUMP * np.count_nonzero(_hull(outline.walls)):
        return False
    mouths = _mouths(inside & ~outline.walls, inside, outline.corridor)
    share = sum(map(len, mouths)) / (2 * sum(inside.shape))
    return share < (_MOST_OPEN_TWO_GAPS if len(mouths) <= 2 else _MOST_OPEN_MANY_GAPS)


def _within_frames(parts: Parts, edges: Array) -> int:
    """The part with the most edge, but for plain loops round another that has a fair share."""
    seed, *others = np.argsort(-edges)[:8].tolist()
    for other in others:
        (first, size), (inner, inner_size) = parts.boxes[[seed, other]].reshape(2, 2, 2)
        surrounds = (first < inner).all() and (first + size > inner + inner_size).all()
        if (
            surrounds
            and edges[seed] < _PLAIN_LOOP * size.sum()
            and edges[other] > edges[seed] / _FRAME_TO_MAZE
        ):
            seed = other
    return int(seed)


def _gather(parts: Parts, chosen: Mask, corridor: float, *, frames: bool) -> Mask:
    """Add the parts that reach in among the chosen ones, and long ones that run close by.

    An arrow that pokes into a gap is neither.
    A part that stands well clear all round the figure is a page's frame, unless `frames` is set.
    """
    first, size = parts.boxes[:, :2], parts.boxes[:, 2:]
    last = first + size
    while True:
        low, high = first[chosen].min(axis=0), last[chosen].max(axis=0)
        hull = _hull(chosen[parts.labels])
        long = size.max(axis=1) > max(
            _LONG_WALL * corridor, (high - low).max() / _LONG_WALLS_ACROSS
        )
        near = parts.touching(grown(hull, int(_CLOSE_BY * corridor) + 1))
        surrounds = (first < low).all(axis=1) & (last > high).all(axis=1)
        clear = np.maximum(low - first, last - high).max(axis=1) > _FRAME_CLEARANCE * corridor
        within = np.bincount(parts.labels[hull], minlength=len(long)) > _WITHIN * parts.areas
        boxed = (first >= low).all(axis=1) & (last <= high).all(axis=1)
        corner = boxed & near & ((first == low) | (last == high)).all(axis=1)  # between two gaps
        joining = (
            within
            | corner
            | np.where(long, near, parts.touching(hull) & (size.min(axis=1) > 2 * corridor))
        )
        joining = joining | surrounds if frames else joining & ~(surrounds & clear)
        joining[0] = False
        if not (joining & ~chosen).any():
            return chosen
        chosen = chosen | joining


def _hull(figure: Mask) -> Mask:
    rows = np.flatnonzero(figure.any(axis=1))
    lefts, rights = figure.argmax(axis=1), figure.shape[1] - 1 - figure[:, ::-1].argmax(axis=1)
    points = np.column_stack([np.concatenate([lefts[rows], rights[rows]]), np.tile(rows, 2)])
    hull = np.zeros(figure.shape, np.bool_)
    cv2.fillConvexPoly(as_bytes(hull), cv2.convexHull(points.astype(np.int32)), 1)
    return hull


def _enclosed(figure: Mask, corridor: float, disc: float) -> Mask:
    """What a disc, too wide for the corridors, cannot cover as it rolls round the outside."""
    radius = min(disc * corridor, max(figure.shape))
    pad = int(radius) + 2
    floor = np.pad(~figure, pad, constant_values=True)
    roomy = as_bytes(clearance(floor) > radius)
    cv2.floodFill(roomy, None, (0, 0), 2)
    outside = as_bytes(floor & (clearance(roomy != 2) <= radius))
    sideways = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    for _ in range(round(min(corridor / 7, 3))):  # up to the walls, so that no sliver runs round
        outside = as_bytes(floor & (cv2.dilate(outside, sideways) > 0))
    return np.asarray(outside[pad:-pad, pad:-pad] == 0)
