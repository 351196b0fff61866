"""Mazes of square cells: the number of moves must be exact."""

import random

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageOps

from onestroke import Board, draw, generate, shortest
from tests.readers.boards import read_picture
from tests.readers.pictures.mazes.painter import (
    Maze,
    blocks,
    carve,
    in_window,
    jpeg,
    l_cells,
    paint,
    square_cells,
)
from tests.readers.pictures.mazes.routes import crosses, in_pixels, read, solved
from tests.readers.pictures.screenshots import saved

COLOURS = [
    ("black", "white"),
    ("white", "black"),
    ("#204080", "#fff8e0"),
    ("#208030", "white"),
    ("#c02020", "white"),
    ("#00e0ff", "#101030"),
    ("#888", "white"),
]
MAZE = carve(square_cells(9, 12), seed=1)
CLOSED = carve(square_cells(9, 12), seed=1, gaps=0)
MOVES = len(MAZE.route) - 1


@pytest.mark.parametrize("seed", range(35))
def test_thin_walls_lie_between_cells(seed):
    rng = random.Random(seed)
    size, pitch = (rng.randint(5, 16), rng.randint(5, 16)), rng.choice([10, 13, 16, 24, 31])
    maze = carve(square_cells(*size), seed)
    thickness = max(1, round(pitch * rng.choice([0.05, 0.12, 0.2, 0.3])))
    image = paint(maze, pitch, thickness, rng.choice([0, 3, 40]), *COLOURS[seed % 7]).image
    if seed % 3 == 1:
        image = ImageOps.scale(image, rng.uniform(1.1, 2))
    result = solved(jpeg(image, 60) if seed % 2 else image)
    assert (result.board.rows, result.board.cols, result.cost) == (*size, len(maze.route) - 1)


@pytest.mark.parametrize("scale", [1, 3, 10, 25])
@pytest.mark.parametrize("seed", range(4))
def test_a_maze_of_seven_blocks_a_side_is_found(seed, scale):
    maze = carve(square_cells(3, 3), seed)
    result = solved(blocks(maze, scale))
    assert (result.cost, result.doubts) == (2 * len(maze.route), ())


@pytest.mark.parametrize("colours", [("#fde725", "#440154"), ("#440154", "#fde725")])
def test_a_plot_in_two_colours_is_told_from_its_page(colours):
    plot = ImageOps.expand(blocks(MAZE, 18, *colours), 1, "black")
    result = solved(ImageOps.expand(plot, 50, "white"))
    assert (result.cost, result.doubts) == (2 * MOVES, ())


def test_a_menu_of_levels_beside_the_maze_is_no_zip():
    image = ImageOps.expand(paint(MAZE, 30, 3).image, (0, 0, 300, 0), "white")
    pen = ImageDraw.Draw(image)
    for level in range(12):
        x, y = image.width - 220 + level % 3 * 70, 50 + level // 3 * 70
        pen.rounded_rectangle((x - 29, y - 29, x + 29, y + 29), 8, "#4a90d9")
        pen.text((x, y), str(level + 1), "white", anchor="mm", font_size=26)
    assert solved(image).cost == MOVES


@pytest.mark.parametrize("quality", [25, 50, 90])
def test_a_jpeg_with_a_white_margin_is_solved_through_the_inside(quality):
    painting = paint(MAZE, 20, 3, margin=60)
    result = solved(jpeg(painting.image, quality))
    assert np.abs(in_pixels(result) - painting.route).max() < 2


def test_a_maze_with_no_way_through_is_not_solved_round_the_outside():
    painting = paint(MAZE, 20, 3, margin=60)
    x, y = painting.route[20:22].mean(axis=0)
    dx, dy = np.abs(painting.route[21] - painting.route[20])[::-1] / 2 + 1
    ImageDraw.Draw(painting.image).rectangle([x - dx, y - dy, x + dx, y + dy], "black")
    result = solved(painting.image)
    assert (result.status, result.board.rows, result.board.cols) == ("unsolvable", 9, 12)


@pytest.mark.parametrize("scale", [1, 2, 3, 14])
@pytest.mark.parametrize("colours", [*COLOURS[:3], ("#440154", "#fde725"), ("#2121de", "black")])
def test_walls_as_thick_as_corridors_are_cells(scale, colours):
    assert solved(blocks(MAZE, scale, *colours)).cost == 2 * MOVES + 2  # from gap to gap
    assert solved(blocks(CLOSED, scale, *colours, marks=True)).cost == 2 * MOVES


@pytest.mark.parametrize("thickness", [10, 12, 14])
def test_blocks_on_a_page_are_counted_from_inside_the_gaps(thickness):
    assert solved(paint(MAZE, 20, thickness, margin=30).image).cost == 2 * MOVES


@pytest.mark.parametrize("scale", [1, 15])
def test_a_field_of_obstacles_needs_no_border(scale):
    free = np.random.default_rng(1).random((20, 30)) > 0.25
    free[:2, :2] = free[-2:, -2:] = True
    pixels = np.dstack([free] * 3).astype(np.uint8) * 255
    pixels[0, 0], pixels[-1, -1] = (0, 255, 0), (255, 0, 0)
    image = Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1))
    assert read(image) == Board.from_array(free, start=(0, 0), end=(19, 29))


@pytest.mark.parametrize("margin", [0, 30])
def test_the_bay_of_a_shaped_maze_is_outside(margin):
    maze = carve(l_cells(14), seed=3)
    result = solved(paint(maze, 31, 2, margin).image)
    assert result.cost == len(maze.route) - 1
    assert not result.board.to_array()[8:, 8:].any()


def test_cells_may_be_stretched():
    assert solved(paint(MAZE, 24, 3).image.resize((600, 260))).cost == MOVES


@pytest.mark.parametrize("maze", [MAZE, CLOSED], ids=["gaps", "marks"])
def test_a_title_and_a_frame_are_left_out(maze):
    assert solved(paint(maze, 20, 2, marks=maze is CLOSED, page=True).image).cost == MOVES


@pytest.mark.parametrize("desktop", ["#222", "#ddd", "#3a6ea5"])
@pytest.mark.parametrize("colours", COLOURS[:3])
def test_a_window_is_left_out(desktop, colours):
    assert solved(in_window(paint(MAZE, 20, 2, 10, *colours).image, desktop)).cost == MOVES


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_route_in_crayon_is_no_wall(colour):
    painting = paint(MAZE, 24, 2)
    ImageDraw.Draw(painting.image).line(painting.route.ravel().tolist(), colour, 4)
    result = solved(painting.image)
    assert result.cost == MOVES
    assert not crosses(in_pixels(result), painting.walls)


def test_a_half_drawn_wall_is_a_doubt():
    painting = paint(Maze(MAZE.walls[:50] + MAZE.walls[51:], MAZE.route), 30, 3)  # with a loop
    x, y = painting.route[20:22].mean(axis=0)
    dx, dy = np.abs(painting.route[21] - painting.route[20])[::-1] / 2
    ImageDraw.Draw(painting.image).line([x, y, x + dx, y + dy], "black", 3)
    board = read(painting.image)
    assert "1 place in the maze could be wall or floor" in board.doubts[0].message


@pytest.mark.parametrize("side", [5, 40, 130])
@pytest.mark.parametrize("thick", [False, True])
def test_our_own_mazes_are_read_from_their_pixels_alone(side, thick, tmp_path):
    maze = generate.maze(side, side + 3, seed=1, blocks=thick)
    draw.save(maze, tmp_path / "maze.png")
    assert solved(Image.open(tmp_path / "maze.png").convert("RGB")).cost == shortest(maze).cost


def test_a_wall_too_faint_to_be_ink_is_read_or_doubted():
    painting = paint(MAZE, 30, 3)
    x, y = painting.route[20:22].mean(axis=0)
    dx, dy = np.abs(painting.route[21] - painting.route[20])[::-1] / 2
    ImageDraw.Draw(painting.image).line([x - dx, y - dy, x + dx, y + dy], "#aaa")
    result = solved(painting.image)
    assert result.status == "unsolvable" or "differs" in result.doubts[0].message


@pytest.mark.parametrize("rule", ["#ccc", "#8ab", "#444"])
@pytest.mark.parametrize("job", ["maze", None])
def test_a_maze_on_squared_paper_is_no_tile_game(rule, job):
    painting = paint(CLOSED, 32, 4, margin=10, marks=True)
    pixels = np.array(painting.image)
    ruled = np.zeros_like(painting.walls)
    ruled[12::32, 12:-12] = ruled[12:-12, 12::32] = True
    pixels[ruled & ~painting.walls] = ImageColor.getrgb(rule)
    board = read_picture(saved(Image.fromarray(pixels)), job=job)
    assert (shortest(board).cost, board.doubts) == (MOVES, ())


def test_a_large_picture_is_read_on_a_smaller_copy():
    painting = paint(MAZE, 24, 3)
    result = solved(painting.image.resize(np.multiply(painting.image.size, 11).tolist()))
    assert np.abs(in_pixels(result) / 11 - painting.route).max() < 2
