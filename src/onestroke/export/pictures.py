"""The bytes of a picture file: SVG, PNG, animated GIF or printable PDF."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Any

from onestroke.answers.answer import Answer, present
from onestroke.base.errors import BoardError
from onestroke.base.messages import LANGUAGES, Message
from onestroke.board import Board
from onestroke.model.puzzle import Job
from onestroke.render.figure import Figure

if TYPE_CHECKING:
    from onestroke.render.scene import Scene

Drawable = Board | Answer | Iterable[Board | Answer]

KINDS = ("svg", "png", "gif", "pdf")


def render(
    things: Drawable,
    kind: str,
    *,
    lang: str = "en",
    job: Job | None = None,
    seconds: float = inf,
    trace: bool = False,
    **booklet: Any,
) -> bytes:
    """The bytes of a file of one of the `KINDS`. `seconds` bounds each answer that a PDF needs."""
    if kind not in KINDS:
        raise BoardError(Message("A picture's name must end in .svg, .png, .gif or .pdf."))
    if lang not in LANGUAGES:
        raise BoardError(Message("A picture's language is en or zh, not {lang}.", lang=repr(lang)))
    if job not in (None, "stroke", "maze"):
        raise BoardError(Message("A board is drawn for stroke or maze, not {job}.", job=repr(job)))
    if booklet and kind != "pdf":
        raise BoardError(Message("Only a .pdf has a title, a paper and puzzles to a page."))
    if trace and kind != "pdf":
        raise BoardError(Message("Only a .pdf has a slide for each step."))
    items = listed(things)
    if kind != "svg" and lang != "en":
        from onestroke.render.fonts import writes_chinese

        lang = lang if writes_chinese() else "en"
    plot = _plot(items, lang)
    figures = [] if plot and kind != "gif" else [f for item in items for f in _figures(item, job)]
    if kind == "pdf":
        from onestroke.export.booklets import Booklet
        from onestroke.render.to_pdf import to_pdf

        if trace:
            from onestroke.export.decks import deck

            return to_pdf(deck(figures, lang, **booklet))
        pages = Booklet(**booklet).pages(figures, lang, seconds)
        return to_pdf([plot] if plot else pages)
    from onestroke.render.sheets import sheet

    if kind == "svg":
        from onestroke.render.to_svg import to_svg

        return to_svg(plot or sheet(figures, lang)).encode()
    from onestroke.render import film, layout, to_image

    if kind == "png":
        return to_image.to_png(plot or sheet(figures, lang))
    if not figures:
        raise BoardError(Message("This answer has no .gif. Try .png."))
    first, *others = (figure for figure in figures if not figure.optional)
    if others:
        raise BoardError(Message("A .gif shows one board, not {n:,}. Try .pdf.", n=len(figures)))
    return film.to_gif(layout.Layout(first, lang))


def listed(things: Drawable) -> list[Board | Answer]:
    items = list(things) if isinstance(things, Iterable) else [things]
    if not items:
        raise BoardError(Message("There is nothing to draw."))
    if not all(isinstance(item, Board | Answer) for item in items):
        raise BoardError(Message("Only boards and results can be drawn."))
    return items


def _figures(item: Board | Answer, job: Job | None) -> list[Figure]:
    return [item._figure(job)] if isinstance(item, Board) else present(item).figures()


def _plot(items: list[Board | Answer], lang: str) -> Scene | None:
    """Some answers, such as audits, make one picture however many they are."""
    first = items[0]
    if isinstance(first, Board) or any(type(item) is not type(first) for item in items):
        return None
    plot = present(first).form.plot
    return plot(items, lang) if plot else None
