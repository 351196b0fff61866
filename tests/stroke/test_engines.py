import signal
import threading
from random import Random

import psutil
import pytest

from onestroke import Board, solve
from onestroke.base.clock import Clock, watching
from onestroke.model.path import Path
from onestroke.stroke.cases import cases, solution
from onestroke.stroke.deduce.search import count_strokes
from onestroke.stroke.engines import decide_by_engines
from onestroke.stroke.sat import engine as sat
from onestroke.stroke.turns import any_case, finish, race
from tests import brute
from tests.stroke import forcing, shapes


def test_each_engine_agrees_with_brute_force():
    ran, wrong = forcing.disagreements(seed=1, number=1500)
    assert wrong == []
    assert min(ran.values()) > 1000


def test_the_engines_agree_on_boards_too_large_for_brute_force():
    rng, verdicts = Random(2), []
    while len(verdicts) < 150:
        board = brute.random_board(rng, side=9)
        if forcing.is_plausible(board):
            engines = forcing.ENGINES[: 2 if board.checkpoints[3:] else 3]
            found = {bool(finish(any_case(map(engine, cases(board))))) for engine in engines[1:]}
            verdicts.append(isinstance(decide_by_engines(board, Clock(), 0), Path))
            assert found == {verdicts[-1]}, board
    assert 30 < sum(verdicts) < 120


def test_the_exact_search_meets_each_line_once():
    rng = Random(3)
    for _ in range(500):
        board = brute.random_board(rng)
        lines = {brute.line(board, path) for path in brute.strokes(board)}
        assert count_strokes(board, Clock()) == len(lines), board


@pytest.mark.parametrize("rule", ["start", "none", "end", "both", "loop", "checkpoints"])
def test_large_boards_under_every_rule(rule):
    board = shapes.planted(14 if rule == "checkpoints" else 80, rule, seed=4)
    result = solve(board)
    assert brute.is_stroke(board, result.cells)


def test_a_seed_fixes_the_answer():
    board = shapes.planted(80, "start", seed=4)
    first, again = solve(board, seed=7), solve(board, seed=7)
    assert brute.is_stroke(board, first.cells)
    assert first.moves == again.moves


@pytest.mark.parametrize("start", [True, False])
def test_rooms_that_cannot_be_left_are_refuted(start):
    board = shapes.theta_rooms(1 if start else 2, start)
    assert solve(board, timeout=50).status == "unsolvable"


def test_sat_gives_the_same_answer_in_a_child_process(monkeypatch):
    board = shapes.planted(12, "checkpoints", seed=6)
    here = finish(forcing.by_sat(*cases(board)))
    monkeypatch.setattr(sat, "_IN_PROCESS", 0)
    assert finish(forcing.by_sat(*cases(board))) == here
    assert brute.is_stroke(board, solution(board, here).cells)


@pytest.mark.parametrize("in_process", [0, 10**9])
def test_ctrl_c_stops_sat_and_leaves_no_child(monkeypatch, in_process):
    monkeypatch.setattr(sat, "_IN_PROCESS", in_process)
    (case,) = cases(Board.parse("S" + "\n".join(["." * 24] * 24)[1:]))
    masks = case.masks.copy()
    masks[3 * case.stride + 3] = 0  # colours now refute it, which SAT cannot see
    for way, step in enumerate((-1, -case.stride, 1, case.stride)):
        masks[3 * case.stride + 3 + step] &= ~(1 << way)
    children = psutil.Process().children()
    main = threading.main_thread().ident
    threading.Timer(0.5, signal.pthread_kill, [main, signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        finish(forcing.by_sat(case._replace(masks=masks, size=case.size - 1)))
    assert psutil.Process().children() == children


def test_every_stage_can_be_stopped():
    class Stop(Exception):
        pass

    board, stages = shapes.theta_rooms(2, start=True), set()
    with watching(lambda stage, share: stages.add(stage.template)):
        solve(board)
    assert len(stages) > 1
    for template in stages:

        def stop(stage, share, template=template):
            if stage.template == template:
                raise Stop

        with watching(stop), pytest.raises(Stop):
            solve(board)


def engine(log, name, work, turns, links=None):
    for _ in range(turns):
        log.append(name)
        yield work
    return links


def test_the_engine_that_has_worked_least_goes_next():
    log = []
    assert finish(race(engine(log, "a", 3, 9), engine(log, "b", 1, 5))) is None
    assert "".join(log) == "abbbabb"


def test_one_refuted_case_proves_nothing():
    links = bytearray(b"x")
    assert finish(any_case([engine([], "a", 1, 0), engine([], "b", 1, 5, links)])) == links
