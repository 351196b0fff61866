"""What a figure looks like: the one layout that every format renders."""

from __future__ import annotations

import json
from collections.abc import Sequence
from math import ceil

import numpy as np

from onestroke.base.messages import sentences, translate
from onestroke.model.grid import Cell
from onestroke.model.highlight import Highlight
from onestroke.render.edits import halos
from onestroke.render.figure import Figure, Lesson
from onestroke.render.lettering import caption, printable
from onestroke.render.looks import Cells, Look, look_of
from onestroke.render.overlay import Overlay
from onestroke.render.palette import ALERT, END, INK, PAPER, SHADE, START, Colour
from onestroke.render.pencil import pencil_marks
from onestroke.render.ribbon import Extent
from onestroke.render.scene import Inset, Lines, Points, Scene, Shape, Text, squares
from onestroke.render.tours import PlanLook, repeats
from onestroke.render.visits import costs, visit_numbers

_NARROWEST_CAPTION = 400
_MOST_RINGS = 40
_MOST_SOURCE_BYTES = 5_000_000
_SHADES = {  # a colour, and its opacity
    "fault": (ALERT, 1.0),
    "colour": (SHADE, 1.0),
    "dead_end": (ALERT, 0.45),
    "reached": (SHADE, 0.7),
    "covered": (SHADE, 0.45),
    "frontier": (ALERT, 1.0),
    "unreached": (END, 0.4),
}


class Layout:
    """A figure in layers, so that an animation can change some and keep the rest."""

    def __init__(self, figure: Figure, lang: str = "en") -> None:
        self.figure, self.board, self.lang = figure, figure.puzzle, lang
        self.look: Look = (
            (PlanLook if figure.style == "tour" else Overlay)(
                self.board, figure.picture, figure.job
            )
            if figure.picture
            else look_of(self.board, figure.job)
        )
        self.path: Cells = figure.path.to_array() if figure.path else np.empty((0, 2), np.int32)
        is_stroke = figure.style == "stroke"
        self.whole = self.board.free_count if is_stroke else len(self.path)  # when finished
        self._ground, self._walls = self.look.ground(), self.look.walls()

    def scene(self) -> Scene:
        """The finished picture."""
        scene, look = self.captioned(self.drawing(), self.words()), self.look
        weight = 25 if self.board.grid.has_walls else 1
        is_large = self.board.rows * self.board.cols * weight > _MOST_SOURCE_BYTES
        if is_large or not self.figure.is_bare:
            return scene
        place = {"left": look.margin, "top": look.margin, "pitch": look.pitch}
        return scene._replace(source=json.dumps({"board": self.board.to_dict(), **place}))

    def drawing(self) -> Scene:
        """The finished picture, without a caption."""
        path, whole = self.path, self.whole
        if self.board.loop and len(path) == whole > 2 and np.abs(path[0] - path[-1]).sum() == 1:
            path, whole = np.vstack([path, path[:1]]), whole + 1
        under = [*self._evidence(), *self._crossing()]
        under += pencil_marks(self.look, self.figure.pencil) if self.figure.pencil else []
        over = [*self.look.legs(self.figure.waypoints), *self._rings()]
        if self.figure.style == "tour" and len(path):
            over = repeats(self.look, self.path)
        if self.figure.lesson and self.look.is_ruled:
            lesson = self.figure.lesson()
            over += self.numbers(lesson, lesson.visited(), self.path)
        return self.moment(path, Extent(len(path), whole), under, over)

    def numbers(self, lesson: Lesson, visited: Sequence[Cell], path: Cells) -> list[Shape]:
        """The order of the visits so far, and the costs if a pupil needs them."""
        prices = costs(self.look) if lesson.weighs else []
        return [*prices, *visit_numbers(self.look, visited, path)]

    def moment(
        self, path: Cells, extent: Extent, under: Sequence[Shape] = (), over: Sequence[Shape] = ()
    ) -> Scene:
        """The board with some of `path`, and other shapes under and over it."""
        look = self.look
        stroke = look.stroke(path, extent) if len(path) else []
        marks = self._marks(path, arrived=extent.shown == self.whole > 1)
        shapes = [*self._ground, *under, *self._walls, *stroke, *marks, *over]
        return Scene(look.width, look.height, shapes, printable(self.figure.title))

    def captioned(self, figure: Scene, words: str) -> Scene:
        """`figure` above its title and `words`, unless it is a bare board or speaks for itself."""
        is_answered_picture = type(self.look) is Overlay and 0 < len(self.path) >= self.whole
        if self.figure.is_bare or (is_answered_picture and not self.figure.cautions):
            return figure
        width = max(figure.width, _NARROWEST_CAPTION)
        size = max(16, min(width, 2 * figure.height) / 42)
        top = figure.height - self.look.margin + size * 1.1
        lines = caption(figure.title, translate(words, self.lang), width, top, size)
        height = ceil(lines[-1].y + size * 1.5) if lines else figure.height
        inset = Inset(figure, (width - figure.width) // 2, 0, 1)
        return Scene(width, height, [inset, *lines], figure.title)

    def words(self) -> str:
        """The caption, and then its cautions."""
        return sentences(self.figure.caption or "", *self.figure.cautions)

    def _evidence(self) -> list[Shape]:
        """The cells that a search gave up or reached, or that a reason points at, shaded."""
        highlights = (each for each in self.figure.highlights() if each.kind in _SHADES)
        shapes = [self.shading(each) for each in highlights if len(each.cells)]
        return shapes + (halos(self.look, self.figure.edits) if self.figure.edits else [])

    def shading(self, highlight: Highlight) -> Shape:
        padded = np.zeros((self.board.rows + 2, self.board.cols + 2), np.bool_)
        padded.flat[np.asarray(highlight.cells)] = True
        return self.look.fill(padded[1:-1, 1:-1], *_SHADES[highlight.kind])

    def _crossing(self) -> list[Shape]:
        """The two stretches that would have to cross."""
        reason = self.figure.reason
        if not reason or reason.kind != "crossing":
            return []
        ends, size = self.look.centres(reason.cells), self._mark_size()
        return [Lines([ends[:2]], START, size * 0.4), Lines([ends[2:]], END, size * 0.2)]

    def _rings(self) -> list[Shape]:
        """Round the tip of an unfinished stroke, the nearest that a route came, or tiny cells."""
        figure = self.figure
        cells: tuple[Cell, ...] = ()
        if 0 < len(self.path) < self.whole:
            cells = (tuple(self.path[-1].tolist()),)
        elif figure.nearest:
            cells = (figure.nearest,)
        elif figure.reason and figure.job == "stroke" and self.look.pitch < 10:
            cells = figure.reason.cells
        size = self._mark_size()
        turn = np.linspace(0, 2 * np.pi, 49)
        ring = np.column_stack([np.cos(turn), np.sin(turn)]) * size * 0.55
        rings = [centre + ring for centre in self.look.centres(cells[:_MOST_RINGS])]
        return [Lines(rings, INK, size * 0.16), Lines(rings, ALERT, size * 0.1)]

    def _mark_size(self) -> float:
        """A result's marks must be easy to find; a bare board's must not hide its cells."""
        look = self.look
        if not self.figure.is_bare:
            return max(look.pitch * 0.68, min(look.width, look.height) / 70, 9)
        return look.pitch * 0.68 if look.pitch >= 10 else look.pitch

    def _marks(self, path: Cells, *, arrived: bool) -> list[Shape]:
        board, look, size = self.board, self.look, self._mark_size()
        if board.checkpoints:
            return _numbers(look.centres(board.checkpoints), look.pitch * 0.68)
        start = look.centres(path[:1] if len(path) else board.start or ())
        ends = look.centres(board.ends or (self.path[-1:] if arrived and not board.loop else ()))
        shared = 0.7 if board.start in board.ends else 1
        marks = [(ends, size * 0.92, END, 0.4), (start, size * shared, START, 1)]
        rimmed = size > 2 * look.pitch  # it lies over many cells, which may have its own colour
        return [shape for mark in marks for shape in _mark(*mark, rimmed=rimmed)]


def _mark(
    centres: Points, size: float, colour: Colour, rounding: float, *, rimmed: bool
) -> list[Shape]:
    if size < 9:
        return [squares(centres, size * 0.75, colour)]
    return [
        *([squares(centres, size * 1.25, PAPER, rounding)] if rimmed else []),
        squares(centres, size, colour, rounding),
        squares(centres, size * 0.36, PAPER, rounding),
    ]


def _numbers(centres: Points, size: float) -> list[Shape]:
    shapes: list[Shape] = [squares(centres, size, INK, rounding=1)]
    for number, (x, y) in enumerate(centres.tolist(), 1):
        height = size * (0.56 if number < 100 else 0.42)
        shapes.append(Text(str(number), x, y + height * 0.36, height, PAPER, bold=True))
    return shapes
