"""A map that changes, against a fresh board and a plain Dijkstra."""

import copy
import gc
import pickle
import runpy
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from math import dist, inf
from pathlib import Path

import numpy as np
import pytest

from onestroke import Board, BoardError, GaveUp, Pathfinder, draw, shortest, shortest_many
from onestroke.base.clock import COMPILED, watching
from onestroke.maze import changing
from tests.maze.plain import dijkstra, random_maze, square_steps, walked

both_ways = pytest.mark.parametrize("diagonal", [False, True])

PALETTES = [  # between them they make a map change from each kind into each other
    [1, 1, inf],
    [1, 1, 1, 1, 1, 1, 1, inf],
    [1, 1, 1, 5, inf],
    [1, 1, 2, 0.5, inf],
    [3, 3, 3, 2, 255, 256, inf],
    [0, 1, 2, inf],
    [1e-6, 1.5, 1e9, inf],
]


class Game:
    """A finder, and the same map as a plain array."""

    def __init__(self, seed, diagonal, width=1, side=12):
        self.rng, self.how = np.random.default_rng(seed), {"diagonal": diagonal, "width": width}
        board = random_maze(seed, side)
        self.walls, self.palette = board.walls, PALETTES[seed % len(PALETTES)]
        self.costs = np.where(board.to_array(), 1.0, inf)
        self.has_costs = seed % 3 == 0
        self.finder = Pathfinder(self.board(), **self.how)

    def board(self):
        free = self.costs < inf
        plain = not self.has_costs and (self.costs[free] == 1).all()
        return Board.from_array(free, costs=None if plain else self.costs, walls=self.walls)

    def cell(self, among=()):
        """Any cell or, more often than not, one of `among`."""
        if among and self.rng.random() < 0.8:
            return [*among][self.rng.integers(len(among))]
        return tuple(self.rng.integers(self.costs.shape).tolist())

    def change(self):
        rng, (row, col) = self.rng, self.cell()
        keys = [
            *[(row, col)] * 6,
            (row - self.costs.shape[0], np.int16(col)),
            np.s_[row : row + 3, col : col + 2],
            np.s_[::-2, col],
            rng.random(self.costs.shape) < 0.1,
            ([row, 0, row], [col, 0, col]),
            (self.costs != 1) & (self.costs < inf),
            ...,
        ]
        key = keys[rng.integers(len(keys))]
        many = rng.choice(self.palette, self.costs[key].shape)
        cost = many if rng.random() < 0.4 else [1, float(rng.choice(self.palette))][rng.integers(2)]
        self.costs[key] = self.finder[key] = cost

    def steps(self):
        return square_steps(self.board(), self.how["width"], self.how["diagonal"])


def assert_right(route, start, ends, steps, costs):
    least = dijkstra(steps, start, costs) if start in steps else {}
    if not any(end in least for end in ends):
        assert (route.status, route.cost, route.cells) == ("unsolvable", None, [])
        if not least:
            assert (route.nearest, route.to_nearest) == (None, None)
            return
        gaps = {cell: min(dist(cell, end) for end in ends) for cell in least}
        assert gaps[route.nearest] == pytest.approx(min(gaps.values()))
        route, ends = route.to_nearest, [route.nearest]
    best = min(least[end] for end in ends if end in least)
    assert (route.status, route.cells[0], route.cells[-1] in ends) == ("solved", start, True)
    assert [route.cost, walked(steps, route.cells, costs)] == pytest.approx([best, best], 1e-12)


@pytest.fixture(params=["long history", "short history"])
def history(request, monkeypatch):
    if request.param == "short history":
        monkeypatch.setattr(changing, "FEWEST_CHANGES", 3)


@both_ways
@pytest.mark.parametrize("width", [1, 2, 3])
def test_no_change_leaves_anything_stale(diagonal, width, history):
    solved = 0
    for seed in range(21 if COMPILED else 7):
        game = Game(seed, diagonal, width)
        for _ in range(10):
            game.change()
            board, steps = game.board(), game.steps()
            assert game.finder.board == board
            assert (game.finder[:] == game.costs).all() and (board.costs == game.costs).all()
            for several in 1, 1, 2:
                start, *ends = (game.cell(steps) for _ in range(1 + several))
                route = game.finder.route(start, ends if ends[1:] else ends[0])
                assert_right(route, start, ends, steps, game.costs)
                if all(map(board.is_free, [start, *ends])):
                    assert route == shortest(board, start, ends, **game.how)
                solved += route.status == "solved"
    assert solved > 10


@both_ways
@pytest.mark.parametrize("palette", PALETTES[1:5])
def test_long_jumps_and_wide_costs_follow_each_door(diagonal, palette):
    rng, side = np.random.default_rng(1), 90 if COMPILED else 20
    finder = Pathfinder(Board.from_array(np.ones((side, side), bool)), diagonal=diagonal)
    start, end = (side // 2, 0), (side // 2 + 3, side - 1)
    changed = []
    for turn in range(60 if COMPILED else 10):
        route = finder.route(start, end)
        assert route == shortest(finder.board, start, end, diagonal)
        if turn % 3 == 2:
            finder[changed.pop(rng.integers(len(changed)))] = 1
        else:
            changed.append(route.cells[rng.integers(2, len(route.cells) - 2)])
            finder[changed[-1]] = palette[-1 - turn % 3]


@both_ways
@pytest.mark.parametrize("width", [1, 2])
def test_an_answer_keeps_the_map_of_its_moment(diagonal, width, history):
    for seed in range(7):
        game, kept = Game(seed, diagonal, width), []
        for _ in range(12):
            game.change()
            pair = game.cell(), game.cell()
            kept.append((game.finder.route(*pair), pair, game.board()))
        game.rng.shuffle(order := list(range(len(kept))))
        for route, pair, board in map(kept.__getitem__, order):
            [fresh] = shortest_many(board, [pair], **game.how)
            assert (route.cost, route.waypoints) == (fresh.cost, fresh.waypoints)
            assert (route, route.to_nearest) == (fresh, fresh.to_nearest)
            assert pickle.loads(pickle.dumps(route)) == fresh


@both_ways
@pytest.mark.parametrize("width", [1, 2])
def test_a_field_steps_legally_and_as_cheaply_as_can_be(diagonal, width):
    for seed in range(28 if COMPILED else 7):
        game = Game(seed, diagonal, width, side=8)
        for _ in range(seed % 4):
            game.change()
        goals, steps = [game.cell() for _ in range(1 + seed % 3)], game.steps()
        best = np.full(game.costs.shape, inf)
        for cell in steps:
            least = dijkstra(steps, cell, game.costs)
            best[cell] = min(least.get(goal, inf) for goal in goals)
        for limit in None, 0, 3:
            field = game.finder.field(goals, limit=limit)
            expected = best if limit is None else np.where(best <= limit, best, inf)
            np.testing.assert_allclose(field.cost, expected, 1e-12)
            for cell in np.ndindex(best.shape):
                route, onward = field.route(cell), tuple((cell + field.step[cell]).tolist())
                assert onward == (route.cells[1] if route.cells[1:] else cell)
                if route.status == "unknown":
                    assert limit < best[cell]
                else:
                    assert_right(route, cell, goals, steps, game.costs)


@both_ways
@pytest.mark.parametrize("alone", [0, 256])
def test_pairs_that_share_an_end_or_a_start(diagonal, alone, monkeypatch):
    monkeypatch.setattr("onestroke.maze.trees.FEWEST_STEPS", alone + 1)
    for seed in range(21 if COMPILED else 7):
        game = Game(seed, diagonal, 1 + (seed % 5 == 0), side=14)
        for _ in range(3):
            game.change()
        steps = game.steps()
        hub, *exits = (game.cell(steps) for _ in range(3))
        pairs = [(game.cell(steps), ends) for ends in [[hub]] * 8 + [exits] * 5 + [[game.cell()]]]
        pairs += [(hub, [game.cell(steps)]) for _ in range(6)]
        routes = game.finder.routes(pairs, threads=1)
        assert routes == shortest_many(game.board(), pairs, threads=3, **game.how)
        for route, (start, ends) in zip(routes, pairs, strict=True):
            assert_right(route, start, ends, steps, game.costs)
            assert route.nearest == game.finder.route(start, ends).nearest


@pytest.mark.parametrize(("walls", "trees"), [(0, 0), (0.35, 1)])
def test_a_search_is_shared_only_where_that_saves_work(walls, trees, monkeypatch):
    from onestroke.maze.trees import _by_one_tree

    calls = []
    monkeypatch.setattr(
        "onestroke.maze.trees._by_one_tree", lambda *args: calls.append(1) or _by_one_tree(*args)
    )
    free = np.random.default_rng(1).random((200, 200)) >= walls
    free[:8, :20] = free[-8:, -8:] = True
    routes = shortest_many(Board.from_array(free), [((0, n), (199, 199)) for n in range(20)])
    assert ({route.status for route in routes}, len(calls)) == ({"solved"}, trees)


@both_ways
def test_a_budget_gives_the_best_route_so_far(diagonal):
    seen = set()
    for seed in range(21):
        game = Game(seed, diagonal, 1 + (seed % 5 == 0), side=25)
        game.change()
        steps, start, end = game.steps(), game.cell(), game.cell()
        for budget in 1, 10, 100, 10**20:
            route = game.finder.route(start, end, budget=budget)
            part = route.to_nearest or route
            seen.add((route.status, part.partial))
            if not part.partial:
                assert_right(route, start, [end], steps, game.costs)
                continue
            assert route.status == ("unknown" if end in steps else "unsolvable")
            assert part.cells[0] == start and dist(part.cells[-1], end) <= dist(start, end)
            assert part.cost == pytest.approx(walked(steps, part.cells, game.costs))
            assert len(part.cells) <= budget + 32 < 1000 and part.to_dict()["partial"]
    assert len(seen) == 4


def test_partial_routes_lead_a_unit_home():
    finder, cell = Pathfinder(Board.from_array(np.ones((5, 400), bool))), (0, 0)
    frames = 0
    while (route := finder.route(cell, (4, 399), budget=200)).partial:
        cell, frames = route.cells[-1], frames + 1
        assert "partial" in repr(route) and frames < 30
    assert (route.cells[-1], frames > 1) == ((4, 399), True)


def test_walls_under_marks_spoil_only_their_own_pair():
    finder = Pathfinder(Board.parse("S....E"))
    finder[0, 0] = finder[0, 3] = inf
    walled_in, shut, fine = finder.routes([((0, 0), (0, 1)), ((0, 5), (0, 3)), ((0, 1), (0, 2))])
    assert walled_in.reason.message == "The start (0, 0) is a wall, not a free cell."
    assert (shut.status, shut.to_nearest.moves, fine.moves) == ("unsolvable", "L", "R")
    assert all("<svg" in draw.svg(route) for route in (walled_in, shut))
    assert (str(finder.board), finder.route().status) == ("#..#.E", "unsolvable")
    finder[:] = 1
    assert (str(finder.board), finder.route().moves) == ("S....E", "RRRRR")


def test_a_thin_wall_is_back_when_its_cell_opens_again():
    board = Board.from_array(np.ones((2, 2), bool), walls=[((0, 0), (0, 1))])
    finder = Pathfinder(board)
    finder[0, 1] = inf
    twin = copy.deepcopy(finder)
    assert finder.board.walls == twin.board.walls == ()
    twin[0, 1] = 1
    assert (twin.board, twin.route((0, 0), (0, 1)).moves, finder[0, 1]) == (board, "DRU", inf)


def test_it_is_read_and_set_as_an_array_is():
    finder = Pathfinder(Board.parse("..#\n..."))
    finder[0] *= 2
    finder[-1, 1:] = [3, 4.5]
    assert np.asarray(finder).tolist() == [[2, 2, inf], [1, 3, 4.5]]
    assert (finder[1, 2], finder.shape, len(list(finder))) == (4.5, (2, 3), 2)
    with pytest.raises(BoardError, match="This is a copy"):
        finder[0][1] = 7
    own = finder[0].copy()
    own[1] = 7
    assert (own[1], finder[0, 1]) == (7, 2)


@pytest.mark.parametrize(
    ("key", "cost", "said"),
    [
        ((2, 0), 1, r"\(2, 0\) picks no cells of the 2×3 map"),
        ((0, 0, 0), 1, "picks no cells"),
        ((0.5, 1), 1, "picks no cells"),
        ((0, 1), -1, r"cost of \(0, 1\) is -1"),
        ((0, 1), 10**400, "Give one cost"),
        (1, [1, 2, np.nan], r"cost of \(1, 2\) is nan"),
        (1, [1, 2], r"shape \(3,\); not"),
        ((0, 1), False, "A wall is math.inf"),
        ((0, 1), "#", "A wall is math.inf"),
        ((0, 1), None, "A wall is math.inf"),
    ],
)
def test_a_bad_change_is_named_and_changes_nothing(key, cost, said):
    finder = Pathfinder(board := Board.parse("...\n..."))
    with pytest.raises(BoardError, match=said):
        finder[key] = cost
    assert finder.board == board


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda finder: finder.route((0, 0), (2, 1)), "did you mean 1 2"),
        (lambda finder: finder.route((-1, 0), (1, 1)), "off the 2×3 board"),
        (lambda finder: finder.route((0, 0), (1, 1), budget=0.5), "budget"),
        (lambda finder: finder.field([]), "at least one goal"),
        (lambda finder: finder.field((0, 0), limit=np.nan), "limit"),
        (lambda finder: finder.field((0, 0)).route((0, 3)), "off the 2×3 board"),
        (lambda _: Pathfinder(np.ones((2, 2))), "A Board is needed"),
    ],
)
def test_a_bad_query_is_named(call, said):
    with pytest.raises(BoardError, match=said):
        call(Pathfinder(Board.parse("...\n...")))


def test_a_search_that_is_stopped_spoils_nothing(monkeypatch):
    def interrupt(stage, share):
        raise KeyboardInterrupt

    monkeypatch.setattr("onestroke.base.clock.SLICE", 5)
    monkeypatch.setattr("onestroke.maze.searches.TURN", 5)
    finder = Pathfinder(Board.from_array(np.ones((9, 9), bool)))
    finder[4, 1:] = 7
    assert finder.route((0, 8), (8, 8)).cost == 14
    assert finder.routes([((0, 8), (8, 8))], timeout=0)[0].status == "unknown"
    with pytest.raises(GaveUp):
        finder.field((0, 0), timeout=0)
    with watching(interrupt), pytest.raises(KeyboardInterrupt):
        finder.route((0, 8), [(8, 8)])
    finder[4, 7] = 1
    assert finder.route((0, 8), (8, 8)).cost == 10


@both_ways
@pytest.mark.parametrize("width", [1, 2])
def test_queries_and_changes_copy_nothing(diagonal, width, monkeypatch):
    finder = Pathfinder(Board.from_array(np.ones((30, 30), bool)), diagonal=diagonal, width=width)
    monkeypatch.setattr(changing.History, "values", None)
    for cost in inf, 2, 0.5, 1:
        before = finder.route((0, 0), (9, 9))
        finder[9, 9] = finder[3:5, 2] = cost
        routes = [before, finder.route((0, 0), (9, 9)), finder.route((0, 0), (9, 9), budget=9)]
        routes += [finder.field((9, 9)).route((0, 0)), *finder.routes([((1, 1), (9, 9))] * 5)]
        assert all((route.to_nearest or route).cost and route.cells is not None for route in routes)
        assert (before.to_nearest or before).waypoints and finder[9, 9] == cost


@pytest.mark.parametrize(("own", "other"), [(1, 2), (2, 1)])
def test_a_route_s_board_may_be_asked_about_another_unit(own, other):
    finder = Pathfinder(Board.from_array(np.ones((7, 7), bool)), width=own)
    finder[0, 0] = 2
    pair = (0, 0), (0, 5)
    for row in range(4):
        finder[row, 3] = inf
        board = finder.route(*pair).board
        [found] = shortest_many(board, [pair], width=other)
        assert found == shortest(finder.board, *pair, width=other)


def test_old_changes_are_let_go():
    finder = Pathfinder(Board.parse("S...E"))
    kept = finder.route()
    for turn in range(1000):
        finder[0, 2] = turn + 1
        if turn == 500:
            middle = weakref.ref(finder._usual.history)
    gc.collect()
    assert (middle(), kept.cost, finder.route().cost) == (None, 4, 1003)


@both_ways
def test_other_threads_see_each_change_whole_or_not_at_all(diagonal, history):
    """One door of two is always open."""
    side = 60 if COMPILED else 10
    finder = Pathfinder(Board.from_array(np.ones((side, side), bool)), diagonal=diagonal)
    finder[1:, side // 2] = inf
    start, end = (3, 0), (3, side - 1)

    def search(turn):
        route = finder.field(end).route(start) if turn % 3 else finder.route(start, end)
        assert route.cost == pytest.approx(shortest(route.board, diagonal=diagonal).cost)
        return route.cost

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            searches = [pool.submit(search, turn) for turn in range(60)]
            for turn in count():
                finder[[0, -1], side // 2] = (inf, 2) if turn % 2 else (1, inf)
                if searches[-1].done():
                    break
    finally:
        sys.setswitchinterval(interval)
    assert len({round(each.result(), 6) for each in searches}) <= 2


def test_the_example_brings_every_unit_home(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/units.py"), run_name="__main__")
    assert "All 200 units are home" in capsys.readouterr().out


@pytest.mark.parametrize("cells", [[(0, 1), (2, 0)], np.array([[0, 1], [2, 0]])])
def test_a_list_of_cells_is_not_taken_for_rows(cells):
    finder = Pathfinder(Board.parse("..\n..\n.."))
    finder[cells] = inf
    assert str(finder.board) == ".#\n..\n#."
    finder[np.isinf(finder[:, :])] = 1
    assert finder.board.free_count == 6


def test_comparing_the_finder_itself_gives_no_mask():
    finder = Pathfinder(Board.parse("...\n..."))
    with pytest.raises(BoardError, match="mask"):
        finder[finder != 1] = inf
    assert (finder[...] == 1).all()


def test_a_budget_may_run_out_before_the_nearest_cell():
    finder = Pathfinder(Board.parse("." * 40))
    finder[0, 39] = inf
    route = finder.route((0, 0), (0, 39), budget=2)
    assert (route.status, route.partial, route.to_dict()["partial"]) == ("unsolvable", True, True)
    assert not finder.route((0, 0), (0, 39), budget=100).partial


def test_a_field_finds_the_nearest_cell_of_each_unit_that_is_shut_out():
    finder = Pathfinder(Board.from_array(np.ones((21, 21))))
    finder[7:14, 7:14], finder[8:13, 8:13], finder[2, :3], finder[:3, 2] = inf, 1, inf, inf
    field = finder.field((10, 10))
    for start in np.ndindex(21, 21):
        assert field.route(start).nearest == finder.route(start, (10, 10)).nearest


def test_a_route_as_a_record_does_not_copy_the_map(monkeypatch):
    finder = Pathfinder(Board.parse("...\n..."))
    monkeypatch.delattr(changing.History, "grid")
    for cost, stated in (inf, None), (2, 3), (1, None):
        finder[0, 1] = cost
        assert finder.route((0, 0), (0, 2)).to_dict().get("cost") == stated
