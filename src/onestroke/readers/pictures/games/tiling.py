"""Where a game's cells are, from the evidence of like tiles or of ruled lines.

Edges fence off flat patches. Square or round patches of one size are a guess at the tile; wherever
else its outline echoes in the edges there may be a tile too, with a stroke drawn across it. Thin
ruled lines show even where a stroke has cut up every cell.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from onestroke.readers.pictures.lattice import Ruling, lattices, rulings
from onestroke.readers.pictures.masks import (
    Array,
    breadth,
    largest_cluster,
    parts_of,
    resized,
    runs,
)

WORKING_PIXELS = 640_000
CONTRASTS = (4, 10, 24, 60)  # steps of colour that count as an edge, from faint lines to textures
STRETCH = 1.16  # of a screenshot that was fitted to another screen
SMALLEST_TILE = 7  # pixels, as are the next three
ECHO_TILE = 16  # a tile, while its outline is sought
WIDEST_LINE = 9
SMALLEST_RULED_CELL = 14
_GAPLESS = 0.9  # of the pitch, that tiles span if only a ruled line parts them
_ECHO_WEIGHT = 0.1  # against a whole tile: buttons and adverts echo too
_INK_CHROMA = 110  # a stroke has more, and the tint that it leaves on a tile has less
_STROKE_IN_STEP = 0.8  # how nearly the middles of its runs must keep to a pitch, from 0 to 1
_USUAL_FILL = 0.8  # of the pitch, for tiles of which none can be seen
_MOST_OBLONG = 1.35  # a tile's long side to its short one, with a stretch or a raised edge
_LEAST_FULL = 0.7  # of its box: a disc fills 0.79, less its ragged edge
_SIZE_SPREAD = 0.06  # of a tile's size, by which the others of one game differ
_LEAST_ECHO = 0.45  # of the best match, since a stroke may hide half an outline
_MOST_GUESSES = 6  # at the tile that are fitted, each of which takes a search for echoes
_IN_STEP = 0.15  # of the pitch, by which a thing on a tile may be off its centre
_WITHIN_LINES = 0.47  # of the pitch, from a cell's centre to just inside its ruled lines
_DOUBLE_SLACK = 0.2  # by which a ratio of pitches may miss 2, where a line quarters the tiles
_LEAST_CUT_FILL = 0.6  # of the pitch; smaller tiles could not hold the pieces
_FEW_SITES = 8  # so few may keep to a coarser lattice by chance
_PLAINLY_FULLER = 0.1  # of the pitch, by which a tile is wider than a thing that stands on it
_SAME_PIXELS = 3  # by which two tracings of one tile may differ in place or size
_SIZE_PER_PIXEL = 25  # pixels of a tile's size, for each of which they may differ by one more
_LEAST_ECHOED = 1.25  # times `ECHO_TILE`; the echoes of a smaller tile are not sought
_ECHO_APART = 0.8  # of a tile's size; a nearer echo is of a tile that was already seen
_LEAST_PITCH = 0.98  # of a tile's size, since tiles do not overlap
_WIDTH_PER_PIXEL = 10  # pixels of a stroke's width, for each of which a run may differ by one
_FINER = 0.8  # of a grid's pitch; a pitch nearer than that is no finer grid
_RIVAL_WEIGHT = 4  # times lighter than the best, a tiling is no rival
_SHORT_STROKE = 4  # cells, too few for a stroke to show a lattice
_FEW_ACROSS = 4  # cells; a grid of no more may be every other line of a finer one
_WEAKEST_LINE = 4  # pixels of length, once the profile is smoothed; a lower peak is no line
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class Tiling(NamedTuple):
    """Cell `(0, 0)` has its centre at `origin`. Pairs are x, y, in the pixels of `pixels`."""

    pixels: Array  # the picture, at working size
    origin: Array
    pitch: Array
    outline: Array  # of a typical tile, round its centre
    whole: Array  # the column and row of each tile that was seen whole
    echoed: Array  # and of each that was only echoed
    is_seen: bool = True  # whether any tile was, and not just the stroke over them

    @property
    def fill(self) -> float:
        """How much of the pitch a tile spans."""
        return float((np.ptp(self.outline, axis=0) / self.pitch).mean())

    @property
    def is_gapped(self) -> bool:
        return self.fill < _GAPLESS

    @property
    def weight(self) -> float:
        """Many tiles count for more than large ones, and tiles that stand close for more still."""
        count = len(self.whole) + len(self.echoed) / 2
        return float(count * self.pitch.mean() ** 1.5 * self.fill)

    def is_cut_into(self, other: "Tiling") -> bool:
        """Whether the other's tiles may be the corners that a line leaves of some of these."""
        is_double = (np.abs(self.pitch / other.pitch - 2) < _DOUBLE_SLACK).all()
        return bool(
            is_double
            and self.fill > _LEAST_CUT_FILL
            and len(self.whole) + len(self.echoed) > _FEW_SITES
        )

    def encloses(self, other: "Tiling") -> bool:
        """Whether the other's tiles are only things that stand on these, such as discs."""
        places = (other.origin + other.whole * other.pitch - self.origin) / self.pitch
        in_step = np.abs(places - np.rint(places)).max() < _IN_STEP
        many = len(self.whole) > len(other.whole) / 2
        return bool(in_step and many and self.fill > other.fill + _PLAINLY_FULLER)


class _Guess(NamedTuple):
    edges: Array
    centres: Array
    outline: Array

    @property
    def size(self) -> float:
        return float(np.ptp(self.outline, axis=0).max())

    def repeats(self, other: "_Guess") -> bool:
        near = np.abs(other.centres - self.centres[0]).max(axis=1).min() < _SAME_PIXELS
        return bool(
            near and abs(self.size - other.size) < _SAME_PIXELS + self.size / _SIZE_PER_PIXEL
        )


def working_copy(picture: Array) -> Array:
    """An RGB picture at the size at which lattices are sought."""
    shrink = (WORKING_PIXELS / (picture.shape[0] * picture.shape[1])) ** 0.5
    return resized(picture, min(shrink, 2))


def from_tiles(pixels: Array) -> Iterator[Tiling]:
    """The weightiest lattice of tiles, then those that come near it, and last a stroke's."""
    steps = _steps(pixels)
    guesses = [g for least in CONTRASTS for g in _guesses((steps >= least).view(np.uint8))]
    guesses.sort(key=lambda guess: -len(guess.centres) * guess.size**1.5)
    fresh = [g for at, g in enumerate(guesses) if not any(map(g.repeats, guesses[:at]))]
    found = [tiling for guess in fresh[:_MOST_GUESSES] if (tiling := _fit(pixels, guess))]
    found.sort(key=lambda tiling: -tiling.weight)
    if found:
        best = next((outer for outer in found if outer.encloses(found[0])), found[0])
        best = next((whole for whole in found if whole.is_cut_into(best)), best)
        yield best
        yield from [
            rival
            for rival in found
            if rival is not best and rival.weight > best.weight / _RIVAL_WEIGHT
        ][:2]
    yield from _from_stroke(pixels, fresh)


def _steps(pixels: Array) -> Array:
    """How far the colour changes round each pixel, in the channel where it changes most."""
    spans = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    red, green, blue = cv2.split(spans)
    return cv2.max(cv2.max(red, green), blue)


def _guesses(edges: Array) -> Iterator[_Guess]:
    """The commonest sizes of tile-shaped patch."""
    outlines = list(_tile_shapes(edges))
    boxes = np.array([cv2.boundingRect(outline) for outline in outlines], float).reshape(-1, 4)
    centres, sizes = boxes[:, :2] + (boxes[:, 2:] - 1) / 2, boxes[:, 2:]
    left = np.arange(len(boxes))
    for _ in range(3):
        if not len(left):
            return
        tried = left[:: len(left) // 200 + 1]
        apart = np.abs(sizes[tried, None] - sizes[left]).max(axis=2)
        alike = apart <= 1 + _SIZE_SPREAD * sizes[tried, :1]
        group = left[alike[(alike.sum(axis=1) ** 2 * sizes[tried, 0] ** 1.5).argmax()]]
        typical = sorted(group, key=lambda i: cv2.contourArea(outlines[i]))[len(group) // 2]
        yield _Guess(edges, centres[group], outlines[typical][:, 0] - centres[typical])
        left = np.setdiff1d(left, group, assume_unique=True)


def _tile_shapes(edges: Array) -> Iterator[Array]:
    """The outlines of the patches that are about as wide as high, and as full as a disc."""
    for outline in cv2.findContours(1 - edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        short, long = sorted(cv2.boundingRect(outline)[2:])
        if short >= SMALLEST_TILE and long <= _MOST_OBLONG * short:
            area = -cv2.contourArea(outline, oriented=True)  # the rim of a hole runs the other way
            if area >= _LEAST_FULL * (short - 1) * (long - 1):
                yield outline


def _echoes(guess: _Guess) -> Array:
    """Where else most of the tile's outline lies on edges, and what is just inside it does not."""
    size = guess.size + 3
    if size < _LEAST_ECHOED * ECHO_TILE:
        return np.empty((0, 2))
    edges = resized(guess.edges * np.uint8(255), ECHO_TILE / size)
    scale = np.divide(edges.shape, guess.edges.shape)[::-1]
    ring = guess.outline * (size / (size - 3)) * scale
    rim, inside = (traced(ring * part, ECHO_TILE + 5) for part in (1, 0.75))
    stencil = rim / rim.sum() - inside / inside.sum() / 2
    match = cv2.filter2D(np.minimum(edges / np.float32(128), 1), -1, stencil)
    peaks = match >= cv2.dilate(match, np.ones((ECHO_TILE + 1, ECHO_TILE + 1), np.uint8))
    peaks &= match > _LEAST_ECHO * match.max()
    spots = cv2.connectedComponentsWithStats(peaks.view(np.uint8))[3][1:]
    spots = (spots + 0.5) / scale - 0.5
    new = np.abs(spots[:, None] - guess.centres).max(axis=2).min(axis=1) > _ECHO_APART * size
    return np.asarray(spots[new])


def traced(outline: Array, side: int) -> Array:
    """An outline drawn round the centre of a square, from 0 to 1."""
    canvas = np.zeros((side, side), np.uint8)
    points = np.rint((outline + (side - 1) / 2) * 16).astype(np.int32)
    cv2.polylines(canvas, [points], True, 255, 1, cv2.LINE_AA, 4)
    return canvas / np.float32(255)


def _fit(pixels: Array, guess: _Guess) -> Tiling | None:
    """The largest lattice among a guess's sites."""
    sites = np.vstack([guess.centres, _echoes(guess)])
    whole = np.arange(len(sites)) < len(guess.centres)
    weights, size = np.where(whole, 1, _ECHO_WEIGHT), np.ptp(guess.outline, axis=0)
    pitches = range(int(size.min()), int(4 * size.max()))
    found = [  # one axis lends its pitch to the other, which may have a single row
        (ruling._replace(pitch=ruling.pitch / side), side)
        for at, side in zip(sites.T, size, strict=True)
        for ruling in rulings(at, weights, 0.5, pitches)
    ]
    found = sorted(found, key=lambda pair: pair[0].pitch / pair[0].strength ** 4)[:3]
    tries = [(ruling, size) for ruling, _ in found]  # as on a stretched screen
    if np.ptp(size) > _SIZE_SPREAD * size.max():  # a raised tile's face is oblong in a square cell
        tries += [(ruling, np.full(2, side)) for ruling, side in found]
    best, most = None, 0.0
    for ruling, sides in tries:
        x, y = (ruling._replace(pitch=p) for p in ruling.pitch * sides)
        x, y = x.fitted(sites[:, 0], weights**2), y.fitted(sites[:, 1], weights**2)
        on = x.holds(sites[:, 0]) & y.holds(sites[:, 1])
        origin, pitch = np.array([x[:2], y[:2]]).T
        if not (on & whole).any() or (pitch < _LEAST_PITCH * size).any():
            continue
        places = np.rint((sites[on] - origin) / pitch).astype(int)
        stride = np.gcd.reduce(places - places[0], axis=None)
        # Many small dots keep to a fraction of their pitch too.
        if stride > 1 and on.sum() > _FEW_SITES:
            origin, pitch = origin + places[0] * pitch, pitch * stride
            places = (places - places[0]) // stride
        corner = places.min(axis=0)
        taken = np.zeros(np.ptp(places, axis=0) + 1, np.bool_)
        taken[*(places - corner).T] = True
        kept = largest_cluster(taken)[*(places - corner).T]
        tiles = places[kept & whole[on]], places[kept & ~whole[on]]
        if len(tiles[0]) and kept.sum() > max(most, 1):
            best, most = Tiling(pixels, origin, pitch, guess.outline, *tiles), kept.sum()
    return best


def _from_stroke(pixels: Array, guesses: list[_Guess]) -> Iterator[Tiling]:
    """The lattice of a vivid stroke, which late in a game has hidden nearly all the tiles."""
    _, saturation, value = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV))
    parts = parts_of(cv2.multiply(saturation, value, scale=1 / 255) > _INK_CHROMA, diagonal=False)
    stroke = (parts.labels == parts.areas.argmax()) & parts.areas.any()
    if (width := breadth(stroke)) < SMALLEST_TILE:
        return
    found = []
    for first, last in (runs(stroke), runs(stroke.T)):
        middles = ((first + last - 1) / 2)[
            np.abs(last - first - width) < 2 + width / _WIDTH_PER_PIXEL
        ]
        every = rulings(middles, 1, _STROKE_IN_STEP, range(int(width), int(8 * width)))
        found.append([ruling.fitted(middles, middles**0) for ruling in every])
    for x, y in lattices(found[0], found[1], STRETCH)[:1]:
        xs, ys = x.lines(0, stroke.shape[1] - 1), y.lines(0, len(stroke) - 1)
        origin, pitch = np.array([xs[0], ys[0]]), np.array([x.pitch, y.pitch])
        cells = np.argwhere(stroke[np.ix_(ys.astype(int), xs.astype(int))].T)
        outline = guessed = _SQUARE * max(width - 2, _USUAL_FILL * x.pitch) / 2
        for guess in sorted(guesses, key=lambda guess: guess.size):  # the tiles that are left
            on = x.holds(guess.centres[:, 0]) & y.holds(guess.centres[:, 1])
            tiles = np.rint((guess.centres[on] - origin) / pitch).astype(int)
            near = len(tiles) and np.abs(tiles[:, None] - cells).sum(axis=2).min(initial=9) < 2
            if near and pitch.max() / 2 < guess.size < pitch.max():
                cells, outline = np.vstack([cells, tiles]), guess.outline
        if len(cells) > _SHORT_STROKE:
            yield Tiling(pixels, origin, pitch, outline, cells, cells[:0], outline is not guessed)


def from_lines(pixels: Array) -> Iterator[Tiling]:
    """The cells between evenly spaced lines.

    Walls may hide most of every other line, so a grid of few cells is followed by a finer one.
    """
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    across, down = (_runs_of_lines(_profile(way)) for way in (grey, cv2.transpose(grey)))
    pairs = lattices(across, list(down), STRETCH)
    while pairs:
        x, y = max(pairs, key=lambda pair: pair[0].strength + pair[1].strength)
        first, pitch = np.array([x[:2], y[:2]]).T
        outline = _SQUARE * pitch * _WITHIN_LINES
        cells = np.argwhere(np.ones((across[x], down[y])))
        yield Tiling(pixels, first + pitch / 2, pitch, outline, cells, cells[:0])
        pairs = [
            pair for pair in pairs if pair[0].pitch < _FINER * x.pitch and cells.max() < _FEW_ACROSS
        ]


def _profile(grey: Array) -> Array:
    """For each x, the length of the thin upright lines there, light or dark. Faint ones count."""
    grey = cv2.blur(grey, (1, 5))
    across, along = np.ones((1, WIDEST_LINE), np.uint8), np.ones((9, 1), np.uint8)
    dark, light = (
        cv2.morphologyEx(grey, way, across) for way in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
    )
    ridges = cv2.erode(cv2.max(dark, light), along)
    return np.asarray((np.clip(ridges, 1, 7).sum(axis=0, dtype=np.int32) - len(grey)) / 6)


def _runs_of_lines(profile: Array) -> dict[Ruling, int]:
    """Each ruling from the first of its best run of long lines, and the cells in that run."""
    smooth = cv2.GaussianBlur(profile[None], (0, 0), 2)[0]
    tops = cv2.dilate(smooth[None], np.ones((1, WIDEST_LINE)))[0]
    peaks = np.flatnonzero((smooth >= tops) & (smooth > _WEAKEST_LINE))
    near = peaks[:, None] + np.arange(-4, 5)
    lengths = profile.take(near, mode="clip") ** 2 + 1e-6
    places, weights = (near * lengths).sum(axis=1) / lengths.sum(axis=1), smooth[peaks]
    found = rulings(places, weights, 0.2, range(SMALLEST_RULED_CELL, len(profile) // 2))
    found.sort(key=lambda ruling: -ruling.strength * ruling.pitch**0.5)
    longest, runs = cv2.dilate(profile[None], np.ones((1, 3)))[0], {}
    for ruling in (ruling.fitted(places, weights) for ruling in found[:8]):
        lines = ruling.lines(-4, len(profile) + 4)
        seen = longest.take(np.rint(lines).astype(int), mode="clip")
        first, last = np.triu_indices(len(lines), 2)
        span = ((last - first) * ruling.pitch)[:, None]
        within = (lines >= lines[first, None]) & (lines <= lines[last, None])
        # A line gains if it is more than a quarter as long as the grid is wide.
        gains = ((np.minimum(seen, span / 2) - span / 4) * within).sum(axis=1)
        if gains.max(initial=0) > 0:
            best = gains.argmax()
            runs[Ruling(lines[first[best]], ruling.pitch, gains[best])] = (last - first)[best]
    return runs
