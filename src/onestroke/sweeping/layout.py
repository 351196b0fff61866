"""What must be driven, in no order yet: a lap along each edge, and lanes over the rest."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from onestroke.base.clock import Clock
from onestroke.sweeping._lap import lap_corners
from onestroke.sweeping.lanes import lanes
from onestroke.sweeping.machine import Mask, Points
from onestroke.sweeping.rooms import LAYING, rooms
from onestroke.sweeping.space import Space

STRAY = 0.025  # of the tool's width: how far a lap may leave the edge that it follows


class Layout(NamedTuple):
    laps: list[Points]
    lanes: list[Points]
    ties: list[Points]  # clear legs that join the dock and all the laps into one network


def lay_out(space: Space, angles: list[float], clock: Clock) -> Layout:
    firsts = [outline[outline.real.argmin()] for outline in space.outlines]
    ties = [_leftwards(space, node) for node in (space.berth[-1], *firsts)]
    tied = np.zeros_like(space.reach)
    tied[_places(np.concatenate(ties))] = True
    laps, straight = [], []
    for outline in space.outlines:
        clock.tick(LAYING)
        laps.append(_lap(space, np.append(outline, outline[0]), tied))
    inner = space.reach.astype(np.uint8)
    lines = [np.c_[lap.real, lap.imag].astype(np.int32) for lap in laps]
    cv2.polylines(inner, lines, isClosed=False, color=0, thickness=int(space.width) | 1)
    for room, corner, angle in rooms(space, inner.view(bool), angles, clock):
        clock.tick(LAYING)
        straight += lanes(space, room, corner, angle)
    return Layout(laps, straight, ties)


def _lap(space: Space, ring: Points, tied: Mask) -> Points:
    """It has a corner wherever a tie meets it."""
    kept = [0]
    for last in [*np.flatnonzero(tied[_places(ring[1:-1])]) + 1, len(ring) - 1]:
        first = kept[-1]
        found = lap_corners(ring[first : last + 1], space.walls, STRAY * space.width + 1)
        kept += [first + at for at in found[1:]]
    return ring[kept]


def _leftwards(space: Space, node: complex) -> Points:
    """From a node along its row, as far as the next edge."""
    steps = space.reach[int(node.imag), int(node.real) :: -1].argmin() - 1
    return np.array([node, node - steps])


def _places(nodes: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return nodes.imag.astype(np.intp), nodes.real.astype(np.intp)
