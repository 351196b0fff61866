"""A hint: whether the stroke can still win, where to look, and the move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from onestroke.answers import result, words
from onestroke.answers.answer import FORMS, Answer, Form, Record
from onestroke.answers.result import Result
from onestroke.answers.words import Line, Tip
from onestroke.base.messages import Message, sentences
from onestroke.base.records import as_lists, given
from onestroke.hints.advice import MOVE, VERDICT
from onestroke.hints.mistakes import Mistake
from onestroke.model.grid import Cell
from onestroke.model.highlight import Highlight, HighlightKind
from onestroke.model.path import Path, Reason, Status
from onestroke.model.pencil import Link, Pencil
from onestroke.render.figure import Figure


@dataclass(frozen=True)
class Hint(Answer):
    """Take back `undo` moves, then play `next`, on a stroke that begins at `start`.

    `status` is the board's own. A hint holds only what its `level` tells:

    1. `can_win`, `complete`, and for a lost stroke its `mistake` and `undo`. `fewest` is False if
       there was no time to prove that no smaller `undo` would do.
    2. The `cells` to look at, with a nudge in `why`. If the move is forced, `deduction` names the
       hardest deduction needed to see it.
    3. `next`, which is None once the stroke is complete. `why` gives the reason, which rests on
       the forced `links` and those `crossed` out. Another move would strand the cells `at_risk`.
    """

    status: Status
    start: Cell | None = None
    undo: int | None = None
    next: str | None = None
    deduction: str | None = None
    why: str | None = None
    cells: tuple[Cell, ...] = ()
    reason: Reason | None = None  # why the status is `unsolvable`
    message: str | None = None  # why the status is `unknown`, or that `undo` may not be the fewest
    fewest: bool = True
    level: int = MOVE
    complete: bool = False
    mistake: Mistake | None = None
    links: tuple[Link, ...] = ()
    crossed: tuple[Link, ...] = ()
    at_risk: tuple[Cell, ...] = ()
    kept: str = ""  # the moves that are not to be taken back

    @property
    def can_win(self) -> bool | None:
        """Whether the stroke can be finished as it is; None if that was not settled in time."""
        if self.mistake or self.status == "unsolvable":
            return False
        return True if self.undo == 0 else None


def _record(hint: Hint) -> Record:
    record = given(
        start=as_lists(hint.start),
        can_win=hint.can_win,
        complete=hint.complete or None,
        undo=hint.undo,
        fewest=None if hint.fewest else False,
        mistake=hint.mistake and hint.mistake.to_dict(),
    )
    record |= {"next": hint.next} if hint.status == "solved" and hint.level == MOVE else {}
    return record | given(
        deduction=hint.deduction,
        why=hint.why,
        cells=as_lists(hint.cells) or None,
        links=as_lists(hint.links) or None,
        crossed=as_lists(hint.crossed) or None,
        at_risk=as_lists(hint.at_risk) or None,
        reason=hint.reason and hint.reason.to_dict(),
        message=hint.message,
    )


def _story(hint: Hint) -> Iterator[Line]:
    """A lost stroke has two maps: where it went wrong, and how to go on from before that."""
    if hint.status != "solved":
        yield from result.stroke_story(_unsolved(hint))
        yield from result.maze_tips(_unsolved(hint))
        return
    if hint.mistake:
        yield _mistake_figure(hint, hint.mistake)
        yield from _mistake_sentences(hint.mistake)
    if hint.level > VERDICT or not hint.mistake:
        yield _map(hint)
    yield from _advice(hint)
    if hint.level < MOVE and not hint.complete:
        yield Tip(Message("For more help, use --level {n}.", n=hint.level + 1))


def _figures(hint: Hint) -> Iterator[Figure]:
    if hint.status != "solved":
        yield result.figure(_unsolved(hint))
    elif hint.mistake and hint.level == VERDICT:
        figure = _mistake_figure(hint, hint.mistake)
        yield figure._replace(caption=sentences(figure.caption or "", *_advice(hint)))
    else:
        if hint.mistake:
            yield _mistake_figure(hint, hint.mistake)._replace(optional=True)
        yield _advice_figure(hint)


def _unsolved(hint: Hint) -> Result:
    return Result(hint.board, hint.status, None, hint.reason, hint.message)


def _mistake_sentences(mistake: Mistake) -> tuple[str, ...]:
    return Message("The stroke can no longer win."), mistake.message


def _advice(hint: Hint) -> Iterator[str]:
    if hint.complete and not hint.undo:
        yield Message("The stroke is complete.")
    elif hint.can_win and hint.kept:
        yield Message("The stroke can still win.")
    elif hint.can_win and hint.level < MOVE:
        yield Message("The level has a solution.")
    elif hint.can_win is None:
        yield Message("There was no time to settle whether the stroke can still win.")
    if hint.undo:
        yield Message("Take back {n:move/moves}.", n=hint.undo)
    if hint.message:
        yield hint.message
    if hint.level == MOVE and not hint.kept:
        yield Message("Start at {cell}.", cell=hint.start)
    if hint.next:
        yield Message("Next, go {way}.", way=words.WAYS[hint.next])
    if hint.why:
        yield hint.why


def _mistake_figure(hint: Hint, mistake: Mistake) -> Figure:
    """The stroke as far as its mistake, and what that did."""
    marks = [*_shades(hint, mistake.kind == "colours"), _highlight(hint, "fault", mistake.cells)]
    caption = sentences(*_mistake_sentences(mistake))
    return _figure(hint, mistake.stroke, caption, marks)._replace(
        pencil=Pencil(mistake.links, mistake.crossed),
        reason=Reason("crossing", mistake.cells, caption) if mistake.kind == "crossing" else None,
    )


def _advice_figure(hint: Hint) -> Figure:
    """The stroke once the hint has been followed, and the reason."""
    path = hint.start and Path(hint.start, hint.kept + (hint.next or ""))
    marks = [
        *_shades(hint, hint.deduction == "parity" and hint.level == MOVE),
        _highlight(hint, "dead_end", hint.at_risk),
        _highlight(hint, "fault", hint.cells),
    ]
    figure = _figure(hint, path, sentences(*_advice(hint)), marks)
    return figure._replace(pencil=Pencil(hint.links, hint.crossed))


def _map(hint: Hint) -> Figure:
    """A text map has a mark for the next cell, and needs no link to show the move alone."""
    figure = _advice_figure(hint)
    if not figure.path:
        return figure
    start, is_begun = figure.path.start, bool(hint.kept or hint.complete)
    marks = [
        *figure.highlights(),
        _highlight(hint, "start", [] if is_begun or hint.board.checkpoints else [start]),
        _highlight(hint, "next", [figure.path.end] if hint.next else []),
    ]
    return figure._replace(
        path=Path(start, hint.kept) if is_begun else None,
        highlights=lambda: marks,
        pencil=figure.pencil if hint.links[1:] or hint.crossed else None,
    )


def _figure(hint: Hint, path: Path | None, caption: str, marks: list[Highlight]) -> Figure:
    board = hint.board
    drawn = board.reading.picture, path, lambda: marks
    return Figure(board, "stroke", board.id or "", caption, (), *drawn)


def _shades(hint: Hint, is_wanted: bool) -> list[Highlight]:
    return [result.checkerboard(hint.board.grid)] if is_wanted else []


def _highlight(hint: Hint, kind: HighlightKind, cells: Iterable[Cell]) -> Highlight:
    return Highlight(kind, list(map(hint.board.grid.index, cells)))


FORMS[Hint] = Form[Hint](_record, _story, _figures)
