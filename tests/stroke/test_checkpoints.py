from random import Random

import pytest

from onestroke import Board, Reason, generate, solve
from onestroke.base.clock import COMPILED, Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import translate
from onestroke.render.layout import Layout
from onestroke.render.scene import Lines
from onestroke.stroke.cases import cases, solution
from onestroke.stroke.deduce.search import searches
from onestroke.stroke.ordered.engine import route_and_fill
from onestroke.stroke.turns import finish
from tests import brute
from tests.figures import figure_of
from tests.stroke import numbered, proofs

compiled = pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")


def square(side, checkpoints, **rules):
    return Board.from_array([[1] * side] * side, checkpoints=checkpoints, **rules)


def test_small_boards_agree_with_brute_force():
    found = numbered.tally(1, 500 if COMPILED else 100, large=False)
    assert found["wrong"] == 0
    assert found["searched"] == found["solvable"] + found["unsolvable"]
    assert found["routed"] >= 0.9 * found["solvable"] > 0
    assert found["crossing"] > 0.1 * found["unsolvable"]


@compiled
def test_larger_boards_agree_with_sat():
    found = numbered.tally(1, 25, large=True)
    assert found["wrong"] == 0
    assert min(found[part] for part in ("routed", "crossing", "searched")) > 0


@compiled
@pytest.mark.parametrize(
    ("side", "options"),
    [
        (20, {"numbers": 20}),
        (30, {"numbers": 60}),
        (60, {"numbers": 4}),  # its stretches are long enough to be cut up
        (16, {"numbers": 16, "holes": 0.05, "walls": 10}),
    ],
)
def test_routing_and_filling_solves_what_searches_cannot(side, options):
    board = generate.zip(side, side, unique=False, seed=1, **options)
    links = finish(route_and_fill(*cases(board), Clock(), Dice(0)), work=50_000_000)
    assert brute.is_stroke(board, solution(board, links).cells)
    first = solve(board, seed=3)
    assert brute.is_stroke(board, first.cells)
    assert first.moves == solve(board, seed=3).moves


def test_numbers_that_alternate_round_the_border_cross():
    board = square(11, [(0, 4), (10, 4), (4, 0), (4, 10)])
    reason = solve(board).reason
    assert (reason.kind, reason.cells) == ("crossing", board.checkpoints)
    assert reason.message.startswith("The stroke from 1 to 2 would have to cross the stroke from 3")
    assert translate(reason.message, "zh").startswith("从 1 到 2")
    assert proofs.holds(board, reason)


def test_the_picture_of_a_crossing_joins_each_pair():
    layout = Layout(figure_of(solve(square(5, [(0, 2), (4, 2), (2, 0), (2, 4)]))))
    lines = [shape for shape in layout.drawing().shapes if isinstance(shape, Lines) and shape.paths]
    centres = layout.look.centres(layout.board.checkpoints).tolist()
    assert [line.paths[0].tolist() for line in lines] == [centres[:2], centres[2:]]
    assert lines[0].colour != lines[1].colour


def test_numbers_that_alternate_round_a_wall_cross_though_others_come_between():
    wall = [((4, col), (5, col)) for col in range(2, 7)]
    numbers = [(0, 0), (4, 2), (1, 4), (5, 6), (4, 6), (7, 7), (5, 2), (8, 8)]
    board = square(9, numbers, walls=wall)
    reason = solve(board).reason
    assert (reason.kind, reason.cells) == ("crossing", ((4, 2), (5, 6), (4, 6), (5, 2)))
    assert proofs.holds(board, reason)
    assert solve(square(9, numbers)).status == "solved"


def test_the_checker_passes_no_crossing_on_a_solvable_board():
    rng, tried = Random(2), 0
    while tried < 100:
        board = numbered.small_board(rng)
        if numbered.count_by_brute_force(board):
            tried += 1
            cells = tuple(rng.sample(board.checkpoints, 4))
            assert not proofs.holds(board, Reason("crossing", cells, "")), board


@pytest.mark.parametrize("watching", [True, False])
def test_faces_cut_the_search_short(watching):
    (search,) = searches(*cases(square(9, [(0, 4), (8, 4), (4, 0), (4, 8)])))
    if watching:
        search.watch_faces()
    assert search.advance(100, 1) == watching
