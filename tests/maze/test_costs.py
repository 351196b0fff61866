"""Costs, width and several starts, against a plain Dijkstra."""

import pickle
from itertools import product

import numpy as np
import pytest

from onestroke import Board, BoardError, Pathfinder, distances, shortest, shortest_many, solve
from onestroke.base.clock import COMPILED
from tests.brute import draw
from tests.maze.plain import (
    KINDS_OF_COST,
    dijkstra,
    random_maze,
    rough_maze,
    square_steps,
    walked,
)

SEEDS = range(66 if COMPILED else 22)
both_ways = pytest.mark.parametrize("diagonal", [False, True])


def close(cost):
    return pytest.approx(cost, rel=1e-13, abs=0)


def assert_best(route, steps, costs):
    """The route is a cheapest one or, if there is none, leads as cheaply to the nearest cell."""
    board = route.board
    least = dijkstra(steps, board.start, costs) if board.start in steps else {}
    ends = [end for end in board.ends if end in least]
    assert route.status == ("solved" if ends else "unsolvable")
    if not ends:
        assert (route.moves, route.cost, route.nearest in least) == (None, None, bool(least))
        route, ends = route.to_nearest, [route.nearest]
    if least:
        assert route.cells[0] == board.start and route.cells[-1] in ends
        assert route.cost == close(walked(steps, route.cells, costs))
        assert route.cost == close(min(map(least.get, ends)))


@both_ways
@pytest.mark.parametrize("width", [1, 2, 3])
def test_routes_are_cheapest(diagonal, width):
    solved = 0
    for seed in SEEDS:
        board, costs = rough_maze(seed, 15)
        steps = square_steps(board, width, diagonal)
        cells = [*steps] or [board.start]
        others = board.replace(start=cells[seed % len(cells)], end=cells[-seed // 3 % len(cells)])
        for maze in board, others, board.replace(end=board.ends[0]):
            for method in None, "astar", "dijkstra":
                route = shortest(maze, diagonal=diagonal, width=width, method=method)
                assert_best(route, steps, costs)
                solved += route.status == "solved"
    assert solved > len(SEEDS)


@both_ways
def test_a_square_needs_no_costs(diagonal):
    for seed in SEEDS:
        board, width = random_maze(seed, 18), 2 + seed % 5
        steps = square_steps(board, width, diagonal)
        if cells := [*steps]:
            board = board.replace(start=cells[0], end=cells[-1])
        assert_best(shortest(board, diagonal=diagonal, width=width), steps, None)


@both_ways
@pytest.mark.parametrize("kind", KINDS_OF_COST)
def test_a_larger_board_agrees_with_the_textbook(kind, diagonal):
    """Large enough to use up rows of buckets and to need more room, with a corner of tiny costs."""
    side = 150 if COMPILED else 30
    costs = KINDS_OF_COST[kind](np.random.default_rng(5), (side, side))
    if costs.dtype.kind == "f":
        costs[: side // 2, : side // 2] *= 1e-6
    board = Board.from_array(np.ones((side, side), bool), costs=costs, start=(0, 0))
    field = distances(board, diagonal=diagonal)
    for end in (side - 1, side - 1), (3, side // 3), (side - 1, 0):
        expected = shortest(board, end=end, diagonal=diagonal, method="dijkstra").cost
        assert shortest(board, end=end, diagonal=diagonal).cost == pytest.approx(expected, 1e-11)
        assert field[end] == pytest.approx(expected, 1e-11)


@both_ways
@pytest.mark.parametrize("rough", [False, True])
def test_distances_are_from_the_nearest_start(rough, diagonal):
    for seed in SEEDS:
        board, costs = rough_maze(seed, 11) if rough else (random_maze(seed, 11), None)
        width = 1 + (seed % 4 == 0)
        steps, starts = square_steps(board, width, diagonal), [board.start, *board.ends] * 2
        expected = np.full((board.rows, board.cols), np.inf)
        for start in set(starts) & set(steps):
            for cell, cost in dijkstra(steps, start, costs).items():
                expected[cell] = min(expected[cell], cost)
        found = distances(board, starts, diagonal=diagonal, width=width)
        np.testing.assert_allclose(found, np.where(np.isinf(expected), -1, expected), 1e-9)


@both_ways
@pytest.mark.parametrize("cost", [None, 3, 0.5])
def test_every_cell_may_be_a_start(cost, diagonal):
    free = np.ones((60, 60), bool)
    board = Board.from_array(free, costs=cost and free * cost)
    assert not distances(board, np.argwhere(free), diagonal=diagonal).any()


@both_ways
@pytest.mark.parametrize("rough", [False, True])
def test_many_are_answered_as_one_is(rough, diagonal, monkeypatch):
    monkeypatch.setattr("onestroke.ask.pairs.MOST_AT_ONCE", 5)
    for seed in SEEDS[::4]:
        board = rough_maze(seed, 20)[0] if rough else random_maze(seed, 20)
        pairs = np.random.default_rng(seed).choice(np.argwhere(board.to_array()), (12, 2))
        pairs = [*pairs, (board.start, board.ends)]
        how = {"diagonal": diagonal, "width": 1 + (seed % 3 == 0)}
        expected = [shortest(board, *pair, **how) for pair in pairs]
        for threads in 1, 3:
            assert shortest_many(board, pairs, threads=threads, **how) == expected


@pytest.mark.skipif(not COMPILED, reason="a large maze")
def test_many_long_routes_through_corridors():
    from onestroke import generate

    board = generate.maze(300, 300, blocks=True, seed=1)
    pairs = np.random.default_rng(1).choice(np.argwhere(board.to_array()), (20, 2))
    found = shortest_many(board, pairs, threads=2)
    assert [route.moves for route in found] == [shortest(board, *pair).moves for pair in pairs]


def test_many_names_a_bad_pair_and_keeps_its_deadline():
    board, good = draw("..#"), ((0, 0), (0, 1))
    with pytest.raises(BoardError, match=r"pairs\[1\]: The end \(0, 3\) is off"):
        shortest_many(board, [good, ((0, 0), (0, 3))])
    with pytest.raises(BoardError, match=r"pairs\[0\]: A pair is a start and an end"):
        shortest_many(board, [(0, 0, 0, 1)])
    with pytest.raises(BoardError, match="The pairs are a list, not None"):
        shortest_many(board, None)
    with pytest.raises(BoardError, match="0 seconds or more, not '1'"):
        shortest_many(board, [good], timeout="1")
    assert shortest_many(board, []) == []
    assert [route.status for route in shortest_many(board, [good], timeout=0)] == ["unknown"]


@pytest.mark.parametrize("bad", [-1, -0.5, np.nan, -np.inf, 1e308])
def test_a_bad_cost_is_named(bad):
    costs = [[1, 1, 1], [1, 1, bad]]
    with pytest.raises(BoardError, match=r"cost of \(1, 2\)"):
        Board.from_array(np.ones((2, 3), bool), costs=costs)
    assert Board.from_array([[1, 1, 1], [1, 1, 0]], costs=costs).free_count == 5


def test_an_infinite_cost_is_a_wall():
    free, wall = np.ones((2, 2), bool), ((0, 0), (0, 1))
    board = Board.from_array(free, costs=[[1, np.inf], [2, 3]], walls=[wall])
    assert board == Board.from_array([[1, 0], [1, 1]], costs=np.array([[1, 9], [2, 3]], "u2"))
    assert pickle.loads(pickle.dumps(board)) == Board.from_dict(board.to_dict()) == board


def test_costs_are_copied_and_the_start_is_not_paid():
    costs = np.array([[9, 2, 3]], np.uint8)
    board = Board.from_array(costs > 0, costs=costs, start=(0, 0), end=(0, 2))
    costs[:] = 1
    assert shortest(board).to_dict()["cost"] == 5


def test_one_stroke_ignores_costs_and_says_so():
    result = solve(Board.from_array([[1, 1]], costs=[[2, 3]], start=(0, 0)))
    assert (result.moves, result.cost, "ignore" in result.notes[0]) == ("R", 1, True)


@pytest.mark.parametrize("width", [0, -1, 1.5, "2", None])
def test_a_width_is_a_whole_number(width):
    with pytest.raises(BoardError, match="width"):
        shortest(draw("SE"), width=width)


def test_a_square_that_does_not_fit_is_told_where():
    assert "cell on (0, 0)" in shortest(draw("S./.E"), width=10**9).reason.message
    route = shortest(draw("S../..E"), width=2)
    assert ("cell on (1, 2)" in route.reason.message, route.to_nearest.moves) == (True, "R")


@pytest.mark.skipif(not COMPILED, reason="a large board")
@both_ways
@pytest.mark.parametrize("kind", ["digits", "some free", "floats", "nearly flat", "soft walls"])
def test_a_long_frontier_in_bands_is_still_exact(kind, diagonal):
    """Each cell's cost is the best that a neighbour offers, and the routes agree with that."""
    side, goal = 640, (300, 340)
    costs = KINDS_OF_COST[kind](np.random.default_rng(5), (side, side)).astype(float)
    finder = Pathfinder(Board.from_array(costs >= 0, costs=costs), diagonal=diagonal)
    field = finder.field(goal)
    spent, paid = np.pad(field.cost, 1, constant_values=np.inf), np.pad(costs, 1)
    offers = [
        np.roll(spent + np.hypot(*step) * paid, step, (0, 1))[1:-1, 1:-1]
        for step in product((-1, 0, 1), repeat=2)
        if 0 < np.hypot(*step) <= 1 + diagonal
    ]
    best = np.min(offers, axis=0)
    best[goal] = 0
    np.testing.assert_allclose(field.cost, best, 1e-9)
    for start in (0, 0), (side - 1, 5):
        found = [finder.route(start, goal).cost, field.route(start).cost]
        assert found == pytest.approx([field.cost[start]] * 2, 1e-11)
