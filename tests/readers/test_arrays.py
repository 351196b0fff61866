"""Arrays, `.npy` files, costs, and a user's own keys."""

import json
import pickle
from io import BytesIO
from math import inf, nan

import numpy as np
import pytest

from onestroke import Board, BoardError, shortest
from onestroke.readers import write
from tests.readers.boards import entries
from tests.readers.reading import board, fault, parse

COSTS = Board.from_array([[1, 1, 1], [1, 0, 1]], costs=[[1, 2.5, 30], [4, 9, 6]])


def npy(array, **options):
    saved = BytesIO()
    np.save(saved, array)
    return next(entries(BytesIO(saved.getvalue()), **options)).load()


@pytest.mark.parametrize("wall", [inf, -inf, nan, 0])
def test_what_is_not_finite_is_blocked(wall):
    found = Board.from_array([[1, wall, 1], [1, wall, 1], [1, 1, 1]])
    assert (shortest(found, (0, 0), (0, 2)).moves, found.doubts) == ("DDRRUU", ())


@pytest.mark.parametrize("row", [[0, 100, -1], [0, 1, 9], [0, 0.5, 1], [0, -1, -1]])
def test_an_array_of_several_values_is_doubted(row):
    with pytest.warns(UserWarning, match="all but 0"):
        found = Board.from_array([row])
    assert found == board("#..")
    assert [doubt.options for doubt in found.doubts] == [()]


@pytest.mark.parametrize("row", [[0, 255, 255], [0, 0.5, 0.5], [False, True, True], [0, 0, 0]])
def test_an_array_of_two_values_is_sure(row):
    assert Board.from_array([row]).doubts == ()


@pytest.mark.parametrize(
    "array",
    [
        np.array([[2, 0, 0], [1, 0, 0]], ">i2"),
        np.asfortranarray([[2.0, 0, 0], [1, 0, 0]]),
        np.array([[[2, 0, 0], [1, 0, 0]]], np.uint8),
        np.array([list("S.."), list("#..")]),
        np.array([list("S.."), list("#..")], "S1"),
    ],
)
def test_an_npy_file_is_read_as_if_typed(array):
    assert npy(array, job="stroke") == board("S../#..")


def test_an_npy_file_of_booleans_or_with_inf():
    assert npy(np.array([[True, False], [True, True]])) == board(".#/..")
    assert npy(np.array([[1, inf], [1, 1]]), job="maze") == board(".#/..")


@pytest.mark.parametrize(
    "array", [np.ones(3), np.ones((2, 2, 3)), np.ones((0, 2)), np.array([[{}, 1]]), np.eye(2) * 1j]
)
def test_an_npy_file_that_holds_no_board(array):
    with pytest.raises(BoardError, match="two-dimensional"):
        npy(array)


def test_a_damaged_npy_file():
    saved = BytesIO()
    np.save(saved, np.eye(2, dtype="u1"))
    data = saved.getvalue()
    cuts = [data[:size] for size in range(6, len(data))]
    for damaged in [*cuts, data.replace(b"(2, 2)", b"(99999, 99999)")]:
        with pytest.raises(BoardError, match="damaged"):
            Board.parse(damaged)


@pytest.mark.parametrize(
    "text",
    [
        *["1 2.5 30/4 0 6", "1,2.5,30/4,-1,6", "1;2,5;30/4;0;6", "1e0\t2.5\t3e1/4\tinf\t6"],
        *["Hills/2 3/1 2.5 30/4 # 6", ",0,1,2/0,1,2.5,30/1,4,0,6", "[[1, 2.5, 30], [4, null, 6]]"],
        "np.array([[1, 2.5, 30], [4, 0, 6]])",
    ],
)
def test_a_matrix_of_costs(text):
    assert parse(text, format="costs") == COSTS


def test_costs_in_other_forms():
    assert npy(np.array([[1, 2.5, 30], [4, 0, 6]]), format="costs") == COSTS
    assert parse('{"costs": [[1, 2.5, 30], [4, 0, 6]]}') == COSTS
    marked = Board.from_array([[1, 1], [1, 1]], start=(0, 0), end=(1, 1), costs=[[1, 9], [2, 1]])
    assert parse("S9/2E", format="costs") == marked
    assert "Line 2, column 3" in fault("1 2 3/4 ? 6", format="costs")
    assert "Line 2, column 3" in fault("1 2 3/4 nan 6/1 2 3", format="costs")
    assert '"costs"' in fault('{"grid": [".."], "costs": [[1, "a"]]}')
    assert "1×3" in fault('{"grid": [".."], "costs": [[1, 2, 3]]}')


def test_costs_are_saved_or_the_format_is_refused():
    walled = Board.from_array([[1, 1]], costs=[[0, 2]], walls=[((0, 0), (0, 1))], id="a")
    for kept in (COSTS, walled):
        assert Board.from_dict(kept.to_dict()) == Board.parse(str(kept)) == kept
        assert pickle.loads(pickle.dumps(kept)) == kept
        assert kept != Board.from_array(kept, walls=kept.walls)
        with pytest.raises(BoardError, match="lose the costs"):
            write(kept, "walls")
    assert walled.to_dict()["costs"] == [[0, 2]]


def test_a_board_as_an_array_and_from_a_dict():
    assert np.asarray(board("S#"), dtype=int).tolist() == [[1, 0]]
    assert Board.from_dict({"id": "a", "grid": [".."], "start": np.array([0, 1])}).start == (0, 1)
    for bad in ("S.", None, {"grid": object()}, {}):
        with pytest.raises(BoardError):
            Board.from_dict(bad)


def test_a_users_own_keys_are_kept():
    own = {"author": "林", "stars": 0, "tags": [], "costs": {"hint": 5}, "note": None}
    found = Board.parse(json.dumps({"id": "a", "grid": ["S."], **own}))
    assert found.to_dict() == {"id": "a", "grid": ["S."], **own}
    assert (found, str(found)) == (board("S."), "S.")
    game = parse('{"width": 2, "height": 1, "start": [0, 0], "blocked": [], "name": "b"}')
    assert game.to_dict() == {"grid": ["S."], "name": "b"}


@pytest.mark.parametrize(
    ("text", "last", "sure"),
    [
        ('1,2.5\n4,"1,200"', 1.2, False),
        ("1;3\n4;1,000", 1, False),
        ("1;2,5\n4;1.200", 1.2, False),
        ("1;2,5\n4;1,200", 1.2, True),
        ('1,"2,5"\n4,"7,5"', 7.5, True),
        ("1;2.5\n4;1.200", 1.2, True),
    ],
)
def test_a_mark_that_may_part_thousands_is_doubted(text, last, sure):
    found = Board.parse(text, format="costs")
    assert (found.to_dict()["costs"][1], not found.doubts) == ([4, last], sure)


def test_a_ragged_row_of_costs_is_no_title():
    with pytest.raises(BoardError, match=r"Line 3, .* this row has 4 cells"):
        Board.parse("1,2,3\n1,2,3\n6,7,8,9", format="costs")
