"""The copies of a picture that a reader may be given: reduced, or straightened and evenly lit."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from onestroke.model.picture import Picture
from onestroke.model.reading import Pixel
from onestroke.readers.pictures.colours import VISIBLE
from onestroke.readers.pictures.masks import Array, Box, box_of, breadth, resized
from onestroke.readers.pictures.perspective import Perspective

_AMPLE_PIXELS = 4_000_000  # a larger picture is reduced,
_THINNEST_LINE = 3  # as long as its lines keep this many pixels
_BLUR = 2  # pixels at the edge of a photographed screen
_LIT_EDGE = 0.9  # of each side of a screen stands out from the desk
_LIGHT_SIDE = 160  # of the copy on which the light is measured
_LIGHT_WAVES = 5  # along each side: enough for a lamp and a lens, too few to follow the board
_FURTHEST = 0.8  # of the longer side; what lies near the horizon would stretch without end
_BORDERS_ACROSS = 30  # to the picture's longer side: no mere border is so deep
_MOST_BRIGHTENING = 4  # times, in the deepest shadow


class View(NamedTuple):
    """An image to read, and the matrix from its pixels to those of the user's picture."""

    image: Image.Image
    to_picture: Array

    @property
    def is_straightened(self) -> bool:
        return bool(self.to_picture[2, :2].any() or self.to_picture[0, 1])

    def pointed(self, start: Pixel | None, end: Pixel | None) -> tuple[Pixel | None, Pixel | None]:
        """Where pixels of the user's picture are in this view."""
        return start and self._seen(start), end and self._seen(end)

    def _seen(self, pixel: Pixel) -> Pixel:
        x, y, depth = np.linalg.solve(self.to_picture, (pixel[0] + 0.5, pixel[1] + 0.5, 1))
        x, y = np.clip((x / depth, y / depth), 0, np.subtract(self.image.size, 1))
        return int(x), int(y)

    def cropped(self, box: Box) -> "View":
        rows, cols = box
        shift = np.array([[1, 0, cols.start], [0, 1, rows.start], [0, 0, 1]])
        return View(Image.fromarray(np.asarray(self.image)[box]), self.to_picture @ shift)

    def extent(self, found: Picture) -> Array:
        """The x and y of the first and the last cell, in the user's picture."""
        points = [(found.xs[at], found.ys[at], 1) for at in (0, -1)] @ self.to_picture.T
        return np.asarray(points[:, :2] / points[:, 2:])

    def placed(self, found: Picture, image: Image.Image) -> Picture:
        """What was found in this view, as it lies on the user's picture."""
        if self.is_straightened:
            warp = tuple((self.to_picture / self.to_picture[2, 2]).ravel().tolist())
            return replace(found, image=image, straightened=self.image, warp=warp)
        scale = float(self.to_picture[0, 0])
        xs, ys = (
            tuple(at * scale + shift for at in line)
            for line, shift in zip(
                (found.xs, found.ys), self.to_picture[:2, 2].tolist(), strict=True
            )
        )
        return replace(found, image=image, xs=xs, ys=ys, pitch=found.pitch * scale)


def reduced(image: Image.Image) -> View:
    """The picture with no more pixels than its finest lines need."""
    factor = int((image.width * image.height / _AMPLE_PIXELS * 2) ** 0.5)
    if factor > 1:
        x, y = image.width // 2, image.height // 2
        middle = np.asarray(image.crop((x // 2, y // 2, x + x // 2, y + y // 2)).convert("L"))
        dark = middle <= cv2.threshold(middle[::7, ::7], 0, 255, cv2.THRESH_OTSU)[0]
        factor = min(factor, int(min(breadth(dark), breadth(~dark)) / _THINNEST_LINE))
    factor = max(factor, 1)
    return View(image.reduce(factor) if factor > 1 else image, np.diag([factor, factor, 1.0]))


def straightened(view: View, perspective: Perspective) -> View | None:
    """The part of the view that has edges, seen head on and in an even light, if it is askew."""
    if (to_plane := perspective.straightening()) is None:
        return None
    pixels = np.asarray(view.image)
    shrink = min((_AMPLE_PIXELS / 2 / pixels[..., 0].size) ** 0.5, 1)
    x, y, depth = to_plane @ np.pad(perspective.places, ((0, 0), (0, 1)), constant_values=1).T
    far = _FURTHEST * max(view.image.size)
    points = (np.array([x, y]) / np.maximum(depth, depth.max() / 99)).clip(-far, far)
    points = np.hstack([points - far / 40, points + far / 40])
    (left, top), size = points.min(axis=1), np.ptp(points, axis=1) * shrink
    framing = np.array([[1 / shrink, 0, left], [0, 1 / shrink, top], [0, 0, 1]])
    to_view = np.linalg.solve(to_plane, framing)
    small = _evenly_lit(resized(pixels, shrink))
    centres = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])  # OpenCV counts from a pixel's centre
    scale = np.diag([*np.divide(small.shape[1::-1], view.image.size), 1])
    rim = np.median(np.vstack([small[0], small[-1], small[:, 0], small[:, -1]]), axis=0)
    flat = cv2.warpPerspective(
        small,
        np.linalg.solve(centres, scale @ to_view @ centres),
        np.ceil(size).astype(int).tolist(),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderValue=rim.tolist(),
    )
    return View(Image.fromarray(flat), view.to_picture @ to_view).cropped(_screen(flat))


def _screen(pixels: Array) -> Box:
    """The screen or the page, if a plain desk lies all round it; else everything."""
    rim = np.vstack([pixels[0, ::9], pixels[-1, ::9], pixels[::9, 0], pixels[::9, -1]])
    desk = np.median(rim, axis=0)
    lit = cv2.inRange(pixels, desk - VISIBLE, desk + VISIBLE) == 0
    rows, cols = box_of(np.outer(lit.mean(axis=1) > 0.5, lit.mean(axis=0) > 0.5))
    for inset in (_BLUR, max(pixels.shape) // _BORDERS_ACROSS):
        part = lit[rows, cols][inset:-inset, inset:-inset]
        if (
            not part.size
            or min(side.mean() for side in (*part[[0, -1]], *part.T[[0, -1]])) < _LIT_EDGE
        ):
            return slice(0, None), slice(0, None)
    return np.s_[rows.start + _BLUR : rows.stop - _BLUR, cols.start + _BLUR : cols.stop - _BLUR]


def _evenly_lit(pixels: Array) -> Array:
    """Divide by the smooth light whose slopes are those of the picture between its edges."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
    grey = resized(grey, min(_LIGHT_SIDE / max(grey.shape), 1)) + 4
    down, across = (
        np.cos(np.outer(np.linspace(0, np.pi, side), range(_LIGHT_WAVES))) for side in grey.shape
    )
    waves = np.einsum("yi,xj->yxij", down, across).reshape(*grey.shape, -1)
    terms = np.vstack([np.diff(waves, axis=axis).reshape(-1, waves.shape[2]) for axis in (0, 1)])
    slopes = np.concatenate([np.diff(np.log(grey), axis=axis).ravel() for axis in (0, 1)])
    levels = np.concatenate([grey[1:].ravel(), grey[:, 1:].ravel()])
    amounts = np.zeros(waves.shape[2])
    for leeway in (2, 1, 0.5):  # grey levels by which a slope may differ from the light's
        weighted = terms.T * levels / (1 + ((slopes - terms @ amounts) * levels / leeway) ** 2) ** 2
        amounts = np.linalg.solve(weighted @ terms + np.eye(len(amounts)), weighted @ slopes)
    light = waves @ amounts
    gain = np.exp(light.max() - light).clip(1, _MOST_BRIGHTENING)
    gain *= min(1, 250 / np.quantile(gain * grey, 0.995))
    gain = cv2.resize(gain.astype(np.float32), pixels.shape[1::-1])
    return cv2.multiply(pixels, cv2.merge([gain] * 3), dtype=cv2.CV_8U)
