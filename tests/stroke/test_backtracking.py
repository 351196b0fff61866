import random

from onestroke import Board, solve
from onestroke.model.replay import Playback
from tests.brute import draw, is_stroke, random_board, strokes
from tests.figures import figure_of


def test_it_agrees_with_brute_force_and_its_replay_with_it():
    rng, verdicts = random.Random(3), set()
    for _ in range(200):
        board = random_board(rng, 3)
        result = solve(board, method="backtrack")
        assert result.status == ("solved" if next(strokes(board), None) else "unsolvable")
        playback = Playback(figure_of(result).replay)
        for _ in playback:
            assert len(set(playback.path)) == len(playback.path) == len(playback.moves()) + 1
        assert len(playback.dead_ends) == result.to_dict()["backtracks"]
        if result.status == "solved":
            assert is_stroke(board, result.cells) and playback.path == result.cells
        verdicts.add(result.status)
    assert len(verdicts) == 2


def test_it_goes_back_one_cell_at_a_time():
    result = solve(draw("S./E."), method="backtrack", end=(0, 1))
    steps = [(step.kind, step.cell) for step in figure_of(result).replay.steps()]
    assert steps[:2] == [("begin", (0, 0)), ("enter", (0, 1))]
    assert [cell for kind, cell in steps if kind == "leave"] == [(1, 0), (1, 1), (0, 1)]
    assert result.moves == "DRU"


def test_out_of_time_proves_nothing():
    board = Board.from_array([[1] * 12] * 12, start=(0, 0), end=(11, 11))
    assert solve(board, method="backtrack", timeout=0).status == "unknown"
