"""A path through a board, or why there is none: what `solve` gives, and the base of the others."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from typing import TYPE_CHECKING, Any, Self

from onestroke.answers import words
from onestroke.answers.answer import FORMS, Answer, Form, Record
from onestroke.answers.words import Line, Spelt, Tip
from onestroke.base.messages import Message
from onestroke.base.records import given
from onestroke.board import Board
from onestroke.model.grid import Cell, Grid, cached
from onestroke.model.highlight import Highlight
from onestroke.model.path import Path, Reason, Status
from onestroke.render.figure import Figure, Style

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from onestroke.model.replay import Replay


@dataclass(frozen=True, repr=False)
class Result(Answer):
    """A path, a proof that there is none (`unsolvable`), or neither (`unknown`).

    >>> import onestroke
    >>> result = onestroke.solve(onestroke.Board.parse("S.\\n#."))
    >>> result.status, result.moves, result.cells
    ('solved', 'RD', [(0, 0), (0, 1), (1, 1)])
    """

    status: Status
    path: Path | None = None
    reason: Reason | None = None
    message: str | None = None  # why the status is `unknown`
    attempts: int | None = None  # of the random method, the winning one included
    seed: int | None = None  # of the random method
    backtracks: int | None = None  # the moves that plain backtracking took back
    nearest: Cell | None = None  # with no route, the reachable cell nearest the end

    @classmethod
    def of(cls, board: Board, found: Path | Reason, **details: Any) -> Self:
        if isinstance(found, Reason):
            return cls(board, "unsolvable", reason=found, **details)
        result = object.__new__(cls)  # `__init__` would take a tenth of a short route's time
        vars(result).update(details, board=board, status="solved", path=found)
        return result

    @property
    def start(self) -> Cell | None:
        return self.path.start if self.path else None

    @property
    def moves(self) -> str | None:
        """The path as the letters `UDLR`. A route that may go diagonally has only `cells`."""
        return self.path.moves if self.path else None

    @property
    def cost(self) -> float | None:
        """The path's length: 1 for a move, and √2 for a diagonal one."""
        return len(self.path.moves) if self.path else None

    @cached
    def cells(self) -> list[Cell]:
        """Every cell of the path, in order; empty if there is none. See also `to_array`."""
        return self.path.cells if self.path else []

    @cached_property
    def dead_ends(self) -> list[Cell]:
        """The cells that a depth-first search entered and had to leave again."""
        return []

    def to_array(self) -> NDArray[np.int32]:
        """The path as an `n × 2` array of rows and columns, with no Python object for a cell."""
        import numpy as np

        return self.path.to_array() if self.path else np.empty((0, 2), np.int32)

    def __repr__(self) -> str:
        if self.path:
            return f"<Result solved: {len(self.path.moves)} moves from {self.start}>"
        return f"<Result {self.status}: {self.reason.message if self.reason else self.message}>"


def record(found: Result) -> Record:
    if (moves := found.moves) and found.path and found.attempts is found.backtracks is None:
        return {"start": list(found.path.start), "moves": moves}  # as most of a pack are
    return given(
        start=found.path and list(found.path.start),
        moves=found.moves,
        reason=found.reason and found.reason.to_dict(),
        message=found.message,
        attempts=found.attempts,
        nearest=found.nearest and list(found.nearest),
        backtracks=found.backtracks,
    )


def figure(found: Result, style: Style = "stroke", caption: str | None = None) -> Figure:
    """The path over a `caption`, by default its length; or else why there is none."""
    board, path, reason = found.board, found.path, found.reason
    if path is None:
        caption = reason.message if reason else found.message or ""
    elif caption is None and style == "stroke" and len(path.moves) < board.free_count - 1:
        caption = Message("{n:,} of {all:move/moves}", n=len(path.moves), all=board.free_count - 1)
    elif caption is None:
        caption = Message("{n:move/moves}", n=len(path.moves))
    evidence = partial(_evidence, board, reason)
    drawn = board.reading.picture, path, evidence, reason, found.nearest
    return Figure(board, style, board.id or "", caption, (), *drawn, replay=_replay(found))


def told(found: Result, drawn: Figure, headline: str) -> Iterator[Line]:
    """The map, a sentence, and the moves."""
    if found.status == "unknown":
        yield words.unknown(found.message)
        return
    yield drawn
    yield headline
    if found.path:
        yield Spelt([*words.directions(found.path, lettered=found.moves is not None)])


def stroke_story(found: Result) -> Iterator[Line]:
    yield from told(found, figure(found), headline(found))
    if found.attempts and found.path:
        yield Message("Found after {n:attempt/attempts}.", n=found.attempts)


def headline(found: Result) -> str:
    if not found.path:
        said = Message("No solution. {why}", why=found.reason and found.reason.message)
    elif found.board.loop:
        said = Message("Solved: {span}, and one more closes the loop.", span=words.span(found.path))
    else:
        said = Message("Solved: {span}.", span=words.span(found.path))
    if found.backtracks is None:
        return said
    return Message("{verdict} It took {n:backtrack/backtracks}.", verdict=said, n=found.backtracks)


def _story(found: Result) -> Iterator[Line]:
    yield from stroke_story(found)
    board, reason = found.board, found.reason
    if reason is None or board.checkpoints:
        return
    yield from maze_tips(found)
    yield Tip(
        Message("For a walk through every cell with the fewest repeats, use `onestroke tour`.")
    )


def maze_tips(unsolvable: Result) -> Iterator[Tip]:
    """A board with a wall round it, or with a start, an end and dead ends, is likely a maze."""
    board, reason = unsolvable.board, unsolvable.reason
    if not reason or board.checkpoints:
        return
    if board.grid.is_framed() or (reason.kind == "dead_ends" and board.start and board.ends):
        yield Tip(Message("For a route from the start to the end, use `onestroke maze`."))


def checkerboard(grid: Grid) -> Highlight:
    even: list[int] = []
    for row in range(grid.rows):
        cells = range(grid.index((row, row & 1)), grid.index((row, grid.cols)), 2)
        even += compress(cells, grid.row(row)[row & 1 :: 2])
    return Highlight("colour", even)


def _evidence(board: Board, reason: Reason | None) -> Iterator[Highlight]:
    if reason and reason.kind == "colours":
        yield checkerboard(board.grid)
    elif reason:
        yield Highlight("fault", list(map(board.grid.index, reason.cells)))


def _replay(found: Result) -> Replay | None:
    if found.backtracks is None and found.seed is None:
        return None
    from onestroke.model.replay import Replay

    if found.backtracks is not None:
        from onestroke.stroke.walk.backtracking import backtracking_steps

        return Replay(partial(backtracking_steps, found.board, found.backtracks), found.backtracks)
    assert found.seed is not None and found.attempts is not None
    from onestroke.stroke.walk.random_walk import random_steps

    steps = partial(random_steps, found.board, found.seed, found.attempts)
    return Replay(steps, found.attempts, restarts=True)


FORMS[Result] = Form[Result](record, _story, lambda found: [figure(found)])
