"""A maze with no square lattice, as a board of pixels that is free along the corridors' middles."""

from functools import cache
from math import ceil, sqrt

import cv2
import numpy as np

from onestroke.base.clock import Clock
from onestroke.readers.pictures import READING
from onestroke.readers.pictures.masks import (
    Array,
    Mask,
    Point,
    as_bytes,
    clearance,
    nearest,
    parts_of,
)
from onestroke.readers.pictures.mazes.outline import Outline

_MANY_PIXELS = 2_000_000  # a larger maze is shrunk,
_WIDE_ENOUGH = 20  # as long as its corridors stay this wide
_CRACKS = 0.18, 0.09  # how far to keep from the walls, in corridors; the first that leaves a way
_SPECKS_PER_CORRIDOR = 5  # side by side; a blot as small as such a square is no wall
_MIDDLE_ROOM = 0.38  # corridors from the walls; floor with more room is never peeled
_AROUND = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


def shrunk(outline: Outline) -> tuple[Outline, int]:
    """The outline without specks, in pixels that each stand for `step × step`; and that step."""
    parts = parts_of(outline.walls)
    walls = (parts.areas > (outline.corridor / _SPECKS_PER_CORRIDOR) ** 2)[parts.labels]
    step = max(1, min(int(outline.corridor // _WIDE_ENOUGH), ceil(sqrt(walls.size / _MANY_PIXELS))))
    walls, outside = (_pooled(mask, step) for mask in (walls, ~outline.inside))
    return Outline(outline.box, walls, ~outside, outline.corridor / step), step


def evenness(outline: Outline) -> float:
    """The share of the corridors' length that has about the usual width: in a maze, nearly all."""
    room = clearance(~outline.walls)
    widths = 2 * room[_ridge(room) & outline.inside & ~outline.walls] / outline.corridor
    return np.count_nonzero((widths > 0.5) & (widths < 2)) / max(1, len(widths))


def middles(outline: Outline, ends: list[Point]) -> tuple[Mask, list[Point], bool]:
    """The corridors' middles, the `ends` as they lie on them, and whether a crack joins those."""
    room = clearance(~outline.walls)
    floor = outline.inside & ~outline.walls
    ends = [nearest(floor, end) for end in ends]
    seals = (_sealed(floor, room, ends, share * outline.corridor) for share in _CRACKS)
    sealed = next((sealed for sealed in seals if _joined(sealed, ends)), None)
    cracked = sealed is None and _joined(floor, ends)
    floor = floor if sealed is None else sealed
    kept = _ridge(room) | (room > _MIDDLE_ROOM * outline.corridor)
    kept[*np.transpose(ends)] = True
    return _thinned(floor, np.where(kept, 0, np.ceil(room)).astype(np.int32)), ends, cracked


def _ridge(room: Array) -> Mask:
    return np.asarray(room >= cv2.dilate(room, np.ones((3, 3), np.uint8)))


def _sealed(floor: Mask, room: Array, ends: list[Point], margin: float) -> Mask:
    """`floor` drawn back from the walls, which closes their cracks; but not round the ends."""
    sealed, reach = floor & (room > margin), int(margin) + 2
    for row, col in ends:
        near = np.s_[max(0, row - reach) : row + reach + 1, max(0, col - reach) : col + reach + 1]
        sealed[near] = floor[near]
    return sealed


def _pooled(mask: Mask, step: int) -> Mask:
    """True for each square of `step` pixels that holds a true one."""
    block = np.ones((step, step), np.uint8)
    return cv2.dilate(as_bytes(mask), block, anchor=(0, 0))[::step, ::step] > 0


def _joined(floor: Mask, ends: list[Point]) -> bool:
    start, *others = parts_of(floor, diagonal=False).labels[*np.transpose(ends)]
    return start in others


def _thinned(floor: Mask, turns: Array) -> Mask:
    """Peel `floor` in the order of `turns`, sparing turn 0 and every pixel that holds it together.

    Pixels of one parity in both row and column do not touch, so they can all go at once.
    """
    padded = np.pad(floor, 1)
    pixels, stride = padded.ravel(), padded.shape[1]
    turns = np.pad(turns * floor, 1).ravel()
    around = np.array([row * stride + col for row, col in _AROUND])
    waiting = np.empty(0, np.intp)
    for turn in range(1, turns.max() + 1):
        Clock().tick(READING)
        waiting = np.concatenate([waiting, np.flatnonzero(turns == turn)])
        for _ in range(3):
            parities = waiting // stride % 2 * 2 + waiting % stride % 2
            for parity in range(4):
                batch = waiting[parities == parity]
                rings = np.packbits(pixels[batch[:, None] + around], axis=1, bitorder="little")
                pixels[batch[_removable()[rings[:, 0]]]] = False
            waiting = waiting[pixels[waiting]]
    return padded[1:-1, 1:-1]


@cache
def _removable() -> Mask:
    """For each ring of eight neighbours, whether its sides stay joined without the middle pixel."""
    ring = np.arange(256)[:, None] >> np.arange(10) % 8 & 1
    sides, corners, next_sides = ring[:, 0:8:2], ring[:, 1:9:2], ring[:, 2:10:2]
    return np.asarray((sides - sides * corners * next_sides).sum(axis=1) == 1)
