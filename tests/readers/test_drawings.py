"""Thin walls, micromouse and Moving AI."""

import pytest

from onestroke import BoardError, read, read_pack, shortest
from tests.readers.boards import entries
from tests.readers.reading import board, fault, notes, parse

WALLS = [[[0, 0], [1, 0]], [[0, 1], [0, 2]]]
MAP = "type octile/height 2/width 4/map/.GTW/@SOW"


@pytest.mark.parametrize(
    "text",
    [
        "+--+--+--+/|S    |  |/+--+  +  +/|       E|/+--+--+--+",
        "+-+-+-+/|S  | |/+-+ + +/|    E|/+-+-+-+",
        "o---o---o---o/| S     |   |/o---o   o   o/|         G |/o---o---o---o",
        "┌───────┬───┐/│ S     │   │/├───╴   ╵   │/│         E │/└───────────┘",
        "┌───┬─┐/│S  │ │//├── │ │/│    E│/└─────┘",
        "+--+--+--+/|S  * |  |/+--+  +  +/|   *   E|/+--+--+--+",
        "╔═══╦═╗/║S  ║ ║/╠══ ║ ║/║    E║/╚═════╝",
        "2 3/ - - -/|S .|.|/ -/|. . F|/ - - -",
        "+--+--+--+/      |  |/+--+  +  +/|/+--+--+--+",
        "+  +--+--+/|     |  |/+--+  +  +/|        |/+--+--+  +",
        "+--+--+--+/|S    |  |/+--+  +  +/|        |/+--+--+  +",
        "#  #######/#     #  #/####  #  #/#        #/#######  #",
        "   _ _/|_  | |/|_ _  |",
        "Maze/------------//  +--+--+--+/  |S    |  |//  +--+  +  +/  |       E|/  +--+--+--+",
    ],
)
def test_drawings_of_one_maze(text):
    assert parse(text) == board("S../..E", walls=WALLS)


def test_a_line_with_no_flat_wall_may_be_empty():
    assert parse(" - -/|S|.|//|. F|/ - -") == board("S./.E", walls=[[[0, 0], [0, 1]]])


def test_marks_on_the_lines_make_each_character_a_cell_unless_walls_are_asked():
    text = "+--+--+--+/S     |  |/+--+  +  +/|        E/+--+--+--+"
    assert (parse(text).rows, parse(text).start) == (5, (1, 0))
    assert "Each character is a cell" in notes(parse(text))
    assert parse(text, format="walls") == board("S../..E", walls=WALLS)


def test_a_freehand_drawing_is_a_grid_of_characters():
    text = "+-----+/|S |  |/| -+ E|/+-----+"
    assert parse(text) == board("#######/#S.#..#/#.##.E#/#######")
    assert "regular" in fault(text, format="walls")
    assert "regular" in fault("-1 -1 -1/0 0 0/-1 -1 -1", format="walls")


def test_ruled_lines_are_no_walls():
    zip_ = board("../..", checkpoints=[[0, 0], [1, 0]], walls=[[[0, 0], [1, 0]]])
    assert parse(".-.-./|1| |/.x.-./|2| |/.-.-.") == zip_
    assert parse(".-.-./|1o |/.x.o./|2o |/.-.-.") == zip_
    assert parse("+---+---+/| S |   |/+---+---+/| # |   |/+---+---+") == board("S./#.")


def test_micromouse_runs_from_the_corner_to_the_centre():
    rows = ["o---" * 4 + "o", *["|" + " " * 15 + "|", "o   " * 4 + "o"] * 4]
    text = "/".join([*rows[:-1], rows[0]])
    assert parse(text) == board("..../.EE./.EE./S...")
    assert "contest" in notes(parse(text))
    assert parse(text, job="stroke").start is None
    assert parse(text.replace("o", "+")).start is None
    assert parse(text.replace("o", "+"), format="micromouse") == parse(text)


def test_the_simulators_numbers_count_upwards():
    lines = [
        f"{x} {y} {y == 2:d} {x == 2 or x == y == 0:d} {y == 0:d} {x == 0 or (x, y) == (1, 0):d}"
        for x in range(3)
        for y in range(3)
    ]
    assert parse("/".join(lines)) == board(".../.E./S..", walls=[[[2, 0], [2, 1]]])
    assert "x=2 y=2" in fault("/".join(lines[:-1]), format="mms")
    assert "Line 10" in fault("/".join([*lines, lines[0]]))


def test_terrain():
    assert parse(MAP) == parse(MAP.lower()) == board("..##/#.##")
    assert "Water" in notes(parse(MAP))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MAP.replace("@SOW", "@SO"), "Line 6, column 4"),
        (MAP.replace("@", "x"), "Line 6, column 1: found 'x'"),
        (MAP.replace("height 2", "height 3"), "height of 3, but 2 rows"),
        (MAP + "/....", "height of 2, but 3 rows"),
        (MAP.replace("width 4", "width four"), "Line 3"),
        ("+--+--+/|S  ?E|/+--+--+", "Line 2, column 5"),
    ],
)
def test_faults(text, said):
    assert said in fault(text)


@pytest.fixture
def scenario(tmp_path):
    def write(*lines):
        (tmp_path / "a.map").write_text(MAP.replace("/", "\n"))
        (tmp_path / "a.map.scen").write_text("\n".join(["version 1", *lines]))
        return tmp_path / "a.map.scen"

    return write


def test_scenarios_share_the_map_beside_them(scenario):
    path = scenario("0\tmaps/a.map\t4\t2\t0\t0\t1\t1\t2", "", "0 ..\\other.map 4 2 1 0 1 1 1.00")
    one, other = read_pack(path)
    assert (one, one.id, one.reading.length) == (board("S.##/#E##"), "a.map.scen:1", 2)
    assert (other.start, other.reading.length) == ((0, 1), 1)
    first, second = read_pack(scenario(*["0 a.map 4 2 0 0 1 1 2"] * 2))
    assert first.grid is second.grid


def test_a_scenario_on_water_keeps_to_it(scenario):
    assert shortest(read(scenario("0 a.map 4 2 3 0 3 1 1"))).moves == "D"


def test_a_bad_scenario_spoils_no_other(scenario):
    good = "0 a.map 4 2 0 0 1 1 2"
    found = list(
        entries(scenario("0 a.map 4 2 2 0 1 1 2", "0 a.map 8 4 0 0 1 1 2", "0 a.map", good))
    )
    for entry, said in zip(found, ["Line 2.*wall", "Line 3.*4×8", "Line 4.*length"], strict=False):
        with pytest.raises(BoardError, match=said):
            entry.load()
    assert found[3].load().start == (0, 0)


def test_a_scenario_needs_its_map(scenario):
    path = scenario("0 a.map 4 2 0 0 1 1 2")
    with path.open("rb") as stream, pytest.raises(BoardError, match="by name"):
        next(entries(stream))
    path.with_suffix("").unlink()
    with pytest.raises(BoardError, match=r"a\.map is not beside"):
        read(path)
