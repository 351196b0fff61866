from itertools import combinations, pairwise, product

import pytest

import onestroke
from onestroke import Board, BoardError, GaveUp, generate
from onestroke.base.clock import COMPILED
from onestroke.hints.symmetry import turns_and_mirrors
from tests import brute
from tests.generate import oracle

pytestmark = pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")


@pytest.fixture(scope="module")
def levels():
    return generate.campaign(24, size=(4, 4), to=(6, 6), seed=1)


def test_scores_rise_evenly_from_the_first_size_to_the_last(levels):
    rises = [after.score - before.score for before, after in pairwise(levels)]
    assert len({level.id for level in levels}) == 24
    assert min(rises) >= 0 and max(rises) < 4 * sum(rises) / len(rises)
    assert [(level.rows, level.cols) for level in (levels[0], levels[-1])] == [(4, 4), (6, 6)]
    assert len({level.free_count for level in levels}) >= 10


def test_each_level_holds_its_own_grade_score_answer_and_hints(levels):
    for level in levels:
        assert len(oracle.solutions(level)) == 1 and not onestroke.check(level, level.answer)
        assert (level.grade, level.score) == (onestroke.grade(level), onestroke.score(level))
        asked = (onestroke.hint(level, level.answer[:n]) for n in range(len(level.answer)))
        assert [(hint["next"], hint.get("why")) for hint in level.hints] == [
            (hint.next, hint.why) for hint in asked
        ]


def test_no_two_differ_in_only_a_cell_or_two(levels):
    shapes = [
        [set(brute.neighbours(image)) for image in turns_and_mirrors(level)] for level in levels
    ]
    for (ours, theirs), (down, right) in product(
        combinations(shapes, 2), product((-1, 0, 1), repeat=2)
    ):
        moved = {(row + down, col + right) for row, col in ours[0]}
        assert all(len(moved ^ shape) > 2 for shape in theirs)


def test_too_small_a_size_runs_out_of_levels():
    with pytest.raises(GaveUp, match=r"boards? of this kind"):
        generate.campaign(5, size=(1, 4), to=(1, 5), seed=1)


@pytest.mark.parametrize(
    ("count", "options", "fault"),
    [
        (0, {}, "1 to 2,000 levels"),
        (5, {"size": (6, 6), "to": (5, 9)}, "cannot go from"),
        (5, {"kind": "maze"}, "level or zip"),
        (5, {"include": "levels.jsonl"}, "are boards"),
        (1, {"include": [brute.draw("S."), brute.draw("S..")]}, "more levels to include"),
        (5, {"include": [brute.draw("S."), brute.draw(".S.")]}, "Level 2 cannot be included. No s"),
        (5, {"size": 6}, "two whole numbers"),
        (5, {"size": (1, 1)}, "at least two cells"),
        (5, {"to": (30, 30)}, "at most 400 cells"),
    ],
)
def test_what_cannot_be_is_refused(count, options, fault):
    with pytest.raises(BoardError, match=fault):
        generate.campaign(count, **options)


def test_a_campaign_of_zips_has_answers_grades_and_hints():
    zips = generate.campaign(12, kind="zip", size=(4, 4), to=(6, 6), seed=1)
    assert [(each.rows, each.cols) for each in (zips[0], zips[-1])] == [(4, 4), (6, 6)]
    assert [each.score for each in zips] == sorted(map(onestroke.score, zips))
    assert {bool(each.walls) for each in zips} == {True, False}
    for each in zips:
        assert each.checkpoints and each.free_count == each.rows * each.cols
        assert len(oracle.solutions(each)) == 1 and not onestroke.check(each, each.answer)
        assert each.grade == onestroke.grade(each)
        assert "".join(hint["next"] for hint in each.hints if hint["why"]) == each.answer
    strokes = [{onestroke.solve(image).moves for image in turned(each)} for each in zips]
    assert all(ours.isdisjoint(theirs) for ours, theirs in combinations(strokes, 2))


def turned(board):
    return [Board.from_dict(image.to_dict()) for image in turns_and_mirrors(board)]


def test_a_designers_levels_are_placed_by_their_score_with_their_own_keys():
    own = [
        Board.from_dict({"id": "boss", "grid": ["S.......", *["........"] * 7], "score": 1000}),
        Board.from_dict({"grid": ["....", "....", "...."], "author": "Li"}),
        Board.from_dict({"id": "campaign-1-3", "grid": ["S...", "..#.", "...."], "loop": False}),
    ]
    levels = generate.campaign(8, to=(5, 5), include=own, seed=1)
    assert len(levels) == len({level.id for level in levels}) == 8
    assert [level.score for level in levels] == sorted(map(onestroke.score, levels))
    boss, startless, named = (levels[levels.index(board)].to_dict() for board in own)
    assert (levels[-1].id, boss["keys"], named["id"]) == ("boss", {"score": 1000}, "campaign-1-3")
    assert startless["author"] == "Li" and len(startless["hints"]) == 11
    assert not onestroke.check(own[1], startless["answer"], start=startless["answer_start"])


def test_a_campaign_taken_into_another_is_not_repeated(levels):
    larger = generate.campaign(30, size=(4, 4), to=(6, 6), include=levels, seed=1)
    assert len({level.id for level in larger}) == 30
    assert not any(each.same_as for each in onestroke.audit(larger))
    assert [each.to_dict() for each in larger if each in levels] == [e.to_dict() for e in levels]
