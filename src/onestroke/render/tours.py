"""What a picture of a tour has of its own: the plan beneath it, and a mark on each repeat."""

from __future__ import annotations

from dataclasses import replace
from math import ceil

import numpy as np
from PIL import Image

from onestroke.model.picture import Picture
from onestroke.model.puzzle import Job, Puzzle
from onestroke.render.looks import Cells, Look
from onestroke.render.overlay import Overlay
from onestroke.render.palette import ALERT, INK
from onestroke.render.ribbon import Extent, ribbon
from onestroke.render.scene import Shape, squares

_PITCH, _LONGEST_SIDE = 12, 4000  # pixels: lanes stay apart at this pitch, if the picture may grow
_MOST_DOTS = 20_000  # more would hide the tour, so their cells are tinted instead


class PlanLook(Overlay):
    """The plan, enlarged until each lane can be followed."""

    def __init__(self, board: Puzzle, picture: Picture, job: Job) -> None:
        image = picture.image
        zoom = min(ceil(_PITCH / picture.pitch), _LONGEST_SIDE // max(image.size))
        if zoom > 1 and picture.straightened is None:
            picture = replace(
                picture,
                image=image.resize(
                    (image.width * zoom, image.height * zoom), Image.Resampling.NEAREST
                ),
                xs=tuple(x * zoom for x in picture.xs),
                ys=tuple(y * zoom for y in picture.ys),
                pitch=picture.pitch * zoom,
            )
        super().__init__(board, picture, job)

    def stroke(self, path: Cells, extent: Extent) -> list[Shape]:
        return ribbon(self.centres(path), max(self.pitch * 0.36, 1), extent)


def repeats(look: Look, path: Cells) -> list[Shape]:
    """A yellow dot on each cell that `path` enters more than once."""
    rows, cols = look.board.rows, look.board.cols
    again = np.bincount(path[:, 0] * cols + path[:, 1], minlength=rows * cols).reshape(rows, -1) > 1
    if again.sum() > _MOST_DOTS:
        return [look.fill(again, ALERT, 0.6)]
    centres = look.centres(np.argwhere(again))
    size = max(look.pitch * 0.5, min(max(look.width, look.height) / 130, look.pitch * 2))
    return [
        squares(centres, size * 1.3, INK, rounding=1),
        squares(centres, size, ALERT, rounding=1),
    ]
