"""Pictures of mazes.

`ink` tells walls from floor and finds the marks, and `outline` cuts the maze out of the page. Then
`cells` recovers a square lattice or, where there is none, `corridors` keeps the corridors' middles.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from onestroke.board import Board, Origin
from onestroke.errors import BoardError
from onestroke.grid import Grid
from onestroke.messages import Message
from onestroke.picture import Picture
from onestroke.vision.mazes.cells import Lattice, Places, lattice_of
from onestroke.vision.mazes.corridors import middles, shrunk
from onestroke.vision.mazes.ends import Ends, complete, given
from onestroke.vision.mazes.ink import Ink, inks
from onestroke.vision.mazes.masks import Point, grown, nearest
from onestroke.vision.mazes.outline import Outline, outline_of, without_border

if TYPE_CHECKING:
    from PIL.Image import Image

Pixel = tuple[int, int]  # x, y


def read_maze(
    image: Image, *, start_pixel: Pixel | None = None, end_pixel: Pixel | None = None
) -> Board:
    """The maze in an upright RGB picture. Its ends are the given pixels, else marks, else gaps."""
    start, end = (_point(pixel, image) for pixel in (start_pixel, end_pixel))
    for ink in inks(np.asarray(image), [point for point in (start, end) if point]):
        if board := _read(image, ink, start, end):
            return board
    raise BoardError(
        Message(
            "No maze with a start and an end was found in the picture."
            " If there is one, give --start-pixel X Y and --end-pixel X Y."
        )
    )


def _point(pixel: Pixel | None, image: Image) -> Point | None:
    if pixel is None:
        return None
    x, y = map(int, pixel)
    if not (0 <= x < image.width and 0 <= y < image.height):
        raise BoardError(
            Message(
                "The pixel {x} {y} is off the picture, which is {width} wide and {height} high.",
                x=x,
                y=y,
                width=image.width,
                height=image.height,
            )
        )
    return y, x


def _read(image: Image, ink: Ink, start: Point | None, end: Point | None) -> Board | None:
    points = [*([start] if start else ink.greens), *([end] if end else ink.reds)]
    bordered = outline_of(ink.walls)
    if bordered and bordered.walls.shape == ink.walls.shape and not all(map(bordered.holds, points)):
        bordered = None  # with no margin there is no outside: corridors run along the edges
    outline = bordered or without_border(ink.walls, points)
    known = given(outline, ink, start, end)
    if not outline.corridor or not (bordered or ink.drawn or (start and end)):
        return None
    if lattice := lattice_of(outline, drawn=ink.drawn):
        return _of_cells(image, outline, lattice, known)
    return _of_pixels(image, outline, known, bordered=bool(bordered))


def _of_cells(image: Image, outline: Outline, lattice: Lattice, known: Ends) -> Board | None:
    free = lattice.free
    if not free.any():
        return None
    start = known.start and nearest(free, lattice.place(known.start))
    found = Ends(start, [nearest(free, lattice.place(end)) for end in known.ends])
    if not (found.start and found.ends):
        # A maze drawn on a page is entered at the cell inside its gap. A bitmap that is all cells,
        # enlarged or not, is entered at the gap itself.
        on_page = lattice.pitch > 1.5 and outline.walls.shape != (image.height, image.width)
        inner = free & ~grown(np.pad(~lattice.inside, 1, constant_values=True))[1:-1, 1:-1]
        entrances = inner if on_page and not lattice.thin and inner.any() else free
        gaps = [nearest(entrances, gap) for gap in lattice.gaps()]
        found = complete(found, gaps, nearest(free, ((len(free) - 1) / 2, (free.shape[1] - 1) / 2)))
    if lattice.smudged:
        note = Message(
            "{n:place/places} in the maze could be wall or floor. Check the route on the picture.",
            n=lattice.smudged,
        )
        found = found._replace(notes=(*found.notes, note), unsure=True)
    ys, xs = ((lines[:-1] + lines[1:]) / 2 for lines in (lattice.ys, lattice.xs))
    return _board(lattice.grid(), found, _picture(image, outline, ys, xs, lattice.pitch, found))


def _of_pixels(image: Image, outline: Outline, known: Ends, *, bordered: bool) -> Board | None:
    outline, step = shrunk(outline)
    floor = outline.inside & ~outline.walls
    if outline.corridor < 3 or np.count_nonzero(floor) < 6 * outline.corridor**2:
        return None
    start = known.start and (known.start[0] // step, known.start[1] // step)
    found = Ends(start, [(row // step, col // step) for row, col in known.ends])
    row, col = np.argwhere(outline.inside).mean(axis=0)
    found = complete(found, outline.gaps() if bordered else [], (round(row), round(col)))
    if not (found.start and found.ends):
        return None
    free, (start, *ends), cracked = middles(outline, [found.start, *found.ends])
    notes = [Message("The maze has no square cells, so its moves are steps of pixels."), *found.notes]
    if cracked:
        notes.append(Message("The only way leads through a gap so narrow that it may be a flaw."))
    found = Ends(start, ends, tuple(notes), found.unsure or cracked)
    ys, xs = ((np.arange(count) + 0.5) * step for count in free.shape)
    picture = _picture(image, outline, ys, xs, outline.corridor * step, found)
    return _board(Grid.padded(*free.shape, free.tobytes()), found, picture)


def _picture(
    image: Image, outline: Outline, ys: Places, xs: Places, pitch: float, found: Ends
) -> Picture:
    rows, cols = outline.box
    xs, ys = xs + cols.start, ys + rows.start
    return Picture(image, tuple(xs.tolist()), tuple(ys.tolist()), pitch, found.unsure)


def _board(grid: Grid, found: Ends, picture: Picture) -> Board:
    origin = Origin("picture", found.notes, picture)
    return Board(grid, found.start, tuple(found.ends), _origin=origin)
