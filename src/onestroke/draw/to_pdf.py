"""Scenes as the pages of a PDF, in lines that print sharp at any size."""

from collections.abc import Iterable
from io import BytesIO
from itertools import groupby

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from onestroke.draw.palette import Colour
from onestroke.draw.scene import Bitmap, Boxes, Inset, Lines, Scene, Shape, Text

_CHINESE = "STSong-Light"  # one of the fonts that PDF viewers supply themselves
_ROUND = 1
_NON_ZERO = 1  # the rule of filling by which boxes that overlap leave no hole


def to_pdf(pages: Iterable[Scene]) -> bytes:
    registerFont(UnicodeCIDFont(_CHINESE))
    file = BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=True)
    canvas.setTitle("onestroke")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, 0, page.height)  # a scene's y runs down the page
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        _draw(canvas, Inset(page, 0, 0, 1))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, shape: Shape) -> None:
    canvas.saveState()
    match shape:
        case Boxes(corners, colour, radius, opacity) if len(corners):
            path = canvas.beginPath()
            for left, top, right, bottom in corners.tolist():
                if radius:
                    path.roundRect(left, top, right - left, bottom - top, radius)
                else:
                    path.rect(left, top, right - left, bottom - top)
            canvas.setFillColor(_fractions(colour), opacity)
            canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)
        case Lines(paths, colour, width) if len(paths):
            path = canvas.beginPath()
            for first, *rest in (points.tolist() for points in paths):
                path.moveTo(*first)
                for point in rest:
                    path.lineTo(*point)
            canvas.setStrokeColor(_fractions(colour))
            canvas.setLineWidth(width)
            canvas.drawPath(path)
        case Text():
            _write(canvas, shape)
        case Bitmap(image, x, y, width, height):
            canvas.transform(1, 0, 0, -1, x, y + height)
            pixels = ImageReader(image if image.mode == "RGB" else image.convert("RGBA"))
            canvas.drawImage(pixels, 0, 0, width, height, mask="auto")
        case Inset(scene, x, y, scale):
            canvas.transform(scale, 0, 0, scale, x, y)
            for inner in scene.shapes:
                _draw(canvas, inner)
    canvas.restoreState()


def _write(canvas: Canvas, text: Text) -> None:
    """Write in Helvetica, changing to the Chinese font for what that lacks; else write "?"."""
    latin = "Helvetica-Bold" if text.bold else "Helvetica"
    letters = [
        c if c.encode("cp1252", "ignore") or c.encode("gbk", "ignore") else "?" for c in text.words
    ]
    fonts = groupby(letters, lambda c: latin if c.encode("cp1252", "ignore") else _CHINESE)
    runs = [(font, "".join(run)) for font, run in fonts]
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
