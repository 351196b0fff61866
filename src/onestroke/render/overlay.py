"""An answer drawn over the picture that its board was read from."""

from __future__ import annotations

from math import ceil

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from onestroke.model.picture import Picture
from onestroke.model.puzzle import Job, Puzzle
from onestroke.render.looks import Cells, Look, Mask
from onestroke.render.palette import PAPER, Colour
from onestroke.render.ribbon import Extent, eased, ribbon
from onestroke.render.scene import Bitmap, Boxes, Points, Shape


class Overlay(Look):
    """The picture that the board was read from, enlarged only if it is too small to draw on."""

    rounding, filled = 0.3, 0.86

    def __init__(self, board: Puzzle, picture: Picture, job: Job) -> None:
        self.image, self.job = picture.image, job
        side = max(self.image.size)
        zoom = ceil(600 / side) if side < 300 else 1
        if picture.pitch < 3:
            zoom = max(zoom, min(4, 4100 // side))
        super().__init__(board, picture.pitch, margin=0)
        self.xs, self.ys = np.array(picture.xs), np.array(picture.ys)
        self._warp = np.diag([zoom, zoom, 1]) @ np.reshape(picture.warp, (3, 3))
        self._is_photograph = picture.straightened is not None
        depth = self._warp[2] @ (self.xs.mean(), self.ys.mean(), 1)
        self.pitch *= (np.linalg.det(self._warp) / depth**3) ** 0.5  # as at the board's middle
        self.width, self.height = self.image.width * zoom, self.image.height * zoom
        if job == "maze":
            self.rounding, self.filled = 0, 1

    def ground(self) -> list[Shape]:
        shapes: list[Shape] = [Bitmap(self.image, 0, 0, self.width, self.height)]
        if self.pitch < 6:  # so fine a maze would drown its route
            shapes.append(Boxes(np.array([[0.0, 0, self.width, self.height]]), PAPER, 0, 0.55))
        return shapes

    def centres(self, cells: ArrayLike) -> Points:
        return self._warped(super().centres(cells))

    def fill(self, cells: Mask, colour: Colour, opacity: float = 1) -> Shape:
        return super().fill(cells, colour, opacity * 0.75)

    def _warped(self, points: Points) -> Points:
        places = points @ self._warp[:, :2].T + self._warp[:, 2]
        return np.asarray(places[:, :2] / places[:, 2:])

    def _stretched(self, image: Image.Image) -> Bitmap:
        _, left, top, width, height = super()._stretched(image)
        if not self._is_photograph:
            return Bitmap(image, *np.multiply((left, top, width, height), self._warp[0, 0]))
        placed = [[width / image.width, 0, left], [0, height / image.height, top], [0, 0, 1]]
        back = np.linalg.inv(self._warp @ placed)
        size, matrix = (self.width, self.height), (back / back[2, 2]).ravel()[:8].tolist()
        image = image.convert("RGBA").transform(size, Image.Transform.PERSPECTIVE, matrix)
        return Bitmap(image, 0, 0, *size)

    def stroke(self, path: Cells, extent: Extent) -> list[Shape]:
        points = self.centres(path)
        steps_across = self.pitch / np.linalg.norm(points[1] - points[0]) if len(points) > 2 else 1
        if along_pixels := steps_across > 2:  # a route along a corridor's middle is a staircase
            points = eased(points, round(min(steps_across, len(points)) * 0.7))
        blocks = self.job == "maze" and not (self.board.grid.has_walls or along_pixels)
        width = max(self.pitch * (0.45 if blocks else 0.3), min(4, self.pitch * 2))
        return ribbon(points, width, extent, halo=self.job == "stroke")
