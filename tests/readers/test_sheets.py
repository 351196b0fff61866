"""Spreadsheets as people paint them."""

from io import BytesIO
from itertools import product
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Border, Color, GradientFill, PatternFill, Side

from onestroke import Board, BoardError, GaveUp, generate
from onestroke.base.clock import Clock
from onestroke.readers import write
from tests.readers.boards import entries
from tests.readers.reading import board


def made(**cells):
    sheet = Workbook().active
    for name, value in cells.items():
        sheet[name] = value
    return sheet


def fill(**colour):
    return PatternFill("solid", fgColor=Color(**colour))


def loaded(sheet, **options):
    saved = BytesIO()
    sheet.parent.save(saved)
    (entry,) = entries(BytesIO(saved.getvalue()), **options)
    return entry.load()


@pytest.mark.parametrize("cells", [("A1", "B2", "C3"), ("B2", "C3", "D4"), ("C2", "D3", "E4")])
def test_a_zip_may_begin_anywhere(cells):
    sheet = made(**dict(zip(cells, (1, 2, 3), strict=True)))
    found = loaded(sheet)
    assert found == board(".../.../...", checkpoints=[[0, 0], [1, 1], [2, 2]])
    assert [doubt.options for doubt in found.doubts] == [("--format", "zip")] * (cells[0] != "A1")
    assert all(doubt.rival.puzzle == loaded(sheet, format="zip") for doubt in found.doubts)


@pytest.mark.parametrize(
    ("wall", "floor"),
    [
        ({"indexed": 0}, {"indexed": 1}),
        ({"indexed": 8}, {"indexed": 9}),
        ({"indexed": 64}, {"indexed": 65}),
        ({"theme": 1}, {"theme": 0}),
        ({"theme": 0, "tint": -0.5}, {"rgb": "FFFFFF"}),
        ({"rgb": "FF203040"}, {"rgb": "FFFFF2CC"}),
    ],
)
def test_a_fill_counts_by_its_real_colour(wall, floor):
    sheet = made(A1="S", C1="E")
    for name in ("B1", "A2", "B2", "C2"):
        sheet[name].fill = fill(**(wall if name == "B1" else floor))
    assert loaded(sheet) == board("S#E/...")


def test_a_merged_wall_is_all_wall():
    sheet = made(A1="S", B1=".", C1=".", A2="#", A3=".", B3=".", C3="E")
    sheet.merge_cells("A2:C2")
    assert loaded(sheet) == board("S../###/..E")
    sheet = made(A1="Level one", A2="S", C4="E")
    sheet["A3"].fill = fill(rgb="000000")
    sheet.merge_cells("A1:C1")
    sheet.merge_cells("A3:B3")
    assert loaded(sheet) == board("S../##./..E")


def test_a_filled_row_or_column_is_all_wall():
    sheet = made(A1="S", C3="E")
    sheet.row_dimensions[2].fill = fill(rgb="000000")
    assert loaded(sheet) == board("S../###/..E")
    sheet = made(A1="S", C3="E")
    sheet.column_dimensions["B"].fill = fill(rgb="000000")
    assert loaded(sheet) == board("S#./.#./.#E")


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_passed_over(state):
    sheet = made(A1="S", B1=".")
    hidden = sheet.parent.create_sheet()
    hidden.append([5, 5, 7, 7])
    hidden.sheet_state = state
    assert loaded(sheet) == board("S.")


def test_a_huge_merged_wall_is_refused():
    sheet = made(A1="S", A2="#")
    sheet.merged_cells.add("A2:XFD1000000")
    with pytest.raises(BoardError, match="past the limit"):
        loaded(sheet)


def test_a_long_sheet_keeps_to_the_deadline():
    with Clock(0), pytest.raises(GaveUp):
        loaded(made(A1="S", A99="E"))


def bordered(sheet, drawing, wall=None, ruling=None, corner=(2, 2), both=True):
    """Gives the sheet the lines of a `+--+` drawing, on one or on `both` cells beside each."""
    lines = drawing.split("/")
    for r, c in product(range(len(lines) // 2), range(len(lines[0]) // 3)):
        y, x = 2 * r + 1, 3 * c + 1
        signs = {"bottom": lines[y + 1][x], "right": lines[y][x + 2]}
        signs |= {"top": lines[y - 1][x]} if both or not r else {}
        signs |= {"left": lines[y][x - 1]} if both or not c else {}
        sides = {name: ruling if s == " " else wall or Side("thin") for name, s in signs.items()}
        cell = sheet.cell(corner[0] + r, corner[1] + c, lines[y][x : x + 2].strip() or None)
        cell.border = Border(**sides)
    return sheet


MAZE = "+--+--+--+/      |  |/+--+  +  +/|         /+--+--+--+"


def drawn(text, **options):
    return Board.parse(text.replace("/", "\n"), **options)


@pytest.mark.parametrize("both", [True, False])
@pytest.mark.parametrize(
    ("wall", "ruling"),
    [
        (Side("thin"), None),
        (Side("thick"), Side("thin")),
        (Side("thin"), Side("dotted")),
        (Side("thin"), Side("thin", color="D0D0D0")),
        (Side("medium"), Side("medium", color="FFFFFF")),
    ],
)
def test_borders_are_thin_walls(wall, ruling, both):
    found = loaded(bordered(made(A1="My maze"), MAZE, wall, ruling, (3, 2), both))
    assert (found, found.doubts) == (drawn(MAZE), ())
    assert (found.start, found.ends) == ((0, 0), ((1, 2),))


@pytest.mark.parametrize("seed", range(5))
def test_a_generated_maze_reads_back_from_its_borders(seed):
    maze = generate.maze(4 + seed, 5, seed=seed)
    text = write(maze, "walls").strip().replace("\n", "/")
    assert loaded(bordered(made(), text, corner=(1, 1))) == maze


@pytest.mark.parametrize("marks", [("Exit", "Start"), ("←", "←")])
def test_marks_outside_the_outline(marks):
    found = loaded(bordered(made(A2=marks[0], E3=marks[1]), MAZE))
    assert found == drawn(MAZE).replace(start=(1, 2), end=(0, 0))


def test_a_zip_with_heavy_walls_in_a_ruled_table():
    text = "+--+--+--+/|1    |  |/+  +  +  +/|##    2 |/+--+--+--+"
    assert loaded(bordered(made(), text, Side("thick"), Side("thin"))) == drawn(text)


def test_borders_with_no_outline_are_a_doubt():
    sheet = made(A1="S", B1=".", A2=".", B2="E")
    sheet["A1"].border = Border(right=Side("thick"))
    found = loaded(sheet)
    (doubt,) = found.doubts
    assert (found, doubt.options) == (board("S./.E"), ("--format", "walls"))
    assert (
        doubt.rival.puzzle
        == loaded(sheet, format="walls")
        == board("S./.E", walls=[[[0, 0], [0, 1]]])
    )


def test_a_ruled_table_and_an_underlined_title_are_no_walls():
    table = "+--+--+--+/|S |. |# |/+--+--+--+/|. |. |E |/+--+--+--+"
    sheet = bordered(made(A1="Level one"), table, corner=(2, 1))
    sheet["A1"].border = Border(top=Side("thick"), bottom=Side("thick"))
    found = loaded(sheet)
    assert (found, found.doubts) == (board("S.#/..E"), ())


@pytest.mark.parametrize(
    ("wall", "floor"),
    [
        (fill(theme=4), fill(theme=7)),
        (fill(theme=7), fill(theme=4)),
        (fill(rgb="FFFF00"), fill(rgb="000000")),
        (PatternFill("darkGrid"), PatternFill()),
        (PatternFill("lightUp", fgColor="FF0000"), PatternFill()),
        (GradientFill(stop=("000000", "FFFFFF")), PatternFill()),
    ],
)
def test_the_floor_is_the_paint_under_the_marks(wall, floor):
    sheet = made(A1="S", C2="E")
    for name in ("A1", "B1", "C1", "A2", "B2", "C2"):
        sheet[name].fill = wall if name == "B1" else floor
    assert loaded(sheet) == board("S#./..E")


def test_with_unpainted_marks_the_lighter_theme_colour_is_the_floor():
    sheet = made(A1="S", C1="E")
    for name in ("B1", "A2", "B2", "C2"):
        sheet[name].fill = fill(theme=4 if name == "B1" else 9)
    assert loaded(sheet) == board("S#E/...")


@pytest.mark.parametrize("far", ["Z900000", "XFD2"])
@pytest.mark.parametrize("value", [None, "total"])
def test_a_far_cell_is_no_part_of_the_board(far, value):
    sheet = made(A1="S", B1=".", A2=".", B2="E", **{far: value})
    sheet[far].fill = fill(rgb="000000")
    found = loaded(sheet)
    assert (found, ["far from" in note for note in found.notes]) == (
        board("S./.E"),
        [True] * bool(value),
    )


def test_a_painted_maze_may_have_two_ends():
    sheet = made(A1="S", C1="E", C2="E")
    sheet["B1"].fill = fill(rgb="000000")
    assert loaded(sheet) == board("S#E/..E")


def test_a_strict_workbook_is_named():
    saved, strict = BytesIO(), BytesIO()
    made(A1="S").parent.save(saved)
    with ZipFile(saved) as usual, ZipFile(strict, "w") as book:
        for name in usual.namelist():
            old = b"schemas.openxmlformats.org/officeDocument/2006"
            book.writestr(
                name, usual.read(name).replace(old, b"purl.oclc.org/ooxml/officeDocument")
            )
    with pytest.raises(BoardError, match=r"Strict Open XML.*Excel Workbook"):
        next(entries(BytesIO(strict.getvalue())))


PAINTS = {"#": "000000", "g": "00B050", "r": "FF0000", "t": "00B0F0", "s": "00B0F0", "*": "000000"}
PAINTS |= dict.fromkeys(":o", "FFF2CC")


def painted(rows, corner=(1, 1), **cells):
    """`s` is a start on a blue tile, `*` a dot on black, and `:` and `o` a dot and 0 on cream."""
    sheet = made(**cells)
    for r, row in enumerate(rows.split("/"), corner[0]):
        for c, sign in enumerate(row, corner[1]):
            if sign in PAINTS:
                sheet.cell(r, c).fill = fill(rgb=PAINTS[sign])
            if value := {"s": "S", "*": ".", ":": ".", "o": "0"}.get(
                sign, sign not in PAINTS and sign.strip()
            ):
                sheet.cell(r, c, value)
    return sheet


@pytest.mark.parametrize(
    ("rows", "meant"),
    [
        ("S   /    /    /   #", "S.../..../..../...#"),
        ("S  /   /  E", "S../.../..E"),
        ("#####/#r  #/### #/#g  #/#####", "#####/#E..#/###.#/#S..#/#####"),
        ("S  /  r", "S../..#"),
        ("S*./.*./..E", "S#./.#./..E"),
        ("S#./.#./..E", "S#./.#./..E"),
        ("S::/.:./..E", "S../.../..E"),
        ("Soo/o#o/ooo", "S../.#./..."),
        ("tttt/t ts/tt t", "..../.#.S/..#."),
    ],
)
def test_a_painted_board_is_what_it_looks_like(rows, meant):
    found = loaded(painted(rows))
    assert (found, found.doubts) == (board(meant), ())


def test_painted_tiles_may_begin_anywhere():
    assert loaded(painted("ttt/t s", (3, 2))) == board(".../.#S")


@pytest.mark.parametrize(
    ("corner", "words"),
    [
        ((2, 2), {}),
        ((3, 1), {"A1": "Maze 1"}),
        ((1, 1), {"A6": "黑色为墙"}),
        ((1, 1), {"F5": "Key"}),
    ],
)
def test_a_margin_is_no_way_round_a_wall(corner, words):
    found = loaded(sheet := painted("S# / # / #E", corner, **words))
    (doubt,) = found.doubts
    assert found == board("S#./.#./.#E")
    assert doubt.rival.puzzle == loaded(sheet, format=doubt.options[1]) != found


def test_black_that_the_values_overrule_is_a_doubt():
    sheet = painted("S*./x../x.E")
    assert "dark cells" in loaded(sheet).doubts[0].message


def test_two_painted_levels_may_be_a_pack():
    found = loaded(painted("###/#S /#  /   /   /###/#  /# #"))
    assert ("--format", "pack") in [doubt.options for doubt in found.doubts]


def test_a_start_on_the_paint_of_a_few_walls_does_not_make_them_the_floor():
    found = loaded(painted("s  t/    /t   "))
    assert (found, len(found.doubts)) == (board("S..#/..../#..."), 1)


def test_one_red_cell_is_the_end_with_a_doubt():
    found = loaded(painted("S# / # /  r"))
    assert (found, len(found.doubts)) == (board("S#./.#./..E"), 1)


def test_marks_on_an_outer_wall_are_its_doors():
    sheet = painted("#####/#ttt#/#ttt#/#ttt#/#####", B1="S", D5="E")
    found = loaded(sheet)
    assert (found, found.doubts) == (board("#S###/#...#/#...#/#...#/###E#"), ())
