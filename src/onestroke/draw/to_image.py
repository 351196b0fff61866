"""A scene as pixels. Each shape is drawn large in a mask of its own, and shrunk to smooth it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BytesIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from onestroke.draw.palette import PAPER, Colour
from onestroke.draw.scene import Bitmap, Boxes, Inset, Lines, Points, Scene, Text

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_MASK_PIXELS = 16_000_000
_CHINESE_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJKsc-Regular.otf",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "DroidSansFallbackFull.ttf",
    "msyh.ttc",
    "simhei.ttf",
    "PingFang.ttc",
    "Hiragino Sans GB.ttc",
    "Arial Unicode.ttf",
)


def to_png(scene: Scene) -> bytes:
    file, chunks = BytesIO(), PngInfo()
    if scene.source:
        chunks.add_text("onestroke", scene.source, zip=True)
    effort = 6 if scene.width * scene.height < 1e6 else 1
    to_image(scene).save(file, "PNG", compress_level=effort, pnginfo=chunks)
    return file.getvalue()


def to_image(scene: Scene, scale: float = 1) -> Image.Image:
    size = max(1, round(scene.width * scale)), max(1, round(scene.height * scale))
    image = Image.new("RGB", size, PAPER)
    _Painter(image, np.zeros(2), scale).paint(scene)
    return image


def writes_chinese() -> bool:
    """Whether this machine has a font for it. SVG and PDF leave that to whatever shows them."""
    return _wide_font() is not None


class _Painter:
    def __init__(self, image: Image.Image, origin: Points, scale: float) -> None:
        self.image, self.origin, self.scale = image, origin, scale

    def paint(self, scene: Scene) -> None:
        for shape in scene.shapes:
            match shape:
                case Boxes() if len(shape.corners):
                    self._boxes(shape)
                case Lines() if len(shape.paths):
                    self._lines(shape)
                case Text():
                    self._text(shape)
                case Bitmap():
                    self._bitmap(shape)
                case Inset(inner, x, y, scale):
                    _Painter(self.image, self._at(x, y), self.scale * scale).paint(inner)

    def _at(self, x: float, y: float) -> Points:
        return self.origin + np.array([x, y]) * self.scale

    def _boxes(self, boxes: Boxes) -> None:
        points = boxes.corners.reshape(-1, 2)
        with self._mask(points, 0, boxes.colour, boxes.opacity) as (mask, places, zoom):
            r = int(boxes.radius * zoom)
            for left, top, right, bottom in places.reshape(-1, 4).tolist():
                mask[top + r : bottom - r, left:right] = mask[top:bottom, left + r : right - r] = (
                    255
                )
                if r:
                    for x in (left + r, right - r - 1):
                        for y in (top + r, bottom - r - 1):
                            cv2.circle(mask, (x, y), r, 255, cv2.FILLED)

    def _lines(self, lines: Lines) -> None:
        points = np.concatenate(lines.paths)
        with self._mask(points, lines.width, lines.colour) as (mask, places, zoom):
            paths = np.split(places, np.cumsum([len(path) for path in lines.paths[:-1]], dtype=int))
            cv2.polylines(mask, paths, False, 255, max(1, round(lines.width * zoom) - 1))

    @contextmanager
    def _mask(
        self, points: Points, border: float, colour: Colour, opacity: float = 1
    ) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.int32], float]]:
        """Lend a mask round `points`, their places in it and its scale; then paint through it."""
        points = self.origin + points * self.scale
        reach = border * self.scale / 2 + 1
        corner = np.floor(points.min(axis=0) - reach).astype(int)
        width, height = (np.ceil(points.max(axis=0) + reach) - corner).astype(int).tolist()
        fine = next((n for n in (4, 2) if width * height * n * n <= _MASK_PIXELS), 1)
        mask = np.zeros((height * fine, width * fine), np.uint8)
        yield mask, np.rint((points - corner) * fine).astype(np.int32), self.scale * fine
        smooth = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
        through = Image.fromarray(cv2.convertScaleAbs(smooth, alpha=opacity))
        self.image.paste(colour, tuple(corner.tolist()), through)

    def _text(self, text: Text) -> None:
        size = max(1, text.size * self.scale)
        x, y = self._at(text.x, text.y).tolist()
        font = _font(size, wide=not text.words.isascii())
        weight = size / 50 if text.bold else 0
        pen = ImageDraw.Draw(self.image)
        pen.text((x, y), text.words, text.colour, font, anchor="ms", stroke_width=weight)

    def _bitmap(self, bitmap: Bitmap) -> None:
        left, top = np.rint(self._at(bitmap.x, bitmap.y)).astype(int).tolist()
        width, height = (max(1, round(n * self.scale)) for n in (bitmap.width, bitmap.height))
        image = bitmap.image if bitmap.image.mode == "RGB" else bitmap.image.convert("RGBA")
        if image.size != (width, height):
            sampling = Image.Resampling.NEAREST if width > image.width else Image.Resampling.BOX
            image = image.resize((width, height), sampling)
        self.image.paste(image, (left, top), image if image.mode == "RGBA" else None)


def _font(size: float, *, wide: bool) -> Font:
    """Pillow's own font, which is the same everywhere but has little more than ASCII, if it will do."""
    installed = _wide_font() if wide else None
    return installed.font_variant(size=size) if installed else ImageFont.load_default(size)


@cache
def _wide_font() -> ImageFont.FreeTypeFont | None:
    for name in _CHINESE_FONTS:
        with suppress(OSError):
            simplified = 2 if name == _CHINESE_FONTS[0] else 0
            return ImageFont.truetype(name, index=simplified)
    return None
