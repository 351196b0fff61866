"""A machine's trips on its map: the swept strip, the direction, and the floor that is missed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from onestroke.base.messages import Message, translate
from onestroke.model.frame import Frame
from onestroke.model.trip import Trip
from onestroke.render.lettering import caption
from onestroke.render.palette import ALERT, END, INK, MUTED, PAPER, Colour, ramp
from onestroke.render.scene import Bitmap, Inset, Lines, Points, Scene, Shape, Text, squares

_SIDE, _LONGEST_SIDE, _LANE = 1200, 4000, 12  # pixels: a map grows until its lanes are apart
_LEAST_WIDTH = 720
_SWEPT, _KEPT_OUT = (214, 232, 252), (196, 170, 240)
_SHADES = 24  # along a lone trip


class Ground(NamedTuple):
    """What became of each of a map's pixels. `reached` and `missed` are shares, up to 255."""

    frame: Frame
    width: float  # of the swept strip, in metres
    floor: NDArray[np.bool_]
    kept_out: NDArray[np.bool_]
    reached: NDArray[np.uint8]
    missed: NDArray[np.uint8]

    @property
    def crop(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the floor, with a margin."""
        left, top, cols, rows = cv2.boundingRect((self.floor | self.kept_out).view(np.uint8))
        edge, (height, width) = max(cols, rows) // 40, self.floor.shape
        corner = max(left - edge, 0), max(top - edge, 0)
        return *corner, min(left + cols + edge, width), min(top + rows + edge, height)

    def tints(self) -> Image.Image:
        """To lay over the map and the strip: the floor missed, out of reach, and kept out of."""
        pixels = np.zeros((*self.floor.shape, 4), np.uint8)
        pixels[self.floor & (self.reached < 128)] = (*ALERT, 130)
        pixels[self.kept_out] = (*_KEPT_OUT, 220)
        missed = self.floor & (self.missed > 32)
        pixels[missed, :3], pixels[missed, 3] = END, self.missed[missed]
        return Image.fromarray(pixels)


def picture(
    image: Image.Image | None,
    ground: Ground | None,
    trips: Sequence[Trip],
    title: str,
    words: str,
    lang: str,
) -> Scene:
    """The map, cut down to its floor, over a legend and a caption."""
    drawn = on_map(image, ground, trips) if ground else Scene(0, 0, [])
    width = max(drawn.width, _LEAST_WIDTH)
    size = max(width / 75, 15)
    shapes: list[Shape] = [Inset(drawn, (width - drawn.width) / 2, 0, 1)]
    if ground:
        shapes += _legend(ground, width / 2, drawn.height + 1.4 * size, size, lang)
    lines = caption(title, translate(words, lang), width, drawn.height + 4.2 * size, size)
    return Scene(width, round(lines[-1].y + size), [*shapes, *lines], title)


def stacked(scenes: Sequence[Scene]) -> Scene:
    tops = np.cumsum([0, *(scene.height for scene in scenes)]).tolist()
    insets = [Inset(scene, 0, top, 1) for scene, top in zip(scenes, tops, strict=False)]
    return Scene(max(scene.width for scene in scenes), tops[-1], insets, scenes[0].title)


def on_map(image: Image.Image | None, ground: Ground, trips: Sequence[Trip]) -> Scene:
    """The trips on the map's `crop`, with no words."""
    lane = ground.width / ground.frame.resolution
    crop, (height, width) = ground.crop, ground.floor.shape
    box = crop[:2]
    image = image.convert("RGBA") if image else Image.new("RGBA", (width, height), INK)
    image.putalpha(Image.fromarray(~(ground.floor | ground.kept_out)))  # so walls hide the strip
    image = image.crop(crop)
    zoom = min(max(_SIDE / max(image.size), _LANE / lane), _LONGEST_SIDE / max(image.size))
    size = max(round(image.width * zoom), 1), max(round(image.height * zoom), 1)
    paths = [
        (np.column_stack(ground.frame.to_raster(*np.transpose(trip.points))) - box) * zoom
        for trip in trips
    ]
    lane *= zoom
    pen, dock = float(np.clip(lane / 11, 1.2, 3)), paths[0][:1]
    shapes: list[Shape] = [
        Lines(paths, _SWEPT, lane),
        Bitmap(image, 0, 0, *size),
        Bitmap(ground.tints().crop(crop), 0, 0, *size),
        *(Lines([path, *_arrows(path, 11 * pen)], ink, pen) for path, ink in _coloured(paths)),
        squares(dock, 9 * pen + 4, PAPER, 0.4),
        squares(dock, 9 * pen, INK, 0.4),
    ]
    return Scene(*size, shapes)


def _coloured(paths: list[Points]) -> Iterator[tuple[Points, Colour]]:
    """Each trip has a colour. A lone one runs through them all, from green to magenta."""
    if len(paths) == 1:
        cuts = np.unique(np.linspace(0, len(paths[0]) - 1, _SHADES + 1).astype(int))
        paths = [paths[0][first : last + 1] for first, last in pairwise(cuts)]
    inks = ramp(100)[np.linspace(0, 78, len(paths)).astype(int)]  # red is for what is missed
    return zip(paths, map(tuple, inks.tolist()), strict=True)


def _arrows(path: Points, lane: float) -> list[Points]:
    """An arrowhead in the middle of each leg that has room for one."""
    points = path @ [1, 1j]
    legs = np.diff(points)
    long = np.abs(legs) > 2.5 * lane
    tips, along = (points[:-1] + legs / 2)[long], legs[long] / np.abs(legs[long])
    heads = tips[:, None] + along[:, None] * np.array([-0.34 - 0.2j, 0, -0.34 + 0.2j]) * lane
    return list(np.stack([heads.real, heads.imag], axis=-1))


def _legend(ground: Ground, x: float, y: float, size: float, lang: str) -> Iterator[Shape]:
    keys = [(Message("dock"), INK), (Message("swept"), _SWEPT), (Message("missed"), END)]
    keys += [(Message("out of reach"), (252, 222, 140))]
    keys += [(Message("kept out"), _KEPT_OUT)] * bool(ground.kept_out.any())
    for place, (name, colour) in enumerate(keys):
        at = x + (place - (len(keys) - 1) / 2) * 7 * size
        yield squares(np.array([[at, y]]), size, colour, 0.4)
        yield Text(translate(name, lang), at, y + 1.7 * size, 0.9 * size, MUTED)
