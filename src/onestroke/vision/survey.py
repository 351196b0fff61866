"""Sort the cells by their looks: plain tiles, bare ground, and the odd ones that are neither."""

import numpy as np

from onestroke.grid import Cell
from onestroke.vision.lattice import Array, largest_cluster
from onestroke.vision.sheet import Sheet, apart, beside, box_of, joined_to, off_line, shaded
from onestroke.vision.sides import Sides, between, touching


class Survey:
    """Masks of the `plain` and the `odd` cells. Every colour is learnt from the picture itself."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.sides = sheet, Sides(sheet)
        self._in_frame = sheet.shown > 0.6
        self.tile = self._tile_colours()
        self._unlike = self._unlike_a_tile()
        self.blemish = self._unlike.mean(axis=2)
        self.tiled, self.framed = self._extent()
        self.plain = self.tiled & (self.blemish < 0.02)
        self._ground = self._ground_colours()
        self._foreign = self._unlike & ~_among(sheet.faces, self._ground)
        self.foreign = self._foreign.mean(axis=2)
        self.odd = self._odd()
        self.dotted = self._dotted()

    def vividness(self, cell: Cell) -> float:
        """How far the hue of what is on a cell lies from any shade of the tiles or the ground."""
        pixels = _hue(self._mark(cell))
        shades = (_hue(self.tile[cell]), _hue(np.median(self._ground, axis=0)))
        new = np.minimum(*(off_line(pixels, 0 * hue, 1.5 * hue) for hue in shades))
        return float(np.quantile(new, 0.7))

    def colour(self, cell: Cell) -> Array:
        """The colour of what is on a cell."""
        return np.asarray(np.median(self._mark(cell), axis=0))

    def is_flat(self, cell: Cell, share: float = 0.9) -> bool:
        """Whether the whole face has one colour."""
        return bool((apart(self.sheet.faces[cell], self.sheet.colours[cell]) < 20).mean() > share)

    def is_central(self, cell: Cell) -> bool:
        """Whether the mark on a cell is centred there, and no spill from next door."""
        middle = self._unlike[cell][: self._unlike.shape[2] // 2]
        return bool(middle.mean() >= 0.8 * self.blemish[cell])

    def _mark(self, cell: Cell) -> Array:
        pixels = self._foreign[cell] if self.foreign[cell] > 0.02 else self._unlike[cell]
        return np.asarray(self.sheet.faces[cell][pixels if pixels.any() else ~pixels])

    def _tile_colours(self) -> Array:
        """The colour that a plain tile would have at each cell."""
        sheet, colours = self.sheet, self.sheet.colours
        gap = np.median(self.sides.seams[:, sheet.seeds], axis=(0, 1, 2))
        self._model = self._commonest(sheet.seeds)
        contrast = apart(np.median(colours[self._model], axis=0), gap)
        self._tolerance = float(np.clip(contrast / 2, 5, 12))
        self._model = self._commonest(sheet.seeds, self._tolerance)
        slope = apart(sheet.patches[:, :, 8, 8], sheet.patches[:, :, -9, -9])
        slope = np.abs(slope - np.median(slope[self._model]))  # a shadow that falls across it
        leeway = self._tolerance + np.where(slope < 16, 1.5 * slope, 0)
        field = shaded(colours, sheet.closed, self._model, leeway)
        black = np.indices(sheet.seeds.shape).sum(axis=0) % 2 == 0
        other = sheet.seeds & (black != black[self._model][0])
        if not (other & self._model).any() and other.sum() > 2:  # tinted like a chessboard
            second = self._commonest(other)
            tint = shaded(colours, other, second, self._tolerance)
            field = np.where((black == black[second][0])[..., None], tint, field)
        return field

    def _commonest(self, seeds: Array, tolerance: float = 12) -> Array:
        """The tiles of the commonest colour. Those with something on them have less say."""
        colours, faces = self.sheet.colours[seeds], self.sheet.faces[seeds]
        flat = (apart(faces, colours[:, None]) < 24).mean(axis=1) > 0.9
        crossed = touching(self.sides.banded())[seeds] > 0
        alike = apart(colours[:: len(colours) // 100 + 1, None], colours) < tolerance
        chosen = seeds.copy()
        chosen[seeds] = alike[
            (alike @ (np.where(flat, 1, 0.2) * np.where(crossed, 0.2, 1))).argmax()
        ]
        return chosen

    def _unlike_a_tile(self) -> Array:
        """Which pixels of each face differ from a plain tile's, by more than plain tiles do."""
        relief = self.sheet.faces - self.tile[:, :, None].astype(np.int16)
        errors = apart(relief, np.median(relief[self._model], axis=0).astype(np.int16))
        noise = np.quantile(np.quantile(errors[self._model], 0.95, axis=1), 0.4)
        self._tolerance += noise / 2
        shifted = np.median(errors[:, :, ::3], axis=2) > self._tolerance
        return np.asarray(errors > np.where(shifted, self._tolerance, 20 + 2 * noise)[..., None])

    def _extent(self) -> tuple[Array, Array]:
        """The cells that show a plain tile (or most of one), and those with a tile's outline."""
        sheet = self.sheet
        alike = self._in_frame & (self.blemish < 0.4)
        clean = alike & sheet.closed & (self.blemish < 0.02)
        box = box_of(joined_to(self._model, clean))
        around = beside(box) & ~box & (sheet.shown > 0.3) & ~sheet.closed
        if (around & alike).sum() <= around.sum() / 5:  # the colour alone tells a tile
            tiled = alike & box_of(largest_cluster(clean | self._model) | box)
            return tiled, joined_to(tiled, sheet.closed)
        framed = joined_to(self._model, sheet.closed)
        if sheet.lattice.fill > 0.8:  # lines ruled on the page, which may be faint in places
            rows, cols = (framed.sum(axis=axis) for axis in (1, 0))
            framed = box_of(np.outer(rows > 0.6 * rows.max(), cols > 0.6 * cols.max()))
        return alike & framed, framed

    def _ground_colours(self) -> Array:
        """Samples from the gaps between plain tiles, and from the bare cells round the board."""
        sheet = self.sheet
        walls = self.sides.walled(self.framed, self.tile)
        gaps = self.sides.seams[self.plain & ~walls & ~self.sides.banded()][:, ::2].reshape(-1, 3)
        board = box_of(self.framed)
        around = sheet.colours[beside(board) & ~board & (sheet.shown > 0) & (sheet.outlined < 0.4)]
        samples = np.vstack([gaps[:: len(gaps) // 150 + 1], around[:: len(around) // 150 + 1]])
        common = (apart(samples[:, None], samples) < 12).sum(axis=1) >= min(3, len(gaps) / 4)
        return samples[common] if common.any() else self.tile[0]

    def _odd(self) -> Array:
        """The cells that are neither plain tiles nor bare ground."""
        ground = self.blemish - self.foreign
        marked = self.tiled | (self.foreign > 0.12 + ground / 8) | self.framed & (ground < 0.85)
        return np.asarray(marked & self._in_frame & ~self.plain)

    def _dotted(self) -> Array:
        """Bare cells with a dot at the centre, which is how our own pictures show holes."""
        middle = self.sheet.faces[:, :, :2].mean(axis=2)
        contrast = apart(self.sheet.colours, self.tile)
        dots = (apart(middle, self.tile) < contrast / 2) & (self.foreign < 0.05) & (contrast > 12)
        return np.asarray(dots & joined_to(self.framed, dots))


def _hue(colours: Array) -> Array:
    return np.asarray(colours - colours.mean(axis=-1, keepdims=True))


def _among(colours: Array, palette: Array) -> Array:
    """Which colours are within about 12 levels of one in the palette."""
    near = np.zeros((64, 64, 64), np.bool_)
    for colour in np.unique(np.clip(palette, 0, 255).astype(int) >> 2, axis=0).tolist():
        near[*(slice(max(level - 3, 0), level + 4) for level in colour)] = True
    return np.asarray(near[*np.moveaxis(colours >> 2, -1, 0)])
