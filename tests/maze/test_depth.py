from pathlib import Path

import numpy as np
import pytest

import onestroke
from onestroke import Board, BoardError, GaveUp, depth_first, shortest
from onestroke.base.clock import COMPILED, Clock
from onestroke.maze.depth import ORDERS, all_orders
from tests.brute import draw
from tests.figures import figure_of
from tests.maze.plain import dijkstra, legal_steps, random_maze, textbook


def example(name):
    return onestroke.read(Path(__file__).parents[2] / "examples" / f"{name}.txt")


@pytest.mark.parametrize("order", ORDERS)
def test_each_order_does_what_the_recursion_does(order):
    for seed in range(25):
        board = random_maze(25 * ORDERS.index(order) + seed, 9)
        route, events = textbook(board, order)
        result = depth_first(board, order)
        assert result.status == ("solved" if route else "unsolvable")
        assert result.cells == (route or [])
        assert result.dead_ends == [cell for cell, entered in events if not entered]
        steps = figure_of(depth_first(board, order)).replay.steps()
        assert [(cell, kind != "leave") for kind, cell, _ in steps] == events


def test_all_orders_are_tabulated():
    for seed in range(20):
        board = random_maze(seed, 6)
        routes = {order: textbook(board, order)[0] for order in ORDERS}
        assert all_orders(board, Clock()) == {
            order: r and len(r) - 1 for order, r in routes.items()
        }
    assert len(set(ORDERS)) == 24


def test_the_textbook_maze():
    board = example("textbook")
    assert depth_first(board).moves == "RRRRRDDDDD"
    assert depth_first(board, "DRUL").moves == "DRRDDDDRRR"
    assert depth_first(board, "uldr").cost == 28


def test_the_textbook_maze_with_no_route():
    result = depth_first(example("no-route"))
    assert result.status == "unsolvable"
    assert sorted(result.to_dict()["dead_ends"]) == [[1, 1], [1, 2], [2, 1], [2, 2]]


def test_the_best_of_24_orders_is_not_the_shortest():
    board = example("best-of-24")
    assert (min(all_orders(board, Clock()).values()), shortest(board).cost) == (12, 10)


@pytest.mark.parametrize("order", ORDERS)
def test_a_ring_is_not_circled(order):
    assert depth_first(draw("S..../.###./.#E#./.#.#./....."), order).cost in (8, 12)


def test_a_long_row_overflows_no_stack():
    assert depth_first(draw("S" + "." * 4998 + "E")).moves == "R" * 4999


@pytest.mark.skipif(not COMPILED, reason="takes minutes without the compiled kernels")
def test_ten_million_cells():
    board = Board.from_array(np.ones((2501, 4000), bool), start=(0, 0), end=(2500, 3999))
    assert depth_first(board, "LRDU").cost == board.free_count - 1


@pytest.mark.parametrize("order", ["", "URD", "URDD", "URDLU", "NESW", None, 4])
def test_a_wrong_order_is_an_error(order):
    with pytest.raises(BoardError, match="U, R, D and L once each"):
        depth_first(draw("SE"), order)


@pytest.mark.parametrize(
    ("ends", "fault"), [({"start": (3, 1)}, "is a wall"), ({"end": (8, 8)}, "off the 8×8 board")]
)
def test_ends_must_be_free_cells(ends, fault):
    with pytest.raises(BoardError, match=fault):
        depth_first(example("textbook"), **ends)


def test_out_of_time_is_never_no_route(monkeypatch):
    monkeypatch.setattr("onestroke.base.clock.SLICE", 3)
    assert depth_first(example("textbook"), timeout=0).status == "unknown"
    with pytest.raises(GaveUp):
        all_orders(example("textbook"), Clock(0))


@pytest.mark.parametrize(
    ("typed", "order"),
    [("东南西北", "RDLU"), ("東、南、西、北", "RDLU"), ("上下左右", "UDLR"), ("ｌｒｕｄ", "LRUD")],
)
def test_an_order_may_be_typed_in_chinese(typed, order):
    assert depth_first(Board.parse("S.E"), typed).search.order == order


def test_the_visits_and_the_shortest_length_stand_beside_the_route():
    for seed in range(100):
        maze = random_maze(seed, 8)
        route, costs = depth_first(maze, "LDRU"), dijkstra(legal_steps(maze, False), maze.start)
        visits = [cell for cell, entered in textbook(maze, "LDRU")[1] if entered]
        assert (route.visited, route.expanded) == (visits, len(visits))
        assert route.shortest == min(
            (costs[end] for end in maze.ends if end in costs), default=None
        )
