"""A path as a ribbon: rounded at its turns, changing colour along its length, with arrows on it."""

from typing import NamedTuple

import numpy as np

from onestroke.render.palette import PAPER, ramp
from onestroke.render.scene import Lines, Points, Shape

_COLOURS = 96
_MOST_ROUNDED = 12_000  # moves; the turns of a longer path are too small for it to show
_SAMPLES = 8  # points to a rounded move


class Extent(NamedTuple):
    """Lengths in cells: how much of a path is drawn, and how long a path would use every colour."""

    shown: float
    whole: int


def ribbon(points: Points, width: float, extent: Extent, *, halo: bool = False) -> list[Shape]:
    """The path through `points`, as far as it is shown."""
    rounded = len(points) <= _MOST_ROUNDED
    samples = _SAMPLES if rounded else 1
    count = round((extent.shown - 1) * samples) + 1
    if count < 2:
        return []
    line = (_rounded(points) if rounded else points)[:count]
    cuts = np.unique(np.linspace(0, (extent.whole - 1) * samples, _COLOURS + 1).astype(int))
    shapes: list[Shape] = [Lines([_turns(line)], PAPER, width * 1.4)] if halo else []
    for first, last, colour in zip(cuts, cuts[1:], ramp(len(cuts) - 1).tolist(), strict=False):
        if first < len(line) - 1:
            shapes.append(Lines([_turns(line[first : last + 1])], tuple(colour), width))
    if rounded and width >= 7 and count > _SAMPLES:
        shapes.append(_arrows(line, width))
    return shapes


def eased(points: Points, reach: int) -> Points:
    """Each point averaged with those within `reach` of it. The two ends stay where they are."""
    padded = np.pad(points, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    weights = np.hanning(2 * reach + 1)
    return np.column_stack(
        [np.convolve(axis, weights / weights.sum(), "valid") for axis in padded.T]
    )


def _rounded(points: Points) -> Points:
    """Pass each point on a curve that runs from the middle of one move to that of the next."""
    padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    middles = (padded[:-1] + padded[1:]) / 2
    t = np.arange(_SAMPLES)[:, None] / _SAMPLES
    weight = 3.6 * t * (1 - t)  # draws the curve into the corner, for a tighter turn
    before, after = (1 - t) ** 2, t**2
    curves = before * middles[:-1, None] + weight * points[:, None] + after * middles[1:, None]
    line: Points = (curves / (before + weight + after)).reshape(-1, 2)
    return line[_SAMPLES // 2 : len(line) - _SAMPLES // 2 + 1]


def _turns(line: Points) -> Points:
    """`line` without the points at which it goes straight on."""
    dx, dy = np.diff(line, axis=0).T
    bends = np.abs(dx[:-1] * dy[1:] - dy[:-1] * dx[1:]) > 1e-6
    bends |= dx[:-1] * dx[1:] + dy[:-1] * dy[1:] < 0  # it turns right round
    return line.compress(np.concatenate([[True], bends, [True]]), axis=0)


def _arrows(line: Points, width: float) -> Lines:
    """Chevrons in the middle of moves, about four widths apart."""
    move = np.linalg.norm(line[_SAMPLES] - line[0])
    every = max(2, round(4 * width / move))
    at = np.arange(
        (every // 2) * _SAMPLES + _SAMPLES // 2, len(line) - _SAMPLES // 2, every * _SAMPLES
    )
    ahead = line[at + 1] - line[at - 1]
    ahead *= 0.12 * width / np.linalg.norm(ahead, axis=1, keepdims=True)
    aside, back = ahead[:, ::-1] * (2, -2), line[at] - ahead
    chevrons = np.stack([back + aside, line[at] + ahead, back - aside], axis=1)
    return Lines(list(chevrons), PAPER, width * 0.13)
