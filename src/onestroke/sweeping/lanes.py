"""Parallel lanes across one room."""

from __future__ import annotations

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from onestroke.sweeping.machine import Bytes, Floats, Mask, Points, divided
from onestroke.sweeping.samples import View
from onestroke.sweeping.space import Space

ROWS = 11  # to the tool's width. Odd, so that a lane runs along the middle one
THINNEST = 4  # a lane goes on while the floor that it sweeps is worth so many times the driving
LEAST_GAIN = 1.5  # and is laid if it is worth so many times its driving and its turns


def lanes(space: Space, room: Mask, corner: complex, angle: float) -> list[Points]:
    """The best lanes over a room whose first entry lies at `corner`."""
    rims = cv2.findContours(room.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    rim = np.concatenate(rims)[:, 0] @ np.array([1, 1j]) + corner
    view = View(rim, angle, space.width / ROWS, ROWS + 1)
    found = map(view.to_lattice, _rows(space, view.of(room, corner), view.of(space.reach)))
    return [piece for lane in found if lane[0] != lane[1] for piece in _clear_pieces(space, lane)]


def _rows(space: Space, room: Bytes, fits: Bytes) -> list[Points]:
    """The ends of the best lanes along the rows of a raster."""
    pace = space.motion.pace * space.width / ROWS
    worth = space.machine.price / ROWS**2
    band = cv2.boxFilter(room, -1, (1, ROWS), normalize=False)
    useful = (band > pace * THINNEST / worth).view(np.uint8)
    bridged = cv2.morphologyEx(useful, cv2.MORPH_CLOSE, np.ones((1, 2 * ROWS + 1), np.uint8))
    row, first, beyond = _spans(np.logical_and(bridged, fits))
    sums = cv2.integral(band)
    swept = sums[row + 1, beyond] - sums[row + 1, first] - sums[row, beyond] + sums[row, first]
    seconds = (beyond - first) * pace + space.machine.beat + space.machine.turn
    kept = swept * worth > seconds * LEAST_GAIN
    row, first, beyond = row[kept], first[kept], beyond[kept]
    profit = np.bincount(row, (swept * worth - seconds)[kept], len(room)).astype(float)
    chosen = _spaced(profit, room.sum(1, dtype=int) * worth)
    taken = np.isin(row, chosen)
    ends = np.c_[first[taken], beyond[taken] - 1] + row[taken, None] * 1j
    return list(ends)


def _spaced(profit: Floats, floor: Floats) -> list[int]:
    """The rows to drive, by dynamic programming, given what each would yield alone.

    Where two lanes overlap, the `floor` of the rows that they share counts only once.
    """
    above, rows = np.r_[0, floor.cumsum()], np.arange(len(floor))[:, None]
    first = (rows - ROWS // 2).clip(0)
    shared = above[(first + np.arange(1, ROWS)).clip(max=len(floor))] - above[first]
    best, before = np.zeros(len(floor)), [0] * len(floor)
    clear = 0  # the best row that is a whole width or more behind
    for row in range(ROWS, len(floor)):
        if best[row - ROWS] >= best[clear]:
            clear = row - ROWS
        near = best[row - ROWS + 1 : row] - shared[row]
        at = int(near.argmax())
        value, before[row] = max((best[clear], clear), (near[at], row - ROWS + 1 + at))
        best[row] = value + profit[row]
    chosen = [int(best.argmax())]
    while chosen[-1] >= ROWS:
        chosen.append(before[chosen[-1]])
    return chosen


def _spans(mask: Mask) -> tuple[NDArray[np.intp], ...]:
    """The row of each unbroken span of a mask, its first column, and the one beyond its last."""
    row, col = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return row[::2], col[::2], col[1::2]


def _clear_pieces(space: Space, lane: Points) -> list[Points]:
    """A raster is only nearly right, so a lane may graze an obstacle or run a little too far."""
    if not space.walls.touches(*lane):
        return [lane]
    points = divided(lane, 1)
    clear = [not space.walls.touches(*leg) for leg in pairwise(points)]
    return [
        points[[first, last]] for _, first, last in zip(*_spans(np.array([clear])), strict=True)
    ]
