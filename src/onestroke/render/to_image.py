"""A scene as pixels. Each shape is drawn large in a mask of its own, and shrunk to smooth it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from io import BytesIO
from itertools import product
from typing import NamedTuple
from zlib import crc32

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont
from PIL.PngImagePlugin import MAX_TEXT_CHUNK, PngInfo

from onestroke.render import fonts
from onestroke.render.deadline import tick
from onestroke.render.palette import PAPER, Colour
from onestroke.render.scene import Bitmap, Boxes, Inset, Lines, Points, Scene, Shape, Text

Draw = Callable[[NDArray[np.uint8], NDArray[np.int32], int], None]

_MASK_PIXELS = 16_000_000


def to_png(scene: Scene) -> bytes:
    image, file, chunks = Painter().paint(scene), BytesIO(), PngInfo()
    if scene.source:  # with a checksum, so that a reader can tell if the picture has been edited
        chunks.add_text("onestroke", scene.source, zip=len(scene.source) < MAX_TEXT_CHUNK)
        chunks.add_text("onestroke-crc", str(crc32(image.tobytes())))
    pixels = image.width * image.height
    if not scene.source and 1e6 < pixels < 5e6:  # a phone's screen: twice as fast, if larger
        return cv2.imencode(".png", cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR))[1].tobytes()
    image.save(file, "PNG", compress_level=6 if pixels <= 1e6 else 1, pnginfo=chunks)
    return file.getvalue()


class _View(NamedTuple):
    """Where a scene's corner is in the image, and how large the scene is drawn."""

    x: float
    y: float
    scale: float

    def at(self, points: ArrayLike) -> Points:
        return np.asarray(np.multiply(points, self.scale) + np.array([self.x, self.y]), np.float64)


class _Stamp(NamedTuple):
    """The arguments of `Image.paste`."""

    paint: Colour | Image.Image
    corner: tuple[int, int]
    mask: Image.Image | None


class Painter:
    """Paints scene after scene, and draws again only the shapes that the last one did not have."""

    def __init__(self, scale: float = 1) -> None:
        self.scale = scale
        self._kept: dict[tuple[int, _View], tuple[Shape, _Stamp | None]] = {}

    def paint(self, scene: Scene) -> Image.Image:
        width, height = (max(1, round(side * self.scale)) for side in (scene.width, scene.height))
        image = Image.new("RGB", (width, height), PAPER)
        before, self._kept = self._kept, {}
        for shape, view in _flattened(scene, _View(0, 0, self.scale)):
            tick()
            key = id(shape), view  # the shape is kept too, so that its id is not given to another
            _, stamp = self._kept[key] = before.get(key) or (shape, _stamp(shape, view))
            if stamp:
                image.paste(*stamp)
        return image


def _flattened(scene: Scene, view: _View) -> Iterator[tuple[Shape, _View]]:
    for shape in scene.shapes:
        if isinstance(shape, Inset):
            x, y = view.at((shape.x, shape.y)).tolist()
            yield from _flattened(shape.scene, _View(x, y, view.scale * shape.scale))
        else:
            yield shape, view


def _stamp(shape: Shape, view: _View) -> _Stamp | None:
    match shape:
        case Boxes() if len(shape.corners):
            return _boxes(shape, view)
        case Lines() if len(shape.paths):
            return _lines(shape, view)
        case Text():
            return _text(shape, view)
        case Bitmap():
            return _bitmap(shape, view)
    return None


def _smoothed(points: Points, border: float, colour: Colour, draw: Draw) -> _Stamp:
    """Have `draw` fill a fine mask, given the places of `points` in it and how fine it is."""
    corner = np.floor(points.min(axis=0) - border - 1).astype(int)
    width, height = (np.ceil(points.max(axis=0) + border + 1) - corner).astype(int).tolist()
    fine = next((n for n in (4, 2) if width * height * n * n <= _MASK_PIXELS), 1)
    mask = np.zeros((height * fine, width * fine), np.uint8)
    draw(mask, np.rint((points - corner) * fine).astype(np.int32), fine)
    smooth = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    return _Stamp(colour, tuple(corner.tolist()), Image.fromarray(smooth))


def _boxes(boxes: Boxes, view: _View) -> _Stamp:
    def draw(mask: NDArray[np.uint8], places: NDArray[np.int32], fine: int) -> None:
        r, level = int(boxes.radius * view.scale * fine), round(255 * boxes.opacity)
        for left, top, right, bottom in places.reshape(-1, 4).tolist():
            mask[top + r : bottom - r, left:right] = level
            if r:
                mask[top:bottom, left + r : right - r] = level
                for centre in product((left + r, right - r - 1), (top + r, bottom - r - 1)):
                    cv2.circle(mask, centre, r, level, cv2.FILLED)

    return _smoothed(view.at(boxes.corners.reshape(-1, 2)), 0, boxes.colour, draw)


def _lines(lines: Lines, view: _View) -> _Stamp:
    width = lines.width * view.scale

    def draw(mask: NDArray[np.uint8], places: NDArray[np.int32], fine: int) -> None:
        paths = np.split(places, np.cumsum([len(path) for path in lines.paths[:-1]], dtype=int))
        cv2.polylines(mask, paths, False, 255, max(1, round(width * fine) - 1))

    return _smoothed(view.at(np.concatenate(lines.paths)), width / 2, lines.colour, draw)


def _text(text: Text, view: _View) -> _Stamp:
    size, runs = max(1, text.size * view.scale), fonts.runs(text.words, fonts.font_for)
    widths = [_sized(font, 4 * size).getlength(words) / 4 for font, words in runs]
    half = sum(widths) / 2
    box = view.at((text.x, text.y)) + np.array([[-half, -size], [-half, 0], [half, size / 3]])

    def draw(mask: NDArray[np.uint8], places: NDArray[np.int32], fine: int) -> None:
        page, (x, y) = Image.new("L", mask.shape[::-1]), places[1].tolist()
        pen, weight = ImageDraw.Draw(page), fine * size / 50 if text.bold else 0
        for (font, words), width in zip(runs, widths, strict=True):
            pen.text((x, y), words, 255, _sized(font, fine * size), "ls", stroke_width=weight)
            x += fine * width
        mask[:] = np.asarray(page)

    return _smoothed(box, size / 4, text.colour, draw)


def _bitmap(bitmap: Bitmap, view: _View) -> _Stamp:
    left, top = np.rint(view.at((bitmap.x, bitmap.y))).astype(int).tolist()
    width, height = (max(1, round(side * view.scale)) for side in (bitmap.width, bitmap.height))
    image = bitmap.image if bitmap.image.mode == "RGB" else bitmap.image.convert("RGBA")
    if image.size != (width, height):
        sampling = Image.Resampling.NEAREST if width > image.width else Image.Resampling.BOX
        image = image.resize((width, height), sampling)
    return _Stamp(image, (left, top), image if image.mode == "RGBA" else None)


@lru_cache(maxsize=32)
def _sized(font: FreeTypeFont, size: float) -> FreeTypeFont:
    return font.font_variant(size=size)
