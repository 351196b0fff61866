"""Drawn floors, and a slow measure of a path on one that shares nothing with the planner."""

from itertools import pairwise
from random import Random

import cv2
import numpy as np

PIXEL = 0.05


def offices(across, down, seed=0, side=100):
    """Rooms of 5 m with a door in each inner wall, cupboards, and tables on four legs."""
    random = Random(seed)
    floor = np.zeros((down * side + 3, across * side + 3), bool)
    for top in range(0, down * side, side):
        for left in range(0, across * side, side):
            room = floor[top : top + side, left : left + side]
            room[3:, 3:] = True
            row, col = (random.randrange(25, side - 45) for _ in range(2))
            for leg_row in row, row + 16:
                for leg_col in col, col + 28:
                    room[leg_row : leg_row + 2, leg_col : leg_col + 2] = False
            room[-random.randint(8, 12) :, -random.randint(15, 30) :] = False
            for wall, inner in (room[:3], top), (room.T[:3], left):
                door = random.randrange(8, side // 2)
                wall[:, door : door + random.randint(13, 19)] = inner > 0
    return floor


def turned(floor, degrees):
    """A mask, or a picture's shades."""
    padded = np.pad(floor, max(floor.shape) // 2).astype(np.uint8)
    rows, cols = padded.shape
    matrix = cv2.getRotationMatrix2D((cols / 2, rows / 2), degrees, 1)
    return cv2.warpAffine(padded, matrix, (cols, rows), flags=cv2.INTER_NEAREST).astype(floor.dtype)


def noisy(floor, seed=0):
    """With the ragged walls and the specks of a robot's own map."""
    random = np.random.default_rng(seed)
    beside_wall = cv2.erode(floor.astype(np.uint8), np.ones((3, 3))) == 0
    return floor & (random.random(floor.shape) > np.where(beside_wall, 0.15, 0.0002))


def nearest_obstacle(floor, points, step=0.05):
    """The least distance from a path to a blocked pixel or the edge, point by point."""
    rows, cols = np.nonzero(~np.pad(floor, 1) & (cv2.dilate(np.pad(floor, 1) * 1.0, None) > 0))
    least = np.inf
    for start, end in pairwise(points):
        along = np.linspace(start, end, int(np.hypot(*np.subtract(end, start)) / step) + 2)
        if not floor[along[:, 1].astype(int), along[:, 0].astype(int)].all():
            return 0
        across = (abs(along[:, :1] - (cols - 0.5)) - 0.5).clip(0)
        down = (abs(along[:, 1:] - (rows - 0.5)) - 0.5).clip(0)
        least = min(least, np.hypot(across, down).min())
    return least


def swept(floor, paths, radius, width, fine=5, count=40_000):
    """The area that the tool can reach from the first path's start, and the share that is swept.

    Lengths are in pixels. The share is of random points, each measured against every leg.
    """

    def away_from(mask):
        return cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)

    large = np.pad(floor.repeat(fine, 0).repeat(fine, 1), 1)
    parts = cv2.connectedComponents((away_from(~large) > radius * fine + 0.5).astype(np.uint8))[1]
    col, row = (int(value * fine) + 1 for value in paths[0][0])
    centres = parts == parts[row - 1 : row + 2, col - 1 : col + 2].max()
    reachable = np.argwhere(large & (away_from(centres) <= width * fine / 2))
    random = np.random.default_rng(0)
    spots = (random.choice(reachable, count) - random.random((count, 2))) @ [1j / fine, 1 / fine]
    for path in paths:
        corners = np.array(path) @ [1, 1j]
        for start, leg in zip(corners, np.diff(corners), strict=False):
            share = ((spots - start) / (leg or 1)).real.clip(0, 1)
            spots = spots[abs(spots - start - share * leg) > width / 2]
    return len(reachable) / fine**2, 1 - len(spots) / count
