"""Random mazes in the four classic styles."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby, islice
from numbers import Real

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.generate._carver import Carver
from onestroke.generate.options import checked_seed, checked_size
from onestroke.maze.depth import checked_order, depth_first_route
from onestroke.maze.routes import shortest_route
from onestroke.model.grid import FREE, Grid
from onestroke.model.path import Path

STYLES = ("depth-first", "prim", "kruskal", "wilson")  # as the carver numbers its stages
INSTRUCTIVE_BRAID = 0.5

_BRAID = len(STYLES)
_CARVING = Message("Carving the maze")
_FEWEST_INSTRUCTIVE_ROOMS = 8
_MOST_TRIES, _MOST_ROOMS_TRIED = 20_000, 20_000_000  # about a second's work


def maze(
    rows: int,
    cols: int,
    *,
    style: str = "depth-first",
    braid: float | None = None,
    blocks: bool = False,
    instructive: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Board:
    """A maze of `rows × cols` rooms, from the top left to the bottom right.

    `style` is "depth-first" (long winding corridors), "prim" or "kruskal" (many short dead ends),
    or "wilson" (every maze equally likely). One route joins any two rooms, unless `braid`, from 0
    to 1, gives each dead end that chance of being opened into a loop. Walls are thin; with
    `blocks` they are blocked cells, on a board of `2 * rows + 1` by `2 * cols + 1`. The board's id
    ends in its seed.

    `instructive` is an order of depth-first search, such as "RDLU". That search then has to turn
    back twice or more, and its route is not a shortest one. This needs loops: `braid` is then 0.5
    unless it is given.

    >>> print(maze(2, 4, blocks=True, seed=1))
    #########
    #S......#
    #.#.###.#
    #.#...#E#
    #########
    """
    rows, cols = checked_size(rows, cols)
    if blocks:
        check_size(2 * rows + 1, 2 * cols + 1)
    if style not in STYLES:
        raise BoardError(
            Message(
                "No maze style is called {style}. There are: {styles}.",
                style=repr(style),
                styles=", ".join(STYLES),
            )
        )
    order = None if instructive is None else checked_order(instructive)
    if braid is None:
        braid = INSTRUCTIVE_BRAID if order else 0.0
    if not (isinstance(braid, Real) and 0 <= braid <= 1):
        raise BoardError(Message("The braid is a share from 0 to 1, not {braid}.", braid=braid))
    seed = checked_seed(seed)
    clock, dice = Clock(timeout), Dice(seed)
    name = "-".join(filter(None, [f"maze-{rows}x{cols}", order, str(seed)]))

    def carved() -> Board:
        carver = Carver(rows, cols, dice.fork(), braid)
        for stage in [STYLES.index(style), _BRAID] if braid else [STYLES.index(style)]:
            carver.begin(stage)
            clock.run(carver.advance, _CARVING)
        grid = Grid(rows, cols, bytes(carver.cells))
        return Board(grid, (0, 0), ((rows - 1, cols - 1),), id=name)

    if order:
        _check_can_instruct(rows, cols, braid)
    rooms = _instructive(carved, rows, cols, order, clock) if order else carved()
    if blocks:  # a search takes its rooms in the same order, so it is as instructive
        return Board(_in_blocks(rooms.grid), (1, 1), ((2 * rows - 1, 2 * cols - 1),), id=name)
    return rooms


def _check_can_instruct(rows: int, cols: int, braid: float) -> None:
    if not braid:
        raise BoardError(Message("An instructive maze needs loops, so its braid cannot be 0."))
    if min(rows, cols) < 2 or rows * cols < _FEWEST_INSTRUCTIVE_ROOMS:
        raise BoardError(
            Message(
                "A {rows}×{cols} maze has no room for two dead ends and a detour. Try 5×5.",
                rows=rows,
                cols=cols,
            )
        )


def _instructive(
    carved: Callable[[], Board], rows: int, cols: int, order: str, clock: Clock
) -> Board:
    tries = min(_MOST_TRIES, 10 + _MOST_ROOMS_TRIED // (rows * cols))
    for _ in range(tries):
        clock.tick(_CARVING)
        if _is_instructive(rooms := carved(), order, clock):
            return rooms
    raise BoardError(
        Message(
            "None of {n:,} mazes of {rows}×{cols} was instructive for the order {order}. "
            "Try more rows and columns.",
            n=tries,
            rows=rows,
            cols=cols,
            order=order,
        )
    )


def _is_instructive(rooms: Board, order: str, clock: Clock) -> bool:
    """Backing out of one dead end counts once, however long it is."""
    _, search = depth_first_route(rooms, clock, order)
    if len(search.dead_ends) < 2:
        return False
    best = shortest_route(rooms, clock, diagonal=False)
    if not (isinstance(best, Path) and len(best.moves) < search.depth):
        return False
    runs = (kind for kind, _ in groupby(step.kind for step in search.replay().steps()))
    return any(islice((kind for kind in runs if kind == "leave"), 1, None))


def _in_blocks(rooms: Grid) -> Grid:
    """The same maze with a cell for each room, wall and post, and a border."""
    right, down = (bytes(byte >> way & FREE for byte in range(256)) for way in (0, 1))
    width = 2 * rooms.cols + 1
    cells = bytearray(width * (2 * rooms.rows + 1))
    for row in range(rooms.rows):
        first, at = rooms.index((row, 0)), (2 * row + 1) * width + 1
        links = rooms.links[first : first + rooms.cols]
        cells[at : at + width - 1 : 2] = bytes([FREE]) * rooms.cols
        cells[at + 1 : at + width : 2] = links.translate(right)
        cells[at + width : at + 2 * width - 1 : 2] = links.translate(down)
    return Grid.padded(2 * rooms.rows + 1, width, cells)
