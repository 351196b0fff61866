from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from onestroke import Board, BoardError, GaveUp, generate
from onestroke.hints.budget import OutOfWork

SMALL = partial(generate.level, 3, 4, holes=0.25, unique=False)  # few enough to repeat often


def images(board):
    marks = np.array([list(row) for row in str(board).split()])
    return {str(np.rot90(side, turns).tolist()) for side in (marks, marks.T) for turns in range(4)}


def ids(boards):
    return [board.id for board in boards]


def test_no_two_boards_are_turns_or_mirrors_and_running_out_says_so():
    found = []
    with pytest.raises(GaveUp, match=r"Only \d+ boards of this kind") as stop:
        found.extend(
            generate.pack(partial(generate.level, 2, 3, holes=0.2, unique=False), 99, seed=1)
        )
    assert f"Only {len(found)} " in str(stop.value)
    assert len({min(images(board)) for board in found}) == len(found) >= 4


def test_each_board_can_be_made_alone_from_its_id():
    boards = list(generate.pack(SMALL, 5, seed=9))
    assert boards[0] == SMALL(seed=9)
    assert [SMALL(seed=int(board.id.rpartition("-")[2])) for board in boards] == boards


def test_a_pool_gives_the_same_pack():
    with ThreadPoolExecutor(2) as pool:
        spread = list(generate.pack(SMALL, 20, seed=1, map=pool.map))
    assert ids(spread) == ids(generate.pack(SMALL, 20, seed=1))


@pytest.mark.parametrize("make", [SMALL, partial(generate.maze, 5, 5)])
def test_a_resumed_pack_equals_an_unbroken_one_and_remakes_nothing(make):
    whole, seeds = list(generate.pack(make, 20, seed=1)), []

    def watched(seed):
        seeds.append(seed)
        return make(seed=seed)

    assert ids(generate.pack(watched, 20, seed=1, kept=whole[:15])) == ids(whole)
    assert not any(board.id.endswith(f"-{seed}") for board in whole[:15] for seed in seeds)


@pytest.mark.parametrize(("seed", "count"), [(2, 5), (1, 2)])
def test_boards_of_another_pack_are_not_resumed(seed, count):
    with pytest.raises(BoardError, match="not made with these options"):
        list(generate.pack(SMALL, count, seed=seed, kept=generate.pack(SMALL, 3, seed=1)))


@pytest.mark.parametrize(("failing", "made"), [({1}, 0), ({2, 3, 5, 6}, 4), ({2, 3, 4}, 1)])
def test_a_pack_outlives_a_few_failed_seeds_once_it_has_a_board(failing, made):
    calls, found = [], []

    def make(seed):
        calls.append(seed)
        if len(calls) in failing:
            raise OutOfWork("none")
        return Board.parse("S" + "." * len(calls))

    try:
        found.extend(generate.pack(make, 4, seed=1))
    except GaveUp:
        assert made < 4
    assert len(found) == made


def test_a_count_below_one_is_refused_at_the_call():
    with pytest.raises(BoardError, match="1 board or more"):
        generate.pack(SMALL, 0)
