from collections import deque

import numpy as np
import pytest

from onestroke import Board, BoardError, shortest
from onestroke.model.replay import Playback
from tests.brute import draw
from tests.figures import figure_of
from tests.maze.plain import dijkstra, legal_steps, queued, random_maze, rough_maze


def expanded_by(route):
    return [step.cell for step in Playback(figure_of(route).replay).outcomes()]


def test_breadth_first_is_the_loop_over_a_queue():
    for seed in range(60):
        board, _ = rough_maze(seed, 10)
        steps, queue, moves = legal_steps(board, False), deque([board.start]), {board.start: 0}
        order = []
        while queue and not (order and order[-1] in board.ends):
            order.append(queue.popleft())
            row, col = order[-1]
            for near in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
                if near in steps[row, col] and near not in moves:
                    moves[near] = moves[row, col] + 1
                    queue.append(near)
        route = shortest(board, method="bfs")
        assert (expanded_by(route), route.expanded) == (order, len(order))
        assert route.moves is None or len(route.moves) == moves[order[-1]]
        assert "fewest moves" in route.notes[0]


@pytest.mark.parametrize("diagonal", [False, True])
def test_dijkstra_goes_by_cost_and_a_star_expands_no_more(diagonal):
    saved = 0
    for seed in range(0, 660, 11):
        board, costs = rough_maze(seed, 10)
        least = dijkstra(legal_steps(board, diagonal), board.start, costs)
        blind, aimed = (shortest(board, diagonal=diagonal, method=m) for m in ("dijkstra", "astar"))
        spent = list(map(least.get, expanded_by(blind)))
        assert spent == pytest.approx(sorted(least.values())[: blind.expanded])
        assert set(expanded_by(aimed)[:-1]) <= set(expanded_by(blind))
        saved += blind.expanded - aimed.expanded
    assert saved > 60


def test_on_open_ground_a_star_goes_straight():
    board = draw("S..../...../...../....E")
    assert [shortest(board, method=method).expanded for method in ("bfs", "astar")] == [20, 8]
    assert shortest(board).expanded is None


@pytest.mark.parametrize("method", ["bfs", "astar"])
def test_the_frontier_is_what_borders_the_expanded_cells(method):
    for seed in range(20):
        board = random_maze(seed, 8)
        route, steps = (
            shortest(board, diagonal=seed % 2, method=method),
            legal_steps(board, seed % 2),
        )
        playback, glimpses = (
            Playback(figure_of(route).replay),
            figure_of(route).replay.glimpses(1000),
        )
        for _, glimpse in zip(playback.outcomes(), glimpses, strict=True):
            done = playback.expanded
            border = {near for cell in done if cell not in board.ends for near in steps[cell]}
            assert set(playback.frontier) == border - set(done)
            assert set(playback.frontier) == set(map(board.grid.cell, glimpse.frontier))
            assert done == list(map(board.grid.cell, glimpse.done.cells))


def test_an_unknown_method_is_refused():
    with pytest.raises(BoardError, match="bfs, astar or dijkstra"):
        shortest(draw("SE"), method="greedy")


@pytest.mark.parametrize("method", ["bfs", "dijkstra", "astar"])
def test_the_queue_is_that_of_a_plain_search(method):
    for seed in range(150):
        maze, prices = random_maze(seed, 9), None
        if seed % 3:
            prices = np.random.default_rng(seed).integers(1, 6, (maze.rows, maze.cols))
            marks = {"start": maze.start, "end": maze.ends, "walls": maze.walls}
            maze = Board.from_array(maze.to_array(), costs=prices, **marks)
        playback = Playback(shortest(maze, method=method).search.replay())
        found = [
            (step.cell, [(cell, *playback.frontier[cell][2:]) for cell in playback.queue])
            for step in playback.outcomes()
        ]
        assert found == list(queued(maze, method, prices))


def test_dfs_is_a_method_that_owns_up_to_its_route():
    hall = Board.parse("S..\n...\nE..")
    route = shortest(hall, method="dfs")
    assert (route.moves, route.shortest, route.expanded) == ("RRDDLULD", 2, 9)
    assert "need not be a shortest" in route.notes[0]
    with pytest.raises(BoardError, match="--diagonal cannot go with --method dfs"):
        shortest(hall, method="dfs", diagonal=True)
