import random
import re
from unicodedata import east_asian_width

import pytest

import onestroke
from onestroke import Board, generate
from onestroke.render.terminal import Screen, render
from tests.brute import draw, random_board
from tests.figures import sketch

TERMINAL = Screen(colour=True, cursor=True)
BOARDS = [random_board(random.Random(seed), 5) for seed in range(150)]
MAZES = [generate.maze(4, 5, seed=1, blocks=blocks) for blocks in (False, True)]
THINGS = [
    *BOARDS,
    *map(onestroke.solve, BOARDS),
    *map(onestroke.depth_first, MAZES),
    onestroke.solve(Board.from_array([[1] * 12], checkpoints=[(0, col) for col in range(12)])),
]


def shown(text, ambiguous):
    """Each visible character by its line and column, on a terminal of that ambiguous width."""
    screen = {}
    for row, line in enumerate(text.split("\n")):
        column = 0
        for number, command, char in re.findall(r"\x1b\[([\d;]+)([Gm])|(.)", line):
            if command == "G":
                column = int(number) - 1
            elif char:
                for _ in range(ambiguous if east_asian_width(char) == "A" else 1):
                    screen[row, column] = char
                    column += 1
    return {place: char for place, char in screen.items() if char != " "}


def test_on_a_terminal_double_width_moves_and_hides_nothing():
    for thing in THINGS:
        text = render(sketch(thing), TERMINAL)
        narrow, wide = shown(text, 1), shown(text, 2)
        assert narrow == shown(re.sub(r"\x1b\[[\d;]+[Gm]", "", text), 1)
        if "G" in text:
            assert narrow.items() <= wide.items()
        else:
            assert {east_asian_width(char) for char in narrow.values()} == {"A"}


def test_every_map_is_a_rectangle_that_fits_as_promised():
    for thing in THINGS:
        board = getattr(thing, "board", thing)
        lines = render(sketch(thing), Screen()).split("\n")
        assert not Screen(size=(len(lines), max(map(len, lines)) - 1)).fits(board)
        assert not Screen(size=(len(lines) - 1, 999)).fits(board)


def test_the_ascii_form_is_ascii():
    assert all(render(sketch(thing), Screen(ascii=True)).isascii() for thing in THINGS)


def test_thin_walls_and_checkpoints():
    board = Board.from_array(
        [[1, 1, 1], [0, 1, 1]], walls=[((0, 1), (1, 1))], checkpoints=[(0, 0), (1, 1)]
    )
    assert render(sketch(onestroke.solve(board)), Screen()).split("\n") == [
        "+---+---+---+",
        "|1→   →   ↓ |",
        "+   +---+   +",
        "| ■  2●   ← |",
        "+---+---+---+",
    ]


def test_colours_are_shaded():
    assert render(sketch(onestroke.solve(draw(".S./.../..."))), Screen()) == "▓ ◎ ▓\n□ ▓ □\n▓ □ ▓"


@pytest.mark.parametrize("ascii", [False, True])
def test_an_unsolved_board_reads_back(ascii):
    for board in BOARDS:
        if not board.loop and board.start not in board.ends:
            text = render(sketch(board), Screen(ascii=ascii))
            assert Board.parse(text, job="stroke") == board, text


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("maze", MAZES)
def test_a_searched_maze_reads_back(maze, ascii):
    text = render(sketch(onestroke.depth_first(maze, "LURD")), Screen(ascii=ascii))
    assert Board.parse(text, job="maze").replace(start=maze.start, end=maze.ends) == maze
