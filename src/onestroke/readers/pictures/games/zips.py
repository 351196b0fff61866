"""Read a Zip puzzle: a ruled rectangle, its numbered discs, its walls and the stroke so far."""

from dataclasses import replace
from itertools import pairwise
from math import dist

import numpy as np

from onestroke.base.messages import Message
from onestroke.model.grid import Cell, Wall
from onestroke.readers.pictures import glyphs
from onestroke.readers.pictures.colours import DISTINCT, FAINT, NOISE, STARK, VISIBLE, apart, shaded
from onestroke.readers.pictures.games.cell_images import PATCH, CellImages
from onestroke.readers.pictures.games.game import Game
from onestroke.readers.pictures.games.links import chains
from onestroke.readers.pictures.games.sides import Sides, between, pairs_of
from onestroke.readers.pictures.masks import Array, cells_of, filled_box, grown, joined_to, mask_of

MOST_SIGNS = 150
_HOLE_CONTRAST = 16  # with the paper: past noise, and short of another shade
_LEAST_LINED = 0.7  # of a cell's sides, for it to count towards the board
_FAINT_LINES = 0.3  # the quantile of the ruled lines that the threshold follows
_LINE_STEP = 2, 10  # the limits of that threshold, from a pale grid to a bold one
_NEARLY_LEGIBLE = 0.1  # a poorer match will do, where the order of the numbers bears it out
_FEW_STEPS = 3  # from a number to its neighbour, which a game may have by chance
_NUMBERS_PER_SURE = 3  # one in so many must be read with no doubt, or they are no checkpoints
_NUMBER_RADIUS = 0.14  # of the cell, within which a disc's number lies
_RING_RADIUS = 0.2  # of the cell: past the number, and still on the disc
_RING_SLACK = 0.03  # of the cell, on each hand of that radius

_RADII = np.hypot(*np.indices((PATCH, PATCH)) - (PATCH - 1) / 2) / PATCH
_MIDDLE, _RING = _RADII < _NUMBER_RADIUS, np.abs(_RADII - _RING_RADIUS) < _RING_SLACK


def read_zip(images: CellImages) -> Game | None:
    """None unless the cells bear the numbers from 1 up."""
    written = _written(images)
    if np.count_nonzero(written) < 2:
        return None
    ruled = _extent(images)
    ruled &= ruled.sum() >= np.count_nonzero(written & grown(ruled))  # or it is only some discs
    box = ruled if ruled.any() else _stroke_extent(images)
    if np.count_nonzero(box & written) > MOST_SIGNS:
        return None
    numbered, doubtful = _numbers(images, cells_of(box & written))
    if not numbered or _is_keypad(numbered):
        return None
    sides = Sides(images)
    lines = chains(pairs_of(sides.banded() & between(box)))
    stroke = next((chain for chain in lines if numbered[0] in chain), {})
    unplayed = box & ~mask_of(stroke, box)
    rest = unplayed & ~mask_of(numbered, box)
    voters = unplayed & ~rest if stroke else unplayed  # late in a game, holes outnumber the rest
    paper = _paper(images, sides, rest, voters if voters.any() else box)
    contrast = apart(images.colours, paper)
    holes = rest & (contrast > _HOLE_CONTRAST)
    tinted = holes & ((contrast < VISIBLE) | (np.ptp(images.colours - paper, axis=2) > DISTINCT))
    most = Game(images, box & ~holes | tinted, box, numbered[0], numbered[-1:], stroke, numbered)
    fewest = replace(most, free=box & ~holes)
    game = fewest if fewest.is_playable and not most.is_playable else most
    game.walls = pairs_of(sides.walled(game.free, paper))
    if not ruled.any():
        game.doubt(Message("No grid is shown, as when a game is finished, so walls may be hidden."))
    if _are_a_highlight(game.walls, sides):
        game.walls = []
        game.doubt(
            Message("A coloured line round one cell was taken for a highlight, not for walls.")
        )
    passed = [n for n, cell in enumerate(numbered, 1) if cell in stroke and ruled.any()]
    if hard := {*doubtful, *(n for n in passed if n > len(passed))}:  # or met out of turn
        numbers = ", ".join(map(str, sorted(hard)))
        game.doubt(Message("These numbers were hard to read: {numbers}.", numbers=numbers))
    motley = holes.any() and np.ptp(images.colours[holes], axis=0).max() > STARK  # some are paper
    unknown = cells_of(tinted | holes & motley | rest & written & ~holes)
    if unknown:
        cells = game.listed(unknown)
        game.doubt(Message("The mark at {cells} was not understood.", cells=cells))
    game.marked = unknown
    is_played = [
        cell in stroke or apart(images.patches[cell][6, 6], paper[cell]) > NOISE
        for cell in numbered
    ]
    if len(numbered) > 2 and all(is_played) and all(dist(*two) == 1 for two in pairwise(numbered)):
        game.stroke = chains(pairwise(numbered))[0]
        game.checkpoints, game.ends = [], []
        game.doubt(
            Message("The numbers were taken for the steps of a stroke, not for checkpoints.")
        )
    return None if doubtful and len(unknown) >= len(numbered) else game


def _is_keypad(numbered: list[Cell]) -> bool:
    """Whether the numbers run on like text, line after line, as in a menu of levels."""
    steps = [dist(*pair) for pair in pairwise(numbered)]
    return numbered == sorted(numbered) and len(steps) > steps.count(1) > max(
        _FEW_STEPS, len(steps) / 2
    )


def _are_a_highlight(walls: list[Wall], sides: Sides) -> bool:
    inks = [sides.seams[b[1] - a[1], *a, 1] for a, b in walls]
    of_one_cell = len(walls) > 1 and set.intersection(*map(set, walls))
    return bool(of_one_cell and np.ptp(inks, axis=1).min() > DISTINCT)


def _written(images: CellImages) -> Array:
    """The cells with something in the middle."""
    middles = images.patches[:, :, _MIDDLE]
    return np.asarray((apart(middles.max(axis=2), middles.min(axis=2)) > STARK) & images.in_frame)


def _extent(images: CellImages) -> Array:
    """The rectangle whose cells have lines on all sides, grown to hold any like cells by it."""
    below, right = (_lined(images, axis) for axis in (0, 1))
    sides = np.maximum([np.roll(right, 1, 1), right, np.roll(below, 1, 0), below], images.at_frame)
    lined = np.minimum(sides[0] + sides[1], sides[2] + sides[3]) / 2 * images.in_frame
    box = _heaviest_box(lined - _LEAST_LINED)
    if not box.any():
        return box
    alike = (
        apart(images.colours, np.median(images.colours[box & (lined >= lined[box].max())], axis=0))
        < FAINT
    )
    return filled_box(joined_to(box, (lined == 1) & alike))


def _stroke_extent(images: CellImages) -> Array:
    """A finished game hides its grid, but its stroke fills the board."""
    lines = chains(pairs_of(Sides(images).banded() & between(images.in_frame)))
    return filled_box(mask_of(lines[0] if lines else (), images.in_frame))


def _lined(images: CellImages, axis: int) -> Array:
    """At how many of its two ends, from 0 to 1, the side below or to the right shows a line."""
    band = images.sides(axis)[:, :, PATCH // 2 - 4 : PATCH // 2 + 4]
    steps = apart(band[:, :, 2:], band[:, :, :-2]).max(axis=2)
    ends = np.sort([steps[..., 3:8], steps[..., -8:-3]], axis=-1)[..., -2]
    least = np.clip(np.quantile(ends[:, images.seeds], _FAINT_LINES) / 3, *_LINE_STEP)
    # A side's middle shows the line too, unless a stroke crosses it there.
    blank = np.median(steps[..., PATCH // 4 : -PATCH // 4], axis=2) < least / 2
    blank &= apart(band[:, :, 0, [PATCH // 2]], band[:, :, 0, [2, -3]]).min(axis=2) < FAINT
    return np.asarray((ends >= least).mean(axis=0) * ~blank)


def _heaviest_box(weights: Array) -> Array:
    """The rectangle of cells with the greatest sum."""
    sums = np.pad(weights.cumsum(axis=0).cumsum(axis=1), (1, 0))
    bands = sums[None] - sums[:, None]  # by top, bottom and right
    gains = bands - np.minimum.accumulate(bands, axis=2)
    gains[np.tril_indices(len(sums))] = -1
    top, bottom, right = np.unravel_index(gains.argmax(), gains.shape)
    box = np.zeros(weights.shape, np.bool_)
    box[top:bottom, bands[top, bottom, : right + 1].argmin() : right] = True
    return box


def _numbers(images: CellImages, cells: list[Cell]) -> tuple[list[Cell], list[int]]:
    """The cells of the numbers from 1 to n, and the numbers in doubt, if most of them are clear.

    A disc like the others is a number even if it cannot be read.
    """
    signs = {cell: glyphs.read_signs(images.close_up(cell, glyphs.SIDE)) for cell in cells}
    legible = [
        cell for cell in signs if glyphs.as_number(signs[cell]) > glyphs.LEGIBLE - _NEARLY_LEGIBLE
    ]
    if len(legible) < 2:
        return [], []
    rings = {cell: np.median(images.patches[cell][_RING], axis=0) for cell in signs}
    disc = np.median([rings[cell] for cell in legible], axis=0)
    on_discs = [cell for cell in signs if apart(rings[cell], disc) < DISTINCT]
    has_discs = apart(disc, np.median(images.colours[images.seeds], axis=0)) > STARK
    if has_discs:
        legible = [c for c in legible if glyphs.as_number(signs[c]) > glyphs.LEGIBLE] + on_discs
    cells = sorted(set(legible))
    if len(cells) < 2:
        return [], []
    order, doubtful = glyphs.number_in_order([signs[cell] for cell in cells])
    numbered = [cells[at] for at in order]
    return (
        (numbered, doubtful)
        if len(cells) - len(doubtful) >= max(1 if has_discs else 2, len(cells) / _NUMBERS_PER_SURE)
        else ([], [])
    )


def _paper(images: CellImages, sides: Sides, cells: Array, voters: Array) -> Array:
    """The commonest colour of the voters as it is on the cells, where a shadow may fall on it."""
    corners = images.patches[:, :, 6, 6]
    colours = corners[voters]
    votes = (apart(colours[:, None], colours[:: len(colours) // 100 + 1]) < NOISE).sum(axis=1)
    common = cells & (apart(corners, colours[votes.argmax()]) < NOISE)
    if not common.any():
        return np.broadcast_to(colours[votes.argmax()], images.colours.shape)
    for chain in chains(pairs_of(sides.level() & between(cells))):
        if any(common[cell] for cell in chain):
            common |= mask_of(chain, common)
    return shaded(images.colours, cells, common, NOISE)
