"""Cells that a map or a picture points out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

HighlightKind = Literal[
    "fault", "colour", "dead_end", "reached", "covered", "frontier", "repeat", "unreached",
    "start", "next",
]  # fmt: skip


class Highlight(NamedTuple):
    """Cells that a map shades, and what they are."""

    kind: HighlightKind
    cells: Sequence[int]  # grid indices
