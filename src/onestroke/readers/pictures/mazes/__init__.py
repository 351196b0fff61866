"""Pictures of mazes.

`panel` paints out a window round the maze, `spots` finds the marks, `ink` tells walls from floor,
and `outline` cuts the maze out of the page. Then `cells` recovers a square lattice or, where there
is none, `corridors` keeps the corridors' middles; and `ends` chooses the start and the end.
"""

from collections.abc import Iterator
from itertools import islice
from math import dist
from typing import Literal, NamedTuple

import numpy as np
from PIL.Image import Image, Resampling

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import Grid
from onestroke.model.picture import Picture
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Doubt, Pixel, Reading, ReadOptions
from onestroke.readers.pictures.agreement import MISREAD, MOST_CELLS, compare, crossed_lines
from onestroke.readers.pictures.colours import NOISE
from onestroke.readers.pictures.masks import (
    Array,
    Point,
    box_of,
    cells_of,
    clearance,
    crossings,
    grown,
    mask_of,
    nearest,
    parts_of,
)
from onestroke.readers.pictures.mazes.cells import MazeCells, grid_of, lattices_of
from onestroke.readers.pictures.mazes.corridors import evenness, middles, shrunk
from onestroke.readers.pictures.mazes.ends import Ends, completed, given
from onestroke.readers.pictures.mazes.ink import Ink, inks
from onestroke.readers.pictures.mazes.outline import Outline, bridged, outline_of, without_border
from onestroke.readers.pictures.mazes.panel import on_its_panel

_TINY_BITMAP = 16  # pixels across, too few for anything but cells
_LEAST_EVENNESS = 0.65  # of the corridors' length has the usual width; a drawing has less
_MOST_OPEN = 0.12  # of the floor is far from a wall in a maze, and more in a room or on a page
_LEAST_REACH = 0.3  # of the floor is in one piece within a border, unlike in text or a table
_LEAST_OPEN_REACH = 0.9  # and of one with no border, where the edge joins nearly all
_CHAMBER = 0.7  # corridors from a maze's centre to the nearest wall, where there is a room
_PIXEL_PITCH = 1.5  # below it, each pixel is a cell
_ROOM = 2.5  # blocks across; a corridor has one or two
_OFF_CENTRE = 0.18  # of a cell; marks that mean it lie nearer its middle
_FEW_CELLS = 16  # so coarse a lattice may suit a few blocks by chance
_LEAST_CROSSINGS = 2.4  # the walls that a cut through a maze meets: its border, and some more
_ROOM_OUTSIDE = 1.15  # times the walls' box: a larger maze has floor round its outside
_FAR_FROM_WALL = 1.5  # corridors; a corridor's middle is half of one from its walls
_MOST_FREE = 0.8  # of the blocks of a maze with no border; more leaves too few walls
_LEAST_CORRIDOR = 3  # pixels, for a maze with no cells to be read along its middles
_LEAST_FLOOR = 6  # squares of a corridor's width; less floor is no maze
_ICONS_ACROSS = 4  # to the picture's short side: a figure so small may be an icon


def read_maze(
    image: Image,
    start_pixel: Pixel | None = None,
    end_pixel: Pixel | None = None,
    *,
    straightened: bool = False,
) -> Reading:
    """The maze in an upright RGB picture. Its ends are the given pixels, else marks, else gaps."""
    start, end = (pixel and (int(pixel[1]), int(pixel[0])) for pixel in (start_pixel, end_pixel))
    best = endless = None
    for board, agrees in _readings(image, start, end, straightened):
        if not (board.puzzle.start and board.puzzle.ends):
            endless = endless or board
        elif start or end or board.puzzle.start not in board.puzzle.ends:
            if agrees and not (best and abs(board.puzzle.cols - best.puzzle.cols) > 1):
                return board
            best = best or board
    if best := best or endless:
        return best
    raise BoardError(
        Message("No maze with a start and an end was found in the picture.").with_tip(
            Message("If there is one, give --start-pixel X Y and --end-pixel X Y.")
        )
    )


def _readings(
    image: Image, start: Point | None, end: Point | None, straightened: bool
) -> Iterator[tuple[Reading, bool]]:
    """The mazes that can be seen, the likeliest first, and whether the picture agrees with each."""
    whole, pointed = np.asarray(image), [point for point in (start, end) if point]
    panel = on_its_panel(whole, pointed, inset=(3 + max(image.size) // 100) * straightened)
    likeliest = () if panel is None else islice(inks(panel, pointed), 1 + straightened)
    for ways, on_panel in ((likeliest, True), (inks(whole, pointed), False)):
        for ink in ways:
            if figure := _figure(whole, ink, start, end, on_panel=on_panel):
                found = _of_cells(image, figure)
                if found is False and not straightened:
                    found = _of_pixels(image, figure, pointed=bool(start and end))
                if found:
                    yield found


class _Figure(NamedTuple):
    """A maze's walls, cut out of the picture, with what is known of its ends."""

    outline: Outline
    known: Ends
    bordered: bool
    drawn: bool


def _figure(
    rgb: Array, ink: Ink, start: Point | None, end: Point | None, *, on_panel: bool
) -> _Figure | None:
    points = [*([start] if start else ink.spots.greens), *([end] if end else ink.spots.reds)]
    bordered = outline_of(ink.walls)
    if bordered and not _is_the_maze(bordered, ink, points, pointed=bool(start or end)):
        bordered = None
    afloat = bordered and bordered.walls.shape != ink.walls.shape
    if on_panel and not (bordered and afloat and len(bordered.gaps()) <= 2):
        return None  # the panel may have been a thick border, and the tangle on it the floor
    if not (bordered or ink.drawn or (start and end)):
        return None
    outline, loose = (bordered or without_border(ink.walls, points)).without_loose_marks()
    if not outline.corridor:
        return None
    known = given(rgb, outline, ink.spots.with_others(loose, outline.corridor), start, end)
    tiny = bordered and max(ink.walls.shape) < _TINY_BITMAP
    if not (known.complete or tiny or _is_tangled(outline, ink)):
        return None
    if not bordered and outline.walls.size > _ROOM_OUTSIDE * ink.walls[box_of(ink.walls)].size:
        note = Message("No border was found. Check that the route does not go round the outside.")
        known = known.doubted(note)
    return _Figure(outline, known, bool(bordered), ink.drawn)


def _is_tangled(outline: Outline, ink: Ink) -> bool:
    """A cut meets few walls in a maze of few blocks, but then it stands alone, with two gaps."""
    if crossings(outline.walls) > _LEAST_CROSSINGS:
        return True
    alone = ink.drawn and np.count_nonzero(outline.walls) == np.count_nonzero(ink.walls)
    return bool(alone and outline.walls.mean() > 0.5 and len(outline.gaps()) == 2)


def _is_the_maze(outline: Outline, ink: Ink, points: list[Point], *, pointed: bool) -> bool:
    """Whether a figure with a border is the whole maze, and not an icon or one room of it."""
    if all(map(outline.holds, points)) and (pointed or len(points) > 1):
        return True
    if outline.walls.shape == ink.walls.shape:  # with no margin, corridors may run along the edges
        return all(map(outline.holds, points))
    if len(points) > 1 and len(outline.gaps()) > 2 and not any(map(outline.holds, points)):
        return False
    share = np.count_nonzero(outline.walls) / np.count_nonzero(ink.walls)
    large = max(outline.walls.shape) > min(ink.walls.shape) / _ICONS_ACROSS
    return bool(share > 0.5 or (large and crossings(outline.walls) > 2 * _LEAST_CROSSINGS))


def _is_all_corridors(outline: Outline) -> bool:
    """Whether little of the floor is far from a wall, as much is on a page or a screen."""
    return bool((clearance(~outline.walls) > _FAR_FROM_WALL * outline.corridor).mean() < _MOST_OPEN)


def _is_roamable(lattice: MazeCells, *, bordered: bool) -> bool:
    """A maze has walls, and much of its floor is in one piece: unlike text, a table or noise."""
    floor = lattice.floor()
    share = parts_of(floor, diagonal=False).areas.max() / max(1, np.count_nonzero(floor))
    walled = lattice.thin or lattice.free.mean() < _MOST_FREE
    return bool(share > _LEAST_REACH if bordered else share > _LEAST_OPEN_REACH and walled)


def _of_cells(image: Image, figure: _Figure) -> tuple[Reading, bool] | Literal[False] | None:
    """False if the walls keep to no square lattice, and None if they do but make no maze."""
    outline, known = figure.outline, figure.known
    for cells in lattices_of(outline, drawn=figure.drawn):
        roamable = _is_roamable(cells, bordered=figure.bordered)
        is_marked = known.complete and len(known.ends) + len(known.others) == 1  # unlike pieces
        if not (cells.free.any() and (is_marked or roamable)):
            return None
        if _are_off_centre(cells, known):
            continue
        if not known.complete and _is_a_floor_plan(cells, outline):
            return None
        found = _ends_on(cells, known, on_page=outline.walls.shape != (image.height, image.width))
        ys, xs = ((lines[:-1] + lines[1:]) / 2 for lines in (cells.ys, cells.xs))
        picture = outline.picture(image, xs, ys, cells.pitch)
        agreement = compare(
            Puzzle(cells.grid(), found.start, tuple(found.ends)),
            picture,
            [*found.others, *_crayoned(picture)],
            is_maze=True,
        )
        if agreement.share > MISREAD:
            continue
        is_perfect = cells.is_perfect()
        if cells.smudged and not is_perfect:
            found = found.doubted(
                Message(
                    "{n:place/places} in the maze could be wall or floor."
                    " Check the route on the picture.",
                    n=cells.smudged,
                )
            )
        if is_perfect and (known.complete or cells.smudged):  # or else what differs may be a mark
            agreement = agreement._replace(unlike=[])
        flaws = agreement.flaws()
        if cells.thin and not roamable:
            flaws.append(
                Message("Most cells are walled in: the paper's grid may have been taken for walls.")
            )
        found = found.doubted(*flaws)
        if len(agreement.unlike) == 1 and not known.complete and cells.free[agreement.unlike[0]]:
            found = found.offering(flaws[0], agreement.unlike[0], as_start=not known.start)
        return _board(cells.grid(), found, picture), not flaws
    return False


def _is_a_floor_plan(cells: MazeCells, outline: Outline) -> bool:
    """Whether the blocks are only pixels, or chance, and the floor lies in rooms."""
    if cells.pitch < _PIXEL_PITCH:
        return not _is_all_corridors(outline)
    return bool(cells.smudged and not cells.thin and outline.corridor > _ROOM * cells.pitch)


def _are_off_centre(cells: MazeCells, known: Ends) -> bool:
    """Whether the marks lie in the corners of a few large cells, and so on finer ones."""
    if not (known.start and known.ends and cells.free.size <= _FEW_CELLS):
        return False
    places = np.array([cells.place(point) for point in (known.start, *known.ends)])
    return bool(np.abs(places - np.rint(places)).mean() > _OFF_CENTRE)


def _crayoned(picture: Picture) -> list[Point]:
    """The cells of another hue than most, where someone has drawn a route."""
    (xs, ys), half = (picture.xs, picture.ys), picture.pitch / 2
    box = round(xs[0] - half), round(ys[0] - half), round(xs[-1] + half), round(ys[-1] + half)
    if len(xs) * len(ys) > MOST_CELLS:
        return []
    means = picture.image.crop(box).resize((3 * len(xs), 3 * len(ys)), Resampling.BOX)
    chroma = np.ptp(np.asarray(means), axis=2)[1::3, 1::3]
    return cells_of(chroma > np.median(chroma) + NOISE)


def _ends_on(cells: MazeCells, known: Ends, *, on_page: bool) -> Ends:
    """A maze on a page is entered inside its gap, and a bitmap that is all cells at the gap."""
    free = entrances = cells.free
    found = known.moved(lambda point: nearest(free, cells.place(point)))
    if found.complete:
        return found
    if on_page and cells.pitch > _PIXEL_PITCH and not cells.thin:
        inner = free & ~grown(np.pad(~cells.inside, 1, constant_values=True))[1:-1, 1:-1]
        entrances = inner if inner.any() else free
    gaps = [nearest(entrances, gap) for gap in cells.gaps()]
    return completed(found, gaps, nearest(free, (len(free) / 2 - 0.5, free.shape[1] / 2 - 0.5)))


def _of_pixels(image: Image, figure: _Figure, *, pointed: bool) -> tuple[Reading, bool] | None:
    outline, known, bordered, _ = figure
    plausible = bordered or (known.complete and _is_all_corridors(outline))
    if not (pointed or (plausible and evenness(outline) >= _LEAST_EVENNESS)):
        return None
    outline, step = shrunk(bridged(outline) if bordered else outline)
    floor = outline.inside & ~outline.walls
    if (
        outline.corridor < _LEAST_CORRIDOR
        or np.count_nonzero(floor) < _LEAST_FLOOR * outline.corridor**2
    ):
        return None
    found = known.moved(lambda point: (point[0] // step, point[1] // step))
    row, col = np.argwhere(outline.inside).mean(axis=0)
    centre = round(row), round(col)
    has_chamber = dist(centre, nearest(outline.walls, centre)) > _CHAMBER * outline.corridor
    found = completed(found, outline.gaps() if bordered else [], centre, has_chamber=has_chamber)
    if not (found.start and found.ends):
        return None
    free, (start, *ends), cracked = middles(outline, [found.start, *found.ends])
    note = Message("The maze has no square cells, so its moves are steps of pixels.")
    found = found._replace(start=start, ends=ends, notes=(note, *found.notes))
    found = found.moved(lambda point: nearest(free, point))
    if cracked:
        found = found.doubted(
            Message("The only way is through a gap so narrow that it may be a flaw.")
        )
    ys, xs = ((np.arange(count) + 0.5) * step for count in free.shape)
    picture = outline.picture(image, xs, ys, outline.corridor * step)
    if crossed := crossed_lines(
        free & ~grown(mask_of([start, *ends], free), int(outline.corridor)), outline.walls, picture
    ):
        found = found.doubted(
            Message(
                "Faint lines in {n:place/places} may be walls. Check the route on the picture.",
                n=crossed,
            )
        )
    return _board(grid_of(free), found, picture), True


def _board(grid: Grid, found: Ends, picture: Picture) -> Reading:
    puzzle = Puzzle(grid, found.start, tuple(found.ends))
    doubts = found.doubts + tuple(
        Doubt(
            Message("The gap at {cell} may be the end.", cell=gap),
            ReadOptions(ends=(gap,)),
            Reading(puzzle.replace(end=gap)),
        )
        for gap in found.spare_gaps
    )
    return Reading(puzzle, None, "picture", found.notes, doubts, "maze", picture)
