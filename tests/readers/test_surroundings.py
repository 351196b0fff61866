"""Every format, as editors, chats and keyboards change it."""

import re
from io import BytesIO
from textwrap import indent

import pytest

from onestroke import Board, BoardError
from tests.readers.boards import entries
from tests.readers.reading import board, fault, notes, parse

SAMPLES = [
    "#S##/..../..../#...",
    "#####B#/##### #/####   /A    ##",
    "× × × ×/× S o ×/× o E ×/× × × ×",
    "█████/█S  █/███ █/█E  █/█████",
    "2 0 0/1 0 0/0 0 0",
    "2,0,0/1,0,0/0,0,0",
    "2000/1000/0000",
    "[[2, 0, 0],/ [1, 0, 0]]",
    "1 . ./. 3 ./. . 2",
    "4 4/0 2 3 12/0 1",
    "2 3//0 1",
    "3,2,0,1,2,5,4",
    "2 2/07 09/07 10",
    "+--+--+/      |/+--+  +/|      /+--+--+",
    "type octile/height 2/width 3/map/..T/@..",
    '{"grid": ["S..", "#.."]}',
    '{/  "grid": ["S..", "#.."],/  "loop": false/}',
]
CHANGES = {
    "title": lambda text: f"Level 15\n\n{text}",
    "underlined title": lambda text: f"No.15\n=========\n{text}",
    "Chinese title": lambda text: f"第15关：\n{text}\n",
    "comments": lambda text: f"# made on 2 May\n{text}\n// the end",
    "indented": lambda text: indent(text, "    "),
    "indented under a title": lambda text: "A maze\n" + indent(text, "\t"),
    "fence": lambda text: f"Try this one:\n```text\n{text}\n```\nThanks!",
    "empty lines": lambda text: f"\n \n{text}\n\n  \n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "CR": lambda text: text.replace("\n", "\r"),
    "trimmed": lambda text: re.sub(r"(?m) +$", "", text),
    "trailing spaces": lambda text: text.replace("\n", " \n") + " ",
    "lower case": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "full width": lambda text: re.sub(r"[0-9,#.]", lambda sign: chr(ord(sign[0]) + 0xFEE0), text),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_surroundings_change_nothing(sample, change):
    text = CHANGES[change](sample.replace("/", "\n"))
    assert Board.parse(text) == parse(sample)
    assert [entry.load() for entry in entries(BytesIO(text.encode()))] == [parse(sample)]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
@pytest.mark.parametrize("title", ["", "第15关\n"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_encodings_change_nothing(sample, title, encoding):
    data = (title + sample.replace("/", "\n")).encode(encoding)
    assert Board.parse(data) == next(entries(BytesIO(data))).load() == parse(sample)


def test_any_other_encoding_is_named():
    assert Board.parse("××\nSo".encode("cp1252"), encoding="cp1252") == board("##/S.")
    assert Board.parse("██\nS.".encode("cp437"), encoding="cp437") == board("##/S.")
    with pytest.raises(BoardError, match=r"Line 2 .*--encoding"):
        Board.parse("\nCafé\nS.".encode("cp1252"))
    for name in ("nonsense", "hex", "rot13", "", "idna", "undefined", 8):
        assert "is no encoding" in fault("S.", encoding=name)


def test_an_id_in_another_encoding():
    data = '{"id": "Übung", "grid": ["S."]}\n'.encode("cp1252") * 2
    assert [entry.load().id for entry in entries(BytesIO(data), encoding="cp1252")] == ["Übung"] * 2


@pytest.mark.parametrize("size", ["2 3/", "3 2/", "2,3/", "2x3/", "2/3/"])
def test_a_size_line(size):
    assert parse(f"{size}S../#..") == parse(f"S../#../{size}") == board("S../#..")


def test_a_size_line_that_disagrees_is_a_fault():
    assert "3×3, but the grid is 2×3" in fault("3 3/S../#..")


def test_what_is_skipped_is_noted():
    assert "line 1: 'Level 1'" in notes(parse("Level 1/S../#.."))
    assert "'0 0 1 2'" in notes(parse("2 3/.../#../0 0 1 2"))
    assert "Line 2 is empty" in notes(parse("S..//#.."))
    assert "line 2" in notes(parse("#####/#S E/#####"))
    assert "indented unevenly" in notes(parse("S../    #../    ..."))


def test_an_empty_line_is_a_row_among_free_spaces():
    assert parse("A ##//#  B /## ##") == board("S.##./...../#..E./##.##")


@pytest.mark.parametrize(
    "text",
    [
        "  0 1 2 3/0 S . # ./1 . . # ./2 . . . E",
        "Level 2/  A B C D/1 S . # ./2 . . # ./3 . . . E/",
        " 0123/0S.#./1..#./2...E",
        "   1234/ 1 S.#./ 2 ..#./ 3 ...E",
        "   0  1  2  3/0  2  0  1  0/1  0  0  1  0/2  0  0  0  3",
    ],
)
def test_numbers_along_the_edges_are_no_cells(text):
    found = parse(text, job="maze")
    assert found == board("S.#./..#./...E")
    assert "was read as column names" in notes(found)


@pytest.mark.parametrize("last", ["2 0 0", "3 0 0 0", "2 0 0 0 0"])
def test_a_faulty_numbered_row_is_refused(last):
    assert fault(f"  0 1 2/0 0 0 0/1 0 1 0/{last}").startswith("Line ")


@pytest.mark.parametrize(
    "text",
    [
        *["> S.#\n> #.E", "// S.#\n// #.E", "1: S.#\n2: #.E", "Row 0: 2 0 1\nRow 1: 1 0 3"],
        *["S.#/#.E", r'"S.#\n#.E"', '"S.#" +\n"#.E";', "1\n2 3\nS.#\n#.E"],
        *["|S|.|#|\n|#|.|E|", "S | 0 | 1\n1 | 0 | E", "[S][ ][X]\n[X][ ][E]"],
        *["[2 0 1; 1 0 3]", "m = [2 0 1\n     1 0 3];", "S false true\ntrue false E"],
        *[
            'm.append(["S", ".", "#"])\nm.append(["#", ".", "E"])',
            "m.push([2,0,1]);\nm.push([1,0,3]);",
        ],
        *["0 = wall, 1 = path\n2 1 0\n0 1 3", "2 1 0\n0 1 3\n0表示墙，1表示通路"],
    ],
)
def test_a_maze_as_people_post_it(text):
    assert Board.parse(text, job="maze") == board("S.#/#.E")


def test_a_row_of_letters_is_no_title():
    assert parse("SFFF/FHFH/FFFH/HFFG") == board("S.../.#.#/...#/#..E")


def test_a_wall_of_bars_is_no_separator():
    assert parse("S|E/.|./...") == board("S#E/.#./...")


@pytest.mark.parametrize("rows", ["S.#/#.E", "S 0 1/1 0 E", "#S###/#  E#/#####"])
@pytest.mark.parametrize(
    "code",
    [
        'maze = """{}"""',
        'maze = """\\/{}"""/',
        "# The first level/self.level = r'''/{}/'''.strip()/solve(level)",
        'load("""/{}/""")',
        "const maze = `{}`;",
    ],
)
def test_a_string_of_several_lines_in_code(code, rows):
    assert parse(code.format(rows)) == parse(rows)


def test_a_fault_in_such_a_string_keeps_its_place():
    assert fault('maze = """/S../.?./"""').startswith("Line 3, column 2")


@pytest.mark.parametrize("text", ["//", "//\n//", "Row 1:"])
def test_a_gutter_with_no_rows_is_an_error(text):
    with pytest.raises(BoardError, match="Line 1, column 1"):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Level 1,,,/S,,,/,#,#,/,,,", "S.../.##./...."),
        (",S,,/,#,#,/,,,#", ".S../.##./...#"),
        ("3 4/,,,/,S,#,/,#,,#", "..../.S#./.#.#"),
        ("Level 1,,,,/,,,,/,,S,,/,,,,/,,,,/,,,#,", "...../..S../...../...../...#."),
    ],
)
def test_free_cells_at_the_edge_of_a_table_are_no_margin(text, rows):
    assert parse(text) == board(rows)
