"""Slides of textbook searches: to project, or several to a page as a handout."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.export.booklets import PAPERS, Booklet
from onestroke.render.figure import Figure, Lesson
from onestroke.render.looks import MOST_RULED
from onestroke.render.scene import Inset, Scene
from onestroke.render.slides import HEIGHT, WIDTH, slide_count, slides

MOST_SLIDES = 500

_MARGIN = 24


def deck(
    figures: Sequence[Figure],
    lang: str,
    *,
    title: str = "",
    paper: str | None = None,
    per_page: int | None = None,
) -> Iterator[Scene]:
    """The pages. They are the shape of a wide screen, unless `paper` or `per_page` is given."""
    sheet = Booklet(title, "a4" if paper is None else paper, per_page)
    lessons = _lessons(figures)
    made = (
        slide
        for figure, lesson in zip(figures, lessons, strict=True)
        for slide in slides(figure, lesson, title or (figure.title if figures[1:] else ""), lang)
    )
    return _handout(made, PAPERS[sheet.paper], per_page or 1) if paper or per_page else made


def _lessons(figures: Sequence[Figure]) -> list[Lesson]:
    """Whatever cannot be shown is refused here, before a slide is drawn."""
    lessons, total = [], 0
    for figure in figures:
        lesson, maze = figure.lesson and figure.lesson(), figure.puzzle
        if not (lesson and lesson.name and figure.replay):
            why = Message("Slides need a search of a maze, made with an order or a method.")
            raise BoardError(why if figure.path or not figure.lesson else figure.caption or why)
        if max(maze.rows, maze.cols) > MOST_RULED:
            raise BoardError(
                Message(
                    "A slide has room for {most}×{most} cells, not {rows}×{cols}. "
                    "A .gif can show this search.",
                    most=MOST_RULED,
                    rows=maze.rows,
                    cols=maze.cols,
                )
            )
        total += slide_count(figure.replay, lesson)
        if total > MOST_SLIDES:
            raise BoardError(
                Message(
                    "That would be more than {most:,} slides. Take a smaller maze, or fewer.",
                    most=MOST_SLIDES,
                )
            )
        lessons.append(lesson)
    return lessons


def _handout(made: Iterator[Scene], paper: tuple[int, int], room: int) -> Iterator[Scene]:
    """The paper is turned, and its columns are chosen, to make the slides largest."""

    def scale_on(sides: tuple[int, int], cols: int) -> float:
        across, down = (side - 2 * _MARGIN for side in sides)
        return min(across / cols / WIDTH, down / ceil(room / cols) / HEIGHT)

    choices = ((sides, cols) for sides in (paper, paper[::-1]) for cols in range(1, room + 1))
    (width, height), cols = max(choices, key=lambda choice: scale_on(*choice))
    scale = scale_on((width, height), cols)
    across, down = (width - 2 * _MARGIN) / cols, (height - 2 * _MARGIN) / ceil(room / cols)
    left, top = _MARGIN + (across - WIDTH * scale) / 2, _MARGIN + (down - HEIGHT * scale) / 2
    while page := list(islice(made, room)):
        insets = [
            Inset(slide, left + place % cols * across, top + place // cols * down, scale)
            for place, slide in enumerate(page)
        ]
        yield Scene(width, height, insets)
