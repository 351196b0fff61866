"""Sort the cells by their looks. Every colour is learnt from the picture itself."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import cv2
import numpy as np

from onestroke.model.grid import Cell
from onestroke.readers.pictures import glyphs
from onestroke.readers.pictures.colours import (
    DISTINCT,
    FAINT,
    NOISE,
    STARK,
    VISIBLE,
    apart,
    off_line,
)
from onestroke.readers.pictures.games.cell_images import PATCH, CellImages
from onestroke.readers.pictures.games.drawn_line import DrawnLine
from onestroke.readers.pictures.masks import (
    Array,
    Mask,
    beside,
    cells_of,
    cut,
    filled_box,
    joined_to,
    mask_of,
)

LEAST_MARK = 0.04  # of a tile's middle: a dot or a letter covers more, and JPEG's noise less
BOLD_MARK = 0.2  # of a tile's middle, which no texture covers
PLAINLY_ODD = 2.5  # no texture makes a tile so unlike the others
_MIDDLE = 0.6  # of a tile's face, which a neighbour's ears or glow do not reach
_CORE = slice(PATCH // 2 - 5, PATCH // 2 + 5)  # of a patch, which even a small tile fills
_SPOT_BLUR = 11  # pixels, over which a spot vanishes and a gloss stays
_LEAST_SPOT = 0.12  # of the core; less is a grain or a speck
_DRIFT = 18  # of colour from a tile to the next, in a gradient or under a lamp; more if vivid
_GROUND_OUTLINED = 0.3  # of the bare cells, no more are fenced in by tiles
_LEAST_RIDGE = 5  # of colour: a pale outline, once it is scaled down to less than a pixel
_GOAL_RED = (228, 70, 38)  # of the end in our own pictures, round a white centre
MOST_ENDS = 4  # like marks; more are obstacles
_MOST_MATCHED = 400  # cells that each cell is compared with
_CHROMA_PER_DRIFT = 6  # a vivid colour shifts more under a shade
_LEAST_UNEVENNESS = 3  # of colour, between tiles; a clean drawing has none, and it divides
_PLAIN_TILES = 0.4  # the share of tiles that is surely unmarked
_MOST_STEPS = 100  # numbered tiles; more would take too long to read
_WHITE = 200  # in every channel, after compression
_LEAST_SHOWN = 0.1  # of a cell, for a sample of the ground; less is only the picture's edge
_TEXTURE = 0.8  # the quantile of a face's unevenness that a ridge must pass
_RIDGE_SPREAD = 2.5  # times fainter than usual, a ridge is no tile's
_CORE_OF_INK = 0.6  # of the greatest contrast; less is the blurred edge of a mark
_LEAST_GOAL = 3 * LEAST_MARK  # of a tile's face has the end's red; less is only a red mark
_SEEDS_PER_HOLLOW = 3  # with fewer whole tiles for each hollow one, the hollow ones are tiles
_TILE_REACH = 1.25  # times a tile's half width, which takes in all but its corners
_LEAST_FILL = 0.8  # of the pitch; a smaller tile is matched together with the ground round it


@dataclass(eq=False)
class Look:
    """Cells that look alike: a family of one colour, or those that bear one mark `on` a family."""

    cells: Mask
    colour: Array  # of the mark, if there is one
    marked: float  # the share of the middle of a cell that has another colour
    on: "Look | None" = None
    oddness: float = 0  # past 1, it is less like any other cell than tiles are like each other
    paint: Array | None = None  # of the tiles under a line

    @property
    def is_line(self) -> bool:
        return self.paint is not None

    @cached_property
    def places(self) -> list[Cell]:
        return cells_of(self.cells)

    def alternates_with(self, other: "Look") -> bool:
        """Whether each keeps to its own squares of a chequered board."""
        return {sum(c) % 2 for c in self.places}.isdisjoint(sum(c) % 2 for c in other.places)


class Looks:
    """`all` the looks on the board and beside it, the marks after their families."""

    def __init__(self, images: CellImages, line: DrawnLine) -> None:
        self.images, self.line = images, line
        self._signs: dict[Cell, str | None] = {}
        outlined = joined_to(images.seeds | line.cells, images.closed) & images.in_frame
        self.ridges = _ridges(images, outlined)
        self.hollow = self.ridges > 0
        self.outlined = outlined | self.hollow
        self.under_line = np.zeros_like(outlined)  # tiles like those that the line runs over
        families = self._families()
        bare = [cells for cells in families if self._is_ground(cells)]
        solid = images.in_frame & ~np.any([~images.in_frame, *bare], axis=0)
        near = beside(self.outlined | solid & beside(self.outlined) | line.cells) & images.in_frame
        self._oddness = _oddness(images, near)
        self._oddness /= _LEAST_UNEVENNESS + 2 * np.quantile(
            self._oddness[self.outlined], _PLAIN_TILES
        )
        self._ground, self._card = self._ground_colours(~solid)
        families = [cells & near for cells in families if cells[near].any()]
        self.all = [look for cells in families for look in self._parted(cells)]
        self.all += self._parted(line.cells, is_line=True) if line.cells.any() else []
        self.all.sort(key=lambda look: (bool(look.on), -len(look.places)))

    def contrast(self, look: Look) -> float:
        """How far its cells are in colour from the ground that they are most like."""
        ground = self._card if len(self._card) and self.outlined[look.cells].all() else self._ground
        gaps = np.sort(apart(self.images.colours[look.cells][:, None], ground), axis=1)
        return float(np.median(gaps[:, len(ground) // 6])) if len(ground) else 255

    def brightness(self, look: Look) -> float:
        """How much lighter it is than the ground."""
        return (
            float(look.colour.max() - np.median(self._ground.max(axis=1)))
            if len(self._ground)
            else 0
        )

    def off_centre(self, cell: Cell) -> float:
        """How far what is not ground lies from the cell's centre, in pixels of its patch."""
        patch = self.images.patches[cell][2:-2, 2:-2, None]
        gaps = apart(patch, self._ground[:: len(self._ground) // 12 + 1])
        places = np.argwhere(gaps.min(axis=2, initial=255) > DISTINCT) - (len(patch) - 1) / 2
        return float(np.abs(places.mean(axis=0)).max()) if len(places) else PATCH

    def may_be_head(self, look: Look) -> bool:
        """Whether it is a mark at one tip of the line, whose other tip is marked too."""
        links, cell = self.line.links, look.places[0]
        blobs = (each.places[0] for each in self.all if each.on is look.on and each.marked)
        is_tip = look.on and look.on.is_line and len(links[cell]) == 1
        return bool(is_tip and {*self.line.covered, *blobs} - {cell})

    def sign(self, cell: Cell) -> str | None:
        """S, E or G, if the cell bears one. The end in our own pictures counts as a G."""
        if cell not in self._signs:
            face = self.images.faces[cell]
            is_goal = (apart(face, _GOAL_RED) < VISIBLE).mean() > _LEAST_GOAL
            is_goal &= min(*face[0], *face[-1]) > _WHITE
            close_up = self.images.close_up(cell, glyphs.SIDE)
            self._signs[cell] = "G" if is_goal else glyphs.read_letter(close_up)
        return self._signs[cell]

    def _find_first_step(self, cells: list[Cell]) -> None:
        """Played tiles may bear the numbers of their steps, from 0 or from 1."""
        if not 2 < len(cells) < _MOST_STEPS:
            return
        signs = {cell: glyphs.read_signs(self.images.close_up(cell, glyphs.SIDE)) for cell in cells}
        if np.median([*map(glyphs.as_number, signs.values())]) < glyphs.LEGIBLE:
            return
        for first in "O1":
            cell = max(cells, key=lambda cell: signs[cell][first])
            if signs[cell][first] == max(signs[cell].values()) > glyphs.LEGIBLE:
                self._signs[cell] = "S"
                return

    def _is_ground(self, cells: Mask) -> bool:
        is_dull = np.ptp(self.images.colours[cells], axis=1).max() < DISTINCT
        many = cells.sum() > (1 if is_dull else MOST_ENDS)
        return bool(many and self.outlined[cells].mean() < _GROUND_OUTLINED)

    def _families(self) -> list[Mask]:
        """The cells of each colour. If the ground has it too, the outlines part the two."""
        covered = mask_of(self.line.covered, self.outlined) & ~self.line.cells
        line = self.line.cells | covered
        families = [mask_of([cell], line) for cell in cells_of(covered)]
        for cells in _of_one_colour(self.images):
            tiles, seeds = cells & self.outlined, cells & self.images.seeds & ~line
            if (cells & self.hollow).sum() > seeds.sum() / _SEEDS_PER_HOLLOW:
                inside = np.median(self.images.colours[cells & self.hollow], axis=0)
                tiles = cells & self.hollow | seeds & (
                    apart(self.images.colours, inside) < FAINT / 2
                )
            elif (cells & ~tiles & ~line).sum() <= max(2, tiles.sum() / 2):
                tiles = cells & filled_box(self.outlined | line)
            self.under_line |= tiles & (tiles & line & self.outlined).any()
            families += [tiles & ~line, seeds & ~tiles, cells & ~(tiles | seeds | line)]
        return [cells for cells in families if cells.any()]

    def _ground_colours(self, bare: Mask) -> tuple[Array, Array]:
        """Samples from the bare cells round the board, and from the gaps at the tiles' corners.

        Then those within the board, if it lies on a card of one colour that is not found outside.
        """
        images, box = self.images, filled_box(self.outlined)
        around = bare & beside(box) & ~self.outlined & (images.shown > _LEAST_SHOWN)
        corner = np.median(images.patches[self.outlined, 0, 0], axis=0)
        outer = images.colours[around & ~box]
        inner = np.vstack([images.colours[around & box], *[corner] * images.tiling.is_gapped])
        is_even = len(inner) and len(outer) and (apart(inner, inner[0]) < FAINT).all()
        is_card = is_even and np.median(apart(outer, inner[0])) > NOISE
        return np.vstack([outer, inner]), inner if is_card else inner[:0]

    def _parted(self, cells: Mask, *, is_line: bool = False) -> list[Look]:
        """A family, and the marks on it. Its rims are left out, since marks spill onto those."""
        images, count = self.images, cells.sum()
        y, x = images.face_places[: int(len(images.face_places) * _MIDDLE)].T
        patches, colours = images.patches[cells], images.colours[cells]
        middles, colour = patches[:, y, x], np.median(colours, axis=0)
        if is_line:
            line = Look(cells, self.line.ink, 0, paint=colour)
            inked = (apart(middles, self.line.ink) < DISTINCT).mean(axis=1)
            blobs = inked - np.median(inked)  # of the line's own colour, as at a tip
            return [line, *self._marks(line, middles, blobs * (blobs > BOLD_MARK))]
        relief = (middles + patches[:, ~y, ~x]) // 2 - colours[:, None]  # which evens out a gloss
        shares = (apart(relief, 0) > VISIBLE).mean(axis=1)
        may_bear_marks = count > 1 and not self._is_ground(cells)
        spots = _spots(patches) if may_bear_marks else 0
        family = Look(cells, colour, float(np.sort(np.maximum(shares, spots))[(count - 1) // 2]))
        if count == 1 and family.marked > LEAST_MARK:
            family.colour = max(colour, _ink(middles[0], colour), key=np.ptp)
        if not may_bear_marks:
            return [family]
        others = mask_of(compress(family.places, shares < LEAST_MARK), cells) | cells & self.hollow
        if family.marked > BOLD_MARK and 0 < others.sum() < count / 2:  # alike in colour alone
            return [*self._parted(cells & ~others), *self._parted(others)]
        if count > 2:
            shares = (apart(relief, np.median(relief, axis=0)) > VISIBLE).mean(axis=1)
        if family.marked > LEAST_MARK and np.ptp(colour) > STARK:
            self._find_first_step(family.places)
        return [family, *self._marks(family, middles, np.maximum(shares, spots))]

    def _marks(self, family: Look, middles: Array, shares: Array) -> list[Look]:
        """The cells that stand out from their family, and the tips of a line."""
        line, marks = self.line, list[Look]()
        are_few = (shares > LEAST_MARK).sum() <= MOST_ENDS
        for cell, middle, share in zip(family.places, middles, shares, strict=True):
            if family.is_line:  # a covered tip shows the start, and any other oddness is chance
                is_tip = cell in line.covered or len(line.links[cell]) == 1
                is_plain = bool(line.covered and line.links[cell]) and cell not in line.covered
                share *= is_tip
                is_plain &= not share
            else:  # of two cells, each is odd if they differ at all
                is_tip = self._signs.get(cell) == "S"
                is_plain = len(shares) == 2 and share <= LEAST_MARK
                is_plain &= shares.max() > LEAST_MARK or np.ptp(family.colour) < STARK
            oddness = 0 if is_plain else self._oddness[cell]
            differs = family.marked < LEAST_MARK and (share > LEAST_MARK or oddness > 1)
            if not (is_tip or differs or oddness > PLAINLY_ODD):
                continue
            ink = _ink(middle, self.images.colours[cell])
            mark = Look(mask_of([cell], family.cells), ink, share, family, oddness)
            twin = next((other for other in marks if _are_twins(mark, other)), None)
            if twin and not (are_few and self.sign(cell) != self.sign(cells_of(twin.cells)[0])):
                twin.cells |= mark.cells
            else:
                marks.append(mark)
        return [mark for mark in marks if not np.array_equal(mark.cells, family.cells)]


def _of_one_colour(images: CellImages) -> list[Mask]:
    """The cells that are linked by like colours. Neighbours may differ more than others."""
    places, colours = np.argwhere(images.in_frame), images.colours[images.in_frame]
    some = slice(None, None, len(places) // _MOST_MATCHED + 1)
    adjacent = np.abs(places[:, None] - places[some]).sum(axis=2) == 1
    drift = _DRIFT + np.ptp(colours[some], axis=1) / _CHROMA_PER_DRIFT
    alike = apart(colours[:, None], colours[some]) < np.where(adjacent, drift, FAINT)
    labels, before = np.arange(len(places)), np.arange(0)
    while not np.array_equal(labels, before):  # each takes the least label of those like it
        theirs = np.where(alike, labels[:, None], len(places)).min(axis=0)
        before, labels = (
            labels,
            np.minimum(labels, np.where(alike, theirs, len(places)).min(axis=1)),
        )
    spread = np.full(images.in_frame.shape, -1)
    spread[images.in_frame] = labels
    return [spread == label for label in np.unique(labels)]


def _ridges(images: CellImages, outlined: Mask) -> Array:
    """For the tiles that are mere outlines, how plainly a ridge runs round each, on the ground."""
    grounds = np.median(images.patches[:, :, [0, 0, -1, -1], [0, -1, 0, -1]], axis=2)
    hollow = images.in_frame & (apart(grounds, images.colours) < DISTINCT)
    hollow &= beside(beside(filled_box(outlined)))
    if not hollow.any():
        return np.zeros(hollow.shape)
    patches, colours = images.patches[hollow], images.colours[hollow][:, None]
    edge = PATCH // 2 - int(images.tiling.fill * PATCH / 2)
    rim = np.s_[:, max(edge - 3, 1) : edge + 3, PATCH // 2 - 5 : PATCH // 2 + 5]
    rims = np.array([np.rot90(patches, turn, (1, 2))[rim] for turn in range(4)])
    insides = colours[:, None], np.median(colours, axis=0)  # the ground round a faint hole is none
    offs = [off_line(rims, inside, grounds[hollow][:, None, None]) for inside in insides]
    sides = np.sort(np.minimum(*offs), axis=3)
    ridges = sides[..., 2].max(axis=2).min(axis=0)
    texture = apart(images.faces[hollow], colours)  # of a striped ground, but not of a mark
    ridges -= np.quantile(texture * (texture < STARK), _TEXTURE, axis=1)
    usual = np.median(ridges[ridges > _LEAST_RIDGE]) if (ridges > _LEAST_RIDGE).any() else 0
    found = np.zeros(hollow.shape)
    found[hollow] = ridges * (ridges > max(_LEAST_RIDGE, usual / _RIDGE_SPREAD))
    return np.asarray(found * joined_to(outlined, found > 0))


def _oddness(images: CellImages, cells: Mask) -> Array:
    """How badly the quarters of each cell are matched by those of any other, however turned.

    A mark spoils three quarters or all four. What spills from next door spoils two at most.
    """
    half, count = PATCH // 4, int(cells.sum())
    small = cv2.resize(images.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    patches = cut(small, 2 * half)[cells].astype(np.float32)
    quarters = np.stack(
        [patches[:, ::y, ::x][:, :half, :half] for y in (1, -1) for x in (1, -1)], 1
    )
    radii = np.hypot(*(half - 0.5 - np.indices((half, half)))) / half
    on_tile = radii < _TILE_REACH * max(images.tiling.fill, _LEAST_FILL)
    matched = np.arange(0, count, count // _MOST_MATCHED + 1)
    own = quarters[:, :, on_tile].reshape(4 * count, -1)
    others = np.hstack([quarters[matched], quarters[matched].swapaxes(2, 3)])
    others = others[:, :, on_tile].reshape(8 * len(matched), -1)
    squares = cv2.gemm(own, others, -2, np.empty(0), 0, flags=cv2.GEMM_2_T) + (others**2).sum(
        axis=1
    )
    squares = squares.reshape(count, 4, len(matched), 8)
    squares[matched, :, np.arange(len(matched))] = np.inf
    least = squares.min(axis=(2, 3)) + (own**2).sum(axis=1).reshape(count, 4)
    oddness = np.zeros(cells.shape)
    oddness[cells] = np.sqrt(np.clip(np.sort(least, axis=1)[:, 1] / own.shape[1], 0, 255**2))
    return oddness


def _spots(patches: Array) -> Array:
    """The share of each cell's very middle that is a small spot, such as the glint on a rock."""
    blurred = cv2.medianBlur(np.vstack([*patches]).astype(np.uint8), _SPOT_BLUR)
    off = apart(patches, blurred.reshape(patches.shape))[:, _CORE, _CORE]
    shares = (off > VISIBLE).mean(axis=(1, 2))
    return np.asarray(shares * (shares > _LEAST_SPOT))


def _ink(pixels: Array, paper: Array) -> Array:
    """The colour of the pixels that differ most from the paper."""
    gaps = apart(pixels, paper)
    return np.asarray(np.median(pixels[gaps >= _CORE_OF_INK * gaps.max()], axis=0))


def _are_twins(one: Look, other: Look) -> bool:
    marked = min(one.marked, other.marked) > LEAST_MARK and max(one.oddness, other.oddness) < 2
    return bool(marked and apart(one.colour, other.colour) < VISIBLE)
