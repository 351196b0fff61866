"""Boards as programs hold them."""

import pytest

from onestroke import Board, BoardError
from tests.readers.reading import board


@pytest.mark.parametrize(
    "text",
    [
        "let m = vec![\n  vec![2u8, 0, 1],\n  vec![1, 0, 3],\n];",
        "vec!['S', '.', '#'],\nvec!['#', '.', 'E'],",
        "let m: &[&[u8]] = &[&[2, 0, 1], &[1, 0, 3]];",
        "val m = arrayOf(\n  intArrayOf(2, 0, 1), // top\n  intArrayOf(1, 0, 3)\n)",
        "int[][] m = {new int[]{2, 0, 1}, new int[] {1, 0, 3}};",
        "var m = List.of(List.of(2, 0, 1), List.of(1, 0, 3));",
        'char[][] m = {\n  "S.#".toCharArray(),\n  "#.E".toCharArray()};',
        'm = [list("S.#"), list("#.E")]',
        "m = (('S', '.', '#'), ('#', '.', 'E'))",
        'm = ("S.#",\n     "#.E")',
        'String m = "S.#\\n"\n  + "#.E\\n";',
        "m = 'S.#\\n' +\n  '#.E';",
        "m[0] = ['S', '.', '#']\nm[1] = ['#', '.', 'E']",
        "// m := [][]int{\n//   {2, 0, 1},\n//   {1, 0, 3},\n// }",
        "m = [[START, PATH, WALL], [WALL, PATH, GOAL]]",
        "m = [[Tile.Player, Tile.Empty, Tile.Wall], [Tile::Wall, Tile::Empty, Tile::Exit]]",
        "m = {{S, 0, CELL_WALL}, {CELL_WALL, 0, E}}",
        "m = [[S, GRASS, WALL], [WALL, GRASS, E]]",
        '[["start", "open", "block"], ["block", "open", "end"]]',
        "m = [[S, _, W], [W, _, E]]",
        "dirs = [[0, 1], [1, 0], [0, -1], [-1, 0]]\nm = [[2, 0, 1], [1, 0, 3]]",
        "int sol[2][3] = {\n {0, 0, 0},\n {0, 0, 0}};\nint m[2][3] = {{2, 0, 1}, {1, 0, 3}};",
        "const size = {rows: 2, cols: 3};\nconst m = ['S.#', '#.E'];",
        "array([[2, 0, 1],\n       [1, 0, 3]])",
        "path = [[2, 0, 1], [1, 0, 3]]",
        "S.#\n#.E\npath = [(0, 0), (0, 1), (1, 1), (1, 2)]",
        'm = """\nS.#\n#.E\n"""\nprint("Welcome",\n  "player")',
        "m = [[2, 0, 1], [1, 0, 3]]\nsolve(m, Point(0, 0), Point(1, 2))",
    ],
)
def test_a_literal(text):
    assert Board.parse(text, job="maze") == board("S.#/#.E")


def test_the_row_on_the_line_of_code_is_kept():
    assert Board.parse('m = ("#.#",\n "S..",\n "...",\n "#.E")') == board("#.#/S../.../#.E")


def test_a_third_name_is_offered_as_floor_and_as_wall():
    text = "[[WALL, PATH, WATER], [WATER, WATER, PATH], [PATH, PATH, WALL]]"
    with pytest.raises(BoardError, match="found 'WATER'") as caught:
        Board.parse(text)
    rivals = [Board.parse(text, blocked=doubt.options[1]) for doubt in caught.value.doubts]
    assert rivals == [board("#../.../..#"), board("#.#/##./..#")]
    assert Board.parse(text, blocked="WALL,WATER") == rivals[1]


def test_two_unknown_names_are_offered_as_the_wall():
    text = "[[BRICK, GRASS, GRASS], [GRASS, GRASS, BRICK]]"
    with pytest.raises(BoardError) as caught:
        Board.parse(text)
    assert ("--blocked", "BRICK") in [doubt.options for doubt in caught.value.doubts]
    assert Board.parse(text, blocked="BRICK") == board("#../..#")


@pytest.mark.parametrize("name", ["PAHT", "NO_WALL", "WALL_LEFT"])
def test_a_name_is_not_guessed_from_a_part(name):
    with pytest.raises(BoardError, match=f"Row 0, column 2 .* found '{name}'"):
        Board.parse(f"[[WALL, PATH, {name}], [PATH, PATH, WALL]]")


@pytest.mark.parametrize(("marks", "sure"), [("23", 1), ("29", 1), ("89", 1), ("36", 0)])
def test_numbers_far_apart_may_run_either_way(marks, sure):
    found = Board.parse("11111\n1{}001\n11101\n1{}001\n11111".format(*marks), job="maze")
    rivals = [doubt.rival.puzzle.start for doubt in found.doubts]
    assert (found.start, rivals) == ((1, 1), [] if sure else [(3, 1)])
