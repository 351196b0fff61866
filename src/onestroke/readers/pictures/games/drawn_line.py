"""Find the line that a player has drawn from tile to tile.

A cell has an *arm* where a band of one colour runs from its centre to a side, and is narrower than
that side. A mark on top of the line breaks the band, so a line ends in an arm where its start is.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from onestroke.model.grid import Cell, Wall
from onestroke.readers.pictures.colours import DISTINCT, NOISE, STARK, VISIBLE, apart, off_line
from onestroke.readers.pictures.games.cell_images import PATCH, CellImages
from onestroke.readers.pictures.games.links import Links, chains
from onestroke.readers.pictures.games.sides import pairs_of
from onestroke.readers.pictures.masks import (
    Array,
    Mask,
    beside,
    cells_of,
    filled_box,
    joined_to,
    mask_of,
)

_MIDDLE = slice(PATCH // 2 - 1, PATCH // 2 + 1)
_CORE = slice(PATCH // 4, -PATCH // 4)
_FACE = PATCH // 4 + 1  # pixels in from a corner: on the tile, and beside a thin line
_MOST_MARKED = 0.1  # of a cell's middle is neither ink nor tile, where only the line is on it
_TURNS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # the side that each quarter turn brings to the top
_MOST_LOPSIDED = 5  # pixels of a side; a button that straddles it is seldom centred
_SURE_VOTES = 4  # a line with more needs no tile under it
_DULL_VOTES = 2  # against a dull band, which may be the ground
_CELLS_PER_BRANCH = 25  # a path has no branch, but a mark beside it may seem one
_LOOSE_ARMS = 3  # that meet no other: at the tips, and under a mark
_CELLS_PER_LOOSE_ARM = 10  # and one more for so many, which noise breaks


class DrawnLine(NamedTuple):
    cells: Mask
    links: Links
    ink: Array
    covered: list[Cell]  # where it runs under a mark, which is the start or an end


def drawn_line(images: CellImages) -> DrawnLine:
    """Of the cells of one ink that touch each other, those that are most like a line."""
    tiles = joined_to(images.seeds, images.closed)
    inks = images.patches[:, :, _MIDDLE, _MIDDLE].mean(axis=(2, 3))
    grounds = _bare_colours(images, inks, tiles)
    inked = images.in_frame & ~_among(inks, grounds)
    diagonals = images.patches[:, :, [_FACE, _FACE, ~_FACE, ~_FACE], [_FACE, ~_FACE] * 2]
    painted = np.ptp(diagonals, axis=3).min(axis=2) > STARK
    arms = _arms(images, grounds, tiles | painted, inked | tiles | painted)
    for (cell, _), ink in arms.items():  # a line may stop just short of the centre
        inks[cell], inked[cell] = ink, True
    counts = Counter(cell for cell, _ in arms)
    armed = mask_of(counts, tiles)

    usual = np.median(images.colours[images.seeds], axis=0)

    def weight(cells: Mask) -> float:
        """A dull band may be the ground or a tile, and only a broad stroke can hide its tiles."""
        if not _is_one_path(cells, arms):
            return 0
        votes = sum((-1 / 3, 1, 1, -1, -1)[counts[cell]] for cell in cells_of(cells))
        is_dull = np.ptp(inks[cells], axis=1).mean() < STARK and painted[cells].mean() < 0.5
        if is_dull and apart(inks[cells][0], usual) < VISIBLE:
            return 0
        cores = images.patches[cells][:, _CORE, _CORE]
        is_broad = apart(cores, inks[cells][:, None, None]).max(axis=(1, 2)).min() < VISIBLE
        is_on_board = is_broad or votes > _SURE_VOTES or (cells & filled_box(tiles)).any()
        return float(votes - _DULL_VOTES * is_dull) * is_on_board

    found = [cells for cells in _of_one_ink(inks, armed, inked) if (cells & beside(tiles)).any()]
    cells = max(found, key=weight, default=None)
    if cells is None or weight(cells) <= 0:
        return DrawnLine(np.zeros_like(tiles), {}, inks[0, 0], [])
    if joined := {cell for cell, other in arms if cells[cell] and (other, cell) in arms}:
        reached = mask_of((other for cell, other in arms if cell in joined), tiles)
        cells = cells & filled_box(tiles | reached)  # a button may have the line's colour
    is_thin = apart(images.colours, inks) > 2 * STARK  # then what is all ink is something else
    cells = cells & (armed | is_thin | (is_thin[cells & armed].mean() <= 0.5))
    links: Links = {cell: set() for cell in cells_of(cells)}
    covered = []
    for cell, other in arms:
        if cells[cell]:
            links[cell].add(other)
            links.setdefault(other, set()).add(cell)
            covered += [other] * (not (cells[other] and armed[other]))
    if len(covered) > 2:  # the rest are tiles of the line's own colour
        covered = [cell for cell in covered if not cells[cell]]
    return DrawnLine(cells, links, inks[cells].mean(axis=0), covered)


def _is_one_path(cells: Mask, arms: Collection[Wall]) -> bool:
    """A maze's floor branches, and tiles that touch or cast shadows have arms that do not meet."""
    own = [(cell, other) for cell, other in arms if cells[cell]]
    counts = Counter(cell for cell, _ in own)
    branches = sum(count > 2 for count in counts.values())
    loose = sum((b, a) not in arms and (b in counts or not cells[b]) for a, b in own)
    return bool(
        branches <= 1 + cells.sum() / _CELLS_PER_BRANCH
        and loose <= _LOOSE_ARMS + cells.sum() / _CELLS_PER_LOOSE_ARM
    )


def _bare_colours(images: CellImages, centres: Array, tiles: Mask) -> Array:
    corners = images.patches[:, :, [1, 1, -2, -2], [1, -2, 1, -2]]
    bare = images.in_frame & ~tiles & (apart(corners, centres[:, :, None]).max(axis=2) < VISIBLE)
    return np.asarray(centres[bare][:: bare.sum() // 100 + 1])


def _among(colours: Array, grounds: Array) -> Mask:
    return np.asarray((apart(colours[:, :, None], grounds) < NOISE).sum(axis=2) > 1)


def _arms(images: CellImages, grounds: Array, tiles: Mask, targets: Mask) -> dict[Wall, Array]:
    """The ink of each arm, by its cell and the cell that it leads to."""
    arms: dict[Wall, Array] = {}
    for turn, (down, right) in enumerate(_TURNS):
        patches = np.rot90(images.patches, turn, axes=(2, 3))
        axis = patches[:, :, : PATCH // 2 - 1, _MIDDLE].mean(axis=3)
        inks = axis[:, :, -2:-1]
        band, side = apart(axis, inks), apart(patches[:, :, 0], inks)
        flanks = side[..., [1, -2]].min(axis=2)
        crossing = side < flanks[..., None] / 2
        crosses = (flanks > VISIBLE + 2 * band[..., 0]) & ~_among(inks[:, :, 0], grounds)
        crosses &= (crossing != crossing[..., ::-1]).sum(axis=2) <= _MOST_LOPSIDED
        beside_it = patches[:, :, _FACE, [_FACE, ~_FACE]]
        on_face = tiles & (apart(beside_it, inks).min(axis=2) > STARK)  # the gap may be like it
        has_arm = (band.max(axis=2) < DISTINCT) & (crosses | on_face)
        cores = patches[has_arm][:, _CORE, _CORE]  # a mascot has a face, and a line has none
        paper = np.median(cores[:, [0, 0, -1, -1], [0, -1, 0, -1]], axis=1)[:, None, None]
        marked = off_line(cores, inks[has_arm][:, None], paper) > DISTINCT
        has_arm[has_arm] = marked.mean(axis=(1, 2)) < _MOST_MARKED
        beyond = np.roll(np.pad(targets, 1), (-down, -right), (0, 1))[1:-1, 1:-1]
        has_arm &= images.in_frame & beyond
        arms |= {((y, x), (y + down, x + right)): inks[y, x, 0] for y, x in cells_of(has_arm)}
    return arms


def _of_one_ink(inks: Array, armed: Mask, among: Mask) -> list[Mask]:
    """Each armed cell with all that it reaches through like inks, which may shade on the way."""
    alike = [
        among & np.roll(among, -1, axis) & (apart(inks, np.roll(inks, -1, axis)) < VISIBLE)
        for axis in (0, 1)
    ]
    alike[0][-1] = alike[1][:, -1] = False
    groups = [mask_of(chain, among) for chain in chains(pairs_of(np.array(alike)))]
    lone = cells_of(armed & ~np.any([~among, *groups], axis=0))
    return [cells for cells in groups if armed[cells].any()] + [mask_of([c], among) for c in lone]
