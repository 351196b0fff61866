import random
from statistics import mean

import numpy as np
import pytest

import onestroke
from onestroke import Board, BoardError, GaveUp, repair
from onestroke.base.clock import COMPILED
from onestroke.levels import repair as repairing
from onestroke.levels import search
from tests import brute
from tests.brute import draw
from tests.generate import oracle
from tests.levels import edits

slow_uncompiled = pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")


def boards(count, side):
    rng = random.Random(side)
    made = (brute.random_board(rng, side) for _ in range(count if COMPILED else count // 10))
    return [board for board in made if not board.loop or min(board.rows, board.cols) > 1]


@pytest.mark.parametrize("unique", [True, False])
def test_the_edits_are_as_few_as_brute_force_finds(unique):
    counts = set()
    for board in boards(200, 3):
        found = repair(board, unique=unique)
        count = len(found.edits)
        assert found.fewest and edits.is_sound(found.board, unique), board
        assert edits.replayed(board, found.edits) == found.board, board
        assert edits.fewest(board, unique, min(count, 2)) == (count if count <= 2 else None), board
        counts.add(count)
    assert counts >= {0, 1}


def test_a_classic_level_gets_no_walls_unless_they_are_allowed():
    board = draw("S..../.#.#./...../#....")
    found = repair(board)
    assert found.fewest and not found.board.walls and edits.is_sound(found.board)
    assert repair(board, edits="holes,walls,start").board.walls


@pytest.mark.parametrize(
    "names", ["holes", "walls", "start", "numbers", "holes,numbers", "walls,start"]
)
def test_only_the_edits_allowed_are_made_and_as_few_as_brute_force_finds(names, monkeypatch):
    monkeypatch.setattr(repairing, "PROVING", 1_000_000)
    monkeypatch.setattr("onestroke.levels.rerouting.STEPS", 300)
    kinds, repaired = {name.removesuffix("s") for name in names.split(",")}, 0
    for board in boards(60, 3):
        found, least = repair(board, edits=names), edits.fewest(board, kinds=kinds)
        if found.status == "solved":
            assert {edit.kind for edit in found.edits} <= kinds, board
            assert edits.replayed(board, found.edits) == found.board, board
            assert edits.is_sound(found.board), board
            repaired += bool(found.edits)
        count = len(found.edits) if found.status == "solved" else 3
        assert least == (count if count <= 2 else None), board
    assert repaired or not COMPILED


def test_two_numbers_may_part_solutions_that_no_one_number_does():
    board = Board.from_array(np.ones((3, 3)), checkpoints=[(0, 0), (2, 2)])
    found = repair(board, edits=["numbers"])
    assert len(found.edits) == edits.fewest(board, kinds={"number"}) and found.fewest


@slow_uncompiled
@pytest.mark.parametrize("rules", [{"start": (0, 0)}, {"start": (0, 0), "end": (15, 0)}])
def test_a_large_open_board_is_repaired_with_holes(rules, monkeypatch):
    for work in "BENDING", "SHORTENING", "PROVING":
        monkeypatch.setattr(repairing, work, 500_000)
    found = repair(Board.from_array(np.ones((16, 16)), **rules), edits="holes")
    assert len(found.edits) < 100 and found.board.start == (0, 0) and not found.board.walls
    assert len(oracle.solutions(found.board)) == 1


@pytest.mark.parametrize("names", ["doors", "", [], 3, "holes,doors"])
def test_an_edit_that_does_not_exist_is_refused(names):
    with pytest.raises(BoardError, match="holes, walls, start and numbers, not"):
        repair(draw("S./.."), edits=names)


@pytest.mark.parametrize(("guesses", "sampled"), [(search.GUESSES, 100), (1, 100), (1, 0)])
@pytest.mark.parametrize("kinds", ["holes,walls,start,numbers", "holes,start,numbers"])
def test_with_no_work_for_proofs_a_repair_is_still_sound(guesses, sampled, kinds, monkeypatch):
    monkeypatch.setattr(repairing, "MOST_SAMPLED", sampled)
    monkeypatch.setattr(repairing, "PROVING", 0)
    monkeypatch.setattr("onestroke.levels.rerouting.STEPS", 300)
    monkeypatch.setattr(repairing, "SHORTENING", 50_000)
    monkeypatch.setattr(search, "GUESSES", guesses)
    for board in boards(25, 4):
        found = repair(board, edits=kinds)
        assert edits.is_sound(found.board) and found.least <= 1, board
        assert edits.replayed(board, found.edits) == found.board, board
        assert not onestroke.check(found.board, found.moves, start=found.start)


def test_a_search_that_left_a_board_undecided_proves_nothing(monkeypatch):
    board = draw("S..../...../...../...../.....")
    monkeypatch.setattr(repairing, "PROVING", 500_000)
    monkeypatch.setattr(repairing, "SHORTENING", 0)
    monkeypatch.setattr(search, "GUESSES", 1)
    found = repair(board)
    assert found.least == 1 < len(found.edits) and "Fewer may do" in repr(found)


@slow_uncompiled
def test_out_of_time_the_best_repair_so_far_is_given(monkeypatch):
    def give_up(self):
        raise GaveUp("no time")

    monkeypatch.setattr(repairing._Repairs, "_shorten", give_up)
    found = repair(Board.from_array(np.ones((8, 8)), start=(0, 0)))
    assert found.status == "solved" and not found.fewest
    assert len(oracle.solutions(found.board)) == 1


def test_a_search_that_has_used_its_share_of_the_time_leaves_a_quick_repair(monkeypatch):
    monkeypatch.setattr(repairing, "SEARCH_SHARE", 0)
    found = repair(draw("S..../...../...../...../....."), timeout=600)
    assert found.least == 1 < len(found.edits) and edits.is_sound(found.board)


def test_with_no_repair_the_status_is_unknown():
    assert repair(draw("S./.."), timeout=0).status == "unknown"
    assert "No repair" in repair(draw("S..").replace(loop=True)).message


def test_a_level_keeps_its_id_and_its_own_keys():
    board = Board.parse('{"id": "a", "grid": ["S.", ".."], "author": "Li", "grade": "easy"}')
    assert set(repair(board).board.to_dict()) == {"id", "grid", "author", "grade"}


def test_a_level_keeps_its_costs():
    board = Board.from_array([[1, 1], [1, 1]], start=(0, 0), costs=[[2, 3], [4, 5]])
    assert repair(board).board.to_dict() == {"grid": ["S#", ".."], "costs": [[2, 0], [4, 5]]}
    board = Board.from_array([[1, 1, 0, 1, 1]], start=(0, 0), costs=[[2, 3, 0, 4, 5]])
    assert repair(board).board.to_dict()["costs"] == [[2, 3, 1, 4, 5]]


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(BoardError, match="up to 2,500 cells"):
        repair(Board.from_array(np.ones((51, 50))))


@slow_uncompiled
def test_every_ambiguous_level_of_a_real_pack_is_made_unique(shared):
    pack = onestroke.read_pack(shared / "data/levels/zedidle_onepen.jsonl")
    repairs = [found for found in map(repair, pack) if found.edits]
    assert len(repairs) == 132 and mean(len(found.edits) for found in repairs) <= 2
    assert all(len(oracle.solutions(found.board)) == 1 for found in repairs)
