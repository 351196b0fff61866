"""Solving a picture as a user would, and finding the route in its pixels."""

from io import BytesIO

import cv2
import numpy as np

from onestroke import shortest
from tests.readers.boards import read_picture


def read(image, **pixels):
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return read_picture(file.getvalue(), job="maze", **pixels)


def solved(image, **pixels):
    return shortest(read(image, **pixels))


def in_pixels(result):
    """The `x, y` of the route's cells."""
    picture, (rows, cols) = result.board.reading.picture, result.to_array().T
    points = np.column_stack([np.take(picture.xs, cols), np.take(picture.ys, rows)])
    return cv2.perspectiveTransform(points[None], np.reshape(picture.warp, (3, 3)) * 1.0)[0]


def length(points):
    return np.abs(np.diff(points, axis=0)).sum()


def crosses(points, walls):
    """Whether the line through `points` touches a true pixel of `walls`."""
    steps = int(np.abs(np.diff(points, axis=0)).max() * 2) + 2
    xs, ys = np.linspace(points[:-1], points[1:], steps).reshape(-1, 2).astype(int).T
    return walls[ys, xs].any()
