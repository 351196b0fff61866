import random
from functools import partial
from statistics import mean

import pytest

from onestroke import Board, BoardError, generate, score
from onestroke.base.clock import COMPILED
from onestroke.hints.symmetry import turns_and_mirrors
from tests import brute
from tests.brute import draw


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S", 1),
        ("S...", 4),
        ("######/#S...#", 4),  # a blocked border is no part of the level
        ("S./#.", 4 + 1),  # a bend
        ("S../..#", 6 + 3 + 0.02 + 0.02),  # two wrong turns that fail at once
        (".S./.../...", None),
    ],
)
def test_scores_worked_out_from_the_definition(text, expected):
    assert score(draw(text)) == pytest.approx(expected)


def test_a_score_is_the_same_however_the_board_is_turned():
    rng = random.Random(1)
    for board in (brute.random_board(rng) for _ in range(120 if COMPILED else 20)):
        (found,) = {score(Board.parse(str(image))) for image in turns_and_mirrors(board)}
        assert (found is None) == (next(brute.strokes(board), None) is None), board


@pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")
def test_harder_levels_of_one_size_score_more():
    makers = (partial(generate.level, 8, 8, difficulty=grade) for grade in ("easy", "hard"))
    easy, hard = (mean(map(score, generate.pack(make, 8, seed=1))) for make in makers)
    assert easy < hard


def test_a_board_with_no_free_cell_is_refused():
    with pytest.raises(BoardError, match="no free cell"):
        score(draw("##"))
