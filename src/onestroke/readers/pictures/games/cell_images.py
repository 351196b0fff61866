"""The picture cut along its lattice into square patches of one size, and sums on colours."""

from functools import cached_property

import cv2
import numpy as np

from onestroke.model.grid import Cell
from onestroke.readers.pictures.games.tiling import Tiling, traced
from onestroke.readers.pictures.masks import Array, cut, resized

PATCH = 32  # pixels across a patch
_WHOLE, _WHOLE_SIDE = 0.7, 0.45  # of an outline, and of each side: a stroke may hide the rest
_IN_FRAME = 0.6  # of a tile, for its cell to be read
MARGIN = 6  # cells beyond the tiles that were found, where a drawn stroke may hide more
_FACE = 0.8  # of a tile's width, which leaves out a border or a bevel
_JUST_OUTSIDE = 1.03  # the outline was traced round the flat patch, inside the edge
_FAINT_EDGES = 0.3  # the quantile of the tiles' edges that the threshold follows
_EDGE_STEP = 3, 40  # the limits of that threshold, from pale tiles to bold ones
_FRAME_SLACK = 0.06  # of the pitch, that a tight crop leaves round the tiles
_ON_OUTLINE = 0.4  # of a pixel is covered by the traced outline, for it to lie on that


class CellImages:
    """Every cell of the lattice that is near its tiles. Arrays are indexed by row and column."""

    def __init__(self, picture: Array, tiling: Tiling) -> None:
        self.picture, self.tiling = picture, tiling
        frame = np.array(tiling.pixels.shape[1::-1])
        sites = np.vstack([tiling.whole, tiling.echoed])
        first = np.maximum(sites.min(0) - MARGIN, np.floor(-tiling.origin / tiling.pitch) - 1)
        last = np.minimum(sites.max(0) + MARGIN, (frame - tiling.origin) // tiling.pitch + 2)
        self.cols, self.rows = (last - first + 1).astype(int).tolist()
        self._origin = tiling.origin + first * tiling.pitch
        self._zoom = np.array(picture.shape[1::-1]) / frame
        self.pitch = tiling.pitch * self._zoom
        self.seeds = np.zeros((self.rows, self.cols), np.bool_)
        self.seeds[*(tiling.whole - first).astype(int).T[::-1]] = True
        self.pixels = self._aligned(tiling.pixels).astype(np.int16)
        self.patches = cut(self.pixels, PATCH)

    def centres(self) -> tuple[Array, Array]:
        """The x of each column and the y of each row, in the user's picture."""
        x, y = (self._origin + 0.5) * self._zoom - 0.5
        return x + self.pitch[0] * np.arange(self.cols), y + self.pitch[1] * np.arange(self.rows)

    @cached_property
    def shown(self) -> Array:
        """How much of each cell's tile lies within the picture."""
        height, width = self.picture.shape[:2]
        x, y = (
            np.clip(np.minimum(at, length - at) / (pitch * self.tiling.fill) + 0.5, 0, 1)
            for at, length, pitch in zip(self.centres(), (width, height), self.pitch, strict=True)
        )
        return np.asarray(np.minimum.outer(y, x))

    @cached_property
    def in_frame(self) -> Array:
        return self.shown > _IN_FRAME

    @cached_property
    def face_places(self) -> Array:
        """The y and x of pixels on a tile's face, clear of its border, the central ones first."""
        mask = np.zeros((PATCH, PATCH), np.uint8)
        points = np.rint(self._outline * _FACE + (PATCH - 1) / 2).astype(np.int32)
        cv2.fillConvexPoly(mask, cv2.convexHull(points), 1)
        places = np.argwhere(mask & (np.indices((PATCH, PATCH)).sum(axis=0) % 2 == 0))
        return np.asarray(places[np.hypot(*places.T - (PATCH - 1) / 2).argsort()])

    @cached_property
    def faces(self) -> Array:
        return self.patches[:, :, *self.face_places.T]

    @cached_property
    def colours(self) -> Array:
        """The median colour of each face."""
        return np.asarray(np.median(self.faces[:, :, ::3], axis=2))

    @cached_property
    def outlined(self) -> Array:
        """How much of the tile's outline each cell shows."""
        return np.asarray(self._borders.mean(axis=0))

    @cached_property
    def closed(self) -> Array:
        """The cells that show the outline on all four sides."""
        return np.asarray((self._borders.min(axis=0) > _WHOLE_SIDE) & (self.outlined > _WHOLE))

    @cached_property
    def _borders(self) -> Array:
        """For the left, right, top and bottom of the outline, how much lies on edges along it."""
        change = [cv2.Sobel(self.pixels, cv2.CV_16S, *order) for order in ((1, 0), (0, 1))]
        dx, dy = (cv2.max(cv2.max(r, g), b) for r, g, b in map(cv2.split, map(np.abs, change)))
        upright = cut(cv2.dilate(dx * (2 * dx > 3 * dy), np.ones((1, 5), np.uint8)), PATCH)
        level = cut(cv2.dilate(dy * (2 * dy > 3 * dx), np.ones((5, 1), np.uint8)), PATCH)
        ring = self.ring(_JUST_OUTSIDE)
        y, x = np.indices((PATCH, PATCH)) - (PATCH - 1) / 2
        sides = [upright[:, :, ring & (way * x > abs(y))] for way in (-1, 1)]
        sides += [level[:, :, ring & (way * y > abs(x))] for way in (-1, 1)]
        least = np.clip(np.quantile(np.dstack(sides)[self.seeds], _FAINT_EDGES) / 3, *_EDGE_STEP)
        seen = np.array([(side > least).sum(axis=2) / (side.shape[2] or 1) for side in sides])
        return np.asarray(np.maximum(seen, self.at_frame) * self.in_frame)

    @cached_property
    def at_frame(self) -> Array:
        """For the left, right, top and bottom, the cells where the picture's frame is that side."""
        (xs, ys), (height, width) = self.centres(), self.picture.shape[:2]
        x, y = self.pitch * (self.tiling.fill / 2 + _FRAME_SLACK)
        ys = ys[:, None]
        return np.array(np.broadcast_arrays(xs < x, xs > width - x, ys < y, ys > height - y))

    def ring(self, scale: float) -> Array:
        """The pixels of a patch that lie on the tile's outline, once that is scaled."""
        return np.asarray(
            traced(np.clip(self._outline * scale, 1 - PATCH / 2, PATCH / 2 - 1), PATCH)
            > _ON_OUTLINE
        )

    def sides(self, axis: int) -> Array:
        """Patches from each centre to the next one down (axis 0) or right (1), turned to run down.

        So each has the side between two cells across its middle. The last ones wrap round.
        """
        patches = cut(np.roll(self.pixels, -PATCH // 2, axis), PATCH)
        return patches.swapaxes(2, 3) if axis else patches

    def close_up(self, cell: Cell, side: int) -> Array:
        """One cell from the picture at its full size, scaled to `side` pixels."""
        xs, ys = self.centres()
        size = np.ceil(self.pitch).astype(int)
        x, y = np.rint((xs[cell[1]], ys[cell[0]]) - (size - 1) / 2).astype(int)
        rows = self.picture.take(np.arange(y, y + size[1]), axis=0, mode="clip")
        patch = rows.take(np.arange(x, x + size[0]), axis=1, mode="clip")
        way = cv2.INTER_AREA if size[0] > side else cv2.INTER_CUBIC
        scaled = cv2.resize(patch, (side, side), interpolation=way)
        if size[0] > side / 2:
            return scaled
        blurred = cv2.GaussianBlur(scaled, (0, 0), side / size[0])
        return cv2.addWeighted(scaled, 2.4, blurred, -1.4, 0)  # so few pixels need sharpening

    @property
    def _outline(self) -> Array:
        return np.asarray(self.tiling.outline * PATCH / self.tiling.pitch)

    def _aligned(self, pixels: Array) -> Array:
        """Working pixels, moved and scaled so that each cell is one patch."""
        small = resized(pixels, PATCH / self.tiling.pitch)
        scale = np.divide(small.shape[1::-1], pixels.shape[1::-1])
        step = self.tiling.pitch * scale / PATCH
        x, y = (self._origin + 0.5) * scale - 0.5 - step * (PATCH - 1) / 2
        return cv2.warpAffine(
            small,
            np.array([[step[0], 0, x], [0, step[1], y]]),
            (self.cols * PATCH, self.rows * PATCH),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
