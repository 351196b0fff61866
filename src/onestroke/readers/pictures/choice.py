"""Choose the reader that fits a picture. The picture decides, and the user's job breaks ties."""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from PIL.Image import Image

from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.model.picture import Picture
from onestroke.model.puzzle import Job, Puzzle
from onestroke.model.reading import Pixel, Reading, ReadOptions
from onestroke.readers import rivals
from onestroke.readers.pictures import READING, bitmaps
from onestroke.readers.pictures.doubts import ASKEW, FINISHED, IS_A_GAME, IS_A_MAZE, no_board
from onestroke.readers.pictures.games import read_game
from onestroke.readers.pictures.games.game import FEW_CELLS, Game, may_be_filled
from onestroke.readers.pictures.games.sides import between
from onestroke.readers.pictures.masks import Box
from onestroke.readers.pictures.neighbours import in_reading_order, other_places, parts_between_gaps
from onestroke.readers.pictures.perspective import Perspective
from onestroke.readers.pictures.views import View, reduced, straightened
from onestroke.readers.text.json_boards import JsonReader

_FEW_COLOURS = 8  # a picture with no more was drawn by a program
_LEAST_JOINS = 0.7  # for each cell: a maze has 1 or more, and tiles with borders have none
_SURE_SUPPORT = 0.7  # of tiles that show their outline; fewer of a maze's squares do
_SURE_FILL = 0.7  # of the pitch that a tile spans; a maze's pillars span half
_OF_A_SURE_READING = {IS_A_GAME, IS_A_MAZE, FINISHED}  # doubts that no other view would settle
_POINTING = 0.7  # pitches from a cell's centre, within which a pixel means that cell


def boards_in(image: Image, options: ReadOptions) -> list[Reading]:
    """The boards of a picture, in reading order. There is at least one, or it raises."""
    pixels = options.start_pixel, options.end_pixel
    for pixel in filter(None, pixels):
        _check_within(image, *pixel)
    if reading := _enclosed(image) or bitmaps.read_bitmap(image):
        return [_with_ends(reading, *pixels)]
    view, reading = _best_view(image, options)
    found = [(view, reading)]
    if not any(pixels):
        parts = _read_in(view, parts_between_gaps(reading), options, most_doubts=0)
        found = parts if len(parts) > 1 else found
        most = len(reading.doubts)
        others = _read_in(view, other_places(_picture(reading)), options, most_doubts=most)
        found += [(part, other) for part, other in others if not _is_its_answer(other, reading)]
    placed = [each._replace(picture=part.placed(_picture(each), image)) for part, each in found]
    return in_reading_order(placed, [part.extent(_picture(each)) for part, each in found])


def _read_in(
    view: View, boxes: list[Box], options: ReadOptions, most_doubts: int
) -> list[tuple[View, Reading]]:
    """The boards with a start that lie in those parts of a view."""
    found = []
    for part in map(view.cropped, boxes):
        with suppress(BoardError):
            reading = _read(part, options)
            if (
                reading.puzzle.start
                and len(set(reading.doubts) - _OF_A_SURE_READING) <= most_doubts
            ):
                found.append((part, reading))
    return found


def _is_its_answer(other: Reading, reading: Reading) -> bool:
    return other.puzzle == reading.puzzle and other.drawn != reading.drawn


def _best_view(image: Image, options: ReadOptions) -> tuple[View, Reading]:
    """The first reading of cells that raises no doubt, or else the one that raises the fewest."""
    found, fault, askew = [], None, False
    for view in _views(image):
        askew |= view.is_straightened
        try:
            reading = _read(view, options)
        except BoardError as error:
            fault = fault if view.is_straightened and fault else error
            continue
        if askew and not view.is_straightened and _has_cells(reading):
            reading = reading._replace(doubts=(*reading.doubts, ASKEW))
        found.append((view, reading))
        is_sure = set(reading.doubts) <= _OF_A_SURE_READING
        if _has_cells(reading) and is_sure:
            break
    if fault and not found:
        raise BoardError(fault.message, doubts=[*fault.doubts, *bitmaps.offers(image)])
    return min(found, key=lambda pair: (not _has_cells(pair[1]), len(pair[1].doubts)))


def _views(image: Image) -> Iterator[View]:
    """The picture as it is and, if it may be a photograph, straightened: the likelier first."""
    Clock().tick(READING)
    view = reduced(image)
    perspective = Perspective(view.image)
    if seems_straight := view.image.getcolors(_FEW_COLOURS) or perspective.seems_straight():
        yield view
    Clock().tick(READING)
    if flat := straightened(view, perspective):
        yield flat
    if not seems_straight:
        yield view


def _read(view: View, options: ReadOptions) -> Reading:
    """Games are tried first, since almost any picture can be taken for a maze.

    The squares of a maze's paper pass for tiles too, but then its walls show as walls or flaws.
    """
    from onestroke.readers.pictures.mazes import read_maze

    image, job = view.image, options.job
    pixels = view.pointed(options.start_pixel, options.end_pixel)
    game = None if job == "maze" and image.getcolors(2) else read_game(image, job)
    if not (game and _is_plain(game, job)):
        try:
            maze = read_maze(image, *pixels, straightened=view.is_straightened)
            is_game = game and _is_convincing(game, options)
            if not is_game or _has_passages(maze.puzzle):
                return _as_asked(maze, job, is_alone=not game)
        except BoardError:
            if job == "maze" and (not game or game.is_foreign):
                raise
    if not game or game.is_foreign:
        raise no_board()
    reading = game.reading(image, for_stroke=job != "maze")
    if job == "maze" and reading.job == "stroke":
        reading = reading._replace(doubts=(*reading.doubts, IS_A_GAME))
    return _with_ends(reading, *pixels)


def _as_asked(maze: Reading, job: Job | None, *, is_alone: bool) -> Reading:
    """Where a stroke is asked for, a maze is a level with walls, or plainly a maze, or nothing."""
    if job != "stroke":
        return maze
    puzzle = maze.puzzle
    is_plain = not maze.doubts or (is_alone and puzzle.start and len(maze.doubts) == 1)
    if not is_plain or puzzle.free_count < FEW_CELLS:
        raise no_board()
    if _has_cells(maze) and may_be_filled(
        puzzle.to_array(), puzzle.walls, puzzle.start, puzzle.ends
    ):
        return maze._replace(job=None)
    return maze._replace(doubts=(IS_A_MAZE, *maze.doubts))


def _is_plain(game: Game, job: Job | None) -> bool:
    """A flaw is forgiven where a stroke is asked for, or has been drawn over most of the tiles."""
    is_played = not job and 2 * len(game.stroke) > game.free.sum()
    has_flaws = game.is_foreign or game.walls or game.flaws > (job == "stroke" or is_played)
    return bool(game.checkpoints or not has_flaws)


def _is_convincing(game: Game, options: ReadOptions) -> bool:
    """Whether these are surely tiles, and not the pillars of a maze or the paper under it."""
    if game.is_foreign or not game.images.tiling.is_seen:
        return game.is_foreign and options.job != "maze"
    is_outlined = game.support > _SURE_SUPPORT
    if options.job == "maze":
        ends = (game.start or options.start_pixel) and (game.ends or options.end_pixel)
        return bool(ends and is_outlined)
    is_close = game.images.tiling.fill > _SURE_FILL
    return bool(options.job or game.start or (is_outlined and is_close))


def _has_passages(maze: Puzzle) -> bool:
    """Whether some cells are parted by walls and most are joined."""
    joins = between(maze.to_array()).sum() - len(maze.walls)
    return bool(maze.walls and joins > _LEAST_JOINS * maze.free_count)


def _picture(reading: Reading) -> Picture:
    assert reading.picture is not None
    return reading.picture


def _has_cells(reading: Reading) -> bool:
    return _picture(reading).has_cells


def _check_within(image: Image, x: int, y: int) -> None:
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


def _enclosed(image: Image) -> Reading | None:
    """Our own PNG of a board carries the board, which holds as long as no pixel is changed."""
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        if int(image.info["onestroke-crc"]) == zlib.crc32(image.tobytes()):
            found = json.loads(image.info["onestroke"])
            stored = rivals.load(JsonReader(found["board"]), ReadOptions(), None)
            pitch = float(found["pitch"])
            xs, ys = (
                tuple(float(found[edge]) + (at + 0.5) * pitch for at in range(count))
                for edge, count in (("left", stored.puzzle.cols), ("top", stored.puzzle.rows))
            )
            picture = Picture(image, xs, ys, pitch)
            return stored._replace(format="picture", notes=(), doubts=(), picture=picture)
    return None


def _with_ends(reading: Reading, start: Pixel | None, end: Pixel | None) -> Reading:
    first, last = (pixel and _cell_at(reading, pixel) for pixel in (start, end))
    if first not in (None, reading.puzzle.start):  # the drawn stroke began elsewhere
        reading = reading._replace(drawn=None)
    return reading.marked(first, (last,) if last else ())


def _cell_at(reading: Reading, pixel: Pixel) -> Cell:
    picture, (x, y) = _picture(reading), pixel
    down, across = np.abs(np.subtract(picture.ys, y)), np.abs(np.subtract(picture.xs, x))
    cell = int(down.argmin()), int(across.argmin())
    is_off = max(down.min(), across.min()) > _POINTING * picture.pitch
    if is_off or not reading.puzzle.is_free(cell):
        raise BoardError(Message("The pixel {x} {y} is on no free cell of the board.", x=x, y=y))
    return cell
