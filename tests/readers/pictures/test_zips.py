from contextlib import suppress

import numpy as np
import pytest

from onestroke import Board, BoardError
from onestroke.readers.pictures import glyphs
from onestroke.readers.pictures.masks import mask_of
from tests.readers.boards import read_picture
from tests.readers.pictures.skins import ZipGame

CHOICES = {
    "grid": ["ruled", "framed", "tiles"],
    "discs": ["solid", "vivid", "ringed", "none"],
    "frame": ["tight", "desktop"],
    "dark": [True],
    "blocks": [True],
    "walls": [0.6],
}
SKINS = [(part, choice) for part, choices in CHOICES.items() for choice in choices]
PLAIN = {"size": (6, 6), "grid": "ruled", "discs": "solid", "dark": False, "blocks": False}


@pytest.mark.parametrize("played", [False, True])
def test_nearly_every_look_is_read_among_random_others(played):
    """The seeds are the first that there are. About 98 in 100 of any are read exactly."""
    exact = 0
    for seed, skin in enumerate(SKINS):
        shot = ZipGame(seed, played=played, **dict([skin])).shot()
        with suppress(BoardError):
            board = read_picture(shot.data())
            exact += (board, board.reading.drawn) == (shot.board, shot.drawn)
    assert exact >= 0.8 * len(SKINS)


@pytest.mark.parametrize("hidden", [1, -1])
def test_a_hidden_number_is_the_one_left_over_and_is_a_warning(hidden):
    game = ZipGame(1, **PLAIN)
    board = game.shot().board
    cell = board.checkpoints[hidden]
    game.screen.square(cell, 0.5, game.ink, 0.5)
    game.screen.square(cell, 0.14, game.paper, 0.5)
    found = read_picture(game.screen.shot(board, [], game.skin).data())
    number = board.checkpoints.index(cell) + 1
    assert (found, found.notes) == (board, (f"These numbers were hard to read: {number}.",))


def test_numbers_occur_once_each_which_settles_a_doubtful_digit():
    signs = [{"3": 0.9}, {"1": 0.95}, {"3": 0.84, "2": 0.82}]
    assert glyphs.number_in_order(signs) == ([1, 2, 0], [])


def test_numbers_that_could_change_places_are_in_doubt():
    signs = [{"1": 0.9}, {"2": 0.8, "3": 0.8}, {"2": 0.8, "3": 0.8}]
    assert glyphs.number_in_order(signs)[1] == [2, 3]


def test_holes_are_not_the_paper_when_little_is_left_to_play():
    game = ZipGame(1, walls=0, **PLAIN | {"blocks": True})
    free, played = mask_of(game.path, np.empty((6, 6))), game.path[:-2]
    game._cells(free, played)
    game.screen.line(played, 0.4, "orange")
    board = Board.from_array(free, checkpoints=game._numbers())
    assert read_picture(game.screen.shot(board, played, game.skin).data()) == board


@pytest.mark.parametrize("discs", ["solid", "none"])
def test_numbers_that_touch_are_checkpoints_if_they_are_not_played(discs):
    game = ZipGame(1, **PLAIN | {"discs": discs})
    game._cells(np.ones((6, 6), bool), [])
    numbered = [(2, 3), (2, 2), (3, 2), (3, 3)]
    for number, cell in enumerate(numbered, 1):
        game.screen.square(cell, 0.6, game.ink if discs == "solid" else game.paper, 0.5)
        game.screen.write(cell, str(number), 0.35, game.paper if discs == "solid" else game.ink)
    board = Board.from_array(np.ones((6, 6)), checkpoints=numbered)
    assert read_picture(game.screen.shot(board, [], game.skin).data()) == board
