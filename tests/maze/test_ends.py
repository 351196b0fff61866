import numpy as np
import pytest

from onestroke import Board, BoardError, depth_first, shortest
from onestroke.model.ends import with_ends
from tests.brute import draw


@pytest.mark.parametrize(
    ("text", "start", "end", "note"),
    [
        ("#####/##..#/#..##/#####", (1, 2), (2, 2), "top left free cell"),
        ("#.###/#...#/###.#", (0, 1), (2, 3), "two gaps"),
        ("#####/#..../....#/#####", (1, 4), (2, 0), "two gaps"),
        ("#..###/#....#/#....#/###..#", (0, 1), (3, 4), "two gaps"),
        ("..###/....#/#...#/###.#", (0, 0), (3, 3), "two gaps"),
        (".###./#...#/#...#/.###.", (1, 1), (2, 3), "top left free cell"),
        (".#./.../.#.", (0, 0), (2, 2), "corner to corner"),
        ("....", (0, 0), (0, 3), "corner to corner"),
        ("#S###/#...#/###.#", (0, 1), (2, 3), "No end is marked"),
        ("#.###/#...#/###E#", (0, 1), (2, 3), "No start is marked"),
        ("#####/#S..#/###.#", (1, 1), (2, 3), "No end is marked"),
        ("#####/#.S.#/#####", (1, 2), (1, 3), "No end is marked"),
        ("#####/#.E.#/#####", (1, 1), (1, 2), "No start is marked"),
    ],
)
def test_missing_ends_are_assumed_with_a_note(text, start, end, note):
    for search in shortest, depth_first:
        result = search(draw(text))
        assert (result.cells[0], result.cells[-1]) == (start, end)
        assert len(result.notes) == 1 and note in result.notes[0]
        assert not result.doubts


@pytest.mark.parametrize(
    ("text", "start", "end", "doubt"),
    [
        ("#.#.#/#...#/###.#", (0, 1), (2, 3), "3 gaps"),
        ("#.####/#.S..#/####.#", (1, 2), (2, 4), "2 gaps"),
        ("#.####/#..E.#/####.#", (0, 1), (1, 3), "2 gaps"),
        ("#.###/#...#/#...#/#...#/#####", (0, 1), (2, 2), "centre"),
        ("#S###/#...#/#.#.#/#####", (0, 1), (1, 2), "centre"),
    ],
)
def test_ends_that_might_be_others_are_doubted(text, start, end, doubt):
    result = shortest(draw(text))
    assert (result.cells[0], result.cells[-1]) == (start, end)
    assert [doubt in each["message"] for each in result.to_dict()["doubts"]] == [True]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("#../.../...", "Mark S and E"),
        ("S../.../...", "has no end"),
        (".../.../..E", "has no start"),
        ("####/#.S#/####", "has no end"),
    ],
)
def test_ends_that_cannot_be_told_are_asked_for(text, fault):
    with pytest.raises(BoardError, match=fault):
        shortest(draw(text))


def test_a_board_of_walls_is_an_error():
    with pytest.raises(BoardError, match="no free cell"):
        shortest(Board.from_array(np.zeros((3, 3))))


def test_given_ends_take_the_place_of_marks():
    assert with_ends(draw("S.E.E"), (0, 1), (0, 0)) == (draw("ES..."), (), None)


def test_the_rules_of_one_stroke_are_set_aside_with_a_note():
    free = np.ones((2, 3))
    result = shortest(Board.from_array(free, checkpoints=[(0, 0), (1, 2), (0, 1)]))
    assert result.moves == "R" and "ignores" in result.notes[0]
    assert shortest(Board.from_array(free, start=(0, 0), loop=True), end=(1, 0)).moves == "D"


def test_a_doubt_about_gaps_offers_the_next_farthest():
    (doubt,) = shortest(draw("#.#.#/#...#/###.#")).doubts
    assert doubt.options == ("--start", "0", "1", "--end", "0", "3")
