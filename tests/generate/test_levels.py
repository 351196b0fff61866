import random
from functools import partial
from hashlib import sha256
from itertools import product

import pytest

import onestroke
from onestroke import Board, BoardError, GaveUp, generate, grade
from onestroke.base.clock import COMPILED
from onestroke.generate import unique
from onestroke.hints.deductions import GRADES
from tests import brute
from tests.brute import draw
from tests.generate import oracle

slow_uncompiled = pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")

HEART = draw("#..#..#/......./......./#.....#/##...##/###.###")
CROSS = draw("###.###/###.###/###.###/......./###.###/###.###/###.###")


def is_unique(board):
    return len(oracle.solutions(board)) == 1


def test_the_oracle_counts_as_brute_force_does():
    rng, counts = random.Random(1), set()
    for board in (brute.random_board(rng) for _ in range(300)):
        if (
            board.start
            and board.start not in board.ends
            and not board.loop
            and board.free_count > 1
        ):
            paths = sorted(brute.strokes(board))
            assert sorted(oracle.solutions(board, limit=1000)) == paths, board
            counts.add(min(len(paths), 2))
    assert counts == {0, 1, 2}


@slow_uncompiled
@pytest.mark.parametrize(
    ("side", "count", "share"), [(6, 20, 0.85), (8, 100, 0.80), (12, 10, 0.75)]
)
def test_default_levels_are_open_and_unique(side, count, share):
    for board in generate.pack(partial(generate.level, side, side), count, seed=1):
        assert board.free_count >= share * side * side
        assert (board.rows, board.cols, board.ends, board.walls) == (side, side, (), ())
        assert is_unique(board), board


@slow_uncompiled
def test_default_zip_puzzles_are_full_and_unique():
    for board in generate.pack(partial(generate.zip, 7, 7), 100, seed=1):
        assert board.free_count == 49
        assert len(board.checkpoints) <= 12
        assert is_unique(board), board


@slow_uncompiled
@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize(
    ("make", "side"), [(generate.level, 6), (generate.level, 9), (generate.zip, 6)]
)
def test_a_board_has_the_grade_asked_for(make, side, difficulty):
    for seed in range(3):
        board = make(side, side, difficulty=difficulty, seed=seed)
        assert grade(board) == difficulty
        assert board.free_count >= 0.83 * side * side
        assert is_unique(board), board


@slow_uncompiled
@pytest.mark.parametrize("make", [generate.level, generate.zip])
def test_the_smallest_and_thinnest_sizes(make):
    for rows, cols in [(1, 2), (2, 1), (1, 9), (2, 2), (2, 3), (3, 2), (3, 3), (2, 9), (4, 3)]:
        board = make(rows, cols, seed=1)
        assert (board.rows, board.cols) == (rows, cols)
        assert len(list(brute.strokes(board))) == 1, board


@slow_uncompiled
@pytest.mark.parametrize("unique", [True, False])
@pytest.mark.parametrize(
    ("make", "options"),
    [
        (generate.level, {"holes": 0.25}),
        (generate.level, {"holes": 0.5, "walls": 1}),
        (generate.level, {"holes": 0, "walls": 12}),
        (generate.level, {"holes": 0, "walls": 35}),
        (generate.zip, {"holes": 0.25, "numbers": 3}),
        (generate.zip, {"holes": 0, "numbers": 2, "walls": 14}),
        (generate.zip, {"holes": 0, "numbers": 48, "walls": 30}),
    ],
)
def test_counts_are_met_exactly(make, options, unique):
    board = make(6, 8, unique=unique, seed=2, **options)
    assert board.free_count == 48 * (1 - options["holes"])
    assert len(board.walls) == options.get("walls", 0)
    assert len(board.checkpoints) == options.get("numbers", 0)
    assert is_unique(board) if unique else onestroke.solve(board).status == "solved"


@slow_uncompiled
@pytest.mark.parametrize("unique", [True, False])
@pytest.mark.parametrize("make", [generate.level, generate.zip])
@pytest.mark.parametrize(("mask", "least"), [(HEART, 22), (CROSS, 7)])
def test_a_mask_gives_the_outline(mask, least, make, unique):
    board = make(mask.rows, mask.cols, mask=mask, unique=unique, seed=1)
    assert not (board.to_array() & ~mask.to_array()).any()
    assert board.free_count >= least
    assert is_unique(board) if unique else oracle.solutions(board)


def test_any_board_of_any_shape_has_a_solution_and_the_holes_asked_for():
    for rows, cols, holes in product((1, 2, 3, 4, 7), (2, 3, 5, 6), (0, 0.3)):
        board = generate.level(rows, cols, holes=holes, unique=False, seed=rows + cols)
        assert board.free_count == max(2, rows * cols - round(holes * rows * cols))
        assert oracle.solutions(board, limit=1), board


@slow_uncompiled
def test_a_large_board_has_a_solution_and_holes_all_over():
    board = generate.level(200, 200, holes=0.15, unique=False, seed=1)
    shares = board.to_array().reshape(4, 50, 4, 50).mean(axis=(1, 3))
    assert board.free_count == 34_000
    assert 0.80 < shares.min() <= shares.max() < 0.90
    assert onestroke.solve(board).status == "solved"


def digest(board):
    return sha256(str(board).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("make", "side", "options", "expected"),
    [
        (generate.level, 5, {}, "21e60f5a2c83"),
        (generate.level, 7, {"difficulty": "easy"}, "76d489cd4d00"),
        (generate.level, 5, {"difficulty": "medium", "walls": 2}, "c823e2a7edef"),
        (generate.level, 30, {"unique": False, "walls": 9}, "8234467c5322"),
        (generate.zip, 5, {"difficulty": "expert"}, "a61383c4ed3c"),
        (generate.zip, 5, {"difficulty": "hard", "walls": 3}, "3471d46b6a49"),
        (generate.zip, 9, {"unique": False}, "443618b584ba"),
        pytest.param(generate.level, 8, {}, "547544a8d2f5", marks=slow_uncompiled),
        pytest.param(
            generate.level, 8, {"difficulty": "expert"}, "e920cb654c3c", marks=slow_uncompiled
        ),
        pytest.param(generate.level, 7, {"mask": CROSS}, "316e2b99b296", marks=slow_uncompiled),
        pytest.param(generate.level, 300, {"unique": False}, "80a1eb9f40e9", marks=slow_uncompiled),
    ],
)
def test_a_seed_gives_the_same_board_for_ever(make, side, options, expected):
    assert digest(make(side, side, seed=1, **options)) == expected


@slow_uncompiled
def test_the_solver_has_no_say_in_the_board(monkeypatch):
    make = partial(generate.level, 8, 8, difficulty="expert", seed=3)
    board = make()
    monkeypatch.setattr(unique, "count_strokes", lambda *_: None)
    assert make() == board


def test_the_id_holds_the_seed_that_was_chosen():
    board = generate.level(5, 4, difficulty="easy")
    kind, size, seed = board.id.split("-")
    assert (kind, size) == ("level", "5x4")
    assert generate.level(5, 4, difficulty="easy", seed=int(seed)) == board


@slow_uncompiled
def test_a_grade_that_cannot_be_had_is_never_swapped_for_another():
    with pytest.raises(GaveUp, match="No board with these options"):
        generate.level(2, 2, difficulty="expert", seed=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"holes": 0}, "needs some holes or walls"),
        ({"holes": 0, "mask": CROSS, "unique": False}, "No path covers more than 11 cells"),
        ({"holes": 0.3, "mask": CROSS, "unique": False}, "No path was found through 9 cells"),
        ({"timeout": 0}, "No answer within 0 s"),
        ({"timeout": 0, "unique": False}, "No answer within 0 s"),
    ],
)
def test_a_request_that_is_not_met_says_why(options, message):
    with pytest.raises(GaveUp, match=message):
        generate.level(7, 7, seed=1, **options)


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ((0, 5), {}, "at least one row"),
        ((1, 1), {}, "at least two cells"),
        ((5.5, 5), {}, "two whole numbers"),
        ((51, 50), {}, "use --any"),
        ((6000, 6000), {"unique": False}, "at most 25,000,000"),
        ((5, 5), {"holes": 15}, "at least 0 and less than 1, not 15"),
        ((5, 5), {"holes": float("nan")}, "at least 0 and less than 1"),
        ((5, 5), {"walls": -1}, "walls must be from 0 to 16"),
        ((5, 5), {"walls": 17}, "walls must be from 0 to 16"),
        ((5, 5), {"numbers": 1}, "numbers must be from 2 to 25"),
        ((5, 5), {"numbers": 26}, "numbers must be from 2 to 25"),
        ((5, 5), {"difficulty": "evil"}, "not evil"),
        ((5, 5), {"difficulty": "easy", "unique": False}, "needs one solution"),
        ((5, 5), {"seed": "one"}, "seed is a whole number"),
        ((5, 5), {"mask": HEART}, "mask or template is 6×7, but the size asked for is 5×5"),
        ((1, 5), {"mask": Board.parse("..#..")}, "one piece"),
        ((1, 5), {"mask": "....."}, "mask or template is a Board"),
    ],
)
def test_bad_options_are_named(size, options, message):
    with pytest.raises(BoardError, match=message):
        generate.zip(*size, **options)
