"""Telling the rooms of a floor plan from the paper round them."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from onestroke.readers.paper import Mask

_DOORS = (0.05, 0.1, 0.2)  # widths of a gap in the outer wall, as shares of the drawing's length
_ROOM_PER_DOOR = 4  # a room is this many squares on its widest door; a recess outside is fewer
_HALL = 0.1  # of the drawing: what lies behind a doorway, unlike the strip beside a dimension line
_MAIN = 0.25  # of all that is drawn: a building, unlike one of many obstacles in a field
_HOLLOW = 0.25  # of a building is floor, unlike an obstacle with a hole in it
_LARGE = 0.25  # of the picture: an outline this large is a building even if it is empty
_SMALL = 0.02  # of the picture: a smaller outline is an obstacle, whatever it holds
_EMPTY = 0.98  # of its convex hull: floor with no furniture and no thick inner wall
_RIM = 0.1  # of a room's width: what juts in further is an inner wall
_THIN = 0.1  # of a drawing, at most, is ink if it shows only walls
_FURNITURE = 0.2  # of the floor, which no one piece covers
_BARE = 0.75  # of all on a sheet is its plan, and not its legend; a hall holds more other things
_FRAMED = 0.9  # of a sheet lies within a second frame


def rooms(paper: Mask) -> Mask | None:
    """The paper inside the building, or None if nothing outlines one, as in an open field."""
    inside = _enclosed(paper)
    if not _is_building(inside, paper, _MAIN, _LARGE):
        return None
    return _on_sheet(inside)


def may_be_a_room(tinted: Mask, floor: Mask) -> bool:
    """Is a part of it too large for furniture, and clear of the picture's edge, as no ground is?"""
    return bool(_parts(tinted & ~_from_edge(tinted))[1].max() > _FURNITURE * floor.sum())


def _on_sheet(inside: Mask) -> Mask:
    """The outline may be only the sheet's: a frame, or the table that it was photographed on."""
    contours, _ = cv2.findContours(
        inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    edge = max(contours, key=cv2.contourArea)
    if cv2.contourArea(edge) < _EMPTY * cv2.contourArea(cv2.convexHull(edge)):
        return inside
    sheet = cv2.fillPoly(np.zeros(inside.shape, np.uint8), [edge], [1]) > 0
    paper = inside | ~sheet
    plan = _enclosed(paper)
    large = plan.sum() >= _HALL * sheet.sum()
    is_frame = plan.sum() >= _FRAMED * sheet.sum()
    is_plan = large and _is_building(plan, paper, _BARE, np.inf)
    return _on_sheet(plan) if is_frame or is_plan else inside


def _enclosed(paper: Mask) -> Mask:
    """The paper that the drawing shuts in, wholly or but for a doorway."""
    outside = _from_edge(paper)
    inside = paper & ~outside
    left, top, width, height = cv2.boundingRect((~paper).view(np.uint8))
    drawing, hall = np.s_[top : top + height, left : left + width], _HALL * width * height
    if 0 < hall <= outside[drawing].sum():
        for door in _DOORS:
            halls = _behind_doors(outside[drawing], door * max(width, height) / 2, hall)
            if halls.any():
                inside[drawing] |= halls
                break
    return inside


def _behind_doors(outside: Mask, radius: float, least_area: float) -> Mask:
    """The rooms that a ball of this radius cannot roll into from beyond the drawing."""
    pad = int(radius) + 2
    open_air = np.pad(outside, pad, constant_values=True)
    fits = _distance(open_air) > radius
    rolled = _distance(~_from_edge(fits)) <= radius + 1
    rolled = _from_edge(rolled & open_air)  # rounding lets it through a thin wall
    labels, areas = _parts(open_air & ~rolled)
    doorways = (cv2.dilate(rolled.view(np.uint8), np.ones((3, 3), np.uint8)) > 0) & (labels > 0)
    gaps, widths = _parts(doorways)
    widest = np.zeros_like(areas)
    np.maximum.at(widest, labels[doorways], widths[gaps[doorways]])
    in_all = np.bincount(labels[doorways], minlength=len(areas)) * 1.0  # at most one side's worth
    if outside.mean() > 1 - _THIN:  # or two, if thin walls shut in more than an aisle
        in_all[np.unique(labels[fits])] /= 2
    is_room = (areas >= least_area) & (areas >= _ROOM_PER_DOOR * widest**2) & (areas >= in_all**2)
    halls: Mask = is_room[labels[pad:-pad, pad:-pad]]
    return halls


def _is_building(inside: Mask, paper: Mask, main: float, large: float) -> bool:
    """Does the largest thing that is drawn hold rooms?"""
    if not inside.any():
        return False
    labels, areas = _parts(inside | ~paper)
    area, floor = areas.max(), inside & (labels == areas.argmax())
    if area < max(main * areas.sum(), _SMALL * paper.size) or not floor.any():
        return False
    if area >= large * paper.size:
        return bool(floor.sum() >= _SMALL * area)
    hull = cv2.convexHull(cv2.findNonZero(floor.view(np.uint8)))
    is_furnished = floor.sum() < _EMPTY * cv2.contourArea(hull)
    return bool(floor.sum() >= _HOLLOW * area and (is_furnished or _has_doorway(floor)))


def _has_doorway(floor: Mask) -> bool:
    """Does a wall jut into its largest part? A line right across a table leaves two parts."""
    rings, _ = cv2.findContours(floor.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    ring = max(rings, key=cv2.contourArea)
    room, hull = (
        cv2.fillPoly(np.zeros(floor.shape, np.uint8), [edge], [1]) > 0
        for edge in (ring, cv2.convexHull(ring))
    )
    depth = _distance(hull)
    return not room[depth > 2 * _RIM * depth.max()].all()


def _from_edge(mask: Mask) -> Mask:
    """The parts that touch the edge of the picture."""
    padded = np.pad(mask, 1, constant_values=True).view(np.uint8)
    cv2.floodFill(padded, None, (0, 0), [2])
    reached: Mask = padded[1:-1, 1:-1] == 2
    return reached


def _distance(mask: Mask) -> NDArray[np.float32]:
    """From each pixel to the nearest one outside the mask."""
    distance = cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    return np.asarray(distance, np.float32)


def _parts(mask: Mask) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """A label for each pixel, and the area of each label. The background is 0, and has none."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    return np.asarray(labels, np.int32), np.r_[0, stats[1:, cv2.CC_STAT_AREA].astype(np.int64)]
