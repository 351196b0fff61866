import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from math import dist, sqrt

import numpy as np
import pytest

import onestroke
from onestroke import Board, BoardError, shortest
from onestroke.base.clock import watching
from onestroke.generate.mazes import maze
from onestroke.maze import searches
from onestroke.maze._flood import Flood
from tests.brute import draw
from tests.maze.plain import dijkstra, legal_steps, random_maze, walked

either_rule = pytest.mark.parametrize("diagonal", [False, True])


def assert_shortest(result, steps, costs):
    """Hold a result against the plain costs from its start."""
    board = result.board
    best = min((costs[end] for end in board.ends if end in costs), default=None)
    if best is None:
        assert (result.status, result.reason.kind) == ("unsolvable", "disconnected")
        assert (result.cost, result.moves, result.cells) == (None, None, [])
        gaps = {cell: min(dist(cell, end) for end in board.ends) for cell in costs}
        assert gaps[result.nearest] == pytest.approx(min(gaps.values()))
    else:
        assert result.status == "solved"
        assert result.cells[0] == board.start and result.cells[-1] in board.ends
        assert [result.cost, walked(steps, result.cells)] == pytest.approx([best, best])
        assert result.to_array().tolist() == [list(cell) for cell in result.cells]


def ask_around(board, diagonal, queries):
    """Many queries on one board, so that each also meets what the one before left behind."""
    steps = legal_steps(board, diagonal)
    costs, rng, cells = dijkstra(steps, board.start), random.Random(1), list(steps)
    assert_shortest(shortest(board, diagonal=diagonal), steps, costs)
    for _ in range(queries):
        ends = rng.choices(cells, k=rng.choice([1, 1, 1, 3]))
        assert_shortest(shortest(board, end=ends, diagonal=diagonal), steps, costs)


@either_rule
@pytest.mark.parametrize(("side", "boards"), [(5, 200), (18, 100), (40, 20)])
def test_routes_are_as_short_as_dijkstras(side, boards, diagonal):
    for seed in range(boards):
        ask_around(random_maze(seed, side), diagonal, queries=5)


@either_rule
@pytest.mark.parametrize("shape", [(1, 200), (200, 1), (3, 150), (150, 3), (6, 6), (7, 14)])
def test_long_jumps_and_the_edges_of_tiles(shape, diagonal):
    ask_around(Board.from_array(np.ones(shape), start=(0, 0), end=(0, 0)), diagonal, queries=40)


@either_rule
@pytest.mark.parametrize("blocks", [False, True])
@pytest.mark.parametrize("braid", [0, 0.5])
def test_a_search_may_pause_and_change_its_method_at_any_step(braid, blocks, diagonal, monkeypatch):
    monkeypatch.setattr(searches, "TURN", 3)
    monkeypatch.setattr(searches, "SLICE", 3)
    monkeypatch.setattr("onestroke.base.clock.SLICE", 3)
    ask_around(maze(14, 19, braid=braid, blocks=blocks, seed=1), diagonal, queries=15)


@pytest.mark.parametrize(("style", "method"), [("depth-first", "flood"), ("open", "tiles")])
def test_only_corridors_are_left_to_the_flood(style, method, monkeypatch):
    floods = []
    monkeypatch.setattr(searches, "Flood", lambda grid: floods.append(grid) or Flood(grid))
    monkeypatch.setattr(searches, "TURN", 100)
    board = maze(60, 60, blocks=True, seed=1)
    if style == "open":
        free = np.random.default_rng(1).random((300, 300)) > 0.1
        free[0, 0] = free[-1, -1] = True
        board = Board.from_array(free)
    result = shortest(board)
    assert result.cost == onestroke.distances(board)[result.board.ends[0]]
    assert ("flood" if floods else "tiles") == method


def test_rows_come_before_columns():
    board = draw("S#.../.#.#E/...#.")
    assert shortest(board).moves == "DDRRUURRD"
    with pytest.raises(BoardError, match="did you mean 1 4"):
        shortest(board, end=(4, 1))


def test_a_search_leaves_the_board_as_it_was():
    board = draw("S../.#./..E")
    assert [shortest(board).cost for _ in range(2)] == [4, 4]
    assert board == draw("S../.#./..E")


def test_a_start_on_a_wall_is_an_error():
    with pytest.raises(BoardError, match=r"The start \(0, 0\) is a wall"):
        shortest(draw("###/#../###"), start=(0, 0))


@pytest.mark.parametrize("end", [(-1, 0), (0, 3), (0.5, 1), (0, 1, 2), "ab", 3])
def test_an_end_that_is_no_cell_is_an_error(end):
    with pytest.raises(BoardError, match="The end"):
        shortest(draw("S.."), end=end)


def test_a_ring_is_not_circled():
    assert shortest(draw("S..../.###./.#E#./.#.#./.....")).moves == "DDDDRRUU"


def test_a_diagonal_does_not_squeeze_between_walls():
    assert shortest(draw("S#/#E"), diagonal=True).status == "unsolvable"


def test_a_diagonal_cuts_no_corner_of_a_hole_or_a_thin_wall():
    assert shortest(draw("S./.E"), diagonal=True).cost == sqrt(2)
    assert shortest(draw("S#/.E"), diagonal=True).cost == 2
    for wall in [(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 1), (1, 1)], [(1, 0), (1, 1)]:
        board = Board.from_array(np.ones((2, 2)), walls=[wall])
        assert shortest(board, (0, 0), (1, 1), diagonal=True).cost == 2


def test_a_diagonal_route_does_not_zigzag():
    found = shortest(draw("...../S...E/....."), diagonal=True).to_dict()
    assert (found["cost"], found["cells"]) == (4, [[1, col] for col in range(5)])
    assert "moves" not in found


@either_rule
def test_with_no_route_the_result_says_how_near_one_gets(diagonal):
    result = shortest(draw("S.#.E"), diagonal=diagonal)
    assert (result.status, result.nearest) == ("unsolvable", (0, 1))
    assert result.reason.cells == ((0, 4),) and "(0, 1)" in result.reason.message
    assert result.to_array().shape == (0, 2)


def test_the_nearest_cell_to_any_of_many_ends():
    tried = 0
    for seed in range(150):
        board = random_maze(seed, 18)
        steps = legal_steps(board, diagonal=False)
        costs = dijkstra(steps, board.start)
        ends = [cell for cell in steps if all(dist(cell, near) > 2 for near in costs)]
        if len(ends) > 20:
            tried += 1
            assert_shortest(shortest(board, end=random.Random(seed).sample(ends, 20)), steps, costs)
    assert tried > 10


def test_with_no_route_a_picture_shows_what_was_reached(tmp_path):
    from PIL import Image

    onestroke.draw.save(shortest(draw("S..#..E")), tmp_path / "near.png")
    onestroke.draw.save(shortest(draw("S#.#..E")), tmp_path / "shut.png")
    near, shut = (np.array(Image.open(tmp_path / name)) for name in ("near.png", "shut.png"))
    assert not np.array_equal(near, shut)


@either_rule
def test_the_start_may_be_the_end(diagonal):
    result = shortest(draw("S."), end=(0, 0), diagonal=diagonal)
    assert (result.status, result.cost, result.cells) == ("solved", 0, [(0, 0)])


def test_any_numpy_layout_gives_the_same_route():
    board = maze(5, 8, blocks=True, braid=0.5, seed=1)
    free = board.to_array()
    layouts = [
        np.asfortranarray(free),
        free[::-1, ::-1].copy()[::-1, ::-1],
        free.repeat(3, axis=1)[:, ::3],
        free.astype(">i8") * 256,
        free.astype(np.float32) / 2,
        (free * np.uint8(2)).view(bool),
        np.broadcast_to(free, free.shape),
        free.tolist(),
    ]
    for layout in layouts:
        result = shortest(Board.from_array(layout), np.array(board.start), np.array(board.ends[0]))
        assert result.moves == shortest(board).moves


def test_threads_share_a_board():
    free = np.random.default_rng(1).random((60, 60)) > 0.25
    rng = np.random.default_rng(2)
    queries = [
        (start, ends, turn % 2 == 0)
        for turn in range(120)
        for start, *ends in [rng.choice(np.argwhere(free), rng.choice([2, 3]))]
    ]
    board = Board.from_array(free)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda query: shortest(board, *query), queries))
    assert together == [shortest(Board.from_array(free), *query) for query in queries]


def test_a_board_that_was_searched_still_crosses_processes():
    result = shortest(draw("S../.#./..E"), diagonal=True)
    assert shortest(pickle.loads(pickle.dumps(result)).board, diagonal=True) == result


@pytest.fixture
def winding(monkeypatch):
    """A maze that takes many slices of work."""
    monkeypatch.setattr(searches, "TURN", 10)
    monkeypatch.setattr("onestroke.base.clock.SLICE", 10)
    return maze(20, 20, braid=0.3, seed=1)


@either_rule
def test_out_of_time_is_unknown_and_spoils_nothing(winding, diagonal):
    result = shortest(winding, diagonal=diagonal, timeout=0)
    assert (result.status, result.cost) == ("unknown", None)
    assert "nothing is proven" in result.message
    ask_around(winding, diagonal, queries=2)


@either_rule
def test_ctrl_c_spoils_nothing(winding, diagonal):
    def interrupt(stage, share):
        raise KeyboardInterrupt

    with watching(interrupt), pytest.raises(KeyboardInterrupt):
        shortest(winding, diagonal=diagonal)
    ask_around(winding, diagonal, queries=2)
