"""The ways in which a board can look: tiles, corridors or a poster."""

from __future__ import annotations

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from onestroke.base.errors import BoardError
from onestroke.base.limits import MAX_PIXELS
from onestroke.base.messages import Message
from onestroke.model.costs import dearness
from onestroke.model.grid import WALL_DOWN, WALL_RIGHT
from onestroke.model.puzzle import Job, Puzzle
from onestroke.render.palette import INK, MUTED, PAPER, TILE, Colour, glowing, ramp
from onestroke.render.ribbon import Extent, ribbon
from onestroke.render.scene import Bitmap, Boxes, Lines, Points, Shape, Text, squares

Mask = NDArray[np.bool_]
Cells = NDArray[np.int32]  # a row for each cell: row, column

MOST_SHAPED_CELLS = 16_000  # a larger board is a poster
MOST_RIBBON_MOVES = 200_000  # a longer route is painted cell by cell, which takes far less memory
MOST_RULED = 32  # a maze with no longer side has grid lines and coordinates
EARTH = 168, 120, 66  # the dearest ground
_EARTHS = 48  # shades of cost
_DASH_GAP = 29  # pixels between dashes: cells that a blur could cut off would be read as tiles
_TICK = 5  # ticks show a reader that a thick border is no dark window round the maze
_RULING = 0.24  # the opacity of a grid line, which no reader of pictures may take for a wall


def look_of(board: Puzzle, job: Job) -> Look:
    if board.rows * board.cols > MOST_SHAPED_CELLS or max(board.rows, board.cols) > 400:
        return Poster(board, job)
    return Corridors(board) if job == "maze" else Tiles(board)


class Look(ABC):
    """Where a board's cells lie in a picture, and how they and a path through them are drawn."""

    rounding = 0.0  # of a filled cell's corners
    filled = 1.0  # the side of a filled cell, in cells
    is_ruled = False  # its cells can be counted, and have room for a number

    def __init__(self, board: Puzzle, pitch: float, margin: int) -> None:
        self.board, self.pitch, self.margin = board, pitch, margin
        self.xs = margin + (np.arange(board.cols) + 0.5) * pitch
        self.ys = margin + (np.arange(board.rows) + 0.5) * pitch
        self.width = round(board.cols * pitch) + 2 * margin
        self.height = round(board.rows * pitch) + 2 * margin

    @abstractmethod
    def ground(self) -> list[Shape]:
        """What lies under everything else."""

    def walls(self) -> list[Shape]:
        """What lies over filled cells, and under a path."""
        return []

    def centres(self, cells: ArrayLike) -> Points:
        rows, cols = np.reshape(cells, (-1, 2)).astype(np.intp).T
        return np.column_stack([self.xs[cols], self.ys[rows]])

    def fill(self, cells: Mask, colour: Colour, opacity: float = 1) -> Shape:
        if cells.size <= MOST_SHAPED_CELLS:
            centres = self.centres(np.argwhere(cells))
            return squares(centres, self.pitch * self.filled, colour, self.rounding, opacity)
        return self._stretched(_paletted(cells, [colour], opacity))

    def stroke(self, path: Cells, extent: Extent) -> list[Shape]:
        return ribbon(self.centres(path), self.pitch * 0.42, extent)

    def legs(self, corners: ArrayLike) -> list[Shape]:
        """Straight lines between waypoints, to lie over the path."""
        points, width = self.centres(corners), max(self.pitch * 0.1, self.width / 800, 1.5)
        if len(points) < 2:
            return []
        for end, onward in ((0, 1), (-1, -2)):  # stop short of the marks there
            ahead = points[onward] - points[end]
            points[end] += ahead * 0.4 * self.pitch / max(np.linalg.norm(ahead), self.pitch)
        dots = squares(points[1:-1], width * 3.5, INK, rounding=1)
        return [Lines([points], PAPER, width * 1.8), Lines([points], INK, width), dots]

    def _terrain(self) -> list[Shape]:
        """The dearer a cell, the browner."""
        grid = self.board.grid
        if grid.costs is None:
            return []
        levels = np.rint(grid.unpadded(dearness(grid)) * _EARTHS).astype(np.uint8)
        earths = np.linspace(PAPER, EARTH, _EARTHS + 1)[1:].astype(int).tolist()
        side = self.pitch * np.array([grid.cols, grid.rows])
        return [Bitmap(_paletted(levels, earths), self.margin, self.margin, *side.tolist())]

    def _stretched(self, image: Image.Image) -> Bitmap:
        """`image` laid over the whole board."""
        xs, ys = self.xs, self.ys
        step = (xs[-1] - xs[0] + ys[-1] - ys[0]) / (len(xs) + len(ys) - 2)
        left, top = xs[0] - step / 2, ys[0] - step / 2
        return Bitmap(image, left, top, xs[-1] + step / 2 - left, ys[-1] + step / 2 - top)

    def _bars(self, upright: Mask, level: Mask, thickness: float, rounding: float) -> Boxes:
        """Walls along the cells' edges: `upright` has a column more, and `level` a row more."""
        row, left, right = _runs(level)
        col, top, bottom = _runs(upright.T)
        bars = np.hstack([[left, row, right, row], [col, top, col, bottom]]).T
        corners = self.margin + bars * self.pitch + np.array([-1, -1, 1, 1]) * thickness / 2
        return Boxes(corners, INK, rounding * thickness / 2)


class Tiles(Look):
    """A rounded tile for each free cell, and a dot for each blocked one."""

    rounding, filled = 0.32, 0.9

    def __init__(self, board: Puzzle) -> None:
        least = 40 if board.checkpoints else 20
        pitch = int(np.clip(60 // max(board.rows, board.cols) * 20, least, 80))
        super().__init__(board, pitch, margin=40)

    def ground(self) -> list[Shape]:
        free = self.board.to_array()
        dots = squares(self.centres(np.argwhere(~free)), self.pitch * 0.1, TILE, rounding=1)
        return [self.fill(free, TILE), dots]

    def walls(self) -> list[Shape]:
        return [self._bars(*_edges(self.board, framed=False), self.pitch * 0.15, rounding=1)]


class Corridors(Look):
    """Dark walls and blocks on white, in a frame that is open beside the ends of a walled maze."""

    def __init__(self, board: Puzzle) -> None:
        super().__init__(board, int(np.clip(900 // max(board.rows, board.cols), 10, 64)), margin=40)
        self.is_ruled = max(board.rows, board.cols) <= MOST_RULED

    def ground(self) -> list[Shape]:
        return self._terrain()

    def walls(self) -> list[Shape]:
        return [*(self._ruling() if self.is_ruled else ()), *self._solid()]

    def _ruling(self) -> list[Shape]:
        """Faint dashes between all cells, and the number of each row and column."""
        down, across = (
            (self.margin + self.pitch * np.arange(1, count)).tolist()
            for count in (self.board.rows, self.board.cols)
        )
        half = max(self.pitch - _DASH_GAP, self.pitch / 4) / 2
        level = [(x - half, y - 1, x + half, y + 1) for x in self.xs for y in down]
        upright = [(x - 1, y - half, x + 1, y + half) for x in across for y in self.ys]
        lines = Boxes(np.array(level + upright), INK, opacity=_RULING)
        size, edge = min(self.pitch * 0.5, 20), self.margin
        left_and_right, top_and_foot = (
            (edge - _TICK, side - edge) for side in (self.width, self.height)
        )
        ticks = [(x - 3, y, x + 3, y + _TICK) for x in across for y in top_and_foot]
        ticks += [(x, y - 3, x + _TICK, y + 3) for x in left_and_right for y in down]
        rim = Boxes(np.array([] if self.board.grid.has_walls else ticks), INK)
        cols = [Text(str(n), x, edge - 12, size, MUTED) for n, x in enumerate(self.xs.tolist())]
        ys = (self.ys + size * 0.36).tolist()
        return [
            lines,
            rim,
            *cols,
            *(Text(str(n), edge - 20, y, size, MUTED) for n, y in enumerate(ys)),
        ]

    def _solid(self) -> list[Shape]:
        board = self.board
        upright, level = _edges(board, framed=True)
        row, left, right = _runs(~board.to_array())
        blocks = self.margin + np.column_stack([left, row, right, row + 1.0]) * self.pitch
        if not board.grid.has_walls:
            frame = self._bars(upright, level, 4, rounding=0)
            far = self.width - self.margin, self.height - self.margin
            inside = frame.corners.clip(self.margin, np.tile(far, 2))  # blocks keep their size
            return [Boxes(blocks, INK), frame._replace(corners=inside)]
        for r, c in filter(None, [board.start, *board.ends]):
            if r in (0, board.rows - 1):
                level[r + bool(r), c] = False
            elif c in (0, board.cols - 1):
                upright[r, c + bool(c)] = False
        thickness = 2 * max(1, round(self.pitch / 16))
        return [Boxes(blocks, INK), self._bars(upright, level, thickness, rounding=1)]


class Poster(Look):
    """A few pixels for each cell of a very large board, painted as arrays."""

    def __init__(self, board: Puzzle, job: Job) -> None:
        self.job = job
        least = 3 if board.grid.has_walls else 1
        super().__init__(board, int(np.clip(4000 // max(board.rows, board.cols), least, 8)), 48)
        if self.width * self.height > MAX_PIXELS:
            raise BoardError(
                Message(
                    "A {rows}×{cols} board does not fit in a picture of {limit:,} pixels.",
                    rows=board.rows,
                    cols=board.cols,
                    limit=MAX_PIXELS,
                )
            )

    def ground(self) -> list[Shape]:
        return self._terrain() if self.job == "maze" else []

    def walls(self) -> list[Shape]:
        pitch = int(self.pitch)
        upright, level = _edges(self.board, framed=True)
        dark = np.pad((~self.board.to_array()).repeat(pitch, 0).repeat(pitch, 1), (0, 1))
        for lines, edges in ((dark[::pitch], level), (dark.T[::pitch], upright.T)):
            bars = edges.repeat(pitch, 1)
            lines[:, :-1] |= bars
            lines[:, 1:] |= bars
        return [Bitmap(_paletted(dark, [INK]), self.margin, self.margin, *dark.shape[::-1])]

    def stroke(self, path: Cells, extent: Extent) -> list[Shape]:
        if self.job == "maze" and len(path) <= MOST_RIBBON_MOVES:
            width = max(self.pitch * 0.6, min(self.width, self.height) / 600, 2)
            return ribbon(self.centres(path), width, extent)
        pitch, shown = int(self.pitch), int(extent.shown)
        colours = (np.arange(shown) * 254 // extent.whole + 2).astype(np.uint8)
        if self.job == "maze":
            cells = np.zeros((self.board.rows, self.board.cols), np.uint8)
            cells[*path[:shown].T] = colours - 1
            return [self._stretched(_paletted(cells, ramp(254).tolist()))]
        # Each cell is a square with a seam above it and one to its left, which a move paints over.
        seamed = np.ones((2 * self.board.rows, 2 * self.board.cols), np.uint8)
        places = 2 * path[:shown] + 1
        seamed[*places.T] = colours
        seamed[*((places[1:] + places[:-1]) // 2).T] = colours[1:]
        for axis, count in enumerate((self.board.rows, self.board.cols)):
            seamed = seamed.repeat([min(1, pitch - 1), max(1, pitch - 1)] * count, axis)
        return [self._stretched(_paletted(seamed, [INK, *glowing(254).tolist()]))]


def _edges(board: Puzzle, *, framed: bool) -> tuple[Mask, Mask]:
    """Which upright edges of cells have a wall, and which level ones."""
    cells = np.frombuffer(board.grid.cells, np.uint8).reshape(board.rows + 2, -1)
    upright, level = cells[1:-1, :-1] & WALL_RIGHT != 0, cells[:-1, 1:-1] & WALL_DOWN != 0
    upright[:, [0, -1]] = level[[0, -1]] = framed
    return upright, level


def _runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row of each run of true cells, its first column, and the column after its last."""
    rows, cols = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return rows[::2], cols[::2], cols[1::2]


def _paletted(
    indices: Mask | NDArray[np.uint8], colours: list[Colour], opacity: float = 1
) -> Image.Image:
    """An image that is clear where `indices` is 0, and elsewhere has the colour of that number."""
    image = Image.fromarray(indices.view(np.uint8))
    opaque = [level for colour in colours for level in (*colour, round(255 * opacity))]
    image.putpalette([*PAPER, 0, *opaque], "RGBA")
    return image
