import random
from itertools import pairwise
from math import inf

import numpy as np
import pytest

import onestroke
from onestroke import Board, GaveUp, generate, grade
from onestroke.base.clock import COMPILED, Clock
from onestroke.hints import grading
from onestroke.hints.budget import Budget
from onestroke.hints.deductions import DEDUCTIONS, GRADES, deducer_for, undrawn_links
from onestroke.hints.grading import find_grade
from onestroke.hints.symmetry import turns_and_mirrors
from onestroke.stroke.solver import is_solvable
from tests import brute
from tests.brute import draw


def solvable_boards(seed, count):
    rng = random.Random(seed)
    for board in (brute.random_board(rng) for _ in range(count if COMPILED else count // 8)):
        if paths := list(brute.strokes(board)):
            yield board, paths


def ways(board, path):
    """The (cell, way) of each side that a path uses, from both its cells."""
    grid = board.grid
    steps = list(pairwise(map(grid.index, path)))
    return {(a, grid.offsets.index(b - a)) for step in steps for a, b in (step, step[::-1])}


def test_no_deduction_loses_a_solution():
    finished = set()
    for board, paths in solvable_boards(1, 1000):
        if board.start is None or board.loop or board.free_count < 2:
            continue
        used = [ways(board, path) for path in paths]
        sides = [(cell, way) for cell in range(len(board.grid.cells)) for way in range(4)]
        for rank in range(len(DEDUCTIONS)):
            deducer = deducer_for(board, board.start)
            left = undrawn_links(deducer, rank, Budget(inf, Clock(), ""))
            assert deducer.settle(rank, deducer.size), board
            assert {(c, w) for c, w in sides if deducer.used(c) >> w & 1} <= set.intersection(*used)
            assert {(c, w) for c, w in sides if deducer.possible(c) >> w & 1} >= set.union(*used)
            assert left or len(paths) == 1, board
            finished.add(not left)
    assert finished == {True, False}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S", "easy"),
        ("S...", "easy"),
        ("S../..#", "easy"),
        (".#.../...../..#../...../##.S#", "medium"),
        ("#..../#..../....#/#..../#..S.", "hard"),
        ("#...#/#...#/..S../....#/....#", "expert"),
        ("#.#/.../#S#", None),
    ],
)
def test_small_grades(text, expected):
    assert grade(draw(text)) == find_grade(draw(text), Clock(), quick=True) == expected


def test_every_solvable_board_has_one_grade_however_it_is_turned():
    for board, _ in solvable_boards(2, 200):
        grades = {grade(Board.parse(str(image))) for image in turns_and_mirrors(board)} | {
            find_grade(board, Clock(), quick=True)
        }
        assert len(grades) == 1, board
        assert grades <= set(GRADES)


def test_images_are_the_turns_and_mirrors_of_every_mark():
    board = Board.from_array(
        [[1, 1, 1], [1, 1, 0]],
        walls=[((0, 0), (1, 0)), ((0, 1), (0, 2))],
        checkpoints=[(0, 0), (0, 1)],
    )

    def picture(board):
        marks = np.zeros((2 * board.rows - 1, 2 * board.cols - 1), int)
        marks[::2, ::2] = board.to_array()
        for a, b in board.walls:
            marks[a[0] + b[0], a[1] + b[1]] = 2
        for number, (row, col) in enumerate(board.checkpoints, 3):
            marks[2 * row, 2 * col] = number
        return marks

    turns = [np.rot90(side, n) for side in (picture(board), picture(board).T) for n in range(4)]
    assert sorted(picture(b).tolist() for b in turns_and_mirrors(board)) == sorted(
        t.tolist() for t in turns
    )


def test_a_board_too_large_to_grade_says_so():
    with pytest.raises(GaveUp, match="up to 10,000 cells"):
        grade(Board.from_array(np.ones((101, 100))))


@pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")
def test_a_wide_open_board_is_refused_before_its_work_is_spent(monkeypatch):
    asked = []
    monkeypatch.setattr(grading, "is_solvable", lambda *args: asked.append(1) or is_solvable(*args))
    with pytest.raises(GaveUp, match="too many choices"):
        grade(Board.from_array(np.ones((100, 100)), start=(0, 0)))
    assert len(asked) <= 3 * grading.FREE_CHOICES + 1


def test_a_grade_stops_at_its_timeout():
    with pytest.raises(GaveUp, match="No answer within 0 s"):
        grade(generate.level(12, 12, unique=False, seed=1), timeout=0)


@pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")
def test_every_real_level_has_a_quick_grade(shared):
    boards = [b for path in shared.glob("data/levels/*.jsonl") for b in onestroke.read_pack(path)]
    assert {find_grade(board, Clock(), quick=True) for board in boards} == set(GRADES)
