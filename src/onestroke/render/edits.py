"""A repaired level, with a halo on each edit."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from onestroke.model.edit import Edit
from onestroke.render.looks import Look
from onestroke.render.palette import ALERT, INK
from onestroke.render.scene import Lines, Shape, squares

_CROSS = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]]) * 0.16  # in cells


def halos(look: Look, edits: Sequence[Edit]) -> list[Shape]:
    """A new wall lies on its halo, and one that is gone leaves just that. A new hole is crossed."""
    cells = look.centres([edit.cells[0] for edit in edits if edit.kind != "wall"])
    holes = look.centres([e.cells[0] for e in edits if e.kind == "hole" and e.added])
    sides = (look.centres(edit.cells) for edit in edits if edit.kind == "wall")
    walls = [pair.mean(axis=0) + (pair - pair.mean(axis=0))[:, ::-1] for pair in sides]
    return [
        squares(cells, look.pitch * look.filled, ALERT, look.rounding),
        Lines(walls, ALERT, look.pitch * 0.42),
        Lines([c + arm * look.pitch for c in holes for arm in _CROSS], INK, look.pitch * 0.07),
    ]
