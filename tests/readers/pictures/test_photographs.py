"""Boards that are turned, tilted, blurred and unevenly lit."""

from collections import Counter
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from onestroke import draw, solve
from onestroke.web.photos import Photo
from tests.readers.boards import read_picture
from tests.readers.pictures.mazes.painter import carve, paint, photograph, square_cells
from tests.readers.pictures.mazes.routes import in_pixels, solved
from tests.readers.pictures.screenshots import halved, labelled, photographed, saved, verdict
from tests.readers.pictures.skins import TileGame, ZipGame

PLAIN = {"ground": "flat", "holes": "bare", "start": "disc", "end": None, "frame": "loose"}
MAZE = carve(square_cells(10, 12), seed=1)


@pytest.mark.parametrize(("shape", "degrees"), [("square", 2), ("round", -3), ("gapless", 25)])
def test_a_turned_screenshot_gives_the_whole_board(shape, degrees):
    shot = TileGame(1, size=(8, 7), shape=shape, **PLAIN).shot()
    turned = shot.image.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    board = read_picture(saved(turned, "BMP"), job="stroke")
    assert (board, board.doubts) == (shot.board, ())


def assert_mostly_exact(verdicts):
    assert verdicts["exact"] + verdicts["exact, but doubted"] >= 0.75 * verdicts.total()
    assert verdicts["wrong"] == 0


def test_most_photographs_of_drawn_games_are_exact():
    shots = [game(seed, frame="loose").shot() for game in (TileGame, ZipGame) for seed in range(4)]
    photos = ((photographed(shot.image, seed), shot.board) for seed, shot in enumerate(shots))
    assert_mostly_exact(Counter(verdict(*photo) for photo in photos))


def test_most_photographs_of_real_screenshots_are_exact(shared):
    shots = enumerate(list(labelled(shared))[::3])
    verdicts = (verdict(photographed(image, seed), board) for seed, (_, image, board) in shots)
    assert_mostly_exact(Counter(verdicts))


@pytest.mark.parametrize("seed", range(5))
def test_a_printed_maze_counts_cells_and_its_route_lies_on_the_photograph(seed):
    painting = photograph(paint(carve(square_cells(10, 12), seed), 24, 2, 40), seed)
    result = solved(painting.image)
    assert result.cost == len(painting.route) - 1
    assert np.abs(in_pixels(result) - painting.route).max() < 4


def test_the_answer_is_drawn_back_onto_the_photograph():
    painting = photograph(paint(MAZE, 30, 2, 40), seed=1)
    drawn = np.asarray(Image.open(BytesIO(draw.render(solved(painting.image), "png"))))
    assert drawn.shape[:2] == painting.walls.shape
    coloured = np.ptp(drawn, axis=2) > 80
    assert coloured[*painting.route.astype(int).T[::-1]].mean() > 0.7
    assert not (coloured & painting.walls).any()


def test_pixels_are_counted_on_the_photograph():
    painting = photograph(paint(MAZE, 30, 2, 40), seed=2)
    start, end = (tuple(painting.route[at].astype(int).tolist()) for at in (9, 2))
    assert solved(painting.image, start_pixel=start, end_pixel=end).cost == 7


def test_the_page_gets_the_photograph_straightened():
    shot = TileGame(2, size=(5, 5), shape="square", **PLAIN).shot()
    board = read_picture(photographed(halved(shot.image), 1), job="stroke")
    shown = Photo.of(board.reading.picture).under(board).reading.picture
    again = read_picture(saved(shown.image), job="stroke")
    assert solve(again).status == "solved"
    assert again.reading.picture.straightened is None
    assert again.reading.picture.xs == pytest.approx(shown.xs, abs=3)
