import random
import re
from itertools import pairwise

import pytest

import onestroke
from onestroke import Board, BoardError, generate, hint
from onestroke.base.clock import COMPILED
from onestroke.base.messages import translate
from onestroke.stroke.solver import decide
from tests import brute
from tests.brute import draw

LETTERS = {step: letter for letter, step in brute.STEPS.items()}


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    """So that a busy machine gives the same hints."""
    monkeypatch.setattr("onestroke.hints.advice.PROVING", 60)
    monkeypatch.setattr("onestroke.hints.advice.ANSWERING", 60)


def spelt(path):
    return "".join(LETTERS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path))


def numbered(side, *checkpoints):
    return Board.from_array([[1] * side] * side, checkpoints=checkpoints)


def followed(board):
    """The start and the moves of a player who does as every hint says."""
    found, moves = hint(board), ""
    while found.next:
        assert (found.status, found.undo) == ("solved", 0)
        moves += found.next
        found = hint(board, moves)
    return found.start, moves


def test_a_started_board_gets_moves_to_take_back():
    found = hint(draw("S../..."), "RD")
    assert (found.status, found.start, found.undo, found.next) == ("solved", (0, 0), 1, "R")


def test_hints_agree_with_brute_force_under_every_rule():
    rng, seen = random.Random(1), set()
    for board in (brute.random_board(rng) for _ in range(800 if COMPILED else 400)):
        near = brute.neighbours(board)
        paths = list(brute.strokes(board))
        path = [board.start or rng.choice(sorted(near))]
        if paths and rng.random() < 0.7:
            path = rng.choice(paths)[: rng.randint(1, len(near))]
        for _ in range(rng.randrange(5)):
            path += rng.sample(on := [c for c in near[path[-1]] if c not in path], min(1, len(on)))
        moves = spelt(path)
        found = hint(board, moves, start=path[0])
        if not paths:
            assert (found.status, found.next) == ("unsolvable", None), board
            assert found.reason
            continue
        ours = [spelt(each) for each in paths if each[0] == found.start]
        if all(each[0] != path[0] for each in paths):
            assert found.undo == len(moves), board
            assert (found.next or "") in {each[:1] for each in ours}
            continue
        kept = max(n for n in range(len(path)) for each in ours if each.startswith(moves[:n]))
        good = {each[kept : kept + 1] or None for each in ours if each.startswith(moves[:kept])}
        assert (found.start, found.undo) == (path[0], len(moves) - kept), (board, moves)
        assert found.next in good, (board, moves)
        assert len(good) == 1 or not found.deduction, (board, moves)
        seen.add((min(found.undo, 2), bool(found.deduction)))
    assert len(seen) == 6


@pytest.mark.parametrize(
    ("board", "deduction", "move", "why"),
    [
        (draw("S../#.."), "only_way", "R", "There is only one way on from (0, 0)."),
        (draw("S../..#"), "forced_corridor", "D", "(0, 2) is a dead end, so the stroke must"),
        (draw("S../..E"), "forced_corridor", "D", "(1, 0) is not the last cell and has only two"),
        (draw("#../#../..S"), "cut_off", "U", "Any other move from (2, 2) would cut cells off"),
        (draw(".S../.#../...."), "parity", "L", "On a checkerboard each move changes colour"),
        (draw("...#/...#/..../#S.."), "cut_cell", "R", "The marked links are forced"),
        (draw("....#/.#.../...../#.#../#.S.."), "look_ahead", "L", "The marked links are forced"),
        (numbered(3, (2, 2), (1, 2), (1, 0), (0, 2)), "number_order", "U", "Another way from"),
        (numbered(5, (3, 3), (0, 2), (1, 4), (2, 4)), "guess", "R", "The marked links are forced"),
    ],
)
def test_a_forced_move_is_explained(board, deduction, move, why):
    found = hint(board)
    assert (found.deduction, found.next) == (deduction, move)
    assert found.why.startswith(why)
    assert all(str(cell) in found.why for cell in found.cells)


def test_a_free_choice_claims_no_deduction():
    found = hint(draw("S../.../..."))
    assert (found.deduction, found.why, found.cells) == (None, None, ())


@pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")
@pytest.mark.parametrize("make", [generate.level, generate.zip])
def test_every_move_of_a_generated_board_has_a_reason_in_both_languages(make):
    board = make(7, 7, difficulty="expert", seed=1)
    moves = onestroke.solve(board).moves
    hints = [hint(board, moves[:made]) for made in range(len(moves))]
    assert "".join(found.next for found in hints) == moves
    assert {"look_ahead", "guess"} & {found.deduction for found in hints}
    assert not re.search("[a-z]", "".join(translate(found.why, "zh") for found in hints))


def test_json_of_each_status():
    assert hint(draw("S."), "R").to_dict() == {
        "id": None,
        "status": "solved",
        "start": [0, 0],
        "can_win": True,
        "complete": True,
        "undo": 0,
        "next": None,
    }
    assert hint(draw("#.#/.../#S#"), "U").to_dict()["reason"]["kind"] == "dead_ends"


def test_running_out_of_time_is_unknown(monkeypatch):
    monkeypatch.setattr("onestroke.hints.play.decide", lambda board, clock: clock.tick("Searching"))
    found = hint(draw("S../..."), "RD", timeout=0)
    assert (found.status, found.undo, found.next) == ("unknown", None, None)
    assert found.message.startswith("No answer within 0 s")


def test_a_single_cell_is_complete():
    assert (hint(draw("S")).undo, hint(draw("S")).next) == (0, None)


def test_moves_are_read_as_people_type_them():
    assert hint(draw("S../..."), "r, 下") == hint(draw("S../..."), "RD")


@pytest.mark.parametrize(
    ("moves", "message"),
    [("U", "Move 1 leaves"), ("RD", "Move 2 runs into"), ("RL", "again"), ("RX", "Move 2 is 'X'")],
)
def test_an_illegal_move_is_an_error(moves, message):
    with pytest.raises(BoardError, match=message):
        hint(draw("S../.#./..."), moves)


def test_a_skipped_number_is_taken_back():
    assert hint(numbered(3, (0, 0), (2, 0), (0, 1), (2, 2)), "RR").undo == 2


def test_moves_with_no_start_are_placed_only_where_there_is_no_doubt():
    found = hint(draw(".../..."), "ULL")
    assert (found.start, found.undo, found.next) == ((1, 2), 0, "D")
    with pytest.raises(BoardError, match="say at which cell"):
        hint(draw(".../..."), "U" if hint(draw(".../...")).start[0] == 0 else "D")


def test_following_hints_solves_small_boards_under_every_rule():
    rng, solved = random.Random(2), 0
    for board in (brute.random_board(rng) for _ in range(200)):
        if hint(board).status == "solved":
            start, moves = followed(board)
            assert onestroke.check(board, moves, start=start) == [], board
            solved += 1
    assert solved > 50


@pytest.mark.skipif(not COMPILED, reason="takes an hour with uncompiled kernels")
def test_following_hints_solves_every_real_level(shared):
    boards = [b for path in shared.glob("data/levels/*.jsonl") for b in onestroke.read_pack(path)]
    assert len(boards) == 1202
    for board in boards:
        start, moves = followed(board)
        assert onestroke.check(board, moves, start=start) == [], board.id


def test_a_stroke_that_makes_the_numbers_cross_is_taken_back():
    board = numbered(11, (2, 4), (10, 4), (4, 0), (4, 10))
    found = hint(board, "UUR")  # once it has touched the border, the way to 2 parts 3 from 4
    assert (found.status, found.undo, found.fewest) == ("solved", 2, True)


@pytest.mark.parametrize(("slow", "undo", "fewest"), [(0, 2, True), (1, 2, False), (2, 3, False)])
def test_a_number_that_is_not_proven_fewest_works_and_says_so(monkeypatch, slow, undo, fewest):
    def decide_unless_slow(board, clock):
        while board.free_count == 10 + slow:  # what is left once `slow` moves are taken back
            clock.tick("Searching")
        return decide(board, clock)

    monkeypatch.setattr("onestroke.hints.play.decide", decide_unless_slow)
    monkeypatch.setattr("onestroke.hints.advice.PROVING", 60 if fewest else 1)
    found = hint(draw("S..../...../....E"), "RRDRU")
    assert (found.status, found.undo, found.fewest) == ("solved", undo, fewest)
    assert found.to_dict().get("fewest", True) == fewest
    assert ("fewer moves" in found.to_dict().get("message", "")) != fewest
    monkeypatch.undo()
    assert hint(found.board, "RRDRU"[:-undo] + found.next).undo == 0
