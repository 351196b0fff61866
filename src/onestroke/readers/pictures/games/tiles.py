"""Put a tile game together from the likeliest meaning of its cells."""

import numpy as np

from onestroke.model.grid import Wall
from onestroke.readers.pictures.colours import DISTINCT, NOISE, STARK, VISIBLE, apart, shaded
from onestroke.readers.pictures.games.cell_images import CellImages
from onestroke.readers.pictures.games.drawn_line import DrawnLine, drawn_line
from onestroke.readers.pictures.games.game import Game
from onestroke.readers.pictures.games.links import Links, chains
from onestroke.readers.pictures.games.looks import MOST_ENDS, Look, Looks
from onestroke.readers.pictures.games.meanings import Meaning, meanings
from onestroke.readers.pictures.games.roles import Role, role_costs
from onestroke.readers.pictures.games.sides import Sides, between, pairs_of
from onestroke.readers.pictures.games.suspicions import Suspicions
from onestroke.readers.pictures.masks import Mask, cells_of, joined_to, mask_of

NO_GAME = 25  # the cost past which cells with no start are no board
_MOST_LOOKS = 80  # no game has so many kinds of cell
_BLACK = 70  # in every channel: a wall, which no glow or shadow is so dark as
_PALE = 180  # in every channel: a tile on which such a wall is plain


def read_tiles(images: CellImages, *, for_stroke: bool) -> Game | None:
    """None if the cells make no board."""
    looks = Looks(images, drawn_line(images))
    costs = role_costs(looks) if len(looks.all) <= _MOST_LOOKS else {}
    found = meanings(costs, for_stroke=for_stroke) if costs else []
    if not found or between(found[0].free).sum() < 2:
        return None
    best, *rivals = found
    stroke, blocks = _links(looks.line, best), _blocks(looks, best)
    game = Game(images, best.free, blocks, best.start, best.ends, stroke, surprise=best.cost)
    suspicions = Suspicions(game, looks, costs, best)
    tile, sides = suspicions.tile, Sides(images)
    marked = np.any([~best.free, *(look.cells for look in looks.all if look.on)], axis=0)
    plain = ~marked & (tile.cells if tile else False)
    game.marked = cells_of(best.free & ~(plain & (images.shown == 1)))
    game.walls = [] if stroke else _walls(images, sides, best.free, plain)
    game.is_foreign = _is_another_game(game, suspicions.strange, best)
    suspicions.record(rivals, sides)
    return game


def _links(line: DrawnLine, meaning: Meaning) -> Links:
    """The stroke so far. Where no line shows its way, it may run between any cells that touch."""
    stroke = meaning.stroke | mask_of(set(line.links) & set(meaning.ends), meaning.free)
    stroke &= meaning.played.any()
    pairs = [
        (one, other)
        for one, other in pairs_of(between(stroke))
        if other in line.links.get(one, ()) or not (line.links.get(one) and line.links.get(other))
    ]
    return {cell: set() for cell in cells_of(stroke)} | {
        cell: others for chain in chains(pairs) for cell, others in chain.items()
    }


def _blocks(looks: Looks, meaning: Meaning) -> Mask:
    """The holes that are drawn: as tiles, or with a dot at the centre, as in our own pictures."""
    images = looks.images
    gaps = apart(images.faces, images.colours[:, :, None]) > NOISE
    drawn = np.asarray(gaps[..., :2].all(axis=2) & ~gaps[..., gaps.shape[2] // 4 :].any(axis=2))
    for look in meaning.having(Role.HOLE):
        if len(look.places) > 1 and looks.contrast(look) > VISIBLE > np.ptp(look.colour) / 2:
            drawn |= look.cells & looks.outlined
    return np.asarray(joined_to(meaning.free, drawn) & ~meaning.free)


def _walls(images: CellImages, sides: Sides, free: Mask, plain: Mask) -> list[Wall]:
    """Few tile games have walls, so neither ground nor the glow round a mark may pass for one."""
    if not plain.any():
        return []
    corners = images.patches[:, :, -1, -1]
    tile = np.where(plain[..., None], images.colours, np.median(images.colours[plain], axis=0))
    seams, off = sides.seams[..., 1, :], apart(corners, np.median(corners[free], axis=0))
    ground = shaded(corners, free, free & (off < off[free].min() + NOISE), VISIBLE)
    walls = sides.walled(free, tile) & (apart(seams, ground) > VISIBLE)
    black = (seams.max(axis=-1) < _BLACK) & (np.ptp(seams, axis=-1) < DISTINCT)
    sure = between(plain) | black & (tile.min(axis=-1) > _PALE)
    return pairs_of(walls) if (walls & sure).any() else []


def _is_another_game(game: Game, strange: list[Look], meaning: Meaning) -> bool:
    """Other games have several kinds of piece on their grid, and none that is a start."""
    bright = (look for look in meaning.having(Role.HOLE) if np.ptp(look.colour) > 2 * STARK)
    pieces = [look for look in {*strange, *bright} if game.holds(look.places[0])]
    marks = sum(len(look.places) for look in pieces if look.on)
    if any(look.is_line for look in meaning.having(Role.PLAYED)):
        return False
    if meaning.start:
        return len(pieces) > 2 or (len(pieces) == 2 and marks > MOST_ENDS)
    return len(pieces) > 1 or marks > 2 or meaning.cost > NO_GAME
