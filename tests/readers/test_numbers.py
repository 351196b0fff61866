"""Matrices, Zip grids, lists of cell numbers, wall bits and the three-line form."""

import pytest

from onestroke import BoardError
from onestroke.readers.text import three_line
from tests.readers.reading import board, fault, notes, parse

LEVEL = board("S../#..")
LEVEL_15 = board("#S##/..../..../#...")


@pytest.mark.parametrize(
    "text",
    [
        *["200/100", "2 0 0/1 0 0", "2,0,0/1,0,0", "2, 0, 0,/1, 0, 0,", "2;0;0/1;0;0"],
        *["2\t0\t0/1\t0\t0", '"2","0","0"/"1","0","0"', "2.0 0.0 0.0/1.0 0.0 0.0", "7  0 0/1 0  0"],
        *[
            "２，０，０/１，０，０",
            "S 0 0/1 0 0",
            "2 3/2 0 0/1 0 0",
            "3,2/2,0,0/1,0,0",
            "2 3/200/100",
        ],
        *[
            "[[2, 0, 0], [1, 0, 0]]",
            "[[2 0 0]/ [1 0 0]]",
            "[2, 0, 0]/[1, 0, 0]",
            "((2,0,0),(1,0,0))",
        ],
        "level = [  # the first/    [2, 0, 0],/    [1, 0, 0],/]",
        "np.array([[2, 0, 0], [1, 0, 0]], dtype=int)",
        "int[][] map = new int[][] {/  {2, 0, 0},/  {1, 0, 0}/};",
        "int map[2][3] = {{2, 0, 0}, {1, 0, 0}};",
        "{2, 0, 0},/{1, 0, 0}",
        "[['2', '0', '0'], ['1', '0', '0']]",
        "【【2，0，0】，【1，0，0】】",
        "2E+00,0.00e+00,0/1,0,0",
        ",,/Level 1,,/,,/2,0,0/1,0,0",
        "| 2 | 0 | 0 |/|---|:---:|---|/| 1 | 0 | 0 |",
        "2 3/2 0 0/1 0 0/0 0/1 2",
        "sep=;/2;0;0;/1;0;0;/;;;",
        ",,,/,2,0,0/,1,0,0",
        ",0,1,2/0,2,0,0/1,1,0,0",
        "A,B,C/2,0,0/1,0,0",
    ],
)
def test_the_ways_to_write_a_matrix(text):
    found = parse(text, job="stroke")
    assert found == LEVEL
    assert "1 was read as blocked and 0 as free. If not, give --blocked 0." in found.notes


@pytest.mark.parametrize(
    ("text", "job", "rows"),
    [
        ("11111/10001/11101/10001/11111", "maze", "#####/#...#/###.#/#...#/#####"),
        ("00000/01110/00010/01110/00000", "maze", "#####/#...#/###.#/#...#/#####"),
        ("00000/11110/00010/01111/00000", "maze", "#####/....#/###.#/#..../#####"),
        ("00000/01110/00000/01110/00000", "maze", "#####/#...#/#####/#...#/#####"),
        ("00000/01110/00010/01110/00000", None, "#####/#...#/###.#/#...#/#####"),
        ("11111/10001/11111/10001/11111", None, "#####/#...#/#####/#...#/#####"),
        ("01000/01010/00000/01110/00010", "maze", ".#.../.#.#./...../.###./...#."),
        ("00000/01000/00000/00010/00000", "maze", "...../.#.../...../...#./....."),
        ("000/010/000", "maze", ".../.#./..."),
        ("200/010/003", "maze", "S../.#./..E"),
        ("210/110/003", "maze", "S#./##./..E"),
        ("2111/1011/1101", "stroke", "S.../.#../..#."),
        ("2000/0100/0010", "stroke", "S.../.#../..#."),
        ("2100/1100", "stroke", "S.##/..##"),
        ("2011/1100", "stroke", "S.##/##.."),
        ("211/001", "stroke", "S##/..#"),
        ("11/12", "stroke", "../.S"),
        ("2 0 1/0 3 0/3 1 0", None, "S.#/.E./E#."),
        ("255 255 255/0 0 255/255 255 255", "maze", "###/..#/###"),
    ],
)
def test_which_digit_is_blocked(text, job, rows):
    found = parse(text, job=job)
    assert found == board(rows)
    assert "--blocked" in notes(found)


def test_a_large_matrix_is_decided_as_a_small_one_is():
    text = "/".join(["2" + "1" * 399] + ["1" * 400, "10" * 200] * 200)
    assert parse(text, job="stroke").free_count == text.count("1") + 1


def test_blocked_settles_the_digits():
    assert parse("2 0 0/1 0 0", blocked="0") == board("S##/.##")
    assert parse("2 0 0/-1 1 0", blocked="-1") == LEVEL
    assert parse("2 0 0/-1 1 0", blocked="-1,1") == board("S../##.")
    assert parse("0 5 0/0 0 1", blocked="15") == board(".#./..#")


@pytest.mark.parametrize("blank", [".", "_", "-", "0", "-1"])
def test_zip_with_any_blank(blank):
    text = "1 . ./. 3 ./. . 2".replace(".", blank)
    assert parse(text) == board(".../.../...", checkpoints=[[0, 0], [2, 2], [1, 1]])


@pytest.mark.parametrize(
    "text",
    [
        *["1../.3./..2", "1,,/,3,/,,2", "1\t\t/\t3\t/\t\t2"],
        "[[1, null, null], [null, 3, null], [null, null, 2]]",
        '[["01", "  ", "  "], ["  ", "03", "  "], ["  ", "  ", "02"]]',
        "[[1, _, _], [_, 3, _], [_, _, 2]]",
    ],
)
def test_zip_with_any_separator(text):
    assert parse(text) == board(".../.../...", checkpoints=[[0, 0], [2, 2], [1, 1]])


def test_a_zip_keeps_its_empty_rows_and_holes():
    assert parse(",,/1,,2/,,") == board(".../.../...", checkpoints=[[1, 0], [1, 2]])
    assert parse("1.#/..2") == board("..#/...", checkpoints=[[0, 0], [1, 2]])
    assert len(parse("12345/A9876/B....").checkpoints) == 11


def test_a_format_settles_zip_against_matrix():
    assert "--format" in notes(parse("1 0 0/0 2 0/0 0 3"))
    assert parse("1 0 0/0 2 0/0 0 3", format="matrix") == board("#../.S./..E")
    assert parse("1 0/2 0", format="zip") == board("../..", checkpoints=[[0, 0], [1, 0]])


@pytest.mark.parametrize(
    "text",
    [
        *["4 4/0 2 3 12/0 1", "4 4/0 2 3 12/0 1//", "/ 4 4 //12 3  2 0//0 1", "4x4/0,2,3,12/0,1"],
        *["４　４/０，２、３，１２/０　１", "4 4/[0, 2, 3, 12]/(0, 1)", "```/4 4/0 2 3 12/0 1/```"],
        *["第15关/4 4/0 2 3 12/0 1/完", "# level 15/4 4  # size/0 2 3 12  # holes/0 1"],
        *["4,4,,/0,2,3,12/0,1,,", "4\t4/0\t2\t3\t12/0\t1"],
    ],
)
def test_three_lines(text):
    assert parse(text) == LEVEL_15


@pytest.mark.parametrize("second", ["", "  ", "[]", "none", "无"])
def test_the_second_line_may_be_empty(second):
    assert parse(f"2 3/{second}/1 2") == board(".../..S")
    assert parse(f"2 2/{second}/1 1") == board("../.S")


def test_three_lines_that_could_be_a_matrix_say_so():
    assert parse("2 2/0 1/1 1") == board("##/.S")
    assert "--format matrix" in notes(parse("2 2/0 1/1 1"))
    assert parse("2 2/0 1/0 0", format="matrix", blocked="1") == board(".#/..")
    assert parse("2 0/0 0/1 0") == board("S./../#.")
    assert parse("12 12/10 11/10 10").start == (10, 10)


def test_the_three_questions_take_one_line_each():
    size = three_line.size("４ ４")
    holes = three_line.blocked("0 2 3 12", size)
    assert three_line.board(size, holes, three_line.start("0，1", size, holes)).puzzle == LEVEL_15
    with pytest.raises(BoardError, match="rows and columns"):
        three_line.size("4")


def test_a_list_of_cell_numbers():
    for text in ("3,2,0,1,2,5,4", "2 3 0 1 2 5 4", "[3, 2, 0, 1, 2, 2, 5, 4]"):
        assert parse(text) == LEVEL
        assert "--format" in notes(parse(text))
    assert "either way" in fault("3,4,0,1,2")
    assert parse("3,4,0,1,2", format="path-rows") == board("S..#/####/####")
    assert parse("3,4,0,1,2", format="path-width") == board("S../###/###/###")


def test_wall_bits():
    walled = board("../..", walls=[[[0, 0], [1, 0]]])
    for text in ("2 2/07 09/07 10", "2 2/7 9/7 10", "2 2/02 00/01 00"):
        assert parse(text) == walled
        assert "wall bits" in notes(parse(text))
    assert parse("2 0/1 0", format="wall-bits") == walled


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 . 3/. . ./3 . 4", ["Line 3, column 1", "3 is repeated"]),
        ("1 0 3/0 0 0/3 0 4", ["3 is repeated"]),
        ("1 . 2/. . ./. . 4", ["Line 3, column 5", "no 3"]),
        ("1 . 2/. ? ./. . 3", ["Line 2, column 3", "'?'"]),
        ("1,,,/,3,,/,,2,", ["3×4", "--format zip"]),
        ("2 0 0/0 1 2", ["Line 2, column 5", "second start"]),
        ("2 0 0/0 1/0 0 0", ["Line 2", "2 cells"]),
        ("2 0 0/0 1 0/0 0", ["Line 3", "2 cells"]),
        ("2,0,0/0,,1/0,0,1", ["Line 2, column 3", "' '"]),
        ("0 5 5/0 1 0/1 0 0", ["Line 1, column 3", "'5'"]),
        ("4 3/2 0 0/0 1 0/0 0 0", ["Line 1", "4×3", "3×3"]),
        ("[[2, 0, 0], [1, 0]]", ["Row 1", "2 cells"]),
        ("[[2, 0, 0],/ [1, 0, 0]", ["Line 2, column 11", "cut short"]),
        ("4 4/0 2 16/0 1", ["Line 2, column 5", "16", "0 to 15"]),
        ("4 4/0 -2/0 1", ["Line 2, column 3", "-2"]),
        ("4 4/0 2 abc/0 1", ["Line 2, column 5", "'abc'"]),
        ("4 4/0 2.5/0 1", ["Line 2, column 3", "'2.5'"]),
        ("4 4/0 2/4 1", ["Line 3", "off the 4×4"]),
        ("4 4/1 2/0 1", ["Line 3", "is blocked"]),
        ("4 4/0 2 3/0", ["Line 3", "row and column"]),
        ("4 4/0 2 3 12", ["Line 3", "start is missing"]),
        ("4 4/0 1", ["start is missing"]),
        ("4 4", ["start is missing"]),
        ("0 4//0 1", ["at least one row"]),
        ("3,3,0,1,2,4,5", ["column 11", "cell 4"]),
        ("2 2/07 09/06 10", ["Line 2, column 1", "disagree"]),
    ],
)
def test_a_fault_names_its_place_and_cause(text, said):
    assert [part for part in said if part not in fault(text)] == []


def test_a_single_1_among_0_and_minus_1_is_the_start():
    assert parse("[[1,0,0,0],[0,0,0,0],[0,0,2,-1]]", job="stroke") == board("S.../..../..E#")
    assert parse("0 1 0/-1 0 0") == board(".S./#..")


def test_a_zip_of_two_digits_a_cell():
    found = parse("01 .. ../.. 02 ../.. .. 03")
    assert found == board(".../.../...", checkpoints=[[0, 0], [1, 1], [2, 2]])
