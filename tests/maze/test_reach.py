import numpy as np
import pytest

from onestroke import BoardError, GaveUp, distances
from onestroke.maze.reach import reached
from tests.brute import draw
from tests.maze.plain import dijkstra, legal_steps, random_maze


@pytest.mark.parametrize(("diagonal", "dtype"), [(False, np.int32), (True, np.float64)])
def test_distances_are_dijkstras(diagonal, dtype):
    for seed in range(120):
        board = random_maze(seed, 16)
        steps = legal_steps(board, diagonal)
        for start in board.start, board.ends[0]:
            expected = np.full((board.rows, board.cols), -1.0)
            for cell, cost in dijkstra(steps, start).items():
                expected[cell] = cost
            found = distances(board, start, diagonal=diagonal)
            assert found.dtype == dtype
            np.testing.assert_allclose(found, expected)


def test_the_search_goes_on_past_an_end():
    assert distances(draw("SE.#.")).tolist() == [[0, 1, 2, -1, -1]]
    board = draw("SE.#.")
    assert list(map(board.grid.cell, reached(board.grid, board.start))) == [
        (0, 0),
        (0, 1),
        (0, 2),
    ]


def test_an_unmarked_maze_is_measured_from_its_way_in():
    assert distances(draw("#.#/#.#/#.#"))[:, 1].tolist() == [0, 1, 2]


def test_a_start_on_a_wall_is_an_error():
    with pytest.raises(BoardError, match="is a wall"):
        distances(draw("S#"), (0, 1))


@pytest.mark.parametrize("diagonal", [False, True])
def test_out_of_time_gives_no_half_filled_map(diagonal, monkeypatch):
    monkeypatch.setattr("onestroke.base.clock.SLICE", 3)
    with pytest.raises(GaveUp):
        distances(draw("S..../....."), diagonal=diagonal, timeout=0)
