"""What a hint calls forced, ruled out or lost truly is, and a lower level gives no more away."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from onestroke import Board, BoardError, generate, hint
from onestroke.base.clock import COMPILED
from tests import brute
from tests.brute import draw
from tests.generate import oracle
from tests.hints.test_hint import _unhurried, numbered, spelt  # noqa: F401 (a fixture)


def positions(count):
    """A board, its solutions, and a stroke that follows one of them and then may stray."""
    rng = random.Random(27)
    for board in (brute.random_board(rng) for _ in range(count if COMPILED else count // 10)):
        if paths := list(brute.strokes(board)):
            near, path = brute.neighbours(board), rng.choice(paths)
            for _ in range(4):
                drawn = path[: rng.randint(1, len(path))]
                for _ in range(rng.randrange(4)):
                    on = [cell for cell in near[drawn[-1]] if cell not in drawn]
                    drawn += rng.sample(on, min(1, len(on)))
                yield board, paths, drawn


def links_of(path):
    return {tuple(sorted(step)) for step in pairwise(path)}


def reached(near, first, used):
    found = [first]
    for cell in found:
        found += [other for other in near[cell] if other not in used and other not in found]
    return set(found)


def check_marks(found, finishes, kept):
    for path in finishes:
        assert set(found.links) <= links_of(path[kept:])
        assert links_of(path).isdisjoint(found.crossed)
    assert not found.links or tuple(sorted(finishes[0][kept : kept + 2])) in found.links


def check_loss(board, lost, mistake):
    """The cells of each kind of mistake are what its sentence says."""
    near, head, cells = brute.neighbours(board), lost[-1], set(mistake.cells)
    empty = set(near) - set(lost)
    sides = {cell: [c for c in near[cell] if c in empty or c == head] for cell in near}
    if mistake.kind == "disconnected":
        assert cells <= empty and all(set(sides[cell]) <= cells | {head} for cell in cells)
        assert cells < empty or cells.isdisjoint(reached(near, head, lost))
    elif mistake.kind == "dead_ends":
        assert all(cell in empty and len(sides[cell]) == 1 for cell in cells)
        assert len(cells) > 1 or board.loop or (board.ends and cells.isdisjoint(board.ends))
    elif mistake.kind == "number_order":
        met, due = mistake.cells
        assert met == head and due in empty
        assert board.checkpoints.index(due) < board.checkpoints.index(met)
    elif mistake.kind == "no_finish" and not board.loop:
        assert empty and empty.isdisjoint(board.ends)
    elif mistake.kind == "forced_links":
        [stuck] = cells
        ends = [cell for cell in (near[lost[0]] if board.loop else board.ends) if cell in empty]
        tips = [head, *(board.checkpoints[-1:] or (ends if len(ends) == 1 else ()))]
        drawn = Counter(cell for link in (*mistake.links, tips) for cell in link)
        assert mistake.links or mistake.crossed
        assert max(drawn.values()) <= 2
        left = [
            other
            for other in sides[stuck]
            if (link := tuple(sorted((stuck, other)))) in mistake.links
            or (link not in mistake.crossed and drawn[other] < 2)
        ]
        assert len(left) + (stuck in tips) < 2, (board, lost, mistake)


def test_mistakes_and_marks_agree_with_brute_force():
    kinds, marked = set(), 0
    for board, paths, drawn in positions(900):
        found = hint(board, spelt(drawn), start=drawn[0])
        kept = max(n for n in range(len(drawn)) for p in paths if p[: n + 1] == drawn[: n + 1])
        assert found.can_win == (kept == len(drawn) - 1) == (found.mistake is None)
        if found.mistake:
            assert found.mistake.move == kept + 1
            check_loss(board, drawn[: kept + 2], found.mistake)
            kinds.add(found.mistake.kind)
        check_marks(found, [p for p in paths if p[: kept + 1] == drawn[: kept + 1]], kept)
        marked += bool(found.links)
    assert kinds >= {"disconnected", "dead_ends"} and marked > 5
    assert not COMPILED or kinds >= {"number_order", "no_finish", "bottleneck", "forced_links"}


@pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")
@pytest.mark.parametrize("make", [generate.level, generate.zip])
def test_the_marks_of_hard_hints_are_those_of_the_one_solution(make):
    worked = 0
    for seed in range(3):
        board = make(7, 7, difficulty="expert", seed=seed)
        [path] = oracle.solutions(board)
        near = brute.neighbours(board)
        for made in range(len(path) - 1):
            found = hint(board, spelt(path[: made + 1]))
            check_marks(found, [path], made)
            if found.why.startswith("The marked links"):
                assert found.links
                worked += 1
            for wrong in set(near[path[made]]) - set(path[: made + 2]):
                lost = [*path[: made + 1], wrong]
                mistake = hint(board, spelt(lost)).mistake
                assert mistake.move == made + 1
                check_loss(board, lost, mistake)
    assert worked >= 3


def test_a_hint_marks_only_the_links_that_it_needs():
    found = hint(draw("S../..E"))
    assert set(found.links) == {((0, 0), (1, 0)), ((1, 0), (1, 1))}


@pytest.mark.parametrize(
    ("board", "moves", "move", "kind", "cells", "why"),
    [
        (draw("S../..."), "RD", 2, "disconnected", [(1, 0)], "It parts 1 cell from the rest"),
        (draw("S../..E"), "RRD", 1, "dead_ends", [(1, 0)], "It leaves a dead end at (1, 0)"),
        (draw("SE./..."), "R", 1, "no_finish", [(0, 1)], "It uses up the end"),
        (
            numbered(3, (0, 0), (2, 0), (0, 1), (2, 2)),
            "RR",
            1,
            "number_order",
            [(0, 1), (2, 0)],
            "It reaches number 3 before number 2.",
        ),
    ],
)
def test_a_lost_stroke_is_told_its_mistake(board, moves, move, kind, cells, why):
    mistake = hint(board, moves, level=1).mistake
    assert (mistake.move, mistake.kind, list(mistake.cells)) == (move, kind, cells)
    assert mistake.message.startswith(f"The mistake was move {move}, from")
    assert why in mistake.message


def test_a_start_that_cannot_win_is_move_0_and_the_right_one_waits_for_level_3():
    board = draw(".../.../...")
    hints = [hint(board, "R", start=(0, 1), level=level) for level in (1, 2, 3)]
    assert [(each.can_win, each.mistake.move, each.undo) for each in hints] == [(False, 0, 1)] * 3
    assert [each.start is None for each in hints] == [True, True, False]
    assert "to start at (0, 1)" in hints[0].mistake.message


def test_a_lower_level_holds_nothing_that_tells_the_move():
    nudged = 0
    for board, _, drawn in positions(300):
        first, second, third = (
            hint(board, spelt(drawn), start=drawn[0], level=n) for n in (1, 2, 3)
        )
        assert set(first.to_dict()) <= {
            "id",
            "status",
            "start",
            "can_win",
            "undo",
            "complete",
            "mistake",
        }
        assert set(second.to_dict()) - set(first.to_dict()) <= {"deduction", "why", "cells"}
        assert first.to_dict().items() <= third.to_dict().items()
        assert first.next is second.next is None
        assert first.complete == (third.next is None) == (not second.cells)
        kept = drawn[: len(drawn) - third.undo]
        choices = set(brute.neighbours(board)[kept[-1]]) - set(kept)
        assert choices.isdisjoint(second.cells) or choices <= set(second.cells)
        assert not any(str(cell) in (second.why or "") for cell in choices)
        nudged += not choices.isdisjoint(second.cells)
    assert nudged


def test_a_lower_level_does_not_guess_where_the_moves_began():
    board = draw(".../...")
    move = hint(board).next
    assert hint(board, move).can_win
    with pytest.raises(BoardError, match="say at which cell"):
        hint(board, move, level=1)


def test_level_2_says_when_the_choice_is_free():
    assert hint(draw("S../.../..."), level=2).why == "More than one move from (0, 0) can win."


def test_a_cut_off_shows_the_cells_at_risk():
    found = hint(draw("#../#../..S"))
    assert (found.deduction, found.next) == ("cut_off", "U")
    assert found.at_risk == ((2, 0),)


@pytest.mark.parametrize("level", [0, 4, "2", None])
def test_a_level_that_does_not_exist_is_refused(level):
    with pytest.raises(BoardError, match="1, 2 or 3"):
        hint(Board.parse("S."), level=level)


def test_the_json_is_plain():
    record = hint(draw("S../..."), "RD").to_dict()
    assert json.loads(json.dumps(record)) == record
    assert record["mistake"]["cells"] == [[1, 0]] and [[0, 1], [0, 2]] in record["links"]


def test_a_nudge_does_not_draw_most_of_the_answer():
    spared = 0
    for seed in range(20):
        board = generate.level(6, 6, seed=seed, difficulty="hard")
        for cell in brute.neighbours(board)[board.start]:
            whole, nudge = (
                hint(board, spelt([board.start, cell]), level=n).mistake for n in (3, 1)
            )
            if whole and len(whole.links) > 6:
                assert (nudge.links, nudge.cells) == ((), whole.cells)
                assert "marked" not in nudge.message
                spared += 1
    assert spared >= 3
