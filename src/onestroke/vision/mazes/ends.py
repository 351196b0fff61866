"""Which of the pointed pixels, the marks and the border's gaps are the start and the end."""

from __future__ import annotations

from itertools import combinations
from math import dist
from typing import NamedTuple

from onestroke.messages import Message
from onestroke.vision.mazes.masks import Point

_MOST_GAPS = 8


class Ends(NamedTuple):
    start: Point | None
    ends: list[Point]
    notes: tuple[str, ...] = ()
    unsure: bool = False


def complete(known: Ends, gaps: list[Point], centre: Point) -> Ends:
    """Find in the border's gaps whichever of the start and the end is not `known`."""
    start, ends = known.start, known.ends
    if (start and ends) or not 0 < len(gaps) <= _MOST_GAPS:
        return known
    if start or ends:
        other = start or ends[0]
        gap = max(gaps, key=lambda gap: dist(gap, other))
        if len(gaps) == 1 and dist(gap, other) < dist(gap, centre) / 3:
            gap = centre
        return Ends(start, [gap]) if start else Ends(gap, ends)
    if len(gaps) == 1:
        note = Message("The border has one gap, so the route runs from there to the centre.")
        return Ends(gaps[0], [centre], (note,))
    first, last = max(combinations(gaps, 2), key=lambda pair: dist(*pair))
    if len(gaps) == 2:
        return Ends(first, [last])
    note = Message(
        "The border has {n} gaps, and the two farthest apart were taken."
        " To choose others, give --start-pixel X Y and --end-pixel X Y.",
        n=len(gaps),
    )
    return Ends(first, [last], (note,), unsure=True)
