import random
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PIL.ImageFont import load_default
from PIL.PngImagePlugin import PngInfo

from onestroke import Board, BoardError, draw
from tests.readers.boards import read_picture
from tests.readers.pictures.screenshots import saved
from tests.readers.pictures.skins import Screen, TileGame, ZipGame

SEEN = {
    "a start": "#S..\n....\n..#.\n....",
    "no start": "....\n.#..\n....",
    "ends": "S...E\n..#..\nE....",
    "a blocked rim": "#####\n#S..#\n#...#\n#####",
    "walls": '{"grid": ["S...", "....", "...."], "walls": [[[0, 0], [1, 0]], [[1, 1], [1, 2]]]}',
    "numbers": '{"grid": ["....", ".#..", "...."], "checkpoints": [[0, 0], [2, 3], [1, 0]]}',
}
UNSEEN = {"one cell": "S", "a loop": '{"grid": ["S.", ".."], "loop": true}'}


def own_picture(board):
    return draw.render(board, "png", job="stroke")


@pytest.mark.parametrize("name", SEEN | UNSEEN)
def test_our_own_picture_reads_back_equal(name):
    board = Board.parse((SEEN | UNSEEN)[name])
    assert read_picture(own_picture(board)) == board


@pytest.mark.parametrize("name", SEEN)
def test_a_copy_of_our_own_picture_reads_back_from_its_pixels(name):
    board = Board.parse(SEEN[name])
    assert read_picture(saved(Image.open(BytesIO(own_picture(board))), "JPEG")) == board


def test_a_change_to_our_own_picture_counts_though_its_text_is_kept():
    before, after = (
        Image.open(BytesIO(own_picture(Board.parse(s)))) for s in ("S..\n...", "S..\n#..")
    )
    text = PngInfo()
    for key, value in before.text.items():
        text.add_text(key, value)
    assert read_picture(saved(after, pnginfo=text)) == Board.parse("S..\n#..")


def blank(size):
    return Image.new("RGB", size, "white")


def page():
    image, rng = blank((700, 900)), random.Random(1)
    lines = ["".join(rng.choices("etaoinshrdlu 1234  ", k=55)) for _ in range(28)]
    ImageDraw.Draw(image).text((20, 20), "\n".join(lines), "black", font_size=24)
    return image


def noise(side):
    levels = np.random.default_rng(1).integers(0, 256, (side, side, 3), np.uint8)
    return Image.fromarray(levels).resize((300, 300))


def menu():
    return Screen(random.Random(1), 5, 5, (30, 40, 60), "flat", load_default, "screen").image


@pytest.mark.parametrize(
    "make",
    [lambda: blank((1, 1)), lambda: blank((3000, 2)), lambda: blank((400, 400)), page, menu]
    + [lambda side=side: noise(side) for side in (12, 300)],
)
def test_a_picture_with_no_board_is_an_error(make):
    with pytest.raises(BoardError, match="No board was found"):
        read_picture(saved(make()), job="stroke")


@pytest.mark.parametrize("job", [None, "maze"])
def test_the_pillars_of_a_maze_are_not_tiles(job):
    free = np.ones((15, 15), bool)
    free[::2, ::2] = free[[0, -1]] = free[:, [0, -1]] = False
    free[0, 1] = free[-1, -2] = True
    image = Image.fromarray(free.repeat(20, 0).repeat(20, 1))
    assert read_picture(saved(image), job=job) == Board.from_array(free, start=(0, 1), end=(14, 13))


@pytest.mark.parametrize("job", [None, "stroke", "maze"])
def test_games_are_not_mazes(job):
    skin = {"shape": "square", "ground": "flat", "holes": "bare", "start": "disc", "end": "letter"}
    for game in (TileGame(1, frame="tight", **skin), ZipGame(1, frame="loose", walls=0.6)):
        shot = game.shot()
        assert read_picture(shot.data(), job=job) == shot.board


def test_pixels_choose_the_start_and_the_end_of_a_tile_game():
    data = saved(Image.open(BytesIO(own_picture(Board.parse("...\n.#.\n...")))), "BMP")
    picture = read_picture(data).reading.picture
    first, hole, last = ((round(picture.xs[at]), round(picture.ys[at])) for at in range(3))
    board = read_picture(data, job="stroke", start_pixel=first, end_pixel=last)
    assert (board, board.notes) == (Board.parse("S..\n.#.\n..E"), ())
    for pixel in (hole, (1, 1)):
        with pytest.raises(BoardError, match="on no free cell"):
            read_picture(data, job="stroke", start_pixel=pixel)
    with pytest.raises(BoardError, match="The pixel 5000 1 is off the picture"):
        read_picture(data, end_pixel=(5000, 1))
