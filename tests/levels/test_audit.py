import random

import numpy as np
import pytest

import onestroke
from onestroke import Board, BoardError, audit
from onestroke.base.clock import COMPILED
from onestroke.hints.symmetry import turns_and_mirrors
from onestroke.levels import audit as auditing
from tests import brute
from tests.brute import draw


@pytest.mark.parametrize("search", [auditing.QUICK_SEARCH, 0])
def test_findings_agree_with_brute_force(search, monkeypatch):
    monkeypatch.setattr(auditing, "QUICK_SEARCH", search)
    rng = random.Random(2)
    boards = [brute.random_board(rng) for _ in range(150 if COMPILED else 20)]
    for board, found in zip(boards, audit(boards), strict=True):
        count = len({brute.line(board, path) for path in brute.strokes(board)})
        assert (found.status, found.unique) == ("solved" if count else "unsolvable", count == 1)
        assert found.count == count or (found.count is None and not search), board
        assert (found.grade, found.score) == (onestroke.grade(board), onestroke.score(board))


def test_every_turn_and_mirror_image_names_the_first():
    first = Board.parse('{"id": "first", "grid": ["S..", "#.."], "walls": [[[0, 1], [1, 1]]]}')
    found = audit(
        [first, draw("S../#.."), *(Board.parse(str(each)) for each in turns_and_mirrors(first))]
    )
    assert [each.same_as for each in found] == [None, None, *["first"] * 8]


def test_an_old_finding_among_a_levels_keys_is_not_believed():
    (found,) = audit([Board.parse('{"grid": ["S."], "same_as": "x", "unique": false, "by": "Li"}')])
    assert {"same_as": None, "unique": True, "by": "Li"}.items() <= found.to_dict().items()


def test_a_level_too_large_to_count_or_grade_still_has_a_verdict():
    (found,) = audit([Board.from_array(np.ones((101, 100)), start=(0, 0))])
    assert (found.unique, found.count, found.grade, found.score) == (False, None, None, None)


def test_one_bad_level_does_not_end_an_audit():
    assert [each.status for each in audit([draw("##"), draw("S.")])] == ["unsolvable", "solved"]
    assert audit([draw("S.")], timeout=0)[0].status == "unknown"
    with pytest.raises(BoardError, match="read_pack"):
        audit("levels.jsonl")


def test_gaps_in_the_border_are_no_ends_of_a_stroke():
    gapped = Board.parse("+ +-+-+\n|     |\n+ + + +\n|     |\n+-+ +-+")
    first, second = audit([gapped, Board.parse("...\n...")])
    assert (first.count, second.same_as) == (onestroke.count(gapped), "1")
    assert second.board.to_dict() == {"grid": ["...", "..."]}


def test_an_audit_says_that_costs_are_ignored():
    [found] = audit([Board.parse('{"grid": ["S.."], "costs": [[1, 2, 3]]}')])
    assert found.unique and "costs" in found.notes[0]


def test_a_large_level_has_its_links_tried_one_by_one(monkeypatch):
    monkeypatch.setattr("onestroke.levels.audit.count_strokes", lambda *_, **__: None)
    levels = map(Board.parse, ["S", "S.", "S...\n###.\n....", "S...\n###.\n#...\n#...\n#..."])
    assert [found.unique for found in audit(levels)] == [True, True, True, False]
