"""What a designer is told of a level: its audit, and its repair."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from onestroke.answers import result, words
from onestroke.answers.answer import FORMS, Answer, Form, Record
from onestroke.answers.result import Result
from onestroke.answers.words import Line
from onestroke.base.messages import Message, sentences
from onestroke.base.records import beside, given
from onestroke.model.edit import Edit
from onestroke.model.path import Reason
from onestroke.render.figure import Figure

if TYPE_CHECKING:
    from onestroke.render.scene import Scene

_MOST_CAPTIONED = 4  # edits


@dataclass(frozen=True, repr=False)
class Audit(Answer):
    """One level of a pack. What could not be found in the time or work allowed is None."""

    unique: bool | None = None
    count: int | None = None
    grade: str | None = None
    score: float | None = None
    same_as: str | None = None  # the id of an earlier level that this one turns or mirrors
    reason: Reason | None = None  # why the status is `unsolvable`
    message: str | None = None  # why it is `unknown`
    is_level: bool = False  # its record is the level's own, as a sorted pack holds it
    stale: bool = False  # the answer that its campaign gave it no longer fits

    def __repr__(self) -> str:
        return f"<Audit {given(**_findings(self))}>"


@dataclass(frozen=True, repr=False)
class Repair(Result):
    """The new `board`, a solution of it, and the `edits` that made it.

    `least` is a proven lower bound on the edits, and `fewest` says that they meet it.
    """

    edits: tuple[Edit, ...] = ()
    least: int = 0

    @property
    def fewest(self) -> bool:
        return self.status == "solved" and len(self.edits) == self.least

    def __repr__(self) -> str:
        return f"<Repair: {_repair_caption(self)}>" if self.path else super().__repr__()


def _findings(audit: Audit) -> Record:
    return {
        "id": audit.board.id,
        "status": audit.status,
        "unique": audit.unique,
        "count": None if audit.count is None else str(audit.count),
        "grade": audit.grade,
        "score": audit.score,
        "same_as": audit.same_as,
    }


def _users_keys(audit: Audit) -> Record:
    """The level's own keys, but for those that only repeat a finding."""
    findings, extras = _findings(audit), audit.board.reading.extras or {}
    repeats = findings | ({"count": audit.count} if type(extras.get("count")) is int else {})
    return {k: v for k, v in extras.items() if k not in repeats or repeats[k] != v}


def _audit_record(audit: Audit) -> Record:
    if audit.is_level:
        level, found = audit.board.to_dict(), given(grade=audit.grade, score=audit.score)
        return level | found if audit.stale else level | found | level
    why = given(reason=audit.reason and audit.reason.to_dict(), message=audit.message)
    return beside(_findings(audit) | why | given(stale=audit.stale or None), _users_keys(audit))


def _audit_story(audit: Audit) -> Iterator[Line]:
    if audit.status == "unknown":
        yield words.unknown(audit.message)
    elif audit.reason:
        yield Message("No solution. {why}", why=audit.reason.message)
    elif audit.status == "unsolvable":
        yield Message("The board has no free cell.")
    elif audit.count:
        yield Message("{n:solution/solutions}.", n=audit.count)
    else:
        yield Message("Several solutions.")
    yield from words.difficulty(audit.grade, audit.score)
    if audit.same_as:
        yield Message("A copy of {id}.", id=audit.same_as)


def _audit_cautions(audit: Audit) -> Iterator[str]:
    if audit.stale:
        yield Message(
            "Its stored answer and hints no longer fit it. A campaign that includes it renews them."
        )


def _audit_rows(audit: Audit) -> Iterator[Record]:
    """Levels may differ in their own keys, so those share one column."""
    board, keys = audit.board, _users_keys(audit)
    size = {"rows": board.rows, "cols": board.cols, "cells": board.free_count}
    why = audit.reason.message if audit.reason else audit.message
    texts = {"keys": json.dumps(keys, ensure_ascii=False) if keys else None, "message": why}
    yield _findings(audit) | size | texts


def _curve(audits: Sequence[Audit], lang: str) -> Scene:
    from onestroke.render.curve import Dot, curve

    dots = [Dot(a.score, a.grade, bool(a.unique), bool(a.same_as), bool(a.doubts)) for a in audits]
    return curve(dots, lang)


def _repair_record(repair: Repair) -> Record:
    """A level that was not repaired is given back as it is, so that its pack stays whole."""
    record = result.record(repair)
    if repair.status == "solved":
        edits = [edit.to_dict() for edit in repair.edits]
        record |= {"edits": edits, "fewest": repair.fewest, "least": repair.least}
    return record | {"board": repair.board.to_dict()}


def _repair_story(repair: Repair) -> Iterator[Line]:
    if repair.status == "unknown":
        yield words.unknown(repair.message)
        return
    if repair.edits:
        yield Figure(repair.board, "stroke")
    yield _repair_headline(repair)
    yield from (edit.message for edit in repair.edits)


def _repair_headline(repair: Repair) -> str:
    if not (count := len(repair.edits)):
        return Message("No edit is needed.")
    if repair.fewest:
        return Message("Repaired with {n:edit/edits}, proven the fewest.", n=count)
    return Message(
        "Repaired with {n:edit/edits}. Fewer may do, but not fewer than {least}.",
        n=count,
        least=repair.least,
    )


def _repair_caption(repair: Repair) -> str:
    edits = (edit.message for edit in repair.edits[:_MOST_CAPTIONED])
    return sentences(_repair_headline(repair), *edits, "…" * bool(repair.edits[_MOST_CAPTIONED:]))


def _repair_figures(repair: Repair) -> Iterator[Figure]:
    yield result.figure(repair, caption=_repair_caption(repair))._replace(edits=repair.edits)


FORMS[Audit] = Form[Audit](
    _audit_record,
    _audit_story,
    lambda audit: [audit.board._figure("stroke")],
    columns="id status unique count grade score same_as rows cols cells keys message".split(),  # noqa: SIM905
    rows=_audit_rows,
    cautions=_audit_cautions,
    plot=_curve,
)
FORMS[Repair] = Form[Repair](_repair_record, _repair_story, _repair_figures)
