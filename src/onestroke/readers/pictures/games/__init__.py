"""Screenshots of tile games and of Zip.

`tiling` finds the cells, and `cell_images` cuts them out. `zips` reads numbers and walls from
those. `tiles` reads the other games: it finds the `drawn_line`, sorts the cells by their `looks`,
prices the `roles` of each look, and takes the least surprising of their `meanings`, on which
it casts `suspicions`. Both readers give a `game`.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL.Image import Image

from onestroke.base.clock import Clock
from onestroke.model.puzzle import Job
from onestroke.readers.pictures import READING
from onestroke.readers.pictures.agreement import MISREAD
from onestroke.readers.pictures.games.cell_images import CellImages
from onestroke.readers.pictures.games.game import FEW_CELLS, Game
from onestroke.readers.pictures.games.tiles import NO_GAME, read_tiles
from onestroke.readers.pictures.games.tiling import from_lines, from_tiles, working_copy
from onestroke.readers.pictures.games.zips import read_zip
from onestroke.readers.pictures.masks import Array

SMALLEST_PITCH = 9  # pixels; finer cells are those of a maze
_SLIGHT, _TINY = 0.08, 0.03  # of the picture: a board that is small, and one like a row of icons
_SUPPORT, _SLIGHT_SUPPORT = 0.4, 0.6  # of its tiles show their outline, or it is chance
_MOST_FLAWS = 6
_PLAINLY_BETTER = 1.5  # times the merit, for a later reading to displace an earlier one
_SAME_PITCH = 0.05  # a lattice that is fitted to few tiles may be so far out
_USUAL_SURPRISE = 3  # of a right reading, at most
_NUMBERED_MERIT = 4  # times, since numbers in order are seldom chance
_MERIT_PER_FLAW = 0.7  # is kept, so that two flaws outweigh `_PLAINLY_BETTER`
_LEAST_TILES = 3  # a pair of like patches turns up in any picture


def read_game(image: Image, job: Job | None) -> Game | None:
    """The first reading, unless it has flaws and a later one is plainly better.

    With none, it may be the grid of another game, so that it is not taken for a maze.
    """
    best = foreign = None
    for game in _readings(np.asarray(image), job):
        Clock().tick(READING)
        if game and game.is_foreign:
            foreign = foreign or (game if game.images.seeds.sum() > 2 * FEW_CELLS else None)
            continue
        if not (game and _is_credible(game)):
            continue
        if game.check(image) > MISREAD and not game.checkpoints:
            continue
        if not best or _displaces(game, best):
            best = game
        if not (best.flaws or best.is_finished) and best.free.sum() > 2 * FEW_CELLS:
            break
    if best and foreign and best.area <= foreign.area / 2 and not _is_flawless(best):
        return foreign
    return best or foreign


def _is_flawless(game: Game) -> bool:
    """So good a game is no part of another. The larger grid is then a pattern on its ground."""
    return not game.flaws and game.surprise < _USUAL_SURPRISE and game.free.sum() > FEW_CELLS


def _readings(picture: Array, job: Job | None) -> Iterator[Game | None]:
    """Each way to read the picture, the likeliest first."""
    pixels = working_copy(picture)
    for tiling in islice(from_lines(pixels), 3):
        yield read_zip(CellImages(picture, tiling))
    for rank, tiling in enumerate(from_tiles(pixels)):
        images = CellImages(picture, tiling)
        game = read_zip(images) or read_tiles(images, for_stroke=job != "maze")
        if game and (not rank or game.free.sum() >= FEW_CELLS):  # or they may be a row of buttons
            yield game


def _is_credible(game: Game) -> bool:
    """A few like patches turn up in any picture, but they are small, or make no sense."""
    height, width = game.images.picture.shape[:2]
    slight = game.area < _SLIGHT * height * width or game.free.sum() < FEW_CELLS
    tiny = game.area < _TINY * height * width and game.flaws and not game.checkpoints
    if tiny or game.free.sum() < _LEAST_TILES or game.images.pitch.min() < SMALLEST_PITCH:
        return False
    if slight and (game.flaws > 1 or not game.checkpoints):
        return (
            bool(game.start)
            and game.support > _SLIGHT_SUPPORT
            and game.flaws < 1 + (game.free.sum() >= FEW_CELLS)
        )
    return game.support > _SUPPORT and game.flaws <= _MOST_FLAWS


def _displaces(game: Game, other: Game) -> bool:
    """On one lattice, to see fewer cells is only to overlook some, even with fewer doubts."""
    if np.allclose(game.images.pitch, other.images.pitch, _SAME_PITCH) and not game.checkpoints:
        sees_more = game.free.sum() > other.free.sum()
        if other.start and other.surprise < NO_GAME and not sees_more:
            return False
        if sees_more and not (game.flaws or other.checkpoints) and game.surprise < other.surprise:
            return True
    return _merit(game) > _PLAINLY_BETTER * _merit(other)


def _merit(game: Game) -> float:
    """Numbers in order are seldom chance, and each flaw makes a misreading likelier."""
    flaws = min(game.flaws, 3) + max(0, game.surprise - _USUAL_SURPRISE) / 2
    return (
        game.area
        * (_NUMBERED_MERIT if game.checkpoints and game.flaws < 2 else 1)
        * float(_MERIT_PER_FLAW**flaws)
    )
