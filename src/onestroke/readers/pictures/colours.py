"""How far colours lie apart, and the one scale on which every reader judges that."""

import numpy as np
from numpy.typing import ArrayLike

from onestroke.readers.pictures.masks import Array

# Distances, of 255.
FAINT = 8  # the least that a game means to be seen, as of a pale grid
NOISE = 12  # what compression and scaling do to a flat colour
VISIBLE = 24  # past any noise: another shade, or an edge
DISTINCT = 40  # past any shadow or tint: another thing
STARK = 60  # ink on paper
_ON_GRADIENT = 6  # a cell further from a fitted gradient keeps its own colour


def apart(one: ArrayLike, other: ArrayLike) -> Array:
    """How far colours lie apart, in the channel where they differ most."""
    gap = np.abs(np.subtract(one, other))
    return np.asarray(np.maximum(np.maximum(gap[..., 0], gap[..., 1]), gap[..., 2]))


def off_line(colours: Array, one: Array, other: Array) -> Array:
    """How far colours lie from every blend of two others."""
    way = other - one
    share = ((colours - one) * way).sum(axis=-1) / ((way * way).sum(axis=-1) + 1e-6)
    return apart(colours, one + np.clip(share, 0, 1)[..., None] * way)


def shaded(colours: Array, among: Array, start: Array, tolerance: float | Array) -> Array:
    """The colour of the `start` cells at every cell, following a gradient while it is smooth."""
    y, x = np.indices(among.shape) - np.argwhere(start).mean(axis=0)[:, None, None]
    terms = np.stack([np.ones_like(x), x, y, x * x / 8, y * y / 8], axis=-1)
    stiffness = np.diag([0, 0.5, 0.5, 2, 2])
    for _ in range(4):
        known = terms[start]
        field = terms @ np.linalg.solve(known.T @ known + stiffness, known.T @ colours[start])
        start = start | among & (apart(colours, field) < tolerance)
    return np.where((start & (apart(colours, field) > _ON_GRADIENT))[..., None], colours, field)
