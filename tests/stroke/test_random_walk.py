from collections import Counter
from functools import partial
from itertools import islice
from random import Random

import pytest

from onestroke import Board, BoardError, solve
from onestroke.stroke.walk.random_walk import attempts
from tests import brute
from tests.brute import draw

LEVEL_15 = "#S##/..../..../#..."

solve_randomly = partial(solve, method="random")


def test_level_15_is_won_13_times_in_72():
    board = draw(LEVEL_15)
    results = [solve_randomly(board, seed=seed) for seed in range(5000)]
    assert len(results) / sum(r.attempts for r in results) == pytest.approx(13 / 72, rel=0.04)
    assert {r.moves for r in results} == {
        "DLDRDRUURDD",
        "DLDRDRRUULD",
        "DLDRDRRULUR",
        "DLDRRURDDLL",
    }


def test_level_15_has_35_walks():
    board = draw(LEVEL_15)
    assert len({each for seed in range(1000) for each in attempts(board, seed)}) == 35


def test_it_wins_exactly_the_boards_that_have_a_solution():
    rng, verdicts = Random(2), Counter()
    for seed in range(300):
        board = brute.random_board(rng, side=3)
        result = solve_randomly(board, seed=seed, attempts=5000)
        verdicts[result.status] += 1
        if any(brute.strokes(board)):
            assert brute.is_stroke(board, result.cells), board
        else:
            assert (result.status, result.attempts, result.moves) == ("unknown", 5000, None), board
    assert min(verdicts["solved"], verdicts["unknown"]) > 50


def test_the_trace_replays_a_run_that_had_no_seed():
    board = draw("..../..../.#../....")
    result = solve_randomly(board)
    *lost, last = attempts(board, result.seed)
    assert last == (result.start, result.moves, True)
    assert [each.won for each in lost] == [False] * (result.attempts - 1)


def test_a_seed_gives_the_same_attempts_everywhere():
    first = islice(attempts(draw(LEVEL_15), 3), 3)
    assert [each.moves for each in first] == ["DRDDLULU", "DRRDDLLUR", "DDDRRULUR"]


def test_an_attempt_stops_as_soon_as_a_cell_is_stranded():
    assert {each.moves for each in islice(attempts(draw("..S./##.#"), 0), 50)} == {"L", "R", "D"}
    assert next(attempts(draw("S..#."), 0)).moves == ""


def test_a_checkpoint_is_not_entered_before_its_turn():
    board = Board.from_array([[1, 1], [1, 1]], checkpoints=[(0, 0), (1, 1), (0, 1)])
    assert {next(attempts(board, seed)).moves for seed in range(20)} == {"DRU"}


def test_one_cell_is_won_at_once():
    result = solve_randomly(draw("S"), seed=0)
    assert (result.status, result.moves, result.attempts) == ("solved", "", 1)


def test_out_of_time_is_unknown():
    result = solve_randomly(draw(".S./.../..."), timeout=0, seed=0)
    assert result.status == "unknown"
    assert "within 0 s" in result.message


@pytest.mark.parametrize("allowed", [0, -1])
def test_too_few_attempts_are_refused(allowed):
    with pytest.raises(BoardError, match="at least one attempt"):
        solve_randomly(draw("S."), attempts=allowed)
