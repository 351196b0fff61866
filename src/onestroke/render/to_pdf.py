"""Scenes as the pages of a PDF, in lines that print sharp at any size."""

from collections.abc import Iterable, Iterator
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from onestroke.render import fonts
from onestroke.render.deadline import tick
from onestroke.render.palette import Colour
from onestroke.render.scene import Bitmap, Boxes, Inset, Lines, Points, Scene, Shape, Text

Embedded = dict[str, str]  # the name of the font that holds each letter

_ROUND = 1
_HANDLE = 0.4477  # in radii, from a box's corner to the handles of the curve that rounds it
_POINT = "%.2f %.2f "


def to_pdf(pages: Iterable[Scene]) -> bytes:
    file = BytesIO()
    embedded: Embedded = {}
    canvas = Canvas(file, invariant=True, pageCompression=True)
    canvas.setTitle("onestroke")
    for page in pages:
        _embed(page, embedded)
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, 0, page.height)  # a scene's y runs down the page
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        _draw(canvas, Inset(page, 0, 0, 1), embedded)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _embed(page: Scene, embedded: Embedded) -> None:
    """Add the letters of `page` that Helvetica, which every viewer has, lacks."""
    needed = sorted(c for c in set(_letters(page)) if not (_is_western(c) or c in embedded))
    if found := [(letter, font) for letter in needed if (font := fonts.font_for(letter))]:
        from onestroke.render.embedding import register

        embedded.update(dict.fromkeys((letter for letter, _ in found), register(found)))


def _letters(scene: Scene) -> Iterator[str]:
    for shape in scene.shapes:
        if isinstance(shape, Inset):
            yield from _letters(shape.scene)
        elif isinstance(shape, Text):
            yield from shape.words


def _is_western(letter: str) -> bool:
    return bool(letter.encode("cp1252", "ignore"))


def _draw(canvas: Canvas, shape: Shape, embedded: Embedded) -> None:
    tick()
    canvas.saveState()
    match shape:
        case Boxes(corners, colour, radius, opacity) if len(corners):
            canvas.setFillColor(_fractions(colour), opacity)
            canvas.addLiteral(_outlines(corners, radius) + "f")
        case Lines(paths, colour, width) if len(paths):
            canvas.setStrokeColor(_fractions(colour))
            canvas.setLineWidth(width)
            canvas.addLiteral("".join(map(_course, paths)) + "S")
        case Text():
            _write(canvas, shape, embedded)
        case Bitmap(image, x, y, width, height):
            canvas.transform(1, 0, 0, -1, x, y + height)
            pixels = ImageReader(image if image.mode == "RGB" else image.convert("RGBA"))
            canvas.drawImage(pixels, 0, 0, width, height, mask="auto")
        case Inset(scene, x, y, scale):
            canvas.transform(scale, 0, 0, scale, x, y)
            for inner in scene.shapes:
                _draw(canvas, inner, embedded)
    canvas.restoreState()


def _outlines(corners: NDArray[np.float64], radius: float) -> str:
    """PDF's own operators. ReportLab's paths take ten times as long, too long for many slides."""
    left, top, right, bottom = corners.T
    if not radius:
        return _spelt(f"{_POINT * 2}re ", np.transpose([left, top, right - left, bottom - top]))
    r, h = radius, radius * _HANDLE
    turns = [
        [right - r, top, right - h, top, right, top + h, right, top + r],
        [right, bottom - r, right, bottom - h, right - h, bottom, right - r, bottom],
        [left + r, bottom, left + h, bottom, left, bottom - h, left, bottom - r],
        [left, top + r, left, top + h, left + h, top, left + r, top],
    ]
    return _spelt("".join(f"{_POINT}{way} {_POINT * 3}c " for way in "mlll"), np.vstack(turns).T)


def _course(points: Points) -> str:
    return _spelt(f"{_POINT}m ", points[:1]) + _spelt(f"{_POINT}l ", points[1:])


def _spelt(pattern: str, rows: NDArray[np.float64]) -> str:
    return (pattern * len(rows)) % tuple(rows.ravel().tolist())


def _write(canvas: Canvas, text: Text, embedded: Embedded) -> None:
    western = "Helvetica-Bold" if text.bold else "Helvetica"
    runs = fonts.runs(text.words, lambda c: western if _is_western(c) else embedded.get(c))
    width = sum(canvas.stringWidth(words, font, text.size) for font, words in runs)
    canvas.transform(1, 0, 0, -1, text.x - width / 2, text.y)
    canvas.setFillColor(_fractions(text.colour))
    line = canvas.beginText()
    for font, words in runs:
        line.setFont(font, text.size)
        line.textOut(words)
    canvas.drawText(line)


def _fractions(colour: Colour) -> tuple[float, float, float]:
    red, green, blue = colour
    return red / 255, green / 255, blue / 255
