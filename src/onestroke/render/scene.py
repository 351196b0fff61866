"""A drawing as plain shapes, which each format renders in its own way. Lengths are in pixels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onestroke.render.palette import Colour

if TYPE_CHECKING:
    from PIL.Image import Image

Points = NDArray[np.float64]  # a row for each point: x, y


class Boxes(NamedTuple):
    """Filled rectangles with rounded corners; a square that is rounded enough is a disc."""

    corners: NDArray[np.float64]  # a row for each box: left, top, right, bottom
    colour: Colour
    radius: float = 0
    opacity: float = 1


class Lines(NamedTuple):
    """Lines through points, with round ends and joins."""

    paths: Sequence[Points]
    colour: Colour
    width: float


class Text(NamedTuple):
    """One line of text, centred on `x`, with its baseline at `y`."""

    words: str
    x: float
    y: float
    size: float
    colour: Colour
    bold: bool = False


class Bitmap(NamedTuple):
    """An image stretched over a rectangle, without blurring its pixels."""

    image: Image
    x: float
    y: float
    width: float
    height: float


class Inset(NamedTuple):
    """Another scene, scaled, with its top left corner at `x`, `y`."""

    scene: Scene
    x: float
    y: float
    scale: float


Shape = Boxes | Lines | Text | Bitmap | Inset


class Scene(NamedTuple):
    """Shapes on white paper, from the back to the front."""

    width: int
    height: int
    shapes: Sequence[Shape]
    title: str = ""
    source: str = ""  # a bare board as JSON, with the rules that its pixels cannot show


def squares(
    centres: Points, side: float, colour: Colour, rounding: float = 0, opacity: float = 1
) -> Boxes:
    """A square round each centre. `rounding` runs from 0 for sharp corners to 1 for discs."""
    corners = np.hstack([centres - side / 2, centres + side / 2])
    return Boxes(corners, colour, rounding * side / 2, opacity)
