"""A hint's pencil marks: a line for each forced link, and a cross on each that is ruled out."""

from __future__ import annotations

import numpy as np

from onestroke.model.pencil import Pencil
from onestroke.render.looks import Look
from onestroke.render.palette import END, PAPER
from onestroke.render.scene import Lines, Shape

_LINK = 128, 62, 224  # not the ink of a wall
_CROSS = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]]) * 0.09  # in cells


def pencil_marks(look: Look, pencil: Pencil) -> list[Shape]:
    """Each has a white rim, to stand out on a screenshot of any colour."""
    links = [look.centres(link) for link in pencil.links]
    middles = (look.centres(link).mean(axis=0) for link in pencil.crossed)
    crosses = [middle + arm * look.pitch for middle in middles for arm in _CROSS]
    width = look.pitch * 0.06
    return [
        Lines([*links, *crosses], PAPER, width * 1.9),
        Lines(links, _LINK, width),
        Lines(crosses, END, width),
    ]
