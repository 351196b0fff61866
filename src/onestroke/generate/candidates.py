"""Levels of varied outlines and grades, from which a campaign is chosen."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from itertools import product
from math import isqrt
from typing import Literal, NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.generate.draft import GenerateRequest
from onestroke.generate.levels import usual_numbers
from onestroke.generate.outline import longest_path, outline_for, random_outline
from onestroke.generate.unique import unique_board
from onestroke.hints.budget import Budget, OutOfWork
from onestroke.hints.deductions import GRADES, Grade
from onestroke.hints.scoring import find_score
from onestroke.hints.symmetry import turns_and_mirrors
from onestroke.model.path import Path
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.solver import decide

Kind = Literal["level", "zip"]
Size = tuple[int, int]

MAX_CELLS = 400

NEAR = 2
"""Levels whose free cells differ in no more than this many are the same to a player."""

FEWEST_HOLES, MOST_HOLES = 10, 26
"""Of a hundred cells of an outline."""

WALLED_ZIPS, CELLS_PER_WALL = 3, 5
"""One Zip puzzle in so many has walls: at most one for so many cells."""

GRADED_CELLS = 40
"""A smaller board is seldom hard, so it takes the grade that comes."""

WORK, WORK_PER_CELL = 20_000, 300
"""For each cell of a level. One that needs more is dropped, as another comes sooner."""

WHOLE = 1_000
"""How far through the campaign its last level is."""

_TURNS = [
    str.maketrans("RDLU", (ways * 2)[at : at + 4]) for ways in ("RDLU", "ULDR") for at in range(4)
]


class Candidate(NamedTuple):
    score: float
    board: Puzzle


def candidate(
    kind: Kind, size: Size, to: Size, timeout: float | None, plan: tuple[int, int]
) -> Candidate | None:
    """A level for so far through the campaign, from this seed; None unless it comes easily."""
    progress, dice, clock = plan[0], Dice(plan[1]), Clock(timeout)
    rows, cols = (_side(*sides, progress, dice) for sides in zip(size, to, strict=True))
    request = (_zip_request if kind == "zip" else _level_request)(rows, cols, progress, dice)
    area = rows * cols
    budget = Budget(area * (WORK + WORK_PER_CELL * area), clock, Message("Designing a board"))
    with suppress(OutOfWork):
        board = unique_board([request], dice, budget)
        free = board.to_array()
        if free.any(axis=0).all() and free.any(axis=1).all():  # it is as large as it seems
            return Candidate(find_score(board, clock) or 0, board)
    return None


def _level_request(rows: int, cols: int, progress: int, dice: Dice) -> GenerateRequest:
    outline = random_outline(rows, cols, dice)
    holes = outline.free_count * (FEWEST_HOLES + dice.below(MOST_HOLES - FEWEST_HOLES)) // 100
    length = max(2, min(outline.free_count - holes, longest_path(outline)))
    grade = _grade(rows * cols, progress, dice)
    return GenerateRequest(outline, length, 0, 0, grade, may_shorten=True)


def _zip_request(rows: int, cols: int, progress: int, dice: Dice) -> GenerateRequest:
    """As in the daily puzzle, the rectangle is whole, and only some have walls."""
    outline, area = outline_for(rows, cols, None, unique=True), rows * cols
    most_walls = min(area // CELLS_PER_WALL, (rows - 1) * (cols - 1) // 2)
    walls = 0 if dice.below(WALLED_ZIPS) else (most_walls + dice.below(most_walls + 2)) // 2
    numbers = min(area, usual_numbers(area, None, walls) + dice.below(3))
    grade = _grade(area, progress, dice)
    return GenerateRequest(outline, area, walls, numbers, grade, may_add_numbers=True)


def _grade(area: int, progress: int, dice: Dice) -> Grade | None:
    stage = (progress + dice.below(WHOLE)) * len(GRADES) // (2 * WHOLE)
    return GRADES[stage] if area >= GRADED_CELLS or not stage else None


def _side(first: int, last: int, progress: int, dice: Dice) -> int:
    """The area grows evenly, as the score does. Chance rounds the side up or down."""
    exact = isqrt(WHOLE * (first * first * (WHOLE - progress) + last * last * progress))
    rounded = (exact - WHOLE // 4 + dice.below(3 * WHOLE // 2)) // WHOLE
    return min(last, max(first, rounded))


class SeenLevels:
    """Remembers levels, to know those that a player would take for the same.

    Those are levels whose cells are `NEAR`, wherever either is put, and Zips with the same stroke.
    """

    _STRIDE = MAX_CELLS + 4 * NEAR

    def __init__(self) -> None:
        self._shapes: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        self._strokes: set[str] = set()

    def add(self, board: Puzzle) -> bool:
        """Say whether it is new."""
        if board.checkpoints:
            stroke = decide(board, Clock())
            moves = set(map(stroke.moves.translate, _TURNS)) if isinstance(stroke, Path) else set()
            is_new = self._strokes.isdisjoint(moves)
            self._strokes |= moves
        elif is_new := not any(map(self._has_one_like, turns_and_mirrors(board))):
            self._shapes[board.rows, board.cols, board.free_count].append(self._bits(board))
        return is_new

    def _has_one_like(self, board: Puzzle) -> bool:
        bits, offsets = self._bits(board), range(-NEAR, NEAR + 1)
        near = (board.rows, board.cols, board.free_count)
        keys = product(*([count + offset for offset in offsets] for count in near))
        rivals = [shape for key in keys for shape in self._shapes.get(key, ())]
        shifts = (
            NEAR * (self._STRIDE + 1) + y * self._STRIDE + x for y in offsets for x in offsets
        )
        moved = [bits << shift >> NEAR * (self._STRIDE + 1) for shift in shifts]
        return any((one ^ other).bit_count() <= NEAR for one in moved for other in rivals)

    def _bits(self, board: Puzzle) -> int:
        cells = filter(board.is_free, product(range(board.rows), range(board.cols)))
        return sum(1 << (row + NEAR) * self._STRIDE + col + NEAR for row, col in cells)
