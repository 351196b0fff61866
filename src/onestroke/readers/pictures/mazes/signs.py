"""Signs that tell a maze's start from its end: arrows at its gaps, and the letter S."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from onestroke.model.ends import MOST_GAPS
from onestroke.readers.pictures import glyphs
from onestroke.readers.pictures.colours import STARK, apart
from onestroke.readers.pictures.masks import Array, Point, grown, parts_of
from onestroke.readers.pictures.mazes.outline import Outline

_REACH = 4  # corridors from its gap, within which an arrow lies
_MOST_LOPSIDED = 0.3  # of its width; a letter is more so than an arrow
_STATIONS = 12  # along an arrow, at which its width is measured
_SPECK = 5  # pixels; a thing no larger is no arrow
_MOST_ASIDE = 0.6  # corridors from the line through its gap, within which an arrow lies
_ABRUPT = 1.6  # times the steepest change of width towards the tip, the step behind a head
_LEAST_BARBS = 0.4  # of an arrow's width is gained at that step; less is no head
_SPECKS_PER_CORRIDOR = 4  # end to end; a thing so small beside a corridor is no arrow either


def arrows(rgb: Array, outline: Outline) -> tuple[list[Point], list[Point]]:
    """The gaps that an arrow points into, and those that one points out of."""
    gaps = outline.gaps()
    ways = {gap: _way_at(rgb, outline, gap) for gap in gaps if len(gaps) <= MOST_GAPS}
    return [gap for gap in ways if ways[gap] < 0], [gap for gap in ways if ways[gap] > 0]


def _way_at(rgb: Array, outline: Outline, gap: Point) -> int:
    """1 for an arrow that points outwards, -1 for one that points inwards, and 0 for none."""
    reach = int(_REACH * outline.corridor)
    centre = np.add(gap, [span.start for span in outline.box])
    pixels = _around(rgb, centre, reach)
    walls, inside = (_around(mask, gap, reach) for mask in (outline.walls, outline.inside))
    close = np.hypot(*np.indices(walls.shape) - reach) < outline.corridor + 2
    if inside[close].all() or not (pixels.size and inside[close].any()):
        return 0
    outward = np.argwhere(close & ~inside).mean(axis=0) - np.argwhere(close & inside).mean(axis=0)
    outward /= np.linalg.norm(outward) + 1e-6
    paper = np.median(pixels[close & ~walls], axis=0)
    things = parts_of((apart(pixels, paper) > STARK) & ~grown(walls, 2))
    sides = things.boxes[:, 2:].max(axis=1) * (things.areas > 0)
    axes = np.array([outward, (-outward[1], outward[0])]).T
    along, aside = ((things.centres - reach) @ axes).T / outline.corridor
    fits = (
        (sides > max(_SPECK, outline.corridor / _SPECKS_PER_CORRIDOR))
        & (along > -1)
        & (np.abs(aside) < _MOST_ASIDE)
    )
    if not fits.any():
        return 0
    return _pointing(np.argwhere(things.labels == np.where(fits, along, np.inf).argmin()) @ axes)


def _pointing(points: Array) -> int:
    """An arrow widens at a stroke behind its head, and then narrows steadily to its tip."""
    along, aside = (points - points.min(axis=0)).T
    count = min(_STATIONS, int(along.max()) // 2 + 1)
    stations = (along / (along.max() + 1e-6) * count).astype(int)
    lows, highs = (
        np.array([way(aside[stations == at], initial=aside.max() / 2) for at in range(count)])
        for way in (np.min, np.max)
    )
    steps = np.diff(highs - lows, prepend=0, append=0)
    lopsided = np.abs(highs + lows - aside.max()).mean() > _MOST_LOPSIDED * aside.max()
    rise, fall = steps.max(), -steps.min()
    if (
        lopsided
        or max(rise, fall) < _ABRUPT * min(rise, fall)
        or max(rise, fall) < _LEAST_BARBS * aside.max()
    ):
        return 0
    return 1 if rise > fall else -1


def likeness_to_s(rgb: Array, outline: Outline, mark: Point) -> float:
    """How much more the mark is like an S than like the letters that stand for an end."""
    centre = np.add(mark, [span.start for span in outline.box])
    pixels = _around(rgb, centre, int(0.5 * outline.corridor) + 1)
    signs = glyphs.read_signs(cv2.resize(pixels, (glyphs.SIDE, glyphs.SIDE)))
    return signs["S"] - max(signs["E"], signs["O"])


def _around(values: Array, centre: ArrayLike, reach: int) -> Array:
    """The square round a centre. Past the edge, a picture goes on and a mask is false."""
    rows, cols = (np.arange(at - reach, at + reach + 1) for at in np.ravel(centre))
    kept = np.ix_(rows.clip(0, len(values) - 1), cols.clip(0, values.shape[1] - 1))
    within = (kept[0] == rows[:, None]) & (kept[1] == cols)
    return np.asarray(values[kept] if values.ndim > 2 else values[kept] & within)
