"""Which pixels are walls."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from onestroke.base.clock import Clock
from onestroke.readers.pictures import READING
from onestroke.readers.pictures.colours import FAINT, NOISE, VISIBLE
from onestroke.readers.pictures.masks import (
    Array,
    Mask,
    Point,
    as_bytes,
    box_of,
    breadth,
    grown,
    parts_of,
)
from onestroke.readers.pictures.mazes.outline import outline_of
from onestroke.readers.pictures.mazes.spots import VIVID, Spots, spots_of

_BOLD = 0.3, 0.9  # of the ink is in the walls, if the rest is squared paper
_FLAT = 0.7  # of a drawing's pixels have one of two tones, and fewer of a photograph's
_LEAST_FLOOR = 0.3  # of a picture whose rim is a border; less would be lines on a page
_WHOLE_RIM = 0.9  # of a border, but for its gaps
_FEWER = 0.7  # light lines make at most this many light pixels for each dark one
_THIN = 0.36  # a tone with less of the picture than this is that of the walls
_LEAST_SATURATION = 85  # of a mark; tinted paper has less
_HAIRLINE = 2.5  # pixels; so thin a line never reaches the full tone of its ink
_PALE_INK = 0.33  # of the way from paper to ink, which half a hairline passes
_LARGE = 1000  # pixels; a larger photograph can spare detail to lose its grain
_PLAIN_LINE = 0.4  # of the depth of the deepest line nearby, which follows the light
_FAINT_LINE = 0.15  # of that depth, where a pen was lifted or the light glares
_WALL_CHROMA = VIVID / 3  # beside a coloured thing, only what is greyer may be wall
_HAIRLINE_FLOOR = 5  # pixels between hairlines, which leaves room to widen them
_GREY_SHARE = 0.7  # of the outermost walls must lack colour, for the walls to be grey
_FEW_ROUND_MARKS = 8  # pixels round the marks, too few to tell the floor's tone
_DARK_FLOOR = 0.08  # of those pixels are light at most, where the marks lie on a dark floor
_LIGHT_FLOOR = 0.92  # and at least, on a light one; a share between decides nothing
_RIM_GAPS = 3  # corridors' widths of a border may be open: two gaps, and some slack
_BORDER_DEPTH = 1.5  # corridors; a deeper band round the picture is a margin
_FAINTEST_LINE = 4  # grey levels below the paper round it; less is no line at all
_GREY_CHROMA = VIVID / 4  # below it, a wall lacks colour


class Ink(NamedTuple):
    """One way of seeing a picture as a maze."""

    walls: Mask
    spots: Spots
    drawn: bool  # in flat colours, unlike a photograph


def inks(rgb: Array, pointed: list[Point]) -> Iterator[Ink]:
    """Ways to see the picture: as a drawing and as a photograph, the likelier first; and last
    without its thinnest lines, which may be those of squared paper.
    """
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    if np.ptp(grey) < VISIBLE:
        return
    hue, saturation, brightest = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV))
    chroma = cv2.multiply(saturation, brightest, scale=1 / 255)
    Clock().tick(READING)
    spots = spots_of(hue, chroma * (saturation > _LEAST_SATURATION))
    marks, vivid = spots.marked, chroma >= VIVID
    pointed = [point for point in pointed if not grown(vivid, 2)[point]]
    dark, bright, flat = _tones(grey[~marks])
    first = np.zeros_like(marks)
    for drawn in (flat, not flat):
        Clock().tick(READING)
        if drawn:
            light = _walls_are_light(grey > (dark + bright) / 2, marks, pointed)
        else:
            light = _lines_are_light(grey)
        # Round a mark, the channel in which it is most like the floor loses its blurred rim.
        tone = np.where(spots.rims, brightest - chroma if light else brightest, grey)
        tone, ink, paper = (~tone, 255 - bright, 255 - dark) if light else (tone, dark, bright)
        walls = (_strokes(tone, ink, paper) if drawn else _lines(tone)) & ~marks
        if drawn and vivid.any() and _is_grey(walls, chroma):
            walls &= ~grown(vivid) | (chroma < _WALL_CHROMA)  # a mouse, a cheese, a route in crayon
        if walls.any():
            yield Ink(walls, spots, drawn and flat)
            first = walls if drawn == flat else first
    usual = breadth(first)  # which may be that of either kind of line
    for width in (round(usual) + 1, round(usual / 2) + 1):
        window = np.ones((width, width), np.uint8)
        bold = cv2.morphologyEx(as_bytes(first), cv2.MORPH_OPEN, window) > 0
        if _BOLD[0] * first.sum() < bold.sum() < _BOLD[1] * first.sum():
            yield Ink(bold, spots, False)


def _strokes(grey: Array, ink: float, paper: float) -> Mask:
    """What is nearer to dark ink than to paper. A hairline may be spread over two pale pixels."""
    walls = grey < (ink + paper) / 2
    if breadth(walls) < _HAIRLINE and breadth(~walls) > _HAIRLINE_FLOOR:
        return grey < paper - _PALE_INK * (paper - ink)
    return walls


def _is_grey(walls: Mask, chroma: Array) -> bool:
    """Whether the outermost walls have no colour, so that what has one is no wall."""
    outermost = []
    for mask, values in ((walls, chroma), (walls.T, chroma.T)):
        rows = np.flatnonzero(mask.any(axis=1))
        outermost.append(values[rows, mask.argmax(axis=1)[rows]])
    return bool(walls.any() and np.quantile(np.concatenate(outermost), _GREY_SHARE) < _GREY_CHROMA)


def _tones(grey: Array) -> tuple[float, float, bool]:
    """The dark level and the light one, and whether most pixels are of a few flat tones."""
    sample = grey.ravel()[:: grey.size // 500_000 * 2 + 1]
    split, _ = cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)
    sides = [side for side in (sample[sample <= split], sample[sample > split]) if len(side)]
    middles = [float(np.median(side)) for side in sides]
    plain = sum(
        np.count_nonzero(np.abs(side - middle) <= NOISE)
        for side, middle in zip(sides, middles, strict=True)
    )
    return middles[0], middles[-1], bool(plain > _FLAT * len(sample))


def _walls_are_light(light: Mask, marks: Mask, pointed: list[Point]) -> bool:
    """Ends lie on the floor; walls make the border; walls are the thinner. Else walls are dark."""
    if len(pointed) == 2 and light[pointed[0]] == light[pointed[1]]:
        return not light[pointed[0]]
    if marks.any():
        round_marks = light[grown(marks, 2) & ~grown(marks, 1)]
        if (
            len(round_marks) > _FEW_ROUND_MARKS
            and not _DARK_FLOOR < round_marks.mean() < _LIGHT_FLOOR
        ):
            return bool(round_marks.mean() < 0.5)
    rim = np.concatenate([light[0], light[:, -1], light[-1, ::-1], light[::-1, 0]])
    light_rim = bool(rim.mean() >= 0.5)
    figure, breaks = light != light_rim, rim != light_rim
    if not figure.any():
        return False
    box = box_of(figure)
    share = light[box].mean()
    if breaks.any():
        gaps = np.count_nonzero(np.diff(rim)) <= 4 and breaks.sum() <= _RIM_GAPS * breadth(figure)
        if gaps and figure.mean() > _LEAST_FLOOR:  # the rim is a border, however thick it is
            return light_rim
        return bool(share < _THIN or (share < 1 - _THIN and rim.mean() > _WHOLE_RIM))
    if share >= 1 - _THIN or (share <= _THIN and not light_rim):
        return bool(share < 0.5)
    # One tone runs all round the picture. It is a margin, or the closed border of a maze.
    outline = outline_of(figure)
    hugs = share <= _THIN or box[0].start < _BORDER_DEPTH * breadth(figure)
    return light_rim == bool(hugs and not (outline and len(outline.gaps()) <= 2))


def _lines_are_light(grey: Array) -> bool:
    """Of the pixels that differ from those round them, the lines are the fewer."""
    reach = _reach(grey)
    around = cv2.blur(grey, (reach, reach))
    lighter, darker = (cv2.subtract(a, b) > FAINT for a, b in ((grey, around), (around, grey)))
    return bool(np.count_nonzero(lighter) < _FEWER * np.count_nonzero(darker))


def _lines(grey: Array) -> Mask:
    """Dark lines that stand out from the paper round them, however unevenly it is lit."""
    if max(grey.shape) > _LARGE:
        grey = cv2.blur(grey, (3, 3))
    reach = _reach(grey)
    window = np.ones((reach, reach), np.uint8)
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, window)
    deepest = cv2.blur(cv2.dilate(depth, window), (reach, reach))
    plain = (depth > deepest * np.float32(_PLAIN_LINE)) & (depth > VISIBLE)
    # A faint line counts where it carries on from a plain one.
    faint = cv2.subtract(cv2.blur(grey, (reach // 3 | 1,) * 2), grey) > _FAINTEST_LINE
    parts = parts_of(plain | (faint & (depth > deepest * np.float32(_FAINT_LINE))))
    return parts.touching(plain)[parts.labels]


def _reach(grey: Array) -> int:
    """An odd number of pixels that is wider than any line."""
    return int(max(grey.shape)) // 50 * 2 + 7
