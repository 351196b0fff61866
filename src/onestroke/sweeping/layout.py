"""What must be driven, in no order yet: a lap along each edge, and lanes over the rest."""

from __future__ import annotations

import cv2
import numpy as np

from onestroke.base.clock import Clock
from onestroke.sweeping._lap import lap_corners
from onestroke.sweeping.lanes import lanes
from onestroke.sweeping.machine import Points
from onestroke.sweeping.rooms import LAYING, rooms
from onestroke.sweeping.space import Space

STRAY = 0.025  # of the tool's width: how far a lap may leave the edge that it follows


def lay_out(space: Space, angles: list[float], clock: Clock) -> tuple[list[Points], list[Points]]:
    """The laps, and the lanes."""
    laps, straight = [], []
    for outline in space.outlines:
        clock.tick(LAYING)
        ring = np.append(outline, outline[0])
        laps.append(ring[lap_corners(ring, space.walls, STRAY * space.width + 1)])
    inner = space.reach.astype(np.uint8)
    lines = [np.c_[lap.real, lap.imag].astype(np.int32) for lap in laps]
    cv2.polylines(inner, lines, isClosed=False, color=0, thickness=int(space.width) | 1)
    for room, corner, angle in rooms(space, inner.view(bool), angles, clock):
        clock.tick(LAYING)
        straight += lanes(space, room, corner, angle)
    return laps, straight
