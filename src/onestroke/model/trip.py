"""One outing of a machine, from its dock and back."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from math import atan2, ceil, dist
from typing import NamedTuple

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message

Point = tuple[float, float]


class Pose(NamedTuple):
    """A place in metres, and a heading in radians anticlockwise from the x axis."""

    x: float
    y: float
    yaw: float


@dataclass(frozen=True)
class Trip:
    """`points` are its corners, in metres in the map's frame. The last is the first."""

    robot: int
    minutes: float
    length: float
    points: tuple[Point, ...] = field(repr=False)

    def poses(self, spacing: float | None = None) -> list[Pose]:
        """Each corner, facing the next; with `spacing`, also enough poses between them that none
        is more than that many metres from the next.

        >>> Trip(0, 0.2, 2.0, ((0.0, 0.0), (1.0, 0.0), (0.0, 0.0))).poses(0.5)[1:3]
        [Pose(x=0.5, y=0.0, yaw=0.0), Pose(x=1.0, y=0.0, yaw=3.1416)]
        """
        legs = self.legs(spacing)
        return [*(pose for leg in legs for pose in leg[:-1]), legs[-1][-1]]

    def legs(self, spacing: float | None = None) -> list[list[Pose]]:
        """The same poses, a list for each straight leg. Each ends with the first of the next."""
        if spacing is not None and not spacing >= 0.001:
            raise BoardError(Message("Poses are a millimetre apart or more."))
        legs = []
        for (x, y), (to_x, to_y) in pairwise(self.points):
            yaw = round(atan2(to_y - y, to_x - x), 4)
            parts = (spacing and ceil(dist((x, y), (to_x, to_y)) / spacing)) or 1
            along = ((x + (to_x - x) * n / parts, y + (to_y - y) * n / parts) for n in range(parts))
            legs.append([Pose(round(a, 6) + 0.0, round(b, 6) + 0.0, yaw) for a, b in along])
        ends = [*(leg[0] for leg in legs[1:]), Pose(*self.points[-1], legs[-1][0].yaw)]
        return [[*leg, end] for leg, end in zip(legs, ends, strict=True)]
