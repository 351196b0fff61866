"""How many solutions there are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from onestroke.answers import result, words
from onestroke.answers.answer import FORMS, Answer, Form, Record, present
from onestroke.answers.result import Result
from onestroke.answers.words import Line, Spelt
from onestroke.base.messages import Message
from onestroke.base.records import given
from onestroke.counting.counter import digits
from onestroke.counting.odds import Walks
from onestroke.render.figure import Figure


@dataclass(frozen=True)
class Counted(Answer):
    """Out of time, it holds whatever was found before."""

    routes: bool
    count: int | None = None
    proof: Result | None = None  # that there is none
    listed: list[Result] | None = None
    walks: Walks | None = None
    message: str | None = None  # why the status is `unknown`


def _record(found: Counted) -> Record:
    reason = found.proof and found.proof.reason and found.proof.reason.to_dict()
    record = given(count=None if found.count is None else digits(found.count), reason=reason)
    record |= (found.walks.to_dict() if found.walks else {}) | given(message=found.message)
    if found.listed is not None:
        record["solutions"] = [
            {"start": each.start and list(each.start), "moves": each.moves} for each in found.listed
        ]
    return record


def _story(found: Counted) -> Iterator[Line]:
    if found.proof and found.proof.reason:
        yield from present(found.proof).figures()
        yield found.proof.reason.message if found.routes else result.headline(found.proof)
    for each in found.listed or ():
        yield from present(each).figures()
        yield Spelt([Message("From {start}: {moves}", start=each.start, moves=each.moves)])
        yield ""
    if found.count is not None:
        n = digits(found.count)
        yield Message("Routes: {n}", n=n) if found.routes else Message("Solutions: {n}", n=n)
    if found.walks:
        walks, chance = found.walks.to_dict().values()
        yield Message("Walks that the random method can make: {n}", n=walks)
        yield Message("Its chance of winning in one attempt: {chance}", chance=chance)
    if found.message:
        yield words.unknown(found.message)


def _figures(found: Counted) -> list[Figure]:
    drawn = [line for line in _story(found) if isinstance(line, Figure)]
    return drawn or [found.board._figure("maze" if found.routes else "stroke")]


FORMS[Counted] = Form[Counted](_record, _story, _figures)
