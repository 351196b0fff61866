"""Mazes in which depth-first search has something to teach."""

from itertools import combinations, groupby

import pytest

from onestroke import Board, BoardError, generate
from onestroke.maze.depth import ORDERS
from tests.maze.plain import dijkstra, legal_steps, textbook


def is_instructive(maze, order):
    route, events = textbook(maze, order)
    retreats = sum(not entered for entered, _ in groupby(entered for _, entered in events))
    return (
        retreats >= 2
        and route
        and len(route) - 1 > dijkstra(legal_steps(maze, False), maze.start)[maze.ends[0]]
    )


@pytest.mark.parametrize("order", ORDERS)
def test_the_order_turns_back_twice_and_misses_the_shortest_route(order):
    for seed, style in enumerate(["depth-first", "prim", "kruskal", "wilson"]):
        for blocks in False, True:
            maze = generate.maze(5, 6, instructive=order, style=style, blocks=blocks, seed=seed)
            assert is_instructive(maze, order)


def test_a_seed_repeats_its_maze():
    one, other = (generate.maze(5, 5, instructive=order, seed=3) for order in ("RDLU", "东南西北"))
    assert one == other and one.id == "maze-5x5-RDLU-3"


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        ((1, 50), {}, "1×50 maze has no room"),
        ((2, 3), {}, "2×3 maze has no room"),
        ((6, 6), {"braid": 0}, "needs loops"),
        ((6, 6), {"instructive": "RRDD"}, "once each"),
    ],
)
def test_what_cannot_be_made_is_refused(size, options, words):
    with pytest.raises(BoardError, match=words):
        generate.maze(*size, **{"instructive": "RDLU", **options})


def test_no_maze_of_a_refused_size_is_instructive():
    edges = [((r, c), (r, c + 1)) for r in (0, 1) for c in (0, 1)]
    edges += [((0, c), (1, c)) for c in range(3)]
    for count in range(3):  # with more walls, a room is cut off
        for walls in combinations(edges, count):
            maze = Board.from_array([[1] * 3] * 2, start=(0, 0), end=(1, 2), walls=walls)
            assert not any(is_instructive(maze, order) for order in ORDERS)


def test_a_search_for_one_comes_to_an_end(monkeypatch):
    monkeypatch.setattr("onestroke.generate.mazes._MOST_TRIES", 200)
    with pytest.raises(BoardError, match="None of 200 mazes of 2×9"):
        generate.maze(2, 9, instructive="RDLU", seed=1)
