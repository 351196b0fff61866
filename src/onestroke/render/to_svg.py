"""A scene as SVG."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from io import BytesIO

import numpy as np

from onestroke.render.deadline import tick
from onestroke.render.palette import PAPER, Colour
from onestroke.render.scene import Bitmap, Boxes, Inset, Lines, Points, Scene, Shape, Text

_FONTS = "system-ui, 'Segoe UI', Helvetica, 'PingFang SC', 'Noto Sans CJK SC', sans-serif"


def to_svg(scene: Scene, scale: float = 1) -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" font-family="{_FONTS}"'
        f' width="{round(scene.width * scale)}" height="{round(scene.height * scale)}"'
        f' viewBox="0 0 {scene.width} {scene.height}" text-anchor="middle"'
        ' stroke-linecap="round" stroke-linejoin="round">'
    )
    title = [f"<title>{escape(scene.title)}</title>"] if scene.title else []
    paper = f'<rect width="100%" height="100%" fill="{_hex(PAPER)}"/>'
    return "\n".join([head, *title, paper, *_elements(scene), "</svg>\n"])


def _elements(scene: Scene) -> Iterator[str]:
    return filter(None, map(_element, scene.shapes))


def _element(shape: Shape) -> str | None:
    tick()
    match shape:
        case Boxes(corners, colour, radius, opacity) if len(corners):
            outlines = "".join(_outline(box, radius) for box in corners.tolist())
            return f'<path fill="{_hex(colour)}" opacity="{opacity:.2g}" d="{outlines}"/>'
        case Lines(paths, colour, width) if len(paths):
            course = "".join(map(_course, paths))
            pen = f'stroke="{_hex(colour)}" stroke-width="{width:.3g}"'
            return f'<path fill="none" {pen} d="{course}"/>'
        case Text(words, x, y, size, colour, bold):
            font = f'font-size="{size:.1f}" font-weight="{600 if bold else 400}"'
            place = f'x="{x:.1f}" y="{y:.1f}"'
            return f'<text {place} {font} fill="{_hex(colour)}">{escape(words)}</text>'
        case Bitmap(image, x, y, width, height):
            png = BytesIO()
            image.save(png, "PNG", compress_level=3)
            sharp = ' style="image-rendering:pixelated"' if width > image.width else ""
            return (
                f'<image x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"{sharp}'
                ' preserveAspectRatio="none"'
                f' href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
            )
        case Inset(scene, x, y, scale):
            group = f'<g transform="translate({x:g} {y:g}) scale({scale:g})">'
            return "\n".join([group, *_elements(scene), "</g>"])
    return None


def _outline(box: list[float], radius: float) -> str:
    left, top, right, bottom = (round(edge, 2) for edge in box)
    r = round(radius, 2)
    if not r:
        return f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}z"
    arc = f"a{r:g} {r:g} 0 0 1 "
    return (
        f"M{left + r:g} {top:g}H{right - r:g}{arc}{r:g} {r:g}V{bottom - r:g}{arc}{-r:g} {r:g}"
        f"H{left + r:g}{arc}{-r:g} {-r:g}V{top + r:g}{arc}{r:g} {-r:g}z"
    )


def _course(points: Points) -> str:
    return "M" + " ".join(f"{value:g}" for value in np.round(points, 1).ravel().tolist())


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
