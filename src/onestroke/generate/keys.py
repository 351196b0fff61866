"""The keys that onestroke adds to a level's JSON, and how they are told from a designer's own."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.board import Board
from onestroke.generate.hidden_ends import MOST_SOLUTIONS
from onestroke.hints.deductions import GRADES, Grade
from onestroke.hints.scoring import find_score
from onestroke.stroke.checker import first_faults, read_moves
from onestroke.stroke.deduce.search import count_strokes

_QUICK_GUESSES = 100_000


class Level(Board):
    """A board of a campaign. `to_dict` holds these four too."""

    @property
    def grade(self) -> Grade:
        grade: Grade = self.to_dict()["grade"]
        return grade

    @property
    def score(self) -> float:
        return float(self.to_dict()["score"])

    @property
    def answer(self) -> str:
        """The moves of a solution: on a board with no start, from the key `answer_start`."""
        return str(self.to_dict()["answer"])

    @property
    def hints(self) -> list[dict[str, Any]]:
        """For each move, `next` and its reason, with the keys that `hint` gives them."""
        return list(self.to_dict()["hints"])


def has_stale_answer(board: Board) -> bool:
    """Whether it is a campaign's level that was edited, so that its answer no longer fits."""
    keys = board.reading.extras or {}
    if not _are_a_campaigns(keys):
        return False
    try:
        started = board.replace(start=board.start or keys.get("answer_start"))
        return bool(first_faults(started, read_moves(keys["answer"])))
    except BoardError:
        return True


def _are_a_campaigns(keys: dict[str, Any]) -> bool:
    match keys:
        case {"hints": [{"next": str()}, *_], "answer": str()}:
            return True
    return False


def lasting_keys(board: Board, clock: Clock, *, edited: bool) -> dict[str, Any]:
    """The level's keys, without the findings that `generate` or `show` wrote, to be found anew.

    Its `count` of solutions is lost only if it is `edited`.
    A user's own keys may have the same names, so ours are known by their values.
    """
    keys, ours = board.reading.extras or {}, set[str]()
    match keys:
        case _ if _are_a_campaigns(keys):
            ours |= {"grade", "score", "answer", "answer_start", "hints"}
        case {"grade": grade, "score": float(score)} if grade in GRADES:
            with suppress(GaveUp):
                if find_score(board, clock, quick=True) == score:
                    ours |= {"grade", "score"}
    match keys:
        case {"count": int(count)} if edited and 1 < count <= MOST_SOLUTIONS:
            if count_strokes(board, clock, count + 1, _QUICK_GUESSES) == count:
                ours.add("count")
    return {key: value for key, value in keys.items() if key not in ours}
