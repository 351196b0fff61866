"""The search, against brute force and a referee that shares no code with it."""

import pickle
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from onestroke import Board, BoardError, generate, solve, tour
from onestroke.ask.asking import ask
from onestroke.ask.checking import Check
from onestroke.base.clock import COMPILED
from onestroke.tours import improve
from tests.tours.brute import RULES, fewest_repeats, neighbours, small_board

compiled = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernels")


@pytest.fixture(autouse=True)
def _less_work_uncompiled(monkeypatch):
    if not COMPILED:
        monkeypatch.setattr("onestroke.tours.solver.effort", lambda size: 4000)


def referee(found):
    board, cells, beside = found.board, found.cells, neighbours(found.board)
    assert all(other in beside[cell] for cell, other in pairwise(cells))
    assert {other for cell in cells for other in beside[cell]} <= set(cells)
    assert board.start in (None, cells[0])
    assert cells[-1] in (board.ends or cells)
    assert not board.loop or len(cells) == 1 or cells[0] in beside[cells[-1]]
    assert found.least <= found.repeats == len(cells) - len(set(cells))
    assert found.unreached == board.free_count - len(set(cells))
    assert found.turns == sum(a != b for a, b in pairwise(found.moves))
    return found


def scattered(side, blocked, seed, **rules):
    return Board.from_array(np.random.default_rng(seed).random((side, side)) >= blocked, **rules)


def test_the_record():
    board = Board.parse('{"id": "comb", "grid": ["S#.#.", "....."]}')
    record = {"id": "comb", "status": "solved", "start": [0, 0], "moves": "DRRUDRRU"}
    counts = {"repeats": 1, "least": 1, "turns": 5, "unreached": 0}
    assert pickle.loads(pickle.dumps(tour(board))).to_dict() == record | counts


@pytest.mark.parametrize("rule", RULES)
def test_small_boards_against_brute_force(rule):
    worse = 0
    for seed in range(60 if COMPILED else 4):
        board = small_board(seed, rule, most=12)
        found, fewest = referee(tour(board)), fewest_repeats(board)
        assert found.least <= fewest <= found.repeats, board
        worse += found.repeats > fewest
    assert worse <= 1


@pytest.mark.parametrize("loop", [False, True])
@pytest.mark.parametrize("text", [".", "..", "...", ".\n.", ".#.", "..#\n...\n#.."])
def test_tiny_boards_and_a_cell_that_two_blocks_share(text, loop):
    board = Board.parse(text).replace(loop=loop)
    found = referee(tour(board))
    assert found.repeats == found.least == (0 if text == ".#." else fewest_repeats(board))


@pytest.mark.parametrize("seed", range(12 if COMPILED else 1))
def test_larger_boards_under_each_rule(seed):
    board = scattered(24, 0.1 + seed % 4 / 10, seed)
    cells = referee(tour(board, loop=True, seed=seed)).cells
    one, other, third = Random(seed).sample(cells, 3)
    for rules in {}, {"start": one}, {"end": [one, third]}, {"start": one, "end": other}:
        referee(tour(board, **rules))


def test_the_bound_is_as_the_manual_says():
    """Each block's largest cover, found here by plain augmenting paths."""
    for seed in range(6 if COMPILED else 1):
        found = tour(scattered(11, 0.25, seed), loop=True)
        part = {cell: to for cell, to in neighbours(found.board).items() if cell in found.cells}
        length = 0
        for links in blocks(part):
            moves = 2 * len({cell for link in links for cell in link}) - largest_cover(links)
            length += 2 if len(links) == 1 else moves + moves % 2
        assert length > len(part)
        assert found.least == length - len(part)


def blocks(beside):
    """Two links are in one block if no single cell parts them."""
    sides = {tuple(sorted((a, b), key=lambda c: sum(c) % 2)): [] for a in beside for b in beside[a]}
    for cut in beside:
        part = {}
        for first in beside.keys() - {cut}:
            stack = [first]
            while stack:
                if (cell := stack.pop()) != cut and cell not in part:
                    part[cell] = first
                    stack += beside[cell]
        for (a, b), parts in sides.items():
            parts.append(part[b if a == cut else a])
    return [
        [link for link in sides if sides[link] == list(key)]
        for key in set(map(tuple, sides.values()))
    ]


def largest_cover(links):
    used = set()

    def is_short(cell):
        return sum(cell in link for link in used) < 2

    def gains(even, met):
        for link in links:
            if link[0] == even and link not in used and link[1] not in met:
                met.add(link[1])
                rivals = [other for other in used if other[1] == link[1]]
                drop = next((o for o in rivals if len(rivals) == 2 and gains(o[0], met)), None)
                if drop or len(rivals) < 2:
                    used.symmetric_difference_update({link, drop} - {None})
                    return True
        return False

    for even, _ in links * 2:
        if is_short(even):
            gains(even, set())
    return len(used)


@pytest.mark.parametrize("rules", [{}, {"loop": True}, {"start": (1, 1)}])
def test_a_tree_is_proven(rules):
    found = referee(tour(Board.parse(".#.#.#.\n.......\n#.###.#\n#.#...#"), **rules))
    assert found.repeats == found.least > 0


@compiled
def test_no_repeats_where_there_is_a_stroke():
    for seed in range(10):
        board = generate.level(9, 9, seed=seed)
        assert solve(board).status == "solved"
        assert referee(tour(board)).repeats == 0


@pytest.mark.parametrize("loop", [False, True])
def test_the_stroke_solver_steps_in_on_the_part_alone(monkeypatch, loop):
    monkeypatch.setattr("onestroke.tours.solver.effort", lambda size: 0)
    needed = 0
    for seed in range(150 if COMPILED else 10):
        free = np.random.default_rng(seed).random((6, 6)) > 0.1
        if solve(Board.from_array(free), loop=loop).status == "solved":
            apart = Board.from_array(np.hstack([free, [[0, 1]] * 6]), loop=loop)
            assert referee(tour(apart)).repeats == 0
            needed += 1
    assert needed


def test_the_part_that_it_covers():
    board = Board.parse("..#...#.")
    assert (tour(board).unreached, tour(board, start=(0, 0)).unreached) == (3, 4)
    assert tour(board, end=(0, 1)).cells == [(0, 0), (0, 1)]
    cut_off = tour(board, start=(0, 0), end=(0, 7))
    assert (cut_off.status, cut_off.reason.kind) == ("unsolvable", "disconnected")
    assert cut_off.repeats is cut_off.turns is None


@pytest.mark.parametrize("shape", [(4, 30), (30, 4)])
def test_lanes_lie_along_a_room(shape):
    assert tour(Board.from_array(np.ones(shape)), loop=True).turns <= 8


def test_a_seed_repeats():
    board = scattered(20, 0.15, 1)
    assert tour(board, seed=1).moves == tour(board, seed=1).moves != tour(board, seed=2).moves


@compiled
@pytest.mark.parametrize("loop", [False, True])
def test_bands_give_one_answer_for_any_number_of_threads(monkeypatch, loop):
    monkeypatch.setattr(improve, "_BAND", 500)
    board = scattered(60, 0.2, 1, loop=loop)
    alone = referee(tour(board, threads=1))
    assert tour(board, threads=3).moves == alone.moves
    assert alone.repeats < tour(board, timeout=0).repeats


@pytest.mark.parametrize("loop", [False, True])
def test_with_no_time_there_is_still_a_tour(loop):
    referee(tour(scattered(120 if COMPILED else 30, 0.2, 3), loop=loop, timeout=0))


def test_a_first_tour_that_outlasts_its_grace_is_given_up(monkeypatch):
    monkeypatch.setattr("onestroke.tours.draft._GRACE_SECONDS", -1)
    monkeypatch.setattr("onestroke.tours.draft.SLICE", 8)
    found = tour(scattered(30, 0.2, 3), timeout=0)
    assert (found.status, found.repeats) == ("unknown", None) and "within 0 s" in found.message


@pytest.mark.parametrize("options", [{"seed": "a"}, {"threads": 0}, {"timeout": -1}])
def test_bad_options(options):
    with pytest.raises(BoardError):
        tour(Board.parse(".."), **options)


def test_checkpoints_are_refused():
    with pytest.raises(BoardError, match="checkpoints"):
        tour(Board.from_array([[1, 1, 1]], checkpoints=[(0, 0), (0, 2)]))


@pytest.mark.parametrize(
    ("text", "moves", "fault"),
    [
        ("S#.#.\n.....", "DRRUDRRU", None),
        (".#...", "LRR", None),
        ("S#.#.\n.....", "DRRRRU", "leaves 1 cell unvisited"),
        ("S#.", "R", "Move 1 runs into the blocked cell (0, 1)"),
        ("S.", "RU", "Move 2 leaves the board"),
        ("SE.", "RR", "stops at (0, 2)"),
        ('{"grid": ["S..", "###"], "loop": true}', "RR", "does not close"),
        ('{"grid": ["S.", ".."], "walls": [[[0, 0], [0, 1]]]}', "R", "crosses a wall"),
        ('{"grid": ["S.", ".."], "walls": [[[0, 0], [1, 0]]], "loop": true}', "RDL", "not close"),
    ],
)
def test_the_checker(text, moves, fault):
    checked = ask(Check(moves, tour=True), Board.parse(text))
    assert checked.repeats == (None if fault else 1)
    assert fault in checked.faults[0].message if fault else checked.status == "solved"


@pytest.mark.parametrize("shape", [(17, 23), (5, 7), (7, 5), (6, 9), (8, 8), (3, 30)])
def test_an_empty_room_is_swept_to_and_fro_from_any_corner(shape):
    (rows, cols), room = shape, Board.from_array(np.ones(shape))
    for start in None, (0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1):
        found = tour(room, start=start)
        assert (found.repeats, found.turns) == (0, 2 * min(shape) - 2)


def test_so_is_a_room_at_the_end_of_a_passage():
    found = tour(Board.parse("S" + "." * 11 + "\n###........." * 6))
    assert (found.repeats, found.turns) == (0, 12)


def test_lanes_lie_the_way_that_lets_them_pair_up():
    assert tour(Board.from_array(np.ones((21, 30))), loop=True).turns < 60
