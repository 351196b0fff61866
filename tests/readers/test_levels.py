"""Several boards in one text or source file are a pack, and one with a stray line is not."""

import pickle
import random
from io import BytesIO

import pytest

from onestroke import Board, BoardError, read, read_pack, shortest
from tests.readers.boards import entries
from tests.readers.reading import board, parse

ONE, TWO = board("S../..."), board("S.#/...")
A, B = "S..\n...", "S.#\n..."


def found(text, **options):
    """Each board under its id, or its fault."""
    boards = {}
    for entry in entries(BytesIO(text.encode()), name="f", **options):
        try:
            boards[entry.id] = pickle.loads(pickle.dumps(entry)).load()
        except BoardError as error:
            boards[entry.id] = str(error)
    return boards


@pytest.mark.parametrize(
    "text",
    [
        *[f"{A}\n\n{B}", f"\n{A}\n \n\n{B}\n\n", f"{A}\n-----\n{B}", f"{A}\n\n---\n\n{B}"],
        *[f"2 3\n{A}\n\n2 3\n\n{B}", f"```\n{A}\n```\n```\n{B}\n```", f"{A}\n\n2 0 1\n0 0 0"],
        *[f"{A}\nSolution: RRDLL\n\n{B}\nSolution: none", f"Maze\n{A}\n\nMaze\n{B}"],
        *["2,0,0\n0,0,0\n,,\n2,0,1\n0,0,0", "2 3\n\n0 0\n\n2 3\n2\n0 0"],
        "[2, 0, 0]\n[0, 0, 0]\n\n[2, 0, 1]\n[0, 0, 0]",
        "m1.append([2,0,0])\nm1.append([0,0,0])\nm2.append([2,0,1])\nm2.append([0,0,0])",
        "Input: grid = [[2,0,0],[0,0,0]]\nOutput: 5\n\nInput: grid = [[2,0,1],[0,0,0]]\nOutput: 0",
        '{"levels": [[[2,0,0],[0,0,0]], [[2,0,1],[0,0,0]]]}',
        f'LEVELS = [\n"""\n{A}\n""",\n"""{B}""",\n]',
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_levels_without_titles_are_numbered(text, end):
    assert found(text.replace("\n", end)) == {"f:1": ONE, "f:2": TWO}


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (f"My pack\nby Ann\n\nLevel 1\n{A}\n\nLevel 2\n\n{B}", ["Level 1", "Level 2"]),
        (f"My pack\nLevel 1\n{A}\nLevel 2\n=======\n{B}", ["Level 1", "Level 2"]),
        (f"第1关：\n{A}\n第2关：\n{B}", ["第1关", "第2关"]),
        (f"# easy\n{A}\n\n// hard\n{B}", ["easy", "hard"]),
        (f"1.\n{A}\n\n2.\n{B}", ["1", "2"]),
        (f"## One\n```\n{A}\n```\n## Two\n```\n{B}\n```", ["One", "Two"]),
        (f"Level 1\nS..\n\n...\n\nLevel 2\n{B}", ["Level 1", "Level 2"]),
        ("Level 1,,\n2,0,0\n0,0,0\n,,\nLevel 2,,\n2,0,1\n0,0,0", ["Level 1", "Level 2"]),
        ("level1 = [[2,0,0],[0,0,0]]; level2 = [[2,0,1],[0,0,0]]", ["level1", "level2"]),
        ('easy = ["S..", "..."]\nnames = ["Ann", "Bob"]\nhard = ["S.#", "..."]', ["easy", "hard"]),
        ('levels = {"easy": ["S..", "..."], "hard": ["S.#", "..."]}', ["easy", "hard"]),
        (f'"""Two levels.\nBy Ann."""\na = """\n{A}\n"""\nb = """\\\n{B}"""', ["a", "b"]),
        (f"const one = `{A}`;\nconst two = `{B}`;", ["one", "two"]),
        (
            "int a[2][3] = {{2,0,0},{0,0,0}};\nint dirs[2][2] = {{0,1},{1,0}};\n"
            "int b[2][3] = {{2,0,1},{0,0,0}};\nint seen[2][3] = {{0,0,0},{0,0,0}};",
            ["a", "b"],
        ),
    ],
)
def test_a_title_or_a_variable_names_its_level(text, ids):
    assert list(found(text).items()) == list(zip(ids, [ONE, TWO], strict=True))


@pytest.mark.parametrize(
    "levels",
    [
        ["S..", "S.#"],
        ["1 . ./. . 2", "1 . 3/. . 2"],
        ["1,,/,,/,,2", "1,,3/,,2/,,"],
        ["#####/#   #/#####", "#####/# # #/#####"],
        ["+--+--+/   |  |/+  +  +/|      /+--+--+", "+--+--+/      |/+--+  +/|      /+--+--+"],
        ["0 0 0/1 1 0", "0 1 0/0 0 0", "0 0 1/1 0 0"],
        ["0 0 0/1 1 0", "0 1/0 0/1 0"],
    ],
)
def test_each_level_reads_as_it_would_alone(levels):
    text = "\n\n".join(levels).replace("/", "\n")
    assert list(found(text).values()) == [parse(level) for level in levels]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f"{A}\n\nS?.\n...\n\n{B}", "Line 4, column 2"),
        (f"{A}\n\nS?.\n...", "Line 4, column 2"),
        (f"First\n{A}\nSecond\n2,0,0\n0,NaN,0\n0,0,0\nThird\n{B}", "Line 6, column 3"),
        ('m1 = ["S..", "..."]\nm2 = ["S..", ...]\nm3 = ["S.#", "..."]', "Line 2, column 14"),
        (f'a = """\n{A}"""\nb = """\nS?.\n..."""', "Line 5, column 2"),
    ],
)
def test_a_broken_level_names_its_line_and_spoils_no_other(text, place):
    first, broken, *rest = found(text).values()
    assert (first, broken[: len(place)]) == (ONE, place)
    assert rest in ([], [TWO])


def test_a_row_that_may_belong_to_either_level_is_an_error():
    with pytest.raises(BoardError, match="stray empty line"):
        found(f"{A}\n\n...\n\n{B}")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("digits", ["01", "10"])
def test_the_matrices_of_a_pack_agree_on_the_wall(order, digits):
    levels = ["good = [[2,{0},{0}]]", "bad = [[2,{1},{0}]]"][::order]
    boards = found("\n".join(levels).format(*digits), job="stroke")
    assert boards == {"good": board("S.."), "bad": board("S#.")}
    assert [doubt.options for doubt in boards["bad"].doubts] == [("--blocked", digits[0])]


def test_a_legend_holds_for_every_level():
    boards = found("0 = wall\n\nFirst\n2 1 1\n0 0 1\n\nSecond\n2 0 1\n1 1 1", job="maze")
    assert boards == {"First": board("S../##."), "Second": board("S#./...")}


def test_one_board_is_never_the_first_of_several(tmp_path):
    for text in (f"{A}\n\n{B}", "level1 = [[2,0,0]]\nlevel2 = [[2,1,0]]"):
        (tmp_path / "two").write_text(text)
        assert len(list(read_pack(tmp_path / "two"))) == 2
        for one, given in ((read, tmp_path / "two"), (Board.parse, text)):
            with pytest.raises(BoardError, match="read_pack"):
                one(given)


def test_an_empty_line_anywhere_leaves_a_marked_maze_whole():
    dice = random.Random(0)
    for _ in range(200):
        rows, cols = dice.randint(2, 7), dice.randint(3, 7)
        cells = dice.choices("..#", k=rows * cols)
        for mark, at in zip("SE", dice.sample(range(rows * cols), 2), strict=True):
            cells[at] = mark
        lines = ["".join(cells[at : at + cols]) for at in range(0, rows * cols, cols)]
        at = dice.randrange(1, rows)
        assert parse("/".join([*lines[:at], "", *lines[at:]])) == board("/".join(lines))


def test_halves_that_could_be_levels_are_a_doubt_that_offers_the_pack():
    text = "0 0 0\n1 1 0\n\n0 0 0\n0 1 1\n0 0 0"
    (whole,) = found(text, job="maze").values()
    assert ("--format", "pack") in [doubt.options for doubt in shortest(whole).doubts]
    pack = found(text, job="maze", format="pack")
    assert list(pack.values()) == [board(".../##."), board(".../.##/...")]
    assert parse("S../...//.../..E").doubts == parse("S..//#../...").doubts == ()


def test_a_programs_other_lists_are_no_levels():
    text = (
        "maze = [[2,0,0],[0,0,0]]\ndp = [[0] * 3 for _ in range(2)]\n"
        "expected = [[0,2,2],[0,0,2]]\nfor a, b in [(0, 2), (2, 0)]:\n    print(a, b)"
    )
    assert found(text) == {"f": ONE}


@pytest.mark.parametrize(
    "code", ['a = ["S..", "..."]', f'a = """\n{A}\n"""', "a = [[2,0,0],\n[0,0,0]]"]
)
def test_a_grid_typed_beside_code_is_a_level_or_a_doubt(code):
    assert list(found(f"{code}\n\n{B}").values()) == [ONE, TWO]
    assert list(found(f"{B}\n\n{code}").values()) == [TWO, ONE]
    text = f"2 0 1\n0 0 0\n\n{code}"
    (alone,) = found(text).values()
    assert ("--format", "pack") in [doubt.options for doubt in alone.doubts]
    assert list(found(text, format="pack").values()) == [TWO, ONE]
    (commented,) = found(f"# S.#\n# ...\n{code}").values()
    assert "another level" not in str(commented.doubts)


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        (f"{A}\n\n...\n...\n\nS...\n....", [True, True, False]),
        (f"S...\n....\n\n...\n...\n\n{B}", [False, True, True]),
        (f"{A}\n\n....\n....\n\n{B}", [False] * 3),
        (f"One\n{A}\n\nSecond\n...\n...\n\nThird\n{B}", [False] * 3),
        (f"{A}\n\n....\n....\n\nS...\n....\n\n....\n...E", [False, True, True, True]),
    ],
)
def test_a_level_with_no_start_may_be_half_of_its_neighbour(text, doubted):
    assert [bool(level.doubts) for level in found(text).values()] == doubted


@pytest.mark.parametrize(
    "text",
    [
        *[f"{A}\n---\n{B}", f"1\n{A}\n2\n{B}", f"# 1\n{A}\n\n# 2\n{B}", f"; 1\n{A}\n\n; 2\n{B}"],
        *[f"2 3\n{A}\n2 3\n{B}", f"2\n2 3\n{A}\n2 3\n{B}", "2 0 0\n0 0 0\n-----\n2 0 1\n0 0 0"],
        "int a[2][3]={{2,0,0},{0,0,0}};\nint b[2][3]={{2,0,1},{0,0,0}};",
        "levels=[{map:[[2,0,0],[0,0,0]]},{map:[[2,0,1],[0,0,0]]}]",
    ],
)
def test_levels_need_no_empty_line_between_them(text):
    assert list(found(text).values()) == [ONE, TWO]


@pytest.mark.parametrize("declared", ["[3][3]=", "[ROWS][COLS] = "])
def test_an_array_in_c_needs_no_inner_braces(declared):
    flat = f"int a{declared}{{2,0,0,\n0,1,0,\n0,0,0}};"
    assert found(flat) == {"f": board("S../.#./...")}
    assert len(found(flat + "\nint b[2][3] = {{2,0,1},{0,0,0}};")) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("...\n.#.\n...\n---\n.#.\n##.\n...", "several levels"),
        ("0 0 0     0 1 0\n1 1 0     1 1 0", "wide gap"),
        ('level1 = [[2,0,0],[0,0,0]]\nlevel2 = "S#.\\n#.."', "Line 2 may"),
        ("maze = [[2,0,0],[0,0,0]]\nprint(maze[0][1] == 1)\nmaze[0][1] = 1", "Line 3 may"),
        ('{"map": [[2,0,0]], "map2": [[2,1,0]]}', "'map2' may hold another level"),
        ('{"grid": ["S."], "levels": [{"grid": ["S#."]}]}', "'levels' may hold another level"),
    ],
)
def test_what_may_be_another_level_is_a_doubt(text, words):
    (one,) = found(text).values()
    assert words in " ".join(doubt.message for doubt in one.doubts)


def test_a_level_under_a_misspelt_key_is_reported():
    boards = found('{"a": {"grid": ["S..", "..."]}, "b": {"gird": ["S#."]}, "c": {"by": "me"}}')
    assert list(boards.values()) == [ONE, "The key \"grid\" is missing. Is it misspelt as 'gird'?"]


@pytest.mark.parametrize(
    "text",
    [
        "int dx[9] = {0,0,0,1,1,1,2,2,2};\nint maze[3][3] = {{2,0,0},{0,1,0},{0,0,0}};",
        *[f"int maze{size} = {{\n2,0,0,\n0,1,0,\n0,0,0\n}};" for size in ("[]", "[10][10]")],
        "int maze[3][3] = {2,0,0,0,1,0,0,0,0};",
        "maze = [[2,0,0],[0,1,0],[0,0,0]]\n# maze[0][0] = start",
        '{"grid": ["S..", ".#.", "..."], "theme": {"grid": "#cccccc"}}',
        '{"levels": [{"grid": ["S..", ".#.", "..."]}], "meta": {"maps": ["forest", "cave"]}}',
    ],
)
def test_what_stands_beside_one_level_is_no_other(text):
    (one,) = found(text).values()
    assert one == board("S../.#./...")
    assert "another" not in str(one.doubts)
