"""Symmetric boards, and boards from a template."""

from functools import partial
from itertools import combinations

import pytest

import onestroke
from onestroke import Board, BoardError, GaveUp, generate
from onestroke.base.clock import COMPILED
from onestroke.base.dice import Dice
from onestroke.generate.patterns import Pattern
from tests import brute
from tests.brute import draw
from tests.generate import oracle

pytestmark = pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")

HEART = draw("#..#..#/......./......./#.....#/##...##/###.###")


def layout(board, move=lambda row, col: (row, col)):
    walls = {frozenset(move(*cell) for cell in wall) for wall in board.walls}
    cells, numbers = (
        {move(*c) for c in each} for each in (brute.neighbours(board), board.checkpoints)
    )
    return cells, walls, numbers


def is_symmetric(board, symmetry):
    def move(row, col):
        return board.rows - 1 - row if symmetry == "turn" else row, board.cols - 1 - col

    return layout(board) == layout(board, move)


@pytest.mark.parametrize("symmetry", ["turn", "mirror"])
@pytest.mark.parametrize(
    ("make", "size", "options"),
    [
        (generate.zip, (7, 7), {"walls": 12}),
        (generate.zip, (6, 6), {"numbers": 8}),
        (generate.zip, (6, 7), {"walls": 5, "difficulty": "hard"}),
        (generate.zip, (6, 6), {"holes": 0.12}),
        (generate.zip, (11, 11), {"walls": 16}),
        (generate.zip, (1, 2), {}),
        (generate.level, (6, 6), {}),
        (generate.level, (5, 7), {"walls": 4, "difficulty": "medium"}),
        (generate.level, (6, 6), {"holes": 0, "walls": 10}),
    ],
)
def test_a_symmetric_board_is_unique_and_as_asked(make, size, options, symmetry):
    board = make(*size, symmetry=symmetry, seed=1, **options)
    assert is_symmetric(board, symmetry) and len(oracle.solutions(board)) == 1, board
    assert len(board.walls) == options.get("walls", 0)
    assert options.get("numbers") in (None, len(board.checkpoints))
    assert options.get("difficulty") in (None, onestroke.grade(board))
    if "holes" in options:
        area = board.rows * board.cols
        assert 0 <= area - board.free_count - round(options["holes"] * area) < 4


def test_walls_join_into_bent_shapes():
    def posts(wall):
        (row, col), (below, right) = wall
        return {(below, right), (row + 1, col + 1)}

    def is_upright(wall):
        return wall[0][0] == wall[1][0]

    make = partial(generate.zip, 7, 7, walls=12, symmetry="turn")
    boards = list(generate.pack(make, 20, seed=1))
    touching = [
        any(posts(wall) & posts(other) for other in board.walls if other != wall)
        for board in boards
        for wall in board.walls
    ]
    assert sum(touching) >= 0.85 * len(touching)
    bent = [
        any(posts(a) & posts(b) and is_upright(a) != is_upright(b) for a, b in pairs)
        for pairs in (combinations(board.walls, 2) for board in boards)
    ]
    assert sum(bent) >= 14


def test_quarter_turns_never_spin_from_the_centre():
    outline, dice = Board.from_array([[1] * 7] * 7).grid, Dice(1)
    turned = 0
    for _ in range(150):
        dots = {(row - 3, col - 3) for row, col in Pattern(outline, "turn", dice).places(12)}
        if dots == {(x, -y) for y, x in dots} != {(y, -x) for y, x in dots}:
            turned += 1
            assert all(max(abs(y), abs(x)) > 1 for y, x in dots), dots
    assert turned


@pytest.mark.parametrize(("side", "walls"), [(7, 30), (8, 32)])
def test_many_walls_leave_few_numbers(side, walls):
    board = generate.zip(side, side, walls=walls, symmetry="turn", seed=60)
    assert len(board.checkpoints) <= 10 and len(oracle.solutions(board)) == 1


def test_a_mask_keeps_its_holes():
    board = generate.level(mask=HEART, symmetry="mirror", seed=1)
    assert is_symmetric(board, "mirror") and layout(board)[0] <= layout(HEART)[0]


def test_a_template_gives_new_puzzles_with_its_layout():
    template = generate.zip(6, 6, walls=6, holes=0.06, numbers=10, seed=3)
    boards = list(generate.pack(partial(generate.zip, template=template), 4, seed=1))
    assert all(layout(board) == layout(template) for board in boards)
    assert all(len(oracle.solutions(board)) == 1 for board in boards)


def test_a_template_is_not_given_back_while_it_allows_another_puzzle():
    template = Board.from_array([[1] * 4], checkpoints=[(0, 0), (0, 1), (0, 3)])
    for seed in range(6):
        assert generate.zip(template=template, seed=seed).checkpoints == template.checkpoints[::-1]


def test_a_template_without_numbers_keeps_its_cells_and_walls():
    template = generate.level(6, 6, walls=4, seed=1)
    for make in (generate.level, generate.zip):
        board = make(6, 6, template=template, seed=2)
        assert layout(board)[:2] == layout(template)[:2] and len(oracle.solutions(board)) == 1


def test_a_level_gets_holes_if_no_start_makes_its_template_unique():
    template = Board.from_array([[1] * 5] * 5, walls=[((2, 2), (2, 3))])
    board = generate.level(5, 5, template=template, seed=1)
    assert board.walls == template.walls and len(oracle.solutions(board)) == 1


def test_a_template_with_no_stroke_says_why():
    with pytest.raises(GaveUp, match="No stroke fills the template"):
        generate.zip(3, 4, template=draw("#.##/..../##.#"))


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"symmetry": "flip"}, "turn or mirror"),
        ({"symmetry": "turn", "mask": HEART}, "lacks the symmetry turn"),
        ({"symmetry": "turn", "numbers": 7}, "must be even"),
        ({"symmetry": "turn", "unique": False}, "exactly one solution"),
        ({"template": HEART, "walls": 2}, "no mask, holes or walls"),
        ({"template": draw("...")}, "is 1×3"),
        ({"template": "heart.txt"}, "is a Board"),
    ],
)
def test_what_cannot_be_is_refused(options, fault):
    with pytest.raises(BoardError, match=fault):
        generate.zip(6, 7, **options)


def test_a_seed_fixes_a_symmetric_board():
    zipped = generate.zip(7, 7, walls=12, symmetry="turn", seed=1)
    assert zipped.checkpoints[:4] == ((1, 1), (3, 5), (3, 3), (3, 1))
    level = generate.level(6, 6, symmetry="mirror", seed=1)
    assert level == draw(".....E/..##../#....#/..##.S/....../......")
