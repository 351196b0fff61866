"""A board as it was read or made, and how hard it is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from onestroke.answers import words
from onestroke.answers.answer import FORMS, Answer, Form, Record
from onestroke.answers.words import Line
from onestroke.base.messages import Message
from onestroke.base.records import beside, given
from onestroke.model.puzzle import Job
from onestroke.render.figure import Figure

if TYPE_CHECKING:
    from onestroke.hints.deductions import Grade


@dataclass(frozen=True)
class Shown(Answer):
    job: Job | None = None
    grade: str | None = None
    score: float | None = None
    remark: str | None = None  # on why there is no grade
    count: int | None = None  # of solutions, where the generator gave it


@dataclass(frozen=True)
class Graded(Answer):
    grade: Grade | None


def _record(found: Shown) -> Record:
    record = found.board.to_dict()
    return record | beside(given(grade=found.grade, score=found.score), record)


def _story(found: Shown) -> Iterator[Line]:
    yield Figure(found.board, "stroke")
    yield from words.cost_key(found.board)
    yield words.description(found.board)
    if name := found.board.reading.format:
        yield Message("Format: {name}.", name=name)
    if found.count:
        yield Message("{n:solution/solutions}.", n=found.count)
    yield from words.difficulty(found.grade, found.score)
    if found.remark:
        yield found.remark


FORMS[Shown] = Form[Shown](
    _record, _story, lambda found: [found.board._figure(found.job)], is_board=True
)
FORMS[Graded] = Form[Graded](
    lambda found: {"grade": found.grade}, lambda found: words.difficulty(found.grade, None)
)
