"""A board's turns and mirror images, which are all the same puzzle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from hashlib import blake2b

from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Cell, Grid
from onestroke.model.puzzle import Puzzle

_SWAP_WALLS = bytes.maketrans(
    bytes([FREE | WALL_RIGHT, FREE | WALL_DOWN]), bytes([FREE | WALL_DOWN, FREE | WALL_RIGHT])
)
_ONLY_DOWN = bytes(byte & WALL_DOWN for byte in range(256))
_BUT_DOWN = bytes(byte & ~WALL_DOWN for byte in range(256))


def canonical(board: Puzzle) -> Puzzle:
    """The one image of a board that all its images agree on."""
    return min(turns_and_mirrors(board), key=_sort_key)


def fingerprint(board: Puzzle) -> bytes:
    """What a board shares with its turns and mirror images, and with no other."""
    return blake2b(repr(_sort_key(canonical(board))).encode(), digest_size=16).digest()


def _sort_key(board: Puzzle) -> tuple[object, ...]:
    """All that sets one puzzle apart from another, in a form that sorts."""
    return board.cols, board.grid.cells, board.start, board.ends, board.checkpoints, board.loop


def turns_and_mirrors(board: Puzzle) -> Iterator[Puzzle]:
    """All eight, some of which are equal if the board is symmetric."""
    for mirror in (_transposed, _upside_down) * 4:
        board = mirror(board)
        yield board


def _transposed(board: Puzzle) -> Puzzle:
    grid = board.grid
    cells = b"".join(grid.cells[col :: grid.stride] for col in range(grid.stride))
    turned = Grid(grid.cols, grid.rows, cells.translate(_SWAP_WALLS))
    return _with_marks(board, turned, lambda cell: (cell[1], cell[0]))


def _upside_down(board: Puzzle) -> Puzzle:
    grid, size = board.grid, len(board.grid.cells)
    cells = b"".join(grid.cells[at - grid.stride : at] for at in range(size, 0, -grid.stride))
    # A wall below a cell is now above it, and so belongs to the row before.
    walls = int.from_bytes(cells.translate(_ONLY_DOWN)) << 8 * grid.stride
    cells = (int.from_bytes(cells.translate(_BUT_DOWN)) | walls).to_bytes(size)
    flipped = Grid(grid.rows, grid.cols, cells)
    return _with_marks(board, flipped, lambda cell: (grid.rows - 1 - cell[0], cell[1]))


def _with_marks(board: Puzzle, grid: Grid, move: Callable[[Cell], Cell]) -> Puzzle:
    ends, checkpoints = tuple(map(move, board.ends)), tuple(map(move, board.checkpoints))
    return Puzzle(grid, board.start and move(board.start), ends, checkpoints, board.loop)
