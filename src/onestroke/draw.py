"""Pictures of boards and results: SVG, PNG, animated GIF and printable PDF."""

from __future__ import annotations

import os
from pathlib import Path

from onestroke.base.files import guarding_inputs, written_whole
from onestroke.base.records import given
from onestroke.board import Board
from onestroke.export.pictures import Drawable, listed, render
from onestroke.model.puzzle import Job

__all__ = ["save", "svg"]


def svg(thing: Drawable, *, lang: str = "en", job: Job | None = None) -> str:
    """A board, a result or a sheet of several, as the text of an SVG file.

    A bare board is drawn as tiles or as a maze, whichever it looks like, unless `job` says.

    >>> svg(Board.parse("S..\\n#..")).startswith("<svg")
    True
    """
    return render(thing, "svg", lang=lang, job=job).decode()


def save(
    thing: Drawable,
    path: str | os.PathLike[str],
    *,
    lang: str = "en",
    job: Job | None = None,
    title: str | None = None,
    paper: str | None = None,
    per_page: int | None = None,
    trace: bool = False,
) -> None:
    """Draw into a file, whole or not at all, and never over a file that a board was read from.

    The name's ending chooses the format: `.svg`, `.png`, `.gif` (one result, animated) or `.pdf`
    (the puzzles, then their answers). A result that came from a picture is drawn over it, and
    an audit as its difficulty curve. `title`, `paper` ("a4" or "letter") and `per_page` are for
    a `.pdf`. With `trace`, a `.pdf` has a slide for each step of a textbook search.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(Board.parse("S..\\n#.."), f"{folder}/level.png")
    ...     os.listdir(folder)
    ['level.png']
    """
    items, kind = listed(thing), Path(path).suffix.lower().removeprefix(".")
    boards = (item if isinstance(item, Board) else item.board for item in items)
    booklet = given(title=title, paper=paper, per_page=per_page)
    data = render(items, kind, lang=lang, job=job, trace=trace, **booklet)
    with (
        guarding_inputs({each for board in boards for each in board._files}),
        written_whole(path) as file,
    ):
        file.write(data)
