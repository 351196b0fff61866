import pickle
from random import Random

import numpy as np
import pytest

from onestroke import Board, BoardError, solve
from tests import brute
from tests.brute import draw


def test_a_board_survives_text_repr_and_pickle():
    rng = Random(1)
    for _ in range(300):
        board = brute.random_board(rng)
        for twin in Board.parse(str(board)), eval(repr(board)), pickle.loads(pickle.dumps(board)):
            assert twin == board
            assert hash(twin) == hash(board)


@pytest.mark.parametrize(
    "change",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda free: free * 0.5,
        lambda free: free * np.int64(256),
        lambda free: (free * np.uint8(6)).view(bool),
        lambda free: np.repeat(free[::-1], 2, axis=1)[::-1, ::2],
    ],
)
def test_any_layout_of_an_array(change):
    board = draw("..#/#..")
    assert Board.from_array(change(board.to_array())) == board


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": (0, 2)}, "is a wall"),
        ({"end": (2, 1)}, "did you mean 1 2"),
        ({"start": (-1, 0)}, "off the 2×3 board"),
        ({"start": "ab"}, "a row and a column"),
        ({"walls": [((0, 0), (1, 1))]}, "do not touch"),
        ({"checkpoints": [(0, 0), (1, 1), (0, 0)]}, "listed twice"),
        ({"checkpoints": [(0, 0), (1, 1)], "start": (0, 1)}, "not the first checkpoint"),
        ({"loop": True, "end": (1, 1)}, "A loop has no end"),
    ],
)
def test_rules_that_do_not_fit(options, words):
    with pytest.raises(BoardError, match=words):
        Board.from_array([[1, 1, 0], [1, 1, 1]], **options)


@pytest.mark.parametrize("free", [[], [1, 1], [[1], [1, 1]], [["."]], np.ones((0, 3))])
def test_arrays_that_are_no_board(free):
    with pytest.raises(BoardError):
        Board.from_array(free)


def test_a_result_gives_its_path_in_three_forms():
    result = solve(draw("..#/..S"), end=(0, 1))
    assert result.moves == "LLUR"
    assert result.cells == [(1, 2), (1, 1), (1, 0), (0, 0), (0, 1)]
    assert result.to_array().tolist() == [list(cell) for cell in result.cells]
