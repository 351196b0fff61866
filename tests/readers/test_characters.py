import pytest

from onestroke import Board, depth_first, solve
from onestroke.render.terminal import Screen, render
from tests.figures import sketch
from tests.readers.reading import board, fault, notes, parse

MAZE = "#####/#S..#/###.#/#E..#/#####"


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize(
    "signs",
    [
        *["#.SE", "# SE", "×oSE", "xoSE", "XOSE", "█ SE", "█.se", "■□◎●", "#.SG", "#.ST", "#.SF"],
        *[
            "# AB",
            "#.ab",
            "% P.",
            "%-P.",
            "⬛⬜🟢🔴",
            "🧱⬜🐭🧀",
            "🟦⬜SE",
            "墙口起终",
            "*.SE",
            "* SE",
        ],
        *["W.SE", "@.SE", "+.SE", "#_SE", "#-SE", "#0SE", "1.SE", "1 SE", "0 SE", "#.mc", "# ox"],
    ],
)
def test_the_usual_signs(signs, gap):
    rows = MAZE.translate(str.maketrans("#.SE", signs)).split("/")
    assert parse("/".join(gap.join(row) for row in rows)) == board(MAZE)


def test_the_usual_signs_need_no_note():
    assert [parse(text).notes for text in ("S.#/..G", "xoo/Soo", "####/#A B/####")] == [()] * 3


def test_two_other_marks_are_the_ends_with_a_note():
    found = parse("..k/#../q..")
    assert found == board("..S/#../E..")
    assert "'k' was read as the start, and 'q' as the end" in notes(found)


def test_one_other_mark_is_the_end_only_of_a_maze():
    assert parse("S.#/..X", job="maze") == board("S.#/..E")
    assert "Line 2, column 3" in fault("S.#/..X", job="stroke")


def test_e_and_x_are_entrance_and_exit():
    assert parse("####/x  e/####", job="maze") == board("####/E..S/####")


def test_the_entrance_is_the_arrow_that_points_inwards():
    assert parse("#^#/#.#/#^#") == board("#E#/#.#/#S#")


def test_a_pac_man_layout_may_have_ghosts_and_much_food():
    assert parse("%%%%%/%P G%/%.o.%/%%%%%") == board("#####/#S..#/#E.E#/#####")


def test_blocked_settles_any_doubt():
    assert "--blocked" in fault("abb/aab")
    assert parse("abb/aab", blocked="b") == board(".##/..#")
    assert parse("S.#/~~.", blocked="~") == board("S../##.")
    assert parse("S.#/~~.", blocked="~#") == board("S.#/##.")
    assert parse("S. /.. ", blocked=" ").free_count == 4
    assert parse("S ./...", blocked=" ") == board("S#./...")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("S../.?./..E", ["Line 2, column 2", "'?'", "expected a free cell"]),
        ("S.#/.x./..E", ["Line 2, column 2", "'x'"]),
        ("?../.S./..E", ["Line 1, column 1", "'?'"]),
        ("Level/  S../  ..Z", ["Line 3, column 5", "'Z'"]),
        ("S . ./. . Z", ["Line 2, column 5", "'Z'"]),
        ("S.../. ../..#.", ["Line 2, column 2", "' '"]),
        ("S../..S", ["Line 2, column 3", "second start", "Line 1, column 1"]),
        ("S../../...", ["Line 2, column 3", "2 cells", "have 3"]),
        ("S../.../..", ["Line 3, column 3", "2 cells"]),
        ("../S../...", ["Line 1", "2 cells"]),
        ("S../..../...", ["Line 2, column 4", "4 cells"]),
        ("S . ./. ./. . .", ["Line 2", "2 cells"]),
        ("S../not a row/...", ["Line 2"]),
        (".abc.../S....../.......", ["Line 1, column 2", "'a'"]),
        ("", ["empty"]),
        (" / /", ["empty"]),
        ("```/```", ["empty"]),
        ("hello world", ["'hello world'", "no board"]),
    ],
)
def test_a_fault_names_its_place_and_cause(text, said):
    assert [part for part in said if part not in fault(text)] == []


SCREENS = [Screen(), Screen(ascii=True), Screen(colour=True)]
PRINTED = [
    board("#S##/..../..../#..."),
    board("S../..E"),
    board("S../..#", walls=[[[0, 0], [0, 1]]]),
    board("..../..../...#", checkpoints=[[0, 0], [2, 0], [0, 2]]),
    board("....../......", checkpoints=[[r, abs(5 * r - c)] for r in (0, 1) for c in range(6)]),
    board(".../.../...", checkpoints=[[0, 0], [2, 2]], walls=[[[0, 0], [0, 1]]]),
]


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("printed", PRINTED)
def test_a_printed_board_reads_back(printed, screen):
    for words in ("Board: 4 rows, 4 columns.\nFormat: text.", "棋盘：4 行，4 列。\n格式：text。"):
        assert Board.parse(f"{render(sketch(printed), screen)}\n{words}\n") == printed


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize(
    "printed", [board for board in PRINTED if board.checkpoints or not board.ends]
)
def test_a_printed_solution_reads_back_as_its_board(printed, screen):
    solved = solve(printed)
    assert solved.status == "solved"
    assert Board.parse(render(sketch(solved), screen) + f"\nMoves: {solved.moves}") == printed


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize(
    "maze",
    [
        board("#####/#S..#/#.#.#/#.#E#/#####"),
        board("S../.#./#.E"),
        board("S../..E"),
        board("S.#E"),
        board("S../#.E", walls=[[[0, 1], [1, 1]]]),
    ],
)
def test_a_searched_maze_reads_back_given_its_ends(maze, screen):
    found = Board.parse(render(sketch(depth_first(maze, order="DRUL")), screen), job="maze")
    assert found.replace(start=maze.start, end=maze.ends) == maze


def test_the_cells_of_a_reason_read_back_as_free():
    assert parse("■ ▲ ■/▲ □ ▲/■ ◎ ■/No solution.") == board("#.#/.../#S#")
    assert parse("# ! #/! . !/# S #/No solution.") == board("#.#/.../#S#")
    assert parse(": S :/. : ./: . :") == board(".S./.../...")
