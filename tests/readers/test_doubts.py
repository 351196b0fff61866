"""A board is read rightly, or a doubt says what else it may be, and the options for that."""

import json
import random
from contextlib import suppress
from itertools import product

import pytest

from onestroke import Board, BoardError, count, shortest, solve
from onestroke.model.reading import ReadOptions
from onestroke.readers import parse as parse_with
from tests.readers.reading import board, fault, parse


def read(text, job=None, choice=None):
    """As a command reads it, with these options."""
    given = choice or ReadOptions()
    found = parse_with(text.replace("/", "\n"), given._replace(job=job))
    return Board.of(found.marked(given.start, given.ends))


def offered(text, job=None):
    """Each doubt's options, with the board that they give."""
    try:
        doubts = read(text, job).doubts
    except BoardError as error:
        doubts = error.doubts
    rivals = {" ".join(d.options): read(text, job, d.choice) for d in doubts if d.options}
    assert list(rivals.values()) == [doubt.rival.puzzle for doubt in doubts if doubt.options]
    return rivals


def said(result):
    return {" ".join(doubt.options): doubt.message for doubt in result.doubts}


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("typo", ["NaN", "n/a", "#N/A", "#REF!", "O", "l", "11", "0.5", "?", "q"])
@pytest.mark.parametrize("at", [(0, 0), (1, 2), (3, 3)])
@pytest.mark.parametrize("job", ["stroke", "maze"])
def test_a_typo_is_neither_a_title_nor_a_mark(job, at, typo, separator):
    rows = [list(row) for row in ("0211", "0000", "0000", "1000")]
    rows[at[0]][at[1]] = typo
    with pytest.raises(BoardError) as caught:
        Board.parse("\n".join(map(separator.join, rows)), job=job)
    column = at[1] * (1 if separator == "\t" else 2) + 1
    assert str(caught.value).startswith(f"Line {at[0] + 1}, column {column}: found {typo!r}")
    assert caught.value.doubts == ()


def test_a_row_of_missing_values_is_no_title():
    assert fault("NaN,NaN,NaN/2,0,0/1,0,0").startswith("Line 1, column 1")
    assert fault("2,0,0/1,0,0/oops,0,what").startswith("Line 3, column 1")
    for title in ("left,mid,right", "Level 1,,", "Maze number 1"):
        rows = "2,0,0/1,0,0" if "," in title else "2 0 0/1 0 0"
        assert parse(f"{title}/{rows}") == board("S../#..")


def test_an_unlikely_mark_of_a_maze():
    assert "Line 2, column 2" in fault("S.#/.,./...", job="maze")
    assert said(shortest(parse("S.#/..z", job="maze"))) == {
        "": "Line 2, column 3: 'z' may be a typo."
    }
    assert offered("..k/#../q..") == {"--start 2 0 --end 0 2": board("..E/#../S..")}
    assert parse("exit,0,0/0,0,0/1,0,Start") == board("E../.../#.S")


@pytest.mark.parametrize(
    ("text", "options", "moves"),
    [
        ("1 1 0/0 1 0/0 1 1", "--blocked 0", 4),
        ("3 1 0/0 1 0/0 1 4", "--blocked 0", 4),
        ("S***/*BB*/***F", "--blocked B", 5),
        (".../.*./..E", "--blocked * --start 0 0", 4),
        ("S../.*./...", "--blocked * --end 2 2", 4),
        ("11111/10001/11101/10901/11111", "--end 3 2", 5),
        ("3 3/0 0 0/1 1 0/0 0 0/1 1/3 1", "--start 0 0 --end 2 0", 6),
        ("3 3 1 1 3 1/0 0 0/1 1 0/0 0 0", "--start 0 0 --end 2 0", 6),
        ("3 4/0 0 2 0/0 0 0 0/1 1 0 1/0 0 0 0", "--start 0 0 --end 2 0", 6),
        ("3 3/0 0/2 0/.../##./...", "--start 0 0 --end 2 0", 6),
        ("m = [[0,0,0],[1,1,0],[0,0,0]], start = [0,0], dest = [2,0]", "--start 0 0 --end 2 0", 6),
        ("0 0 0/1 1 0/0 0 0/0 0/2 0", "--start 0 0 --end 2 0", 6),
        ("1 3 3/0 0 3/2 3 3", "--blocked 0 --start 0 0 --end 2 0", 6),
        (".../##./.../Start: (1, 1)/End: (3, 1)", "--start 0 0 --end 2 0", 6),
        ('{"grid": ["S..", "##.", "..."], "goal": [2, 0]}', None, 6),
    ],
)
def test_a_doubt_gives_the_route(text, options, moves):
    try:
        doubts = shortest(read(text, "maze")).doubts
    except BoardError as error:
        doubts = error.doubts
    doubt = next(d for d in doubts if " ".join(d.options) == (options or "--end 2 0"))
    assert f"Then there is a route of {moves} moves" in doubt.message
    assert len(shortest(read(text, "maze", doubt.choice)).moves) == moves


def test_a_first_line_of_the_size_and_one_cell():
    rivals = offered("3 4 2 1/1 0 0 0/0 1 1 0/1 1 0 0", "maze")
    assert rivals["--start 1 0"] == board("#.../S##./##..")
    assert rivals["--end 1 0"] == board("#.../E##./##..")
    assert "--start 2 1" not in rivals


def test_the_given_ends_show_the_floor():
    text = "255 0 255/255 0 255/255 255 255"
    found = read(text, "maze", ReadOptions(start=(0, 0), ends=((0, 2),)))
    assert (shortest(found).moves, found.doubts) == ("DDRRUU", ())
    assert [note[-26:] for note in found.notes] == ["It is that of --blocked 0."]
    with pytest.raises(BoardError, match="is a wall") as caught:
        shortest(parse(text, job="maze"), (0, 0), (0, 2))
    assert "6 moves" in said(caught.value)["--blocked 0"]
    assert parse('{"grid": [[1, 0], [1, 1]], "start": [0, 0]}', job="maze") == board("S#/..")


def test_a_given_end_settles_a_lone_mark():
    text = "11111/10001/11101/10901/11111"
    found = read(text, "maze", ReadOptions(ends=((3, 2),)))
    assert (found.start, found.ends, found.doubts) == (None, ((3, 2),), ())
    assert "--end 3 2" in said(read(text, "maze", ReadOptions(start=(1, 2))))


def test_a_rival_with_a_solution_is_no_reason_to_switch():
    assert (shortest(parse("S#E")).status, parse("S#E").doubts) == ("unsolvable", ())
    result = shortest(parse("2 1 0/1 1 0/0 1 3", job="maze"))
    assert result.status == "unsolvable"
    assert result.to_dict()["doubts"][0]["options"] == ["--blocked", "0"]


def test_a_doubt_that_changes_nothing_is_dropped():
    for text in ("2 0 0 0/0 1 1 0/0 0 1 3", "2 0 1/0 1 0/1 0 3"):
        assert parse(text, job="maze").doubts
        assert "doubts" not in shortest(parse(text, job="maze")).to_dict()
    assert solve(parse("2 0 0/1 0 0/1 0 0", job="stroke")).doubts == ()


@pytest.mark.parametrize(
    "text",
    [
        *["S.#/..E", "4 4/0 2 3 12/0 1", "1../.3./..2", "2,0,0/-1,0,3", "Level 3 of 12/S../#.."],
        *["11111/12001/11101/13001/11111", "00000/02110/00010/03110/00000", "*.*/S.E"],
        *["+--+--+/      |/+--+  +/|      /+--+--+", "⬛⬜⬛/🐭⬜🧀"],
        '{"grid": ["S.", ".."], "size": [1, 1], "solution": [[0, 0], [0, 1]], "stars": [5, 9]}',
    ],
)
def test_a_sure_reading_raises_no_doubt(text):
    assert parse(text).doubts == parse(text, job="maze").doubts == ()


def test_1_may_start_and_2_end():
    rival = offered("[[1,0,0],[0,0,0],[0,0,2]]", "stroke")["--blocked -1 --start 0 0 --end 2 2"]
    assert (rival, count(rival)) == (board("S../.../..E"), 2)


def test_an_occupancy_grid_may_have_two_kinds_of_wall():
    assert offered("0 100 -1/0 100 -1/0 100 0", "maze")["--blocked -1,100"] == board(".##/.##/.#.")


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("2,2,2,2/2,1,1,2/2,1,1,2/2,2,2,2", "--blocked 2", "####/#..#/#..#/####"),
        ("2,2,2,2/2,1,1,2/2,1,1,2/2,2,2,2", "--blocked 1", "..../.##./.##./...."),
        ("2 0 0/1 1 0/2 0 1", "--blocked 1 --start 0 0 --end 2 0", "S../##./E.#"),
        ("S.#/~~#/...", "--blocked #~", "S.#/###/..."),
        ("abb/aab", "--blocked b", ".##/..#"),
        ("3,4,0,1,2", "--format path-rows", "S..#/####/####"),
    ],
)
def test_an_error_has_the_options_that_read_it(text, options, rows):
    assert fault(text)
    assert offered(text)[options] == board(rows)


def test_a_mouse_and_its_food():
    assert parse("X X X X/X * O X/X X # X") == board("####/#S.#/##E#")


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("2413/3215/3255/3446", "a maze of jumps"),
        ("1 . 3/. . ./7 . 9", "Numbrix"),
        ("0 0 9 0/2 0 0 0/0 11 0 12", "Numbrix"),
        ("1 . 2/. 3 ./1 3 2", "Flow Free"),
        ("1 0 2/0 0 0/1 0 2", "Flow Free"),
        ("R..G/..../R..G", "Flow Free"),
        ("R.GY/.B../RBGY", "Flow Free"),
    ],
)
def test_another_puzzle_is_named(text, puzzle):
    assert puzzle in fault(text)
    assert ("--format costs" in offered(text)) == ("jumps" in puzzle)


def test_gaps_are_ends_only_in_a_maze():
    text = "+--+  +--+/|        |/+  +--+  +/         |/+--+--+--+"
    assert parse(text, job="stroke").start is None
    for job in (None, "stroke"):
        assert solve(parse(text, job=job)).status == "solved"
    assert shortest(parse(text, job="maze")).moves == "LD"


def test_a_key_that_holds_cells_is_doubted():
    text = json.dumps({"grid": ["S.#.E"], "portals": [[[0, 1], [0, 3]]]})
    assert said(shortest(parse(text))) == {"": "The key 'portals' holds cells, but was ignored."}


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (2, 3), (3, 2), (1, 5)])
def test_a_few_lines_of_the_simulator(rows, cols):
    lines = [
        f"{x} {y} {y == rows - 1:d} {x == cols - 1:d} {y == 0:d} {x == 0:d}"
        for x, y in product(range(cols), range(rows))
    ]
    found = parse("/".join(lines))
    assert (found.rows, found.cols, found.start) == (rows, cols, (rows - 1, 0))


def written(dice, side):
    """A random board in a random convention: its text, its job and the board."""
    job, (wall, floor) = dice.choice(["maze", "stroke"]), dice.sample("01", 2)
    rows, cols, share = dice.randint(1, side), dice.randint(1, side), dice.uniform(0.1, 0.5)
    cells = [[dice.random() > share for _ in range(cols)] for _ in range(rows)]
    if dice.random() < 0.5:
        cells = [
            [False] * (cols + 2),
            *([False, *row, False] for row in cells),
            [False] * (cols + 2),
        ]
    free = [(r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell]
    if len(free) < 2:
        return written(dice, side)
    signs = dice.choice(["", "2", "23", "SE", "S", "89"])
    marks = dict(zip(dice.sample(free, 2), signs, strict=False))
    between = dice.choice(["", " ", ",", ", ", "\t"])
    lines = [
        between.join(marks.get((r, c), floor if cell else wall) for c, cell in enumerate(row))
        for r, row in enumerate(cells)
    ]
    size = dice.sample([len(cells), len(cells[0])], 2)
    lines[:0] = dice.choice([[], [(between or " ").join(map(str, size))]])
    start, end = (*marks, None, None)[:2]
    return "/".join(lines), job, Board.from_array(cells, start=start, end=end)


@pytest.mark.parametrize("side", [2, 3, 4, 9])
def test_the_true_board_is_read_or_offered(side):
    dice = random.Random(side)
    for _ in range(400):
        text, job, truth = written(dice, side)
        found = list(offered(text, job).values())
        with suppress(BoardError):
            found.append(read(text, job))
        assert truth in found, (text, job)


@pytest.mark.parametrize("side", [3, 6])
def test_the_true_answer_is_given_or_offered(side):
    """Of any board that has a solution, and is more than a stub."""
    dice, tried = random.Random(side), 0
    while tried < 150:
        text, job, truth = written(dice, side)
        ask = shortest if job == "maze" else solve
        if not (truth.start and truth.ends) or truth.free_count < 4 or not ask(truth).moves:
            continue
        tried += 1
        try:
            result = ask(read(text, job))
            found, doubts = [result], result.doubts
        except BoardError as error:
            found, doubts = [], error.doubts
        found += (ask(read(text, job, doubt.choice)) for doubt in doubts if doubt.options)
        assert (truth.start, ask(truth).moves) in [(r.start, r.moves) for r in found], (text, job)


@pytest.mark.parametrize(
    ("text", "rows"),
    [("1 3/0 S 1", ".S#"), ("4 1/8001", "S..#"), ("0,1/2,0", ".#/S."), ("E S 1 0", "ES#.")],
)
def test_a_tiny_matrix(text, rows):
    assert read(text, "maze") == board(rows)


def test_a_size_line_may_be_a_row():
    text = "3 2/0 1/0 0/1 0"
    assert read(text, "maze") == parse(text, format="matrix", job="maze") == board(".#/../#.")
    assert offered(text, "maze")["--format rows"] == board("ES/.#/../#.")
    assert fault("0 1 0/0 1", format="rows").startswith("Line 2, cell 3: this row has 2 cells")


def test_a_walled_rival_with_no_solution_is_kept_beside_a_solution():
    result = shortest(parse("000000/021000/000130/000000", job="maze"))
    assert (result.status, said(result)["--blocked 0"][-18:]) == ("solved", "there is no route.")


def test_a_narrow_matrix_under_its_size_holds_no_coordinates():
    assert parse("3 2/1 2/1 0/1 1", blocked="0") == board(".S/.#/..")
    assert parse("3,2/1,S/E,0/0,0") == board("#S/E./..")


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("side", [3, 4, 6])
def test_no_row_of_a_sparse_zip_is_taken_for_a_size_or_a_start(side, separator):
    rng = random.Random(side)
    for _ in range(100):
        places = rng.sample(range(side * side), rng.randint(3, side + 1))
        cells = [str(places.index(at) + 1) if at in places else "" for at in range(side * side)]
        text = "/".join(separator.join(cells[at : at + side]) for at in range(0, len(cells), side))
        truth = board(
            "/".join(["." * side] * side), checkpoints=[divmod(at, side) for at in places]
        )
        assert truth in (read(text, "stroke"), *offered(text, "stroke").values()), text


def test_three_lines_from_a_spreadsheet_are_sure():
    assert read("2,3,/3,4,5/0,0,") == board("S../###")
    assert offered("2,3,/3,4,5/0,0,") == {}


def test_a_and_e_may_run_either_way():
    assert offered("A.#/..E", "maze") == {"--start 1 2 --end 0 0": board("E.#/..S")}
    assert offered("P.#/..E", "maze") == offered("⚑.#/..☻", "maze") == {}
    assert read("⚑.#/..☻", "maze") == board("E.#/..S")


def test_costs_are_not_offered_for_one_stroke():
    text = "5,5,5,5/5,1,1,5/5,5,5,5"
    assert set(offered(text, "maze")) - set(offered(text, "stroke")) == {"--format costs"}


def test_a_fault_in_a_bare_list_names_no_key():
    assert fault('[[2, 0], [0, "?"]]').startswith("Row 1, column 1 (from 0): found '?'")


def test_one_pair_of_numbers_beside_an_open_field():
    text = "3 3 2 0/0 0 0/1 1 0/0 0 0"
    doubts = said(shortest(read(text, "maze")))
    assert "2 moves from (2, 0) to (2, 2)" in doubts["--start 2 0 --end 2 2"]
    assert "6 moves from (0, 0) to (2, 0)" in doubts["--start 0 0 --end 2 0"]
    assert all(
        "numbers" not in d.message for d in read(text, "maze", ReadOptions(start=(2, 0))).doubts
    )


def test_a_sparse_zip_with_every_cell_quoted():
    assert read('"3","","4"/"","",""/"1","2",""') == read("3 . 4/. . ./1 2 .")


@pytest.mark.parametrize("text", ["1,9,1/1,1,1", "1,9,1/1,1,1/0,0,1"])
def test_a_number_that_marks_nothing_may_be_a_cost(text):
    ends = ReadOptions(start=(0, 0), ends=((0, 2),))
    assert "4 moves" in said(shortest(read(text, "maze", ends), (0, 0), (0, 2)))["--format costs"]


def test_a_maze_with_a_number_in_every_cell_may_hold_costs():
    assert "--format costs" in offered("1 6 2/3 4 5", "maze")


def test_a_sign_that_marks_nothing_may_be_a_wall():
    maze = read(".@./...", "maze", ReadOptions(start=(0, 0), ends=((0, 2),)))
    assert "4 moves" in said(shortest(maze, (0, 0), (0, 2)))["--blocked @"]


@pytest.mark.parametrize(
    ("text", "options", "moves"),
    [
        ("******/*S****/***BB*/***BF*/******", "--blocked B", 7),
        (  # a maze with no border, so that its corridors run round the edge
            "111111111/000000001/111111101/100000101/111010111/001010001/101011101/"
            "100000101/111111111",
            "--blocked 0",
            16,
        ),
    ],
)
def test_a_border_round_scattered_cells_is_no_sure_wall(text, options, moves):
    assert f"route of {moves} moves" in said(shortest(read(text, "maze")))[options]


@pytest.mark.parametrize(
    "text",
    [
        *["5,5,5,5/5,-1,-1,5/5,5,5,5", "0,0,0,0/0,-1,-1,0/0,0,0,0", "5,5,5,7/5,-1,-1,5/5,5,5,5"],
        *["0,0,0,-2147483648/0,-1,-1,0/0,0,0,0", "1,2,2,3/9,-1,-1,11/17,18,18,19"],
        "1,1,1,2147483649/1,0,0,1/1,1,1,1",
    ],
)
@pytest.mark.parametrize("job", ["stroke", "maze"])
def test_the_floor_of_a_tile_map_is_offered(text, job):
    assert board("####/#..#/####") in offered(text, job).values()


def test_a_long_solution_outweighs_a_smaller_rival():
    level = "2 0 0 1 1/1 0 0 1 1/1 0 0 0 1/1 0 0 0 1"
    maze = "2 0 0 0 0/1 1 1 1 0/0 0 0 0 0/0 1 1 1 1/0 0 1 0 1/1 0 0 0 3"
    for ask, found in ((solve, parse(level, job="stroke")), (shortest, parse(maze, job="maze"))):
        assert found.doubts
        assert (ask(found).status, ask(found).doubts) == ("solved", ())


def test_a_further_wall_is_kept_beside_a_long_route():
    text = "S,0,0,0,0,100,0,0,0,E/-1,100,100,100,100,100,100,100,100,-1"
    assert "no route" in shortest(parse(text, job="maze")).doubts[0].message


def test_a_second_kind_of_floor_may_be_a_wall():
    assert offered("S.-.#/..-.E/.....") == {"--blocked #-": board("S.#.#/..#.E/.....")}


@pytest.mark.parametrize(
    "legend",
    [
        "0是墙 1是路",
        "其中1表示可以走，0表示不可以走",
        "用0表示不能通过",
        "1为通路",
        "1表示空地，0表示路障",
        "1 = walkable",
    ],
)
def test_a_legend_names_the_wall_or_the_floor(legend):
    found = read(f"{legend}/2 1 1 1/0 0 0 1/0 0 0 3", "maze")
    assert (found, found.doubts) == (board("S.../###./###E"), ())


def test_one_block_in_an_open_field_is_no_room():
    assert len(shortest(read("0 0 0 0/0 1 1 0/0 1 1 0/0 0 0 0", "maze")).moves) == 6
    assert shortest(read("0 0 0/0 1 0/0 0 0", "maze")).doubts == ()


def test_a_start_on_a_wall_may_be_a_slip():
    found = parse('{"grid": [[0, 0, 0], [0, 1, 0], [0, 0, 0]], "start": [1, 1]}')
    assert "count from 0" in solve(found).doubts[0].message
    scattered = read("0 1 0/0 0 0/1 1 1", "maze", ReadOptions(start=(0, 1), ends=((2, 2),)))
    assert "count from 0" in shortest(scattered).doubts[0].message
