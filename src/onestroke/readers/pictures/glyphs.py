"""Read the number or letter on a cell, by the directions of its strokes.

The patterns are drawn on first use with the font that Pillow carries, so no system font is needed.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from onestroke.readers.pictures.masks import Array, box_of

SIGNS = "O123456789SEG"  # O serves as the digit too, but is no number by itself
SIDE = 96  # pixels across the cell that is read
LEGIBLE = 0.72  # the least likeness at which ink is taken for a sign
CLEAR = 0.85  # and at which no better reading is sought
_CLOSE = 0.05  # two likenesses that differ by less decide nothing
_SLIGHT_LOSS = 0.03  # of likeness: two numbers that swap for less are both in doubt
_PLAINLY_LIKER = 0.1  # another number that fits so much better puts a cell in doubt
_LEAST_INK = 40  # of contrast; less is noise, and is not stretched into writing
_EYE = 0.8  # of a digit's height; shorter ink is only its eye
_SHORTEST = 0.12  # of the cell; shorter blots are specks
_TALLEST = 0.75  # of the cell; taller blots are the tile or its disc
_WIDEST = 1.9  # of its height, for two digits that touch
_OFF_LINE = 0.15  # of the cell, by which writing may lie above or below the centre
_THINNEST = 0.15  # of its box; less is a ring or an arc
_SMALLEST_DISC = 0.36  # of the cell; a smaller round blot may be a sign
_SOLID = 0.72  # of its box, which a dot fills and a sign does not
_ONE_LINE = 0.25  # of their height, by which the digits of a number differ
_TWO_DIGITS = 0.7  # of its height: narrower ink is one sign
_CUT_COST = 0.2  # of likeness, for a cut through ink as thick as the sign is high
_STRETCH_COST = 0.3  # of likeness, for each unit of stretch, as a logarithm
_FREE_STRETCH = 0.3  # by which fonts differ anyway
_ROUND_DISC = 0.12  # of its height: a large blot whose width differs by no more is a disc
_ROUND_DOT = 0.2  # and likewise for a solid blot, which is a dot

_TEXTS = [*SIGNS, *map(str, range(10, 100))]
_NUMBERS = set(filter(str.isdigit, _TEXTS))
_WAYS = np.array([wave(np.arange(8) * np.pi / 4) for wave in (np.cos, np.sin)], np.float32)
_ROWS, _COLUMNS = (  # overlapping parts of the box, so that a stroke may shift a little
    np.exp(-(np.subtract.outer(np.arange(2.5, side - 2, 3), np.arange(side)) ** 2) / 8)
    for side in (30, 20)
)

# Forms that many fonts have and Pillow's lacks, as lines through x, y in a box of 6 by 10.
_OTHER_FORMS = (
    ("1", [(0, 2), (3, 0), (3, 10), (0, 10), (6, 10)]),
    ("1", [(0, 1), (2.5, 0), (2.5, 10), (0, 10), (5, 10)]),
    ("1", [(0, 2.5), (3, 0), (3, 10)]),
    ("1", [(0, 0), (0, 10)]),
    ("3", [(0, 0), (6, 0), (2.5, 4), (5, 4.7), (6, 7), (5, 9.3), (3, 10), (0, 9)]),
    ("4", [(3, 0), (0, 7), (7, 7), (5, 7), (5, 4), (5, 10)]),
    ("6", [(4, 0), (0.5, 5), (0, 7), (1, 9.4), (3, 10), (5, 9.4), (6, 7), (4, 4), (0.5, 5)]),
    ("9", [(2, 10), (5.5, 5), (6, 3), (5, 0.6), (3, 0), (1, 0.6), (0, 3), (2, 6), (5.5, 5)]),
)


def read_signs(cell: Array) -> dict[str, float]:
    """How like each letter, and each number below 100, the writing on a cell is, from 0 to 1."""
    best, tallest = np.zeros(len(_TEXTS)), 0
    for ink in _writings(cell):
        if len(ink) > _EYE * tallest:  # and so not the eye of a digit
            reading = _reading(ink)
            best = np.maximum(best, reading)
            tallest = max(tallest, len(ink) * (reading.max() > LEGIBLE))
        if best.max() > CLEAR:
            break
    return dict(zip(_TEXTS, best.tolist(), strict=True))


def read_letter(cell: Array) -> str | None:
    """S, E or G, if that is plainly what the cell bears, and no ring."""
    signs = read_signs(cell)
    letter = max("SEG", key=signs.__getitem__)
    least = max(LEGIBLE, max(signs.values()) - _CLOSE, signs["O"] + _CLOSE)
    return letter if signs[letter] > least else None


def as_number(signs: dict[str, float]) -> float:
    """How like any number the writing is."""
    return max(map(signs.__getitem__, signs.keys() & _NUMBERS))


def number_in_order(signs: list[dict[str, float]]) -> tuple[list[int], list[int]]:
    """Give the cells the numbers 1 to n, once each, so that they are most like their writing.

    Returns which cell has each number, and the numbers that remain in doubt.
    """
    count = len(signs)
    like = np.array([[cell.get(str(n + 1), 0) for cell in signs] for n in range(count)])
    order, left = [0] * count, like.copy()
    for _ in range(count):
        number, cell = divmod(int(left.argmax()), count)
        order[number] = cell
        left[number, :] = left[:, cell] = -1

    def gain(a: int, b: int) -> float:
        return float(like[a, order[b]] + like[b, order[a]] - like[a, order[a]] - like[b, order[b]])

    pairs = list(combinations(range(count), 2))
    while pairs and gain(*(best := max(pairs, key=lambda pair: gain(*pair)))) > 1e-6:
        order[best[0]], order[best[1]] = order[best[1]], order[best[0]]
    doubtful = {n for pair in pairs if gain(*pair) > -_SLIGHT_LOSS for n in pair}
    for n, cell in enumerate(order):
        if like[n, cell] < max(LEGIBLE, as_number(signs[cell]) - _PLAINLY_LIKER):
            doubtful.add(n)
    return order, sorted(n + 1 for n in doubtful)


def _writings(cell: Array) -> Iterator[Array]:
    """Each thing on the cell that could be writing, light or dark, cut to its box."""
    # The middle of a disc holds only it and its ink. Hairlines fade, and heavy type runs together.
    middle, whole = (_shades(cell, margin) for margin in (SIDE * 3 // 8, SIDE // 8))
    for shades, level in ((middle, 0.5), (whole, 0.5), (middle, 0.35), (whole, 0.25), (whole, 0.7)):
        found = (_writing(np.minimum(ink * (0.5 / level), 1)) for ink in (shades, 1 - shades))
        yield from sorted((ink for ink in found if ink is not None), key=len, reverse=True)


def _shades(cell: Array, margin: int) -> Array:
    """The cell from 0 to 1, between the two colours that stand out within the margin."""
    middle = cell[margin:-margin:2, margin:-margin:2].reshape(-1, 3).astype(np.float32)
    axis = np.linalg.eigh(np.cov(middle.T))[1][:, -1].astype(np.float32)
    low, high = np.sort(middle @ axis)[[len(middle) // 100, -1 - len(middle) // 100]]
    return np.asarray(np.clip((cell @ axis - low) / max(high - low, _LEAST_INK), 0, 1))


def _writing(ink: Array) -> Array | None:
    """The blots of a sign's height that stand on one line, clear of the cell's border."""
    _, blots, boxes, _ = cv2.connectedComponentsWithStats((ink > 0.5).view(np.uint8))
    x, y, width, height, area = boxes.T
    fits = (height > _SHORTEST * SIDE) & (height < _TALLEST * SIDE) & (width < _WIDEST * height)
    fits &= (np.minimum(x, y) > 0) & (np.maximum(x + width, y + height) < SIDE)
    fits &= np.abs(y + height / 2 - SIDE / 2) < _OFF_LINE * SIDE
    fits &= area > _THINNEST * width * height
    fits &= (height < _SMALLEST_DISC * SIDE) | (np.abs(width - height) > _ROUND_DISC * height)
    fits &= (area < _SOLID * width * height) | (np.abs(width - height) > _ROUND_DOT * height)
    fits[0] = False
    if not fits.any():
        return None
    main = np.where(fits, np.abs(x + width / 2 - SIDE / 2), SIDE).argmin()
    fits &= np.abs(y - y[main]) + np.abs(height - height[main]) < _ONE_LINE * height[main]
    mask = fits[blots].view(np.uint8)
    return _trimmed(ink * cv2.dilate(mask, np.ones((3, 3), np.uint8)))


def _trimmed(ink: Array) -> Array:
    trimmed = ink[box_of(ink > 0.5)]
    return trimmed if trimmed.size else ink


def _reading(ink: Array) -> Array:
    """The ink as one sign, and as two digits cut apart where it is thinnest."""
    height, width = ink.shape
    pairs = np.zeros((9, 10))
    if width >= _TWO_DIGITS * height:
        thickness = ink.sum(axis=0)
        for low, high in pairwise(np.rint(np.multiply(width, (0.25, 0.45, 0.65))).astype(int)):
            cut = low + thickness[low:high].argmin()
            tens, units = _likeness(_trimmed(ink[:, :cut])), _likeness(_trimmed(ink[:, cut:]))
            both = np.add.outer(tens[1:10], units[:10]) / 2
            pairs = np.maximum(pairs, both - _CUT_COST * thickness[cut] / height)
    return np.concatenate([_likeness(ink), pairs.ravel()])


def _likeness(ink: Array) -> Array:
    """How like each of `SIGNS` the ink is."""
    signs, patterns, shapes = _patterns()
    stretch = np.abs(np.log(ink.shape[1] / ink.shape[0] / shapes))
    best = np.zeros(len(SIGNS))
    costs = _STRETCH_COST * np.maximum(stretch - _FREE_STRETCH, 0)
    np.maximum.at(best, signs, patterns @ _directions(ink) - costs)
    return best


def _directions(ink: Array) -> Array:
    """How much outline faces each of 8 ways in each part of the box, as a unit vector."""
    width = min(16, round(40 * ink.shape[1] / ink.shape[0]) + 1)  # a bare 1 is left narrow
    box = np.zeros((30, 20), np.float32)
    left = (20 - width) // 2
    box[3:27, left : left + width] = cv2.resize(ink, (width, 24), interpolation=cv2.INTER_AREA)
    slopes = np.dstack([cv2.Sobel(box, -1, 1, 0), cv2.Sobel(box, -1, 0, 1)])
    facing = np.maximum(slopes @ _WAYS - 0.7 * np.hypot(slopes[..., :1], slopes[..., 1:]), 0)
    vector = (_COLUMNS @ np.tensordot(_ROWS, facing, 1)).ravel() ** 0.75
    vector -= vector.mean()
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-6))


@cache
def _patterns() -> tuple[Array, Array, Array]:
    """For each drawn form: its place in `SIGNS`, its directions, and its width over its height."""
    forms = [(SIGNS.index(sign), _trimmed(ink)) for sign, ink in _forms()]
    return (
        np.array([sign for sign, _ in forms]),
        np.array([_directions(ink) for _, ink in forms]),
        np.array([ink.shape[1] / ink.shape[0] for _, ink in forms]),
    )


def _forms() -> Iterator[tuple[str, Array]]:
    font = ImageFont.load_default(56)
    for bold in (0, 2):
        for sign, line in (*((sign, None) for sign in SIGNS), *_OTHER_FORMS):
            page = Image.new("L", (64, 72))
            pen = ImageDraw.Draw(page)
            if line:
                points = [(4 * x + 10, 4 * y + 10) for x, y in line]
                pen.line(points, 255, 5 + 2 * bold, joint="curve")
            else:
                pen.text((6, 0), sign, 255, font, stroke_width=bold)
            ink = np.asarray(page) / np.float32(255)
            blurred = cv2.GaussianBlur(ink, (0, 0), 4)  # as in a picture that has been shrunk
            yield from ((sign, ink), (sign, blurred / blurred.max()))
