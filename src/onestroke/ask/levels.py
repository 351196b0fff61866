"""A designer's questions: is this level sound, and how little would mend it?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from math import inf
from typing import Any

from onestroke.answers.levels import Audit, Repair
from onestroke.answers.value import Value
from onestroke.ask.asking import ask, with_rules_applied
from onestroke.ask.grading import FindScore
from onestroke.ask.question import Question, option
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.generate.keys import has_stale_answer
from onestroke.hints.symmetry import fingerprint
from onestroke.levels.audit import find_audit
from onestroke.model.edit import edit_kinds
from onestroke.model.path import Reason


@dataclass(frozen=True)
class AuditLevel(Question[Audit]):
    ANSWER = Audit
    TAKES_ANY_BOARD = True  # one level with no free cell must not end the audit of the rest
    HELP = Message("Check a pack: solutions, copies and the difficulty curve.")
    EXAMPLES = (
        "audit levels.jsonl",
        "audit levels.jsonl -o audit.csv",
        "audit levels.jsonl -o curve.png",
        "audit levels.jsonl --sort -o ordered.jsonl",
    )

    sort: bool = option(
        False,
        Message("Sort the levels by score, easiest first. JSON then holds the levels themselves."),
    )
    same_as: str | None = None  # the earlier level that this one turns or mirrors

    def in_turn(self, marks: Mapping[str, Any]) -> Callable[[Board], AuditLevel]:
        """A copy is given its original's id or, failing that, its place in the pack from 1."""
        names, places = dict[bytes, str](), count(1)

        def question(board: Board) -> AuditLevel:
            key = fingerprint(_as_level(board, **marks)[0])
            earlier, place = names.get(key), next(places)
            names.setdefault(key, board.id or str(place))
            return replace(self, same_as=earlier)

        return question

    def sorted_by(self) -> Question[Value[float | None]] | None:
        return FindScore() if self.sort else None

    def answer(self, board: Board, clock: Clock) -> Audit:
        audit = self._audit(board, clock)
        return replace(audit, is_level=self.sort, stale=has_stale_answer(audit.board))

    def _audit(self, board: Board, clock: Clock) -> Audit:
        level, notes = _as_level(board)
        if not level.free_count:
            return Audit(level, "unsolvable", False, 0, same_as=self.same_as)
        found, unique, solutions, grade, score = find_audit(level, clock)
        reason = found if isinstance(found, Reason) else None
        status = "unsolvable" if reason else "solved"
        return Audit(
            level, status, unique, solutions, grade, score, self.same_as, reason, notes=notes
        )

    def unknown(self, board: Board, why: str) -> Audit:
        return Audit(board, "unknown", same_as=self.same_as, message=why, is_level=self.sort)


def _as_level(board: Board, **marks: Any) -> tuple[Board, tuple[str, ...]]:
    is_empty = isinstance(board, Board) and not board.free_count
    return with_rules_applied(board, None if is_empty else "stroke", **marks)


@dataclass(frozen=True)
class RepairLevel(Question[Repair]):
    ANSWER = Repair
    GIVES_BEST_SO_FAR = True
    HELP = Message("Find the fewest edits that leave a level exactly one solution.")
    EXAMPLES = (
        "repair examples/level15.txt -o edits.png",
        "repair zip.json --edits walls,numbers",
        "repair levels.jsonl -o repaired.jsonl",
    )

    any_: bool = option(False, Message("Ask only for a solution, not for exactly one."))
    edits: str | None = option(
        None,
        Message(
            "The edits allowed, of holes,walls,start,numbers. "
            "By default all, but walls only if the level has walls or numbers."
        ),
        str,
        "KINDS",
    )

    def __post_init__(self) -> None:
        edit_kinds(self.edits)

    def answer(self, board: Board, clock: Clock) -> Repair:
        from onestroke.levels.repair import find_repair

        new, path, edits, least = find_repair(board, clock, not self.any_, edit_kinds(self.edits))
        lost = sorted(set(board.reading.extras or ()) - set(new.reading.extras or ()))
        note = Message("These no longer hold, and were left out: {keys}.", keys=", ".join(lost))
        return Repair.of(new, path, edits=edits, least=least, notes=(note,) if lost else ())

    def unknown(self, board: Board, why: str) -> Repair:
        return Repair(board, "unknown", message=why)


def audit(
    boards: Iterable[Board], *, sort: bool = False, timeout: float | None = None
) -> list[Audit]:
    """For each level: `status`, `unique`, `count` where it is quick, `grade`, `score`, `same_as`.

    `same_as` is the id of an earlier level that it turns or mirrors. `timeout` is for each level.
    With `sort` the list goes from the lowest score to the highest, and levels with none come last.
    Each `to_dict()` is then the level itself, with its grade and score unless it has its own.

    >>> [(each.count, each.same_as) for each in audit(map(Board.parse, ["S.\\n..", "..\\n.S"]))]
    [(2, None), (2, '1')]
    """
    if not isinstance(boards, Iterable | Board) or isinstance(boards, str):
        raise BoardError(Message("An audit is of boards, such as `read_pack` gives."))
    question, pack = AuditLevel(sort).in_turn({}), [boards] if isinstance(boards, Board) else boards
    audits = [ask(question(board), board, timeout=timeout) for board in pack]
    return sorted(audits, key=lambda each: each.score or inf) if sort else audits


def repair(
    board: Board,
    *,
    unique: bool = True,
    edits: str | Iterable[str] | None = None,
    timeout: float | None = None,
) -> Repair:
    """The fewest `edits` that leave exactly one solution (or any, without `unique`).

    `edits` names the kinds allowed, of "holes", "walls", "start" and "numbers". By default a level
    gets no walls unless it has walls or numbers, since its game may have none. One edit blocks or
    unblocks a cell, adds or removes a wall, moves the start (a Zip's 1), or inserts or removes a
    number. The level keeps its size, ends, loop rule, costs, id and its designer's keys, and loses
    the grade, score, count, answer and hints that it was given.

    The answer holds the new `board`, and is a `Result` for it. `fewest` says whether it is proven
    that no fewer will do. If time runs out before any repair is found, the status is `unknown`.

    >>> found = repair(Board.parse("S.\\n.."))
    >>> [edit.message for edit in found.edits], found.fewest
    (['Block (0, 1).'], True)
    """
    if edits is not None and not isinstance(edits, str):
        edits = ",".join(map(str, edits)) if isinstance(edits, Iterable) else str(edits)
    return ask(RepairLevel(not unique, edits), board, timeout=timeout)
