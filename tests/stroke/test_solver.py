import json
import runpy
from itertools import product

import pytest

import onestroke
from onestroke import Board, BoardError, solve
from tests import brute
from tests.brute import draw


def test_level_15():
    moves = solve(Board.parse("4 4\n0 2 3 12\n0 1")).moves
    assert moves in {"DLDRDRUURDD", "DLDRDRRUULD", "DLDRDRRULUR", "DLDRRURDDLL"}


def test_one_cell_is_solved_with_no_moves():
    result = solve(draw("S"))
    assert (result.status, result.moves, result.cells) == ("solved", "", [(0, 0)])
    assert onestroke.count(draw("S")) == 1


@pytest.mark.parametrize("side", [4, 60])
def test_out_of_time_is_unknown(side):
    result = solve(Board.from_array([[1] * side] * side), timeout=0)
    assert (result.status, result.reason) == ("unknown", None)
    assert "nothing is proven" in result.message


def test_out_of_memory_is_unknown(monkeypatch):
    def refuse(*args, **options):
        raise OSError(12, "Cannot allocate memory")

    board = Board.from_array([[1] * 600] * 600)
    monkeypatch.setattr("mmap.mmap", refuse)
    assert solve(board).status == "unknown"


def test_one_row_of_many_cells():
    assert solve(draw("S" + "." * 99_999)).moves == "R" * 99_999


@pytest.mark.parametrize(
    "options", [{"method": "guess"}, {"timeout": -1}, {"start": (5, 5)}, {"seed": "x"}]
)
def test_bad_options(options):
    with pytest.raises(BoardError):
        solve(draw("S./.."), **options)


def test_every_4x4_pattern_with_every_start():
    """Held and Karp's table: the cells that a path through exactly a set of cells can start on."""
    cells = list(product(range(4), repeat=2))
    beside = [
        sum(1 << j for j, b in enumerate(cells) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1)
        for a in cells
    ]
    starts = [0] * (1 << 16)
    for pattern in range(1, 1 << 16):
        text = "".join("#."[pattern >> i & 1] + "\n" * (i % 4 == 3) for i in range(16))
        board = Board.parse(text, format="text")
        for i in (i for i in range(16) if pattern >> i & 1):
            rest = pattern ^ 1 << i
            solvable = not rest or bool(starts[rest] & beside[i])
            starts[pattern] |= solvable << i
            assert solve(board, start=cells[i]).status == ("unsolvable", "solved")[solvable]


def test_the_referee_accepts_a_solution_of_every_real_level(shared):
    tools = runpy.run_path(str(shared / "tools/referee.py"))
    packs = sorted((shared / "data/levels").glob("*.jsonl"))
    levels = [line for pack in packs for line in pack.read_text("utf-8").splitlines()]
    assert len(levels) == 1202
    for level in levels:
        result = solve(board := Board.parse(level))
        path = tools["cells"](result.start, result.moves)
        assert tools["Referee"](json.loads(level)).stroke_fault(path) is None, level
        assert brute.is_stroke(board, path)
