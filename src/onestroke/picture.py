"""Where a board lies in the picture that it was read from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Picture:
    """The user's picture (upright, RGB), and the pixel centres of the board's columns and rows."""

    image: Image
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    pitch: float  # pixels from one cell to the next
    unsure: bool = False
