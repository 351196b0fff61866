"""Which pixels of a drawn or photographed floor plan are bare paper."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Shades = NDArray[np.uint8]

UNKNOWN = 205  # the grey in which ROS saves the space that it has not seen
_DARKEST_PAPER = 90  # white paper in a dim photograph
_TINT = 0.87  # cream is lighter than this share of white; unknown space and furniture are darker
_GRAIN = 8  # shades that noise or compression scatter a paper's own over
_EVEN = 0.95  # in a drawing, this share of those has the paper's very shade
_FAINTEST_DRAWN = 5  # in a drawing, anything darker than the paper by more shades is ink
_FAINTEST_SEEN = 0.92  # in a photograph, anything under this share of the paper beside it is ink
_FAINTEST_LINE = 0.85  # and likewise for a line too thin to outlast the smoothing of noise
_COARSE = 128  # pixels across the copy on which the light is measured


def papers(shades: Shades) -> Iterator[Mask]:
    """The lightest paper; then that and the next, as for a cream plan on a white page."""
    lightest = _lightest(shades)
    yield (paper := _paper(shades, lightest))
    rest = np.where(paper, np.uint8(0), shades)
    if (tint := _lightest(rest)) >= _TINT * lightest:
        yield paper | _paper(rest, tint)


def _lightest(shades: Shades) -> int:
    """The lightest shade that fills a patch, and so is no speck or halo."""
    patch = 3 if min(shades.shape) >= _COARSE else 1
    return int(cv2.erode(shades, np.ones((patch, patch), np.uint8)).max())


def _paper(shades: Shades, lightest: int) -> Mask:
    if lightest < _DARKEST_PAPER:
        return np.zeros(shades.shape, bool)
    counts = cv2.calcHist([shades], [0], None, [256], [0, 256]).ravel()[lightest - _GRAIN :]
    if counts.max() < _EVEN * counts.sum():
        return _in_uneven_light(shades)
    paper = lightest - _GRAIN + int(counts.argmax())
    return (shades >= paper - _FAINTEST_DRAWN) & (paper != UNKNOWN)


def _in_uneven_light(shades: Shades) -> Mask:
    """Follow the paper from its brightest spot into soft shadows, but not over a sharp edge."""
    smooth = cv2.medianBlur(shades, 3)
    step = -(-max(shades.shape) // _COARSE)
    peaks = cv2.dilate(smooth, np.ones((step, step), np.uint8), anchor=(0, 0))
    coarse = peaks[::step, ::step]
    light: NDArray[np.float32] = np.full(coarse.shape, coarse.max(), np.float32)
    for _ in range(_COARSE // 4):  # each round reaches a few pixels further
        paper = (coarse >= _FAINTEST_SEEN * light).astype(np.float32)
        light = _spread(coarse * paper) / _spread(paper)
    light = np.asarray(cv2.resize(light, shades.shape[::-1]), np.float32)
    ratio = smooth / light
    light *= np.median(ratio[ratio >= _FAINTEST_LINE][::step])  # it had followed the noise's peaks
    return (smooth >= _FAINTEST_SEEN * light) & (shades >= _FAINTEST_LINE * light)


def _spread(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """A blur in which near pixels count for most, yet every pixel counts."""
    near, far = (cv2.GaussianBlur(values, (0, 0), sigma) for sigma in (3, 12))
    return np.asarray(near + far / 100 + values.mean() / 10_000, np.float32)
