"""Poses as the waypoints that Nav2's panel in RViz loads."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, sin

from onestroke.answers.answer import Record
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message


def waypoints(rows: Sequence[Record]) -> str:
    """The YAML for rows of `x`, `y`, `yaw` and `trip`. An orientation is `[w, x, y, z]`."""
    if len({row["trip"] for row in rows}) > 1:
        raise BoardError(
            Message("A file of waypoints holds one trip.").with_tip(
                Message("Choose it, as in --trip 0.")
            )
        )
    lines = [f"# {line}" for line in str(rows[0].get("cautions", "")).splitlines()]
    lines.append("waypoints:")
    for number, row in enumerate(rows):
        half = row["yaw"] / 2
        lines += [
            f"  waypoint{number}:",
            f"    pose: [{row['x']:.6f}, {row['y']:.6f}, 0.0]",
            f"    orientation: [{cos(half):.6f}, 0.0, 0.0, {sin(half):.6f}]",
        ]
    return "\n".join(lines)
