"""A walk through every cell that can be reached."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress

from onestroke.answers import points, result, words
from onestroke.answers.answer import FORMS, Form, Record
from onestroke.answers.result import Result
from onestroke.answers.words import Line, Tip
from onestroke.base.messages import Message
from onestroke.base.records import given
from onestroke.model.highlight import Highlight
from onestroke.render.figure import Figure


@dataclass(frozen=True, repr=False)
class Tour(Result):
    """A walk through every cell of one part of the board. With no walk, its counts are None."""

    repeats: int | None = None  # the moves, plus one, less the cells reached
    least: int | None = None  # no tour has fewer repeats
    unreached: int | None = None  # free cells in other parts

    @property
    def turns(self) -> int | None:
        """How many moves differ from the one before."""
        return self.path.turns if self.path else None

    @property
    def covered(self) -> float | None:
        """On a floor plan, the share of the floor that lies in the tour's cells."""
        held = self.board.reading.floor_share
        if held is None or self.unreached is None:
            return None
        return round(held * (1 - self.unreached / self.board.free_count), 4)


def figure(tour: Tour) -> Figure:
    drawn = result.figure(tour, "tour", _quality(tour))
    return drawn._replace(highlights=partial(_highlights, tour)) if tour.path else drawn


def _record(tour: Tour) -> Record:
    counts = given(
        repeats=tour.repeats,
        least=tour.least,
        turns=tour.turns,
        unreached=tour.unreached,
        covered=tour.covered,
    )
    return result.record(tour) | counts


def _story(tour: Tour) -> Iterator[Line]:
    headline = tour.reason.message if tour.reason else ""
    if tour.path and tour.board.loop and tour.moves:
        headline = Message(
            "Tour: {span}, and one more closes the loop.", span=words.span(tour.path)
        )
    elif tour.path:
        headline = Message("Tour: {span}.", span=words.span(tour.path))
    yield from result.told(tour, figure(tour), headline)
    yield from filter(None, [_quality(tour)])
    if tour.board.frame:
        yield Tip(Message("For a path that a vacuum or a mower can drive, use onestroke coverage."))


def _quality(tour: Tour) -> str | None:
    if tour.least is None:
        return None
    if tour.repeats == tour.least:
        return Message(
            "{n:repeat/repeats}, the best possible; {turns:turn/turns}.",
            n=tour.repeats,
            turns=tour.turns,
        )
    return Message(
        "{n:repeat/repeats}, and no tour has fewer than {least:,}; {turns:turn/turns}.",
        n=tour.repeats,
        least=tour.least,
        turns=tour.turns,
    )


def _cautions(tour: Tour) -> Iterator[str]:
    if tour.unreached:
        yield Message("Out of reach: {n:cell/cells}.", n=tour.unreached)
    if tour.covered is not None and tour.covered < 1:
        yield Message("It covers {share:.0%} of the floor.", share=min(tour.covered, 0.99))


def _highlights(tour: Tour) -> Iterator[Highlight]:
    assert tour.path
    grid = tour.board.grid
    unvisited, again = bytearray(grid.cells), []
    for at in tour.path.indices(grid):
        if not unvisited[at]:
            again.append(at)
        unvisited[at] = 0
    yield Highlight("repeat", again)
    if tour.unreached:
        yield Highlight("unreached", list(compress(range(len(unvisited)), unvisited)))


def _turning_points(tour: Tour) -> Iterator[Record]:
    path = tour.path and (tour.path.closed() if tour.board.loop else tour.path)
    return points.rows(tour.board, path.corners() if path else ())


FORMS[Tour] = Form[Tour](
    _record,
    _story,
    lambda tour: [figure(tour)],
    _cautions,
    points.COLUMNS,
    _turning_points,
)
