from itertools import islice
from random import Random

import pytest

from onestroke import Board, BoardError, GaveUp, check, solutions
from onestroke.counting import listing
from tests import brute
from tests.brute import draw


@pytest.mark.parametrize("game_sized", [400, 0])
def test_each_line_comes_once(monkeypatch, game_sized):
    monkeypatch.setattr(listing, "_GAME_SIZED", game_sized)
    rng = Random(10)
    for board in (brute.random_board(rng, side=3) for _ in range(400)):
        paths = [result.cells for result in solutions(board)]
        lines = {brute.line(board, path) for path in brute.strokes(board)}
        assert len(paths) == len(lines), board
        assert {brute.line(board, path) for path in paths} == lines, board
        assert all(brute.is_stroke(board, path) for path in paths), board


def test_solutions_of_a_large_board_come_lazily():
    board = Board.from_array([[1] * 60] * 60, start=(20, 20))
    first = [result.moves for result in islice(solutions(board), 5)]
    assert len(set(first)) == 5
    assert [check(board, moves) for moves in first] == [[]] * 5


def test_time_runs_out():
    with pytest.raises(GaveUp):
        list(solutions(Board.from_array([[1] * 10] * 10), timeout=0))


def test_bad_options_are_refused_before_the_first_solution():
    with pytest.raises(BoardError, match="off the"):
        solutions(draw("S."), start=(5, 5))
