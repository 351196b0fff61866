"""Many boards together on one sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

import numpy as np

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message, translate
from onestroke.render.figure import Figure
from onestroke.render.layout import Layout
from onestroke.render.lettering import caption, ems
from onestroke.render.palette import INK, MUTED
from onestroke.render.scene import Inset, Lines, Scene, Shape, Text

MOST_ON_A_SHEET = 100

GRADE_NAMES = {
    "easy": Message("easy"),
    "medium": Message("medium"),
    "hard": Message("hard"),
    "expert": Message("expert"),
}

_PANEL = _NOTEBOOK_SIDE = 480
_BLANK_EMS = 2.2  # the height of a line to write on
_MOST_NOTEBOOK_CELLS = 1_000_000


def sheet(figures: Sequence[Figure], lang: str) -> Scene:
    """One picture of all of `figures`, in rows."""
    if len(figures) == 1:
        return Layout(figures[0], lang).scene()
    if len(figures) > MOST_ON_A_SHEET:
        raise BoardError(
            Message(
                "One picture holds {limit} boards at most, not {n:,}. A .pdf holds any number.",
                limit=MOST_ON_A_SHEET,
                n=len(figures),
            )
        )
    across = ceil(sqrt(len(figures)))
    height = _PANEL + 40
    is_one_board = all(figure.puzzle is figures[0].puzzle for figure in figures)
    shapes: list[Shape] = []
    for place, figure in enumerate(figures):
        row, col = divmod(place, across)
        name = "" if figure.heading and is_one_board else figure.title or str(place + 1)
        scene = panel(Layout(figure, lang), name, _PANEL, height, size=16)
        shapes.append(Inset(scene, col * _PANEL, row * height, 1))
    return Scene(across * _PANEL, ceil(len(figures) / across) * height, shapes)


def panel(layout: Layout, title: str, width: int, height: int, size: float) -> Scene:
    """A figure as large as will fit, centred with its heading and its caption in a box."""
    figure, words = layout.drawing(), translate(layout.words(), layout.lang)
    heading = translate(layout.figure.heading, layout.lang)
    lesson = layout.figure.lesson if layout.figure.is_bare else None
    blanks = [translate(blank, layout.lang) for blank in lesson().blanks] if lesson else []

    lines, head = caption(title, words, width, 0, size), 2 * size if heading else 0
    written = lines[-1].y if lines else 0
    room = height - head - written - size * (1.5 * bool(lines) + _BLANK_EMS * len(blanks))
    scale = min(width / figure.width, max(room, height / 4) / figure.height)
    top = head + max(0, room - figure.height * scale) / 2
    foot = top + (figure.height - layout.look.margin / 2) * scale + size * 0.3
    inset = Inset(figure, (width - figure.width * scale) / 2, top, scale)
    above = caption(heading, "", width, top - 1.7 * size, 1.5 * size)
    below = [
        *caption(title, words, width, foot, size),
        *_blanks(blanks, width, foot + written, size),
    ]
    return Scene(width, height, [*above, inset, *below])


def _blanks(labels: Sequence[str], width: int, top: float, size: float) -> Iterator[Shape]:
    """Each label, and after it a line to write on."""
    left, right = width * 0.07, width * 0.93
    for number, label in enumerate(labels, 1):
        y, taken = top + number * _BLANK_EMS * size, ems(label) * size
        yield Text(label, left + taken / 2, y, size, INK)
        line = [[min(left + taken + 3, right), y + 1], [right, y + 1]]
        yield Lines([np.array(line)], MUTED, 0.5)


def notebook_svg(figure: Figure) -> str | None:
    """A small picture for a notebook's cell, or None if it would weigh the notebook down."""
    from onestroke.render.to_svg import to_svg

    if (figure.puzzle.rows + 24) * (figure.puzzle.cols + 24) > _MOST_NOTEBOOK_CELLS:
        return None
    scene = Layout(figure).scene()
    return to_svg(scene, min(0.75, _NOTEBOOK_SIDE / max(scene.width, scene.height)))
