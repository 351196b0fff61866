"""What only large boards meet, here on small ones."""

from random import Random

import pytest

from onestroke import Result, generate
from onestroke.base.clock import Clock
from onestroke.stroke.engines import decide_by_engines
from onestroke.stroke.solver import decide
from tests import brute


@pytest.mark.parametrize("seed", range(4))
def test_bands_give_one_answer_on_any_number_of_threads(monkeypatch, seed):
    monkeypatch.setattr("onestroke.stroke.cover.cover.BAND_CELLS", 100)
    monkeypatch.setattr("onestroke.stroke.cover.cover.BAND_ROWS", 4 + 3 * seed)
    board = generate.level(90, 70, holes=0.1 * seed, unique=False, seed=seed)
    one, *others = (decide(board, Clock(), threads=threads) for threads in (1, 2, 5))
    assert brute.is_stroke(board, one.cells)
    assert others == [one, one]


def test_a_survey_that_is_put_off_changes_no_verdict_or_reason(monkeypatch):
    rng = Random(17)
    boards = [brute.random_board(rng, side=rng.randint(3, 7)) for _ in range(1500)]
    boards = [board for board in boards if board.free_count > 1]

    def verdicts(large):
        monkeypatch.setattr("onestroke.stroke.engines.LARGE", large)
        return [Result.of(board, decide_by_engines(board, Clock(), 0)).reason for board in boards]

    early = verdicts(10**9)
    assert verdicts(0) == early
    assert {None, "disconnected", "bottleneck"} <= {reason and reason.kind for reason in early}
