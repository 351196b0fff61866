"""A map's place in the world."""

import re
from math import cos, floor, sin
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar
from unicodedata import normalize

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from onestroke.model.grid import Cell

FRAME_KEY = "map_frame"  # in a board's JSON
_KEYS = ("left", "top", "resolution", "yaw")
_METRES = {"m": 1, "cm": 0.01, "mm": 0.001, "米": 1, "厘米": 0.01, "毫米": 0.001}
_VAST = 1e100  # no map comes near it, and sums of such numbers stay finite

Number = TypeVar("Number", float, "NDArray[np.floating[Any]]")


def measure(text: object) -> tuple[float, Literal["m", "px"] | None] | None:
    """A typed number and its unit, if it has one. Lengths are in metres.

    >>> measure("30 cm"), measure("6px"), measure(6), measure("wide")
    ((0.3, 'm'), (6.0, 'px'), (6.0, None), None)
    """
    typed = normalize("NFKC", str(text)).strip().lower()
    match = re.fullmatch(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(\D*)", typed)
    if not (match and abs(number := float(match[1])) < _VAST):
        return None
    if match[2] in _METRES:
        return number * _METRES[match[2]], "m"
    return (number, "px") if match[2] == "px" else None if match[2] else (number, None)


class Frame(NamedTuple):
    """Where a raster of pixels or cells lies. Its top left square spans 0 to 1 in `col` and `row`.

    In metres, y grows upwards, as in ROS. A picture with no scale is measured in its own pixels,
    and there y grows downwards.

    >>> frame = Frame.from_origin((1, 2, 0), resolution=0.5, rows=4)
    >>> frame.centre((3, 0)), frame.cell_at(1.25, 2.25)
    ((1.25, 2.25), (3, 0))
    """

    top_left: tuple[float, float]
    resolution: float  # the side of one square
    yaw: float = 0.0  # radians, anticlockwise from the x axis to the rows
    unit: Literal["m", "px"] = "m"

    @classmethod
    def from_origin(
        cls, origin: tuple[float, float, float], resolution: float, rows: int
    ) -> "Frame":
        """`origin` is the x, y and yaw of the bottom left corner, as in a ROS map."""
        x, y, yaw = origin
        return cls(cls((x, y), resolution, yaw).to_world(0.0, -rows), resolution, yaw)

    @classmethod
    def from_dict(cls, data: object) -> "Frame | None":
        """None for anything that `to_dict` would not give: a user may keep the same key."""
        if not isinstance(data, dict) or data.keys() != {*_KEYS, "unit"}:
            return None
        left, top, resolution, yaw = numbers = [data[key] for key in _KEYS]
        if not all(isinstance(number, int | float) and abs(number) < _VAST for number in numbers):
            return None
        is_frame = resolution > 1 / _VAST and data["unit"] in ("m", "px")
        return cls((left, top), resolution, yaw, data["unit"]) if is_frame else None

    def to_dict(self) -> dict[str, Any]:
        numbers = (round(number, 12) for number in (*self.top_left, self.resolution, self.yaw))
        return dict(zip(_KEYS, numbers, strict=True)) | {"unit": self.unit}

    def scaled(self, side: float) -> "Frame":
        """The frame of cells that are `side` squares wide."""
        return self._replace(resolution=self.resolution * side)

    def to_world(self, col: Number, row: Number) -> tuple[Number, Number]:
        x, y = self.top_left
        u, v = col * self.resolution, row * self._y_per_row
        return x + u * cos(self.yaw) - v * sin(self.yaw), y + u * sin(self.yaw) + v * cos(self.yaw)

    def to_raster(self, x: Number, y: Number) -> tuple[Number, Number]:
        """The `col` and `row` of a point."""
        x, y = x - self.top_left[0], y - self.top_left[1]
        u, v = x * cos(self.yaw) + y * sin(self.yaw), y * cos(self.yaw) - x * sin(self.yaw)
        return u / self.resolution, v / self._y_per_row

    def centre(self, cell: "Cell", width: int = 1) -> tuple[float, float]:
        """The x and y of the middle of a cell, or of a square that has it at its top left."""
        x, y = self.to_world(cell[1] + width / 2, cell[0] + width / 2)
        return round(x, 4) + 0.0, round(y, 4) + 0.0  # adding zero clears the sign of -0.0

    def cell_at(self, x: float, y: float, width: int = 1) -> "Cell":
        """The cell whose `centre` is nearest, which may be off the board."""
        col, row = (round(at - (width - 1) / 2, 6) for at in self.to_raster(x, y))
        return floor(row), floor(col)  # rounded first, as 0.6 / 0.2 is just under 3

    @property
    def _y_per_row(self) -> float:
        return -self.resolution if self.unit == "m" else self.resolution
