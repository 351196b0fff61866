"""Whether some moves are a stroke, a route or a tour, and where they go wrong."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import isclose

from onestroke.answers import words
from onestroke.answers.answer import FORMS, Answer, Form, Record, present
from onestroke.answers.result import Result
from onestroke.answers.routes import Route, span
from onestroke.answers.words import Line
from onestroke.base.messages import Message
from onestroke.base.records import given
from onestroke.render.figure import Figure
from onestroke.stroke.checker import Fault


@dataclass(frozen=True)
class Checked(Answer):
    faults: list[Fault]
    played: Result | None  # the moves that could be made, as a `Result`, a `Route` or a `Tour`
    least: float | None = None  # the cost of a shortest route, where the moves are a route too
    repeats: int | None = None  # where they are a tour


def _record(found: Checked) -> Record:
    if found.faults:
        return {"fault": found.faults[0].to_dict()}
    cost = found.played.cost if found.played and found.least is not None else None
    return given(cost=cost, least=found.least, repeats=found.repeats)


def _story(found: Checked) -> Iterator[Line]:
    played = found.played
    yield from present(played).figures() if played else [Figure(found.board, "stroke")]
    if isinstance(played, Route):
        yield from words.cost_key(found.board)
    if found.faults:
        yield Message("Wrong. {why}", why=found.faults[0].message)
    elif found.repeats is not None:
        yield Message("Correct: this is a tour, with {n:repeat/repeats}.", n=found.repeats)
    elif not isinstance(played, Route):
        yield Message("Correct: this is a solution.")
    elif isclose(played.cost or 0, found.least or 0, rel_tol=1e-12):
        yield Message("Correct, and no route is better: {span}.", span=span(played))
    else:
        yield Message(
            "Correct: {span}. The best route costs {least:.10g}.",
            span=span(played),
            least=found.least,
        )


FORMS[Checked] = Form[Checked](_record, _story)
