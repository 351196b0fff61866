from functools import partial

import pytest

import onestroke
from onestroke import BoardError, generate
from onestroke.base.clock import COMPILED
from tests import brute
from tests.generate import oracle

pytestmark = pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")


def check(board):
    dead_ends = [cell for cell, near in brute.neighbours(board).items() if len(near) == 1]
    assert set(dead_ends) <= {board.start} and not board.ends
    assert 2 <= board.to_dict()["count"] == len(oracle.solutions(board, 5)) <= 4


def test_a_hundred_levels_have_no_dead_end_and_the_count_that_a_sat_solver_finds():
    for board in generate.pack(partial(generate.level, 8, 8, hidden_end=True), 100, seed=1):
        assert board.free_count == 54
        check(board)


def test_no_small_pocket_shows_the_finish():
    for seed in range(10):
        board = generate.level(7, 7, hidden_end=True, seed=seed)
        near = brute.neighbours(board)
        for neck in set(near) - {board.start}:
            found = [board.start]
            for cell in found:
                found += [other for other in near[cell] if other != neck and other not in found]
            assert len(near) - 1 - len(found) not in range(1, 12)


@pytest.mark.parametrize("difficulty", ["medium", "hard", "expert"])
def test_the_other_options_are_met_exactly(difficulty):
    board = generate.level(
        6, 6, holes=0.14, walls=2, difficulty=difficulty, hidden_end=True, seed=1
    )
    assert (board.free_count, len(board.walls), onestroke.grade(board)) == (31, 2, difficulty)
    check(board)


def test_a_seed_keeps_its_level():
    assert str(generate.level(5, 5, hidden_end=True, seed=1)).split() == [
        "S....",
        ".....",
        ".##..",
        "....#",
        "#...#",
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"unique": False},
        {"symmetry": "turn"},
        {"template": brute.draw("S../.../...")},
        {"difficulty": "easy"},
    ],
)
def test_what_cannot_hide_its_end_is_refused(options):
    with pytest.raises(BoardError, match="hidden end"):
        generate.level(hidden_end=True, **options)


def test_a_repair_drops_the_count_but_not_a_users_own():
    board = generate.level(5, 5, hidden_end=True, seed=1)
    assert "count" not in onestroke.repair(board).board.to_dict()
    ours = onestroke.Board.from_dict(board.to_dict() | {"count": 7})
    assert onestroke.repair(ours).board.to_dict()["count"] == 7


def test_a_campaign_keeps_the_count():
    board = generate.level(5, 5, hidden_end=True, seed=1)
    [level] = generate.campaign(1, include=board)
    assert level.to_dict().items() > board.to_dict().items()
