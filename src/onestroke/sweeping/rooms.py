"""Part the floor into rooms, and give each the direction in which it needs the fewest lanes."""

from __future__ import annotations

from collections.abc import Iterator
from math import pi, radians

import cv2
import numpy as np

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.sweeping.machine import Bytes, Floats, Mask, Points
from onestroke.sweeping.samples import View
from onestroke.sweeping.space import Space

LAYING = Message("Laying out the lanes")
MOST_ANGLES = 4
# Another direction is tried if its walls are this share of the main one's, or so many tool widths.
LEAST_SHARE, ENOUGH = 0.12, 30
APART = 8  # degrees between two directions; each room finds its own exact angle later
CELL = 0.7  # of the tool's width: the side of the cells that are given directions
SEAM = 0.3  # what a border along the lanes costs, beside one across them. It keeps rooms whole
STEPS = 110
STEADY = 10  # tool widths: a shorter side says less of a room's angle than the building does


def wall_angles(space: Space) -> list[float]:
    """The directions of the walls, from 0 to a quarter turn, the commonest first."""
    walls = _sides(space.reach, space.width)
    weights = (np.abs(walls) - 2 * space.width).clip(1e-9)
    tried = np.radians(np.arange(0, 90, 0.25))
    off = np.degrees(np.abs((np.angle(walls) - tried[:, None] + pi / 4) % (pi / 2) - pi / 4))
    angles: list[float] = []
    least = 0.0
    while len(angles) < MOST_ANGLES:
        support = (1 - off / 3).clip(0) @ weights
        best = support.argmax()
        if support[best] <= least:
            break
        angles.append(float(tried[best]))
        least = least or min(LEAST_SHARE * support[best], ENOUGH * space.width)
        weights = weights * (off[best] > APART)
    return angles


def rooms(
    space: Space, inner: Mask, angles: list[float], clock: Clock
) -> Iterator[tuple[Mask, complex, float]]:
    """Each part of `inner`, as a mask with the place of its first entry, and its lanes' angle."""
    view = View(np.concatenate(space.outlines), angles[0], space.width * CELL, 3)
    coarse = view.of(inner).view(bool)
    if not coarse.any():
        return
    directions = [angle + quarter for angle in angles for quarter in (0, pi / 2)]
    labels = _fewest_ends(coarse, np.array(directions) - angles[0], clock)

    # Each node takes the label of the nearest coarse cell that has one.
    _, nearest = cv2.distanceTransformWithLabels(
        (~coarse).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    spread = view.onto(labels[coarse][nearest - 1], inner.shape)
    for label, angle in enumerate(directions):
        part = (inner & (spread == label)).view(np.uint8)
        count, parts, boxes, _ = cv2.connectedComponentsWithStats(part, connectivity=4)
        for room in range(1, count):
            left, top, cols, rows, area = boxes[room]
            if area > space.width**2 / 4:
                mask = parts[top : top + rows, left : left + cols] == room
                yield (
                    mask,
                    complex(left, top),
                    _exact(angle, _sides(mask, space.width), space.width),
                )


def _sides(mask: Mask, width: float) -> Points:
    """The straight stretches of a mask's outlines, as vectors."""
    rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    rough = (cv2.approxPolyDP(ring, width / 4, True)[:, 0] @ np.array([1, 1j]) for ring in rings)
    return np.concatenate([np.roll(ring, 1) - ring for ring in rough])


def _exact(angle: float, sides: Points, width: float) -> float:
    """A robot's map is a little bent, so lanes follow the long sides of their own room."""
    off = (np.angle(sides) - angle + pi / 2) % pi - pi / 2
    weights = np.abs(sides) ** 3 * (np.abs(off) < radians(APART / 2))
    return angle + float(off @ weights / (weights.sum() + (STEADY * width) ** 3))


def _fewest_ends(inside: Mask, directions: Floats, clock: Clock) -> Bytes:
    """A direction for each cell, such that few lanes end.

    Where `share[d]` is 1 in the cells that take direction `d`, its lanes end wherever `share[d]`
    changes along `d`. The sum of those changes is convex in shares between 0 and 1, and Chambolle
    and Pock's method finds its least.
    """
    lanes = np.stack([directions, directions + pi / 2])[..., None, None].astype(np.float32)
    falling, rising = (np.cos(lanes) + np.sin(lanes)) / 2, (np.cos(lanes) - np.sin(lanes)) / 2
    within = inside[1:, 1:] & inside[:-1, :-1] & inside[1:, :-1] & inside[:-1, 1:]
    weight = np.stack([np.ones_like(within), SEAM * within])[:, None].astype(np.float32)
    share = np.repeat(inside[None] / np.float32(len(directions)), len(directions), 0)
    ahead, strain = share, np.zeros((2, *share[:, 1:, 1:].shape), np.float32)
    for _ in range(STEPS):
        clock.tick(LAYING)
        strain += falling * (0.5 * (ahead[:, 1:, 1:] - ahead[:, :-1, :-1]))
        strain += rising * (0.5 * (ahead[:, :-1, 1:] - ahead[:, 1:, :-1]))
        strain = np.maximum(np.minimum(strain, weight), -weight)
        down, up = (falling * strain).sum(0), (rising * strain).sum(0)
        pull = np.zeros_like(share)
        pull[:, 1:, 1:] -= down
        pull[:, :-1, :-1] += down
        pull[:, :-1, 1:] -= up
        pull[:, 1:, :-1] += up
        moved = (share + 1e-4) * np.exp(2 * pull)
        moved *= inside / moved.sum(0)
        ahead, share = 2 * moved - share, moved
    return np.asarray(np.argmax([cv2.blur(layer, (3, 3)) for layer in share], axis=0), np.uint8)
