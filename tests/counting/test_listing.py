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


@pytest.mark.parametrize(
    "rules", [{}, {"start": (20, 20)}, {"start": (0, 0), "end": (0, 1)}, {"loop": True}]
)
def test_solutions_of_a_large_board_come_lazily(rules):
    board = Board.from_array([[1] * 100] * 100, **rules)
    first = list(islice(solutions(board), 10))
    assert len({brute.line(board, result.cells) for result in first}) == 10
    for result in first:
        assert result.board == board
        assert check(board.replace(start=result.start), result.moves) == []


def test_time_runs_out():
    with pytest.raises(GaveUp):
        list(solutions(Board.from_array([[1] * 10] * 10), timeout=0))


def test_bad_options_are_refused_before_the_first_solution():
    with pytest.raises(BoardError, match="off the"):
        solutions(draw("S."), start=(5, 5))
