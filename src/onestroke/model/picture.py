"""Where a board lies in the picture that it was read from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Picture:
    """The user's picture (upright, RGB), and the pixel centres of the board's columns and rows.

    In a photograph, those are counted on a `straightened` copy, and `warp` leads back from it.
    """

    image: Image
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    pitch: float  # pixels from one cell to the next
    unsure: bool = False
    straightened: Image | None = None
    warp: tuple[float, ...] = (1, 0, 0, 0, 1, 0, 0, 0, 1)  # a 3×3 matrix, row by row

    @property
    def has_cells(self) -> bool:
        """Or else it shows a maze of pixels, whose pitch is the width of a corridor."""
        return self.xs[-1] - self.xs[0] >= self.pitch * (len(self.xs) - 1) / 2

    def head_on(self) -> Picture:
        """The picture on which the rows are level."""
        if self.straightened is None:
            return self
        return replace(self, image=self.straightened, straightened=None, warp=Picture.warp)
