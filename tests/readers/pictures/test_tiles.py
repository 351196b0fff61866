from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageDraw

from onestroke import Board
from tests.readers.boards import read_picture
from tests.readers.pictures import skins
from tests.readers.pictures.screenshots import saved, verdict
from tests.readers.pictures.skins import TileGame

PLAIN = {"shape": "rounded", "ground": "flat", "holes": "bare", "start": "inset", "end": None}
PLAIN |= {"frame": "screen", "jpeg": None}
CHOICES = {
    "shape": skins.SHAPES,
    "ground": skins.GROUNDS,
    "holes": skins.HOLES,
    "start": skins.STARTS,
    "end": skins.ENDS,
    "frame": skins.FRAMES,
}
SKINS = [(part, choice) for part, choices in CHOICES.items() for choice in choices]


def read(shot):
    return read_picture(shot.data(), job="stroke")


def test_nearly_every_look_is_read_among_random_others():
    """The seeds are the first that there are. About 96 in 100 of any are read exactly."""
    shots = (TileGame(seed, **dict([skin])).shot() for seed, skin in enumerate(SKINS))
    verdicts = Counter(verdict(shot.data(), shot.board) for shot in shots)
    assert verdicts["exact"] + verdicts["exact, but doubted"] >= 0.88 * len(SKINS)
    assert verdicts["wrong"] == 0


def test_tiles_may_touch_the_edge():
    shot = TileGame(1, **PLAIN | {"frame": "tight", "shape": "gapless"}).shot()
    board = read(shot)
    assert (board, board.notes) == (shot.board, ())


@pytest.mark.parametrize("size", [(2, 3), (1, 5), (6, 5), (14, 11), (24, 20)])
def test_tiles_shrink_on_later_levels(size):
    shot = TileGame(2, size=size, **PLAIN).shot()
    board = read(shot)
    assert (board, board.notes) == (shot.board, ())


@pytest.mark.parametrize("stretch", [0.78, 1.3])
def test_tiles_may_be_oblong(stretch):
    shot = TileGame(2, size=(6, 5), **PLAIN | {"frame": "loose"}).shot()
    image = shot.image.resize((round(shot.image.width * stretch), shot.image.height))
    assert verdict(saved(image), shot.board) == "exact"


def test_tiles_may_be_mere_dots():
    board = Board.parse("#....\n...S.\n.....\n..#..\n.....")
    image = Image.new("RGB", (480, 480), "#fff8ee")
    for row, col in filter(board.is_free, np.ndindex(5, 5)):
        radius, colour = (22, "#e0457b") if (row, col) == board.start else (11, "#c9bba8")
        ImageDraw.Draw(image).circle((80 + 80 * col, 80 + 80 * row), radius, colour)
    assert read_picture(saved(image), job="stroke") == board


@pytest.mark.parametrize("row", [-1, -1.2, -2])
def test_a_tile_sized_icon_above_the_board_is_left_out(row):
    game = TileGame(3, size=(6, 6), **PLAIN)
    game.screen.square((row, 2), game.fill, (240, 160, 30), game.radius)
    game.screen.write((row, 2), "?", 0.6, "white")
    shot = game.shot()
    assert read(shot) == shot.board


def test_the_picture_says_where_each_cell_lies():
    game = TileGame(4, **PLAIN)
    picture = read(game.shot()).reading.picture
    rows, cols = game.skin["size"]
    xs = [game.screen.centre((0, col))[0] / 2 for col in range(cols)]
    ys = [game.screen.centre((row, 0))[1] / 2 for row in range(rows)]
    assert picture.xs == pytest.approx(xs, abs=2)
    assert picture.ys == pytest.approx(ys, abs=2)


@pytest.mark.parametrize("start", ["disc", "mascot", "colour"])
@pytest.mark.parametrize("trail", ["line", "tinted", "bridged", "snake"])
def test_a_drawn_stroke_is_followed(trail, start):
    shot = TileGame(f"{trail} {start}", **PLAIN | {"trail": trail, "start": start}).shot()
    board = read(shot)
    assert (board, board.reading.drawn) == (shot.board, shot.drawn)


def test_painted_cells_that_show_no_order_are_free_and_said_so():
    game = TileGame(5, size=(4, 4), **PLAIN)
    game.path = [(r, c) for r in range(4) for c in (range(4) if r % 2 == 0 else range(3, -1, -1))]
    shot = game.shot(painted=[(0, 1), (1, 0), (1, 1)])
    board = read(shot)
    assert (board, board.reading.drawn) == (shot.board, "")
    assert "could not be followed" in board.notes[0]


def test_a_missing_start_is_a_warning():
    board = read(TileGame(6, **PLAIN | {"start": None}).shot())
    assert board.start is None
    assert board.reading.picture.unsure
    assert board.notes == ("No start was seen, so the stroke may start anywhere.",)


def test_a_board_with_no_solution_is_read_as_it_is_with_a_warning():
    game = TileGame(7, size=(3, 3), **PLAIN)
    game.path = [(0, 1), *((r, c) for r in range(3) for c in range(3) if (r, c) != (0, 1))]
    shot = game.shot()
    board = read(shot)
    assert (board, board.notes) == (shot.board, ("As read, no stroke can fill the board.",))
    assert board.reading.picture.unsure


def test_a_board_that_the_picture_cuts_off_is_a_warning():
    game = TileGame(8, size=(7, 7), **PLAIN)
    shot = game.shot()
    bottom = game.screen.centre((5.9, 0))[1] / 2
    board = read(shot._replace(image=shot.image.crop((0, 0, shot.image.width, bottom))))
    assert "The picture seems to cut off a part of the board." in board.notes


def test_a_board_of_more_holes_than_tiles_is_not_misread_in_silence():
    game = TileGame(9, size=(5, 5), **PLAIN | {"holes": "darker", "shape": "gapless"})
    game.path = [(0, col) for col in range(5)] + [(row, 4) for row in range(1, 5)]
    shot = game.shot()
    board = read(shot)
    assert board == shot.board or board.reading.picture.unsure


def test_a_steep_gradient_between_glass_tiles_is_no_wall():
    board = Board.parse("...#..\n.S....\n......\n##....\n..#..#\n#.....\n......\n...#..")
    stops = np.uint8([[(58, 28, 113)], [(215, 109, 119)], [(255, 175, 123)]])
    column = Image.fromarray(stops).resize((1, 2532), Image.Resampling.BILINEAR)
    image = column.crop((0, 422, 1, 2110)).resize((780, 1688))
    pen = ImageDraw.Draw(image, "RGBA")
    for row, col in filter(board.is_free, np.ndindex(8, 6)):
        x, y = 54 + 112 * col, 400 + 112 * row
        white = 255, 255, 255, 255 if (row, col) == board.start else 64
        pen.rounded_rectangle((x, y, x + 99, y + 99), 20, white)
    assert read_picture(saved(image), job="stroke") == board
