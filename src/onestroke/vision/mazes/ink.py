"""Which pixels are walls, and which are the green and red marks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from onestroke.vision.mazes.masks import Mask, Point, box_of, breadth, grown, parts_of
from onestroke.vision.mazes.outline import outline_of

Pixels = NDArray[np.uint8]

_VIVID = 80  # the least spread between a coloured pixel's channels
_LEAST_CONTRAST = 24
_MOST_MARKS = 64


class Ink(NamedTuple):
    """One way of seeing a picture as a maze."""

    walls: Mask
    greens: list[Point]  # the largest first
    reds: list[Point]
    drawn: bool  # in flat colours, unlike a photograph


def inks(rgb: Pixels, pointed: list[Point]) -> Iterator[Ink]:
    """The likeliest way to see the picture, and then the other: as a drawing, as a photograph."""
    grey = np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), np.uint8)
    if np.ptp(grey) < _LEAST_CONTRAST:
        return
    hue, saturation, brightest = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV))
    chroma = np.asarray(cv2.multiply(saturation, brightest, scale=1 / 255), np.uint8)
    strength = chroma * (saturation > 85)
    green, greens = _marks(strength * ((hue >= 40) & (hue <= 88)))
    red, reds = _marks(strength * ((hue <= 9) | (hue >= 168)))
    marks, vivid = green | red, chroma >= _VIVID
    fringe = grown(marks, 3)
    pointed = [point for point in pointed if not grown(vivid, 2)[point]]
    level, flat = _tones(grey[~marks])
    for drawn in (flat, not flat):
        light = _walls_are_light(grey > level, marks, pointed) if drawn else _lines_are_light(grey)
        # Round a mark, take the channel in which it is most like the floor, to lose its blurred rim.
        tone = np.where(fringe, brightest - chroma if light else brightest, grey)
        walls = (tone > level) == light if drawn else _lines(~tone if light else tone)
        walls &= ~marks
        if drawn and np.count_nonzero(chroma[walls] > _VIVID / 3) < np.count_nonzero(walls) / 3:
            walls &= ~vivid  # a mouse, a cheese, a route in crayon
        if walls.any():
            yield Ink(walls, greens, reds, drawn and flat)


def _marks(strength: Pixels) -> tuple[Mask, list[Point]]:
    """The compact blots of a colour, unless walls or floor are painted in it."""
    strongest = int(strength.max())
    if strongest < 0.75 * _VIVID:
        return np.zeros(strength.shape, np.bool_), []
    colour = strength > 0.45 * strongest
    parts = parts_of(colour)
    largest = parts.areas.max()
    order = np.argsort(-parts.areas, kind="stable")[: np.count_nonzero(parts.areas > largest / 2)]
    sides = parts.boxes[order, 2:].max(axis=1)
    compact = (parts.areas[order] > sides**2 / 5).all() and sides.max() <= max(colour.shape) / 3
    if not compact or len(order) > _MOST_MARKS:
        return np.zeros_like(colour), []
    return colour, [(round(row), round(col)) for row, col in parts.centres[order].tolist()]


def _tones(grey: Pixels) -> tuple[float, bool]:
    """The level midway between dark and light, and whether most pixels are of a few flat tones."""
    sample = grey.ravel()[:: grey.size // 500_000 * 2 + 1]
    split, _ = cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)
    sides = [side for side in (sample[sample <= split], sample[sample > split]) if len(side)]
    middles = [float(np.median(side)) for side in sides]
    plain = sum(
        np.count_nonzero(np.abs(side - middle) <= 10)
        for side, middle in zip(sides, middles, strict=True)
    )
    return float(np.mean(middles)), plain > 0.7 * len(sample)


def _walls_are_light(light: Mask, marks: Mask, pointed: list[Point]) -> bool:
    """Ends lie on the floor; walls are the thinner; walls make the border. Else walls are dark."""
    if len(pointed) == 2 and light[pointed[0]] == light[pointed[1]]:
        return not light[pointed[0]]
    if marks.any():
        round_marks = light[grown(marks, 2) & ~grown(marks, 1)]
        if len(round_marks) > 8 and not 0.08 < round_marks.mean() < 0.75:
            return bool(round_marks.mean() < 0.5)
    rim = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]]).mean()
    figure = light if rim < 0.5 else ~light
    if not figure.any():
        return False
    box = box_of(figure)
    share = light[box].mean()
    if rim not in (0, 1):
        return bool(share < 0.36 or (share < 0.64 and rim > 0.85))
    if not 0.36 < share < 0.64:
        return bool(share < 0.5 and rim == 0)
    # One tone runs all round the picture. It is a margin, or the closed border of a maze of blocks.
    outline = outline_of(figure)
    border = box[0].start < 1.5 * breadth(figure) and not (outline and len(outline.gaps()) <= 2)
    return bool(rim == border)


def _lines_are_light(grey: Pixels) -> bool:
    """Of the pixels that differ from those round them, the lines are the fewer."""
    reach = _reach(grey)
    around = cv2.blur(grey, (reach, reach))
    lighter, darker = (cv2.subtract(a, b) > 8 for a, b in ((grey, around), (around, grey)))
    return bool(np.count_nonzero(lighter) < 0.7 * np.count_nonzero(darker))


def _lines(grey: Pixels) -> Mask:
    """Dark lines that stand out from the paper round them, however unevenly it is lit."""
    if max(grey.shape) > 1000:
        grey = np.asarray(cv2.blur(grey, (3, 3)), np.uint8)
    reach = _reach(grey)
    window = np.ones((reach, reach), np.uint8)
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, window)
    deepest = cv2.blur(cv2.dilate(depth, window), (reach, reach))
    plain = (depth > deepest * np.float32(0.4)) & (depth > _LEAST_CONTRAST)
    # A faint line counts where it carries on from a plain one.
    faint = cv2.subtract(cv2.blur(grey, (reach // 3 | 1,) * 2), grey) > 4
    parts = parts_of(plain | (faint & (depth > deepest * np.float32(0.15))))
    return parts.touching(plain)[parts.labels]


def _reach(grey: Pixels) -> int:
    """An odd number of pixels that is wider than any line."""
    return int(max(grey.shape)) // 50 * 2 + 7
