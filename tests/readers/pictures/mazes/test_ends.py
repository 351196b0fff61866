"""Where a route starts and stops, and pictures that have no maze at all."""

import random
from io import BytesIO

import numpy as np
import pytest
import segno
from PIL import Image, ImageDraw, ImageFont

from onestroke import Board, BoardError, shortest
from onestroke.readers.pictures.mazes import read_maze
from tests.readers.pictures.mazes.painter import Maze, blocks, carve, paint, square_cells
from tests.readers.pictures.mazes.routes import read

CLOSED = carve(square_cells(7, 9), seed=2, gaps=0)
TOP, BOTTOM, LEFT = ((1, 0), (2, 0)), ((7, 7), (8, 7)), ((0, 3), (0, 4))


def picture(*gaps, spots=()):
    """Cells of 30 pixels, of which the first has its centre at 76, 76."""
    image = paint(Maze([w for w in CLOSED.walls if w not in gaps], CLOSED.route), 30, 2, 60).image
    for (row, col), colour in spots:
        ImageDraw.Draw(image).circle((76 + 30 * col, 76 + 30 * row), 8, colour)
    return image


def ends(image, **pixels):
    board = read(image, **pixels)
    return board.start, *board.ends


def test_two_gaps():
    assert ends(picture(TOP, BOTTOM)) == ((0, 1), (6, 7))


def test_a_spot_of_another_colour_goes_with_a_red_one_before_any_gap():
    image = picture(TOP, BOTTOM, spots=[((3, 1), "blue"), ((5, 6), "red")])
    assert ends(image) == ((3, 1), (5, 6))


@pytest.mark.parametrize("is_perfect", [True, False])
def test_a_smudge_is_doubted_unless_the_maze_is_perfect_as_read(is_perfect):
    inner = [wall for wall in CLOSED.walls if min(np.ravel(wall)) > 1 and max(np.ravel(wall)) < 6]
    image = picture(TOP, BOTTOM, *inner[1:2] * (not is_perfect))
    one, other = 61 + 30 * np.array(inner[0])
    ImageDraw.Draw(image).circle(tuple((one + other) / 2), 2, "white")
    assert bool(read(image).doubts) != is_perfect


def test_one_gap_and_the_centre():
    assert ends(picture(LEFT)) == ((3, 0), (3, 4))


def test_of_three_gaps_the_farthest_are_taken_with_a_warning():
    board = read(picture(TOP, BOTTOM, LEFT))
    assert (board.start, board.ends, board.reading.picture.unsure) == ((0, 1), ((6, 7),), True)
    assert "3 gaps" in board.notes[0]


def test_a_closed_maze_leaves_its_ends_to_the_user():
    board = read(picture())
    assert (board.rows, board.cols, board.start, board.ends) == (7, 9, None, ())


def test_marks_come_before_gaps():
    spots = [((5, 5), "#0c0"), ((1, 2), "red")]
    assert ends(picture(TOP, BOTTOM, spots=spots)) == ((5, 5), (1, 2))


def test_marks_outside_choose_the_direction():
    spots = [((7.2, 7), "#0c0"), ((-1.2, 1), "red")]
    assert ends(picture(TOP, BOTTOM, spots=spots)) == ((6, 7), (0, 1))


def test_any_of_several_red_marks_is_an_end():
    spots = [((0, 0), "#0c0"), ((1, 2), "red"), ((5, 5), "red")]
    assert ends(picture(spots=spots)) == ((0, 0), (1, 2), (5, 5))


def test_spots_of_other_colours_serve_only_for_want_of_gaps():
    spots = [((1, 2), "blue"), ((5, 5), "orange")]
    board = read(picture(spots=spots))
    assert (board.start, board.ends) == ((1, 2), ((5, 5),))
    assert "neither green nor red" in board.notes[0]
    assert ends(picture(TOP, BOTTOM, spots=spots)) == ((0, 1), (6, 7))


def test_an_arrow_does_not_plug_its_gap():
    image = picture(TOP, BOTTOM)
    pen = ImageDraw.Draw(image)
    pen.polygon([(106, 70), (96, 50), (116, 50)], "black")
    pen.line([(106, 50), (106, 15)], "black", 5)
    assert ends(image) == ((0, 1), (6, 7))


def test_pixels_come_before_marks_and_are_x_then_y():
    image = picture(spots=[((5, 5), "#0c0"), ((1, 2), "red")])
    assert ends(image, start_pixel=(136, 76), end_pixel=(76, 196)) == ((0, 2), (4, 0))
    assert ends(image, end_pixel=(76, 196)) == ((5, 5), (4, 0))


def test_a_pixel_before_a_gap_means_that_gap():
    assert ends(picture(TOP, BOTTOM), start_pixel=(286, 295)) == ((6, 7), (0, 1))


def test_a_pixel_far_outside_is_refused():
    with pytest.raises(BoardError, match="385 3 is outside the maze"):
        read(picture(TOP, BOTTOM), start_pixel=(385, 3))


def no_mazes():
    rng = np.random.default_rng(0)
    yield "blank", np.full((200, 300), 255)
    yield "one pixel", np.zeros((1, 1))
    yield "two pixels", np.array([[0, 255]])
    yield "noise", rng.integers(0, 256, (200, 300, 3))
    yield "specks", rng.integers(0, 2, (200, 300)) * 255
    yield "gradient", np.tile(np.arange(256), (100, 1))
    yield "checkerboard", np.kron(np.indices((8, 8)).sum(axis=0) % 2 * 255, np.ones((30, 30)))
    yield "table", np.pad((np.indices((301, 401)) % 50 > 0).all(axis=0) * 255, 40, "maximum")
    yield "frame", np.pad(np.pad(np.full((200, 300), 255), 4), 30, constant_values=255)
    for size in (12, 30, 90):
        page, font = Image.new("L", (700, 500), 255), ImageFont.load_default(size)
        ImageDraw.Draw(page).text((20, 20), "Go round the Court by six.\n" * (300 // size), 0, font)
        yield f"text {size}", np.asarray(page)
    code = BytesIO()
    segno.make("no maze is here").save(code, "png", scale=8)
    yield "QR code", np.asarray(Image.open(code).convert("L"))


@pytest.mark.parametrize("pixels", [pytest.param(p, id=name) for name, p in no_mazes()])
def test_other_pictures_are_no_mazes(pixels):
    with pytest.raises(BoardError, match="No maze"):
        read_maze(Image.fromarray(pixels.astype(np.uint8)).convert("RGB"))


def arrow(image, tail, tip, style, colour):
    pen, way = ImageDraw.Draw(image), np.subtract(tip, tail) / 3
    barbs = [tuple(tip - 1.2 * way + side * 0.7 * way[::-1]) for side in (-1, 1)]
    if style != "triangle":
        pen.line([tail, tuple(tip - way / 2)], colour, 3)
    if style == "open":
        pen.line([barbs[0], tip, barbs[1]], colour, 3)
    else:
        pen.polygon([tip, *barbs], colour)


@pytest.mark.parametrize("colour", ["black", "red", "blue"])
@pytest.mark.parametrize("style", ["solid", "open", "triangle"])
def test_arrows_at_the_gaps_give_the_direction(style, colour):
    image = picture(TOP, BOTTOM)
    arrow(image, (286, 316), (286, 278), style, colour)
    assert ends(image) == ((6, 7), (0, 1))
    arrow(image, (106, 54), (106, 14), style, colour)
    assert ends(image) == ((6, 7), (0, 1))


def test_arrows_choose_among_three_gaps():
    image = picture(TOP, BOTTOM, LEFT)
    arrow(image, (14, 166), (54, 166), "solid", "black")
    arrow(image, (106, 54), (106, 14), "solid", "black")
    board = read(image)
    assert (board.start, board.ends, board.doubts) == ((3, 0), ((0, 1),), ())


def test_a_gap_that_was_not_taken_is_offered():
    (doubt,) = read(picture(TOP, BOTTOM, LEFT)).doubts
    assert doubt.options == ("--end", "3", "0")


@pytest.mark.parametrize("colour", ["black", "red"])
@pytest.mark.parametrize("last", "EF")
def test_the_letter_s_is_the_start(colour, last):
    image = picture()
    for place, letter in (((226, 226), "S"), ((136, 106), last)):
        ImageDraw.Draw(image).text(place, letter, colour, anchor="mm", font_size=22, stroke_width=1)
    assert ends(image) == ((5, 5), (1, 2))


@pytest.mark.parametrize("margin", [0, 25])
@pytest.mark.parametrize("seed", range(8))
def test_a_block_maze_with_three_gaps_keeps_every_piece_of_its_wall(seed, margin):
    free = np.asarray(blocks(carve(square_cells(6, 6), seed, gaps=0), 1).convert("1")).copy()
    doors = [door for at in range(1, 13, 2) for door in ((0, at), (at, 0), (12, at), (at, 12))]
    free[*np.transpose(random.Random(seed).sample(doors, 3))] = True
    pixels = np.pad(free.repeat(15, 0).repeat(15, 1), margin, constant_values=1)
    board = read(Image.fromarray(pixels))
    assert np.array_equal(board.to_array(), free)
    if not margin:
        assert shortest(board).cells == shortest(Board.from_array(free)).cells
