"""Is a level solvable, unique and new, and how hard is it?"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import gcd
from typing import NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.counting.counter import count_solutions
from onestroke.hints.grading import find_grade
from onestroke.hints.scoring import find_score
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import with_walls
from onestroke.stroke.deduce.search import count_strokes
from onestroke.stroke.solver import decide, is_solvable

QUICK_SEARCH = 3_000_000
"""The cells that the exact search may look at for a count: some hundredths of a second."""

SWEPT_SIDE, SWEPT_AREA = 9, 200
"""A board no wider and no larger than this is counted quickly, however many solutions it has."""

_SEEKING = Message("Seeking a second solution")


class Findings(NamedTuple):
    """What could not be found in the time or work allowed is None."""

    found: Path | Reason
    unique: bool
    solutions: int | None = None
    grade: str | None = None
    score: float | None = None


def find_audit(board: Board, clock: Clock) -> Findings:
    result = decide(board, clock)
    if isinstance(result, Reason):
        return Findings(result, False, 0)
    unique = is_unique(board, result, clock)
    found = Findings(result, unique)
    with suppress(GaveUp):
        found = found._replace(solutions=1 if unique else _quick_count(board, clock))
    with suppress(GaveUp):
        found = found._replace(grade=find_grade(board, clock))
        found = found._replace(score=find_score(board, clock))
    return found


def is_unique(board: Board, solution: Path, clock: Clock) -> bool:
    """Any other solution lacks a link of this one, and so survives a wall across that link."""
    if found := count_strokes(board, clock, 2, QUICK_SEARCH // board.free_count):
        return found == 1
    path = solution.to_array()
    for move in _spread_out(len(path) - 1):  # forced links lie together
        clock.tick(_SEEKING)
        (row, col), (to_row, to_col) = path[move : move + 2].tolist()
        walled = with_walls(board.grid, [((row, col), (to_row, to_col))])
        if is_solvable(replace(board, grid=walled), clock):
            return False
    return True


def _spread_out(total: int) -> Iterator[int]:
    """Each number below `total`, far from those before it.

    >>> list(_spread_out(8))
    [5, 2, 7, 4, 1, 6, 3, 0]
    """
    step = next(step for step in count(total * 5 // 8) if gcd(step, total) == 1)
    return (turn * step % total for turn in range(1, total + 1))


def _quick_count(board: Board, clock: Clock) -> int | None:
    is_narrow = min(board.rows, board.cols) <= SWEPT_SIDE and board.rows * board.cols <= SWEPT_AREA
    if is_narrow and not board.checkpoints:
        return count_solutions(board, clock)
    return count_strokes(board, clock, work=QUICK_SEARCH // board.free_count)
