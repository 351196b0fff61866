"""Test a reading against its picture, whichever reader made it.

The board is drawn onto its lattice in the picture's own hand: each free cell, each open side and
each wall as the median of its kind. It is doubted where the picture shows something else, where a
hole looks more like a tile than like any hole or the reverse, and where the same pattern goes on in
cells that the board leaves out.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from onestroke.base.messages import Message
from onestroke.model.grid import WALL_DOWN, WALL_RIGHT, Cell
from onestroke.model.picture import Picture
from onestroke.model.puzzle import Puzzle
from onestroke.readers.pictures.colours import DISTINCT, FAINT, NOISE, STARK, VISIBLE, apart
from onestroke.readers.pictures.masks import (
    Array,
    Mask,
    beside,
    cells_of,
    cut,
    grown,
    mask_of,
    parts_of,
)

_SIDE = 16  # pixels across a cell as it is compared
_MIDDLE = slice(_SIDE // 4, -_SIDE // 4)
_LEAST_PITCH = 6  # finer cells were read pixel by pixel, and hold nothing more to see
MOST_CELLS = 40_000  # a larger maze was drawn by a program, and would take seconds to compare
MISREAD = 0.3  # the `share` past which a reading is of something else
_MOST_SLOPE = 0.18  # of a wall to its side: 10°, a third of a hexagon's
_UNTINTED = 0.7  # of the free cells, at least, lie clear of any stroke or shadow
_LEAST_BLOT = 0.12  # of a cell's middle; less is what spills from next door
_MOST_UNLIKE = 0.3  # of a tile's pattern, by which another tile may differ from it
_OTHER_SHAPE = 20  # times the usual misfit, in squares: no noise, but a rock among tiles
_FAINTEST_OUTLINE = 0.12  # of the usual one: a pale outline wavers, but is never lacking
_MOST_BARE = 0.3  # of the tiles; if more lack the outline, it is none
_MOST_TURNED = 0.7  # of its pattern, by which a centred thing differs from itself when turned
_LEAST_RING = 0.12  # of the cells round the board; fewer may be buttons that happen to be in step
_FAINTEST_WALL = 0.3  # of the usual wall's strength
_STRAY_LINE = 0.06  # of that strength: a hairline across a side that was read as open
_LEAST_OUTER_WALLS = 0.3  # of the rows; fewer may be lettering
_LEAST_CROSSING = 0.7  # of a corridor's width, for a line to bar it
_SAMPLE = 99  # cells, which stand for the rest of their kind
_MOST_LISTED = 5
_MOST_PAIRED = 1000  # cells, of which each is compared with each
_ALIASED = 1.5  # times `_SIDE`: a larger cell is blurred first, lest sampling skip a line
_OPEN_SPREAD = 1.5  # times the usual line across an open side, which any open side may have
_NOISE_MARGIN = 6  # median deviations among the open sides, by which a line must stand out
_FEW_ROWS = 3  # too few to tell whether the walls go on outside the board
_PAST_GRAIN = 3  # times the depth of the bare floor's grain, for a faint line to count


class Agreement(NamedTuple):
    unlike: list[Cell]  # where the picture differs from the board
    share: float  # of the free cells, or of the walls if that is more
    goes_on: bool

    def flaws(self) -> list[Message]:
        differs = Message(
            "The picture differs from the board at {cells}.", cells=listed(self.unlike)
        )
        goes_on = Message("The picture's pattern goes on past the board that was read.")
        return [differs] * bool(self.unlike) + [goes_on] * self.goes_on


class _Sides(NamedTuple):
    """The side under each cell."""

    pixels: Array
    profiles: Array  # the usual colour at each step across it
    walls: Mask

    @classmethod
    def of(cls, pixels: Array, walls: Mask) -> "_Sides":
        sides = cut(pixels[_SIDE // 2 : -_SIDE // 2], _SIDE)[:, :, 2:-2, _MIDDLE]
        return cls(sides, np.median(sides, axis=3), walls[:-1])


def listed(cells: list[Cell]) -> str:
    return ", ".join(map(str, cells[:_MOST_LISTED])) + ", …" * (len(cells) > _MOST_LISTED)


def compare(
    board: Puzzle, picture: Picture, marked: Iterable[Cell] = (), *, is_maze: bool = False
) -> Agreement:
    """The `marked` cells are known to bear something, as are the start, the ends and numbers."""
    if (
        picture.pitch < _LEAST_PITCH
        or min(board.rows, board.cols) < 2
        or board.rows * board.cols > MOST_CELLS
    ):
        return Agreement([], 0, False)
    pixels = _redrawn(picture)
    kinds = np.frombuffer(board.grid.cells, np.uint8).reshape(board.rows + 2, board.cols + 2)
    free = kinds > 0
    tips = [*board.ends, *filter(None, [board.start])]
    marks = [*marked, *board.checkpoints, *tips]
    plain = free & ~mask_of(((row + 1, col + 1) for row, col in marks), free)
    tiled = not (board.grid.has_walls or board.checkpoints or is_maze)
    unique = mask_of(((row + 1, col + 1) for row, col in tips), free)
    unlike, goes_on = _compare_cells(cut(pixels, _SIDE), free, plain, grown(unique), tiled)
    share = unlike.sum() / free.sum()
    if tiled and board.rows * board.cols <= _MOST_PAIRED:
        inner = np.s_[1:-1, 1:-1]
        unlike[inner] |= _misfits(cut(pixels, _SIDE)[inner], free[inner]) & ~unique[inner]
    below, right = (
        _Sides.of(pixels, kinds & WALL_DOWN > 0),
        _Sides.of(pixels.swapaxes(0, 1), kinds.T & WALL_RIGHT > 0),
    )
    inks = np.vstack([sides.profiles[sides.walls] for sides in (below, right)])[:, 5:7]
    for way, sides in ((np.asarray, below), (np.transpose, right)):
        odd, lost, more = _compare_sides(sides, way(plain))
        way(unlike)[:-1] |= odd | _inked(sides, way(free), inks)
        share, goes_on = max(share, lost), goes_on or more
    return Agreement(cells_of(unlike[1:-1, 1:-1]), float(share), goes_on)


def _redrawn(picture: Picture) -> Array:
    """The board's part of the picture and a ring of cells round it, with cells of one size."""
    reach = 1.5 * picture.pitch
    lines = [np.array(centres) for centres in (picture.xs, picture.ys)]
    low = np.maximum([line[0] - reach for line in lines], 0).astype(int)
    high = np.minimum([line[-1] + reach for line in lines], picture.image.size).astype(int)
    factor = max(1, int(picture.pitch / _SIDE))
    part = np.asarray(picture.image.reduce(factor, (*low.tolist(), *high.tolist())))
    maps = []
    for line, first in zip(lines, low, strict=True):
        centres = np.pad(line, 2, "reflect", reflect_type="odd")
        steps = (np.arange((len(line) + 2) * _SIDE) + 0.5) / _SIDE + 0.5
        places = np.interp(steps, range(len(centres)), centres)
        maps.append(((places - first) / factor - 0.5).astype(np.float32))
    part = cv2.blur(part, (2, 2)) if picture.pitch > _ALIASED * _SIDE * factor else part
    x, y = np.meshgrid(*maps)
    return cv2.remap(part, x, y, cv2.INTER_LINEAR).astype(np.int16)


def _compare_cells(
    cells: Array, free: Mask, plain: Mask, spilt: Mask, tiled: bool
) -> tuple[Mask, bool]:
    """The plain cells that are not, and whether a cell that was left out is just like them.

    The start and the ends may have `spilt` onto the cells round them.
    """
    if not plain.any():
        return plain.copy(), False
    faces = cells[:, :, _MIDDLE, _MIDDLE].reshape(*free.shape, -1, 3)
    colours = np.median(faces[:, :, ::5], axis=2)
    usual = np.median(colours[plain], axis=0)
    relief = faces - colours[:, :, None].astype(np.int16)
    errors = apart(relief, np.median(relief[plain][:_SAMPLE], axis=0).astype(np.int16))
    shades = apart(colours, usual)
    leeway = np.quantile(shades[plain], _UNTINTED)
    is_blotted = (errors > DISTINCT).mean(axis=2) > _LEAST_BLOT
    unlike = plain & (is_blotted | (shades > STARK + 2 * leeway))
    shapes = cells.sum(axis=-1).reshape(*free.shape, -1) / np.float32(3)
    shapes -= shapes.mean(axis=2, keepdims=True)
    tile = np.median(shapes[plain][:_SAMPLE], axis=0)
    tile -= tile.mean()
    misfit = ((shapes - tile) ** 2).mean(axis=2)
    is_tile = misfit < _MOST_UNLIKE * (tile**2).mean()
    is_pattern = is_tile[plain].mean() > 0.5 and tile.std() > 1
    least = 0.5 if tile.std() > NOISE else _FAINTEST_OUTLINE
    bare = shapes @ tile < least * (tile @ tile)
    if tiled and tile.std() > NOISE / 2 and bare[plain].mean() < _MOST_BARE:
        misshapen = ~is_tile & (misfit > _OTHER_SHAPE * np.median(misfit[plain]))
        unlike |= plain & (bare | misshapen & ~spilt)
    elif tiled:  # with no outline, only its colour tells a tile from the ground
        ground, odd = colours[beside(free) & ~free], plain & (shades > NOISE)
        gaps = apart(colours[odd][:, None], ground[:_SAMPLE])
        is_ground = gaps.min(axis=1, initial=255) < FAINT / 2
        unlike[odd] |= is_ground & (is_ground.sum() < _MOST_BARE * plain.sum())
    left_out = beside(free) & ~free & is_tile & (shades < NOISE + leeway)
    return unlike, bool(is_pattern and left_out.any()) or (tiled and _are_cells(shapes))


def _misfits(cells: Array, free: Mask) -> Mask:
    """The cells that are plainly nearer in looks to one of the other kind than to any of theirs."""
    looks = cells.reshape(free.size, -1).astype(float)
    products = cv2.mulTransposed(looks, False) / looks.shape[1]  # `@` would wake NumPy's threads
    distances = np.sqrt(np.abs(products.diagonal() + products.diagonal()[:, None] - 2 * products))
    np.fill_diagonal(distances, np.inf)
    same = free.reshape(-1, 1) == free.ravel()
    own, other = (np.where(kind, distances, np.inf).min(axis=1) for kind in (same, ~same))
    return np.asarray(np.isfinite(own) & (own > other + NOISE)).reshape(free.shape)


def _are_cells(shapes: Array) -> bool:
    """Whether things of any look lie round the board in step with it, centred in their cells."""
    ring = np.vstack([*shapes[[0, -1], 1:-1], shapes[1:-1, 0], shapes[1:-1, -1]])
    ring = ring.reshape(-1, _SIDE, _SIDE)
    power = (ring**2).mean(axis=(1, 2))
    skew = ((ring - np.rot90(ring, axes=(1, 2))) ** 2).mean(axis=(1, 2))
    centred = (power > NOISE**2) & (skew < _MOST_TURNED * power)
    return bool(centred.sum() > max(2, _LEAST_RING * len(ring)))


def _lines(profiles: Array) -> Array:
    """How strongly a straight line runs along the side under each cell."""
    middle = profiles[:, :, 3:-3]
    before, after = middle - profiles[:, :, :1], middle - profiles[:, :, -1:]
    ridges = np.maximum(np.minimum(before, after), -np.maximum(before, after)).clip(0)
    return np.asarray(ridges.sum(axis=2).max(axis=-1))


def _slopes(sides: Array) -> Array:
    """How far the edges by each side run askew to it."""
    across, along = np.gradient(sides.sum(axis=-1), axis=(1, 2))
    skew, level = (across * along).sum(axis=(1, 2)), (across**2).sum(axis=(1, 2))
    return np.asarray(np.abs(skew) / (level + 1))


def _inked(sides: _Sides, free: Mask, inks: Array) -> Mask:
    """The open sides that show the walls' ink, even beside a stroke or a mark."""
    open_ = free[:-1] & free[1:] & ~sides.walls
    if not (inks.size and open_.any()):
        return np.zeros_like(open_)
    off = apart(sides.profiles[:, :, 4:8], np.median(inks, axis=(0, 1))).min(axis=2)
    return np.asarray(open_ & (off < np.median(off[open_]) / 2 - NOISE))


def _compare_sides(sides: _Sides, plain: Mask) -> tuple[Mask, float, bool]:
    """The sides that are not as read, their share of the walls, and whether walls go on outside."""
    inner = plain[:-1] & plain[1:]
    open_, walls = inner & ~sides.walls, inner & sides.walls
    if not open_.any():
        return open_, 0, False
    lines = _lines(sides.profiles)
    gap = np.median(lines[open_])
    noise = np.median(np.abs(lines[open_] - gap))
    wall = np.median(lines[walls]) if walls.any() else gap
    stray = open_ & (
        lines
        > _OPEN_SPREAD * gap + max(VISIBLE + _NOISE_MARGIN * noise, _STRAY_LINE * (wall - gap))
    )
    lost = walls & (lines < _FAINTEST_WALL * wall) | walls & (wall < gap + VISIBLE)
    lost[walls] |= _slopes(sides.pixels[walls]) > _MOST_SLOPE
    outside = np.abs(lines[1:-1, [0, -1]] - wall) < _FAINTEST_WALL * (wall - gap)
    goes_on = len(outside) > _FEW_ROWS and outside.sum(axis=0).max() > max(
        2, _LEAST_OUTER_WALLS * len(outside)
    )
    return stray | lost, lost.sum() / max(1, walls.sum()), bool(goes_on)


def crossed_lines(middles: Mask, walls: Mask, picture: Picture) -> int:
    """For a maze of pixels: how many faint lines lie across the corridors, between its walls."""
    left, top, right, bottom = (
        int(line[at]) for at in (0, -1) for line in (picture.xs, picture.ys)
    )
    part = picture.image.crop((left, top, right + 1, bottom + 1)).convert("L")
    grey = cv2.resize(np.asarray(part), walls.shape[::-1], interpolation=cv2.INTER_AREA)
    corridor = picture.pitch * len(walls) / part.height
    depth = cv2.absdiff(cv2.GaussianBlur(grey, (3, 3), 0), cv2.medianBlur(grey, 7))
    faint = depth > max(FAINT / 2, _PAST_GRAIN * float(np.quantile(depth[middles], _UNTINTED)))
    lines = parts_of(faint & ~grown(walls))
    long = (lines.boxes[:, 2:].max(axis=1) > _LEAST_CROSSING * corridor) & (lines.areas > 0)
    return int((long & lines.touching(middles)).sum())
