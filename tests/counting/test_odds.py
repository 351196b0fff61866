from fractions import Fraction
from random import Random

import pytest

from onestroke import Board, GaveUp, walks
from tests import brute
from tests.brute import draw


def plain_walks(board):
    """Each attempt that the classic rules allow, with its chance."""
    near = brute.neighbours(board)
    starts = [board.start] if board.start else list(near)
    attempts = [([start], Fraction(1, len(starts))) for start in starts]
    while attempts:
        path, chance = attempts.pop()
        unvisited = set(near) - set(path[:-1])
        too_early = [cell for cell in board.checkpoints if cell not in path][1:]
        steps = [cell for cell in near[path[-1]] if cell in unvisited and cell not in too_early]
        if steps and all(unvisited.intersection(near[cell]) for cell in unvisited):
            attempts += [([*path, cell], chance / len(steps)) for cell in steps]
        else:
            yield path, chance


def test_level_15():
    odds = walks(draw("#S##/..../..../#..."))
    assert odds == (35, 4, Fraction(13, 72))
    assert odds.to_dict() == {"walks": 35, "chance": "13/72"}


def test_odds_agree_with_the_plain_rules():
    rng = Random(11)
    for board in (brute.random_board(rng, side=3) for _ in range(300)):
        every = list(plain_walks(board))
        wins = [(path, chance) for path, chance in every if brute.is_stroke(board, path)]
        lines = {brute.line(board, path) for path, _ in wins}
        assert walks(board) == (len(every), len(lines), sum(chance for _, chance in wins)), board


@pytest.mark.parametrize(("text", "chance"), [("S..", "1"), (".S.", "0"), ("...", "2/3")])
def test_certain_chances_are_whole_numbers(text, chance):
    assert walks(draw(text)).to_dict()["chance"] == chance


def test_a_large_board_is_refused():
    with pytest.raises(GaveUp, match="too many walks"):
        walks(Board.from_array([[1] * 12] * 12))


def test_time_runs_out():
    with pytest.raises(GaveUp, match="within 0 s"):
        walks(Board.from_array([[1] * 6] * 6), timeout=0)
