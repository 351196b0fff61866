"""The square lattice of a maze: thin walls between cells, or blocks that are cells themselves."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from onestroke.base.clock import Clock
from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Grid
from onestroke.readers.pictures import READING
from onestroke.readers.pictures.lattice import Ruling, lattices, rulings
from onestroke.readers.pictures.masks import Array, Mask, Point, breadth, grown, parts_of, runs
from onestroke.readers.pictures.mazes.outline import Outline, gaps

_THIN = 0.8  # a wall is thin if it has less than this share of a corridor's width
_THICK = 1.3  # past this, walls and corridors are cells of two sizes
_IN_STEP = 0.7  # how nearly all lines must keep to a pitch, from 0 to 1
_STRETCH = 1.25, 2.2  # how oblong blocks may be, and cells between thin walls
_MOST_SMUDGED = 0.03  # the share of cells and edges that may be neither wall nor floor
_FINEST_CORRIDOR = 3.5  # pixels; in a narrower one, each pixel may serve as a cell
_OVERHANG = 0.45  # of the pitch: an outer line may lie off the walls, but by no cell
_LEAST_INSIDE = 0.1  # of a cell, since the outline cuts the corners of those on the rim
_CLEAN_FLOOR = 0.06  # of a cell is inked at most, or it is smudged
_CLEAN_BLOCK = 0.9  # and of a block at least
_CLEAN_GAP = 0.3  # of an edge is inked at most, by the walls at its ends
_CLEAN_WALL = 0.8  # and of a wall at least
_WALLED = 0.6  # of an edge: between those two, and nearer to a wall
_MANY_LINES = 12  # each way; so many, if finer than the corridors, would suit any walls
_ACROSS_WALL = 1.5  # times a wall's thickness; a longer run goes along a wall
_RARE_PLACE = 50  # times fewer runs than at the commonest place are no sign of a line
_SMUDGE_PIXELS = 4  # so wide a stripe of ink smudges a cell, however large that is


class MazeCells(NamedTuple):
    ys: Array  # the lines between rows, the outer two included
    xs: Array
    free: Mask
    upright: Mask  # the walls on those lines: a column more than `free`
    level: Mask  # and a row more
    inside: Mask
    thin: bool
    smudged: int = 0

    @property
    def pitch(self) -> float:
        return float(np.diff(self.xs).mean() + np.diff(self.ys).mean()) / 2

    def place(self, point: Point) -> tuple[float, float]:
        """A pixel's row and column in cells, with fractions."""
        row, col = (
            float(np.interp(at + 0.5, lines, range(len(lines)))) - 0.5
            for at, lines in zip(point, (self.ys, self.xs), strict=True)
        )
        return row, col

    def grid(self) -> Grid:
        free = self.free
        cells = free.view(np.uint8) * np.uint8(FREE)
        if self.thin:
            cells[:, :-1][self.upright[:, 1:-1] & free[:, :-1] & free[:, 1:]] |= WALL_RIGHT
            cells[:-1][self.level[1:-1] & free[:-1] & free[1:]] |= WALL_DOWN
        return grid_of(cells)

    def floor(self) -> Mask:
        """Where one can walk. Thin walls need a place for each cell, each edge and each corner."""
        if not self.thin:
            return self.free
        cells = _spaced(self.free)
        walls = np.zeros_like(cells)
        walls[1::2, ::2], walls[::2, 1::2] = self.upright, self.level
        walls[::2, ::2] = grown(walls)[::2, ::2]
        return grown(cells) & ~walls

    def is_perfect(self) -> bool:
        """Whether just one way leads between any two cells, which one misread wall would spoil."""
        free = self.free
        across = free[:, :-1] & free[:, 1:] & ~self.upright[:, 1:-1]
        down = free[:-1] & free[1:] & ~self.level[1:-1]
        if not (self.thin and across.sum() + down.sum() == free.sum() - 1):
            return False
        floor = self.floor()[1:-1, 1:-1]
        return bool(parts_of(floor, diagonal=False).labels.max() == 1)

    def gaps(self) -> list[tuple[float, float]]:
        """Where the border is open, in cells."""
        if not self.thin:
            floor = np.pad(self.free, 1)
            floor[[0, -1], 1:-1] = ~self.level[[0, -1]] & self.free[[0, -1]]
            floor[1:-1, [0, -1]] = ~self.upright[:, [0, -1]] & self.free[:, [0, -1]]
            inside = np.pad(self.inside, 1, constant_values=True)
            return [(row - 1, col - 1) for row, col in gaps(floor, inside, 1)]
        found = gaps(self.floor(), grown(_spaced(self.inside)), 2)
        return [((row - 1) / 2, (col - 1) / 2) for row, col in found]


def grid_of(cells: Array) -> Grid:
    return Grid.padded(cells.shape[0], cells.shape[1], cells.tobytes())


def _spaced(cells: Mask) -> Mask:
    spaced = np.zeros([2 * count + 1 for count in cells.shape], np.bool_)
    spaced[1::2, 1::2] = cells
    return spaced


def lattices_of(outline: Outline, *, drawn: bool) -> Iterator[MazeCells]:
    """The lattices that explain the walls, coarsest first."""
    walls = outline.walls
    thickness = breadth(walls)
    for lattice in chain(_lined(outline, thickness), _blocked(outline)):
        leeway = _MOST_SMUDGED * lattice.free.size - (
            drawn and not lattice.thin
        )  # blocks are crisp
        if lattice.smudged <= max(leeway, 0) and lattice.free.size > 2:
            yield lattice
        Clock().tick(READING)
    if drawn and outline.corridor < _FINEST_CORRIDOR:
        height, width = walls.shape
        none = np.zeros((height + 1, width + 1), np.bool_)
        ys, xs = np.arange(height + 1.0), np.arange(width + 1.0)
        yield MazeCells(
            ys, xs, outline.inside & ~walls, none[1:], none[:, 1:], outline.inside, False
        )


def _lined(outline: Outline, thickness: float) -> Iterator[MazeCells]:
    """Lattices whose lines run along the middles of the walls."""
    for ys, xs in _pairs(outline.walls, thickness):
        corridor = min(xs[1] - xs[0], ys[1] - ys[0]) - thickness
        if corridor < outline.corridor / 2 and min(len(ys), len(xs)) > _MANY_LINES:
            return
        if thickness < _THIN * corridor:
            yield _sampled(outline, ys, xs, thickness)
        elif thickness > _THICK * corridor and corridor > outline.corridor / 2:
            sides = np.array([-thickness, thickness]) / 2
            yield _sampled(outline, (ys[:, None] + sides).ravel(), (xs[:, None] + sides).ravel(), 0)
        else:
            return


def _blocked(outline: Outline) -> Iterator[MazeCells]:
    """Lattices whose lines run along the sides of the walls."""
    return (_sampled(outline, ys, xs, 0) for ys, xs in _pairs(outline.walls, 0))


def _pairs(walls: Mask, thickness: float) -> Iterator[tuple[Array, Array]]:
    """The lines of each lattice that the walls keep to, coarsest first."""
    across, down = (_rulings(mask, thickness) for mask in (walls, walls.T))
    for x, y in lattices(across, down, _STRETCH[thickness > 0]):
        ys, xs = (
            ruling.lines(-_OVERHANG * ruling.pitch, extent + _OVERHANG * ruling.pitch)
            for ruling, extent in zip((y, x), walls.shape, strict=True)
        )
        if min(len(ys), len(xs)) > 1:
            yield ys, xs


def _rulings(walls: Mask, thickness: float) -> list[Ruling]:
    """Upright lines through the middles of walls of that thickness, or along blocks' sides."""
    first, last = runs(walls)
    thin = last - first <= _ACROSS_WALL * thickness + 1
    counts = np.bincount((first + last)[thin] if thickness else 2 * np.concatenate([first, last]))
    halves = np.flatnonzero(counts > counts.max(initial=0) / _RARE_PLACE)
    return rulings(halves / 2, counts[halves], _IN_STEP, range(2, 2 * walls.shape[1]))[:12]


def _sampled(outline: Outline, ys: Array, xs: Array, thickness: float) -> MazeCells:
    """Read each cell from its middle, and each edge from a band along it."""
    walls = outline.walls
    pitch = min(np.diff(xs).min(), np.diff(ys).min())
    band = thickness / 2 + (pitch - thickness) / 5
    rows = _means(walls, ys[:-1] + band, ys[1:] - band)
    cells = _means(rows.T, xs[:-1] + band, xs[1:] - band).T
    level = _means(_means(walls, ys - band, ys + band).T > 0, xs[:-1] + band, xs[1:] - band).T
    upright = _means(_means(walls.T, xs - band, xs + band).T > 0, ys[:-1] + band, ys[1:] - band)
    covered = _means(outline.inside, ys[:-1] + band, ys[1:] - band)
    inside = _means(covered.T, xs[:-1] + band, xs[1:] - band).T > _LEAST_INSIDE
    smudged = np.count_nonzero(
        (cells > min(_CLEAN_FLOOR, _SMUDGE_PIXELS / pitch)) & (cells < _CLEAN_BLOCK)
    )
    if thickness:
        smudged += sum(
            np.count_nonzero((edge > _CLEAN_GAP) & (edge < _CLEAN_WALL))
            for edge in (level, upright)
        )
    free = (cells < 0.5) & inside
    return MazeCells(
        ys, xs, free, upright > _WALLED, level > _WALLED, inside, thickness > 0, int(smudged)
    )


def _means(values: Array, firsts: Array, lasts: Array) -> Array:
    """The mean of the rows of `values` from each of `firsts` to each of `lasts`."""
    low = np.clip(np.rint(firsts), 0, len(values) - 1).astype(int)
    high = np.clip(np.rint(lasts), low + 1, len(values)).astype(int)
    return np.array([values[a:b].mean(axis=0) for a, b in zip(low, high, strict=True)])
