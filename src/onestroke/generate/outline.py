"""The outline of a new board: the cells that may be free."""

from __future__ import annotations

from onestroke.base.dice import Dice
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.generate.options import checked_size
from onestroke.model.grid import FREE, Grid
from onestroke.stroke.cases import colour_counts
from onestroke.stroke.reasons import quick_reason

MAX_UNIQUE_CELLS = 2_500
MAX_PLANTED_CELLS = 25_000_000

_LEAST_BITTEN = 4  # a narrower rectangle could fall apart
_WITHOUT_WALLS = bytes(byte & FREE for byte in range(256))


def outline_for(rows: int, cols: int, mask: Board | None, unique: bool) -> Grid:
    """Two or more connected cells, with no walls."""
    rows, cols = checked_size(rows, cols)
    if rows * cols > MAX_PLANTED_CELLS:
        raise BoardError(Message("A new board has at most {n:,} cells.", n=MAX_PLANTED_CELLS))
    if unique and rows * cols > MAX_UNIQUE_CELLS:
        raise BoardError(
            Message(
                "A board with exactly one solution has at most {n:,} cells; "
                "for a larger one, use --any (unique=False).",
                n=MAX_UNIQUE_CELLS,
            )
        )
    if mask is None:
        outline = Grid.padded(rows, cols, bytes([FREE]) * (rows * cols))
    else:
        outline = _masked(mask, rows, cols)
    if outline.free_count < 2:
        raise BoardError(Message("A new board needs room for at least two cells."))
    return outline


def template_outline(rows: int, cols: int, template: Board) -> Grid:
    """The template's cells with their walls."""
    outline_for(rows, cols, template, unique=True)
    return Grid(rows, cols, template.grid.cells)


def random_outline(rows: int, cols: int, dice: Dice) -> Grid:
    """A rectangle, whole or with bites out of it: at corners, in its sides, or in the middle."""
    cells = bytearray([FREE]) * (rows * cols)
    deep, wide = (1 + dice.below(max(1, side // 3)) for side in (rows, cols))
    low, right = rows - deep, cols - wide
    corners = [(0, 0), (low, right), (0, right), (low, 0)]
    sides = [(0, right // 2), (low, right // 2), (low // 2, 0), (low // 2, right)]
    shapes = [[], [], corners[:1], corners[:2], corners[::2], corners[1:3], corners[3:], corners]
    shapes += [sides[:1], sides[:2], sides[2:], sides[3:], [(low // 2, right // 2)]]
    for top, left in dice.pick(shapes) if min(rows, cols) >= _LEAST_BITTEN else ():
        for row in range(top, top + deep):
            cells[row * cols + left : row * cols + left + wide] = bytes(wide)
    return Grid.padded(rows, cols, cells)


def longest_path(outline: Grid) -> int:
    """No path is longer than this, since its cells alternate in colour on a checkerboard."""
    return min(outline.free_count, 2 * min(colour_counts(outline)) + 1)


def _masked(mask: Board, rows: int, cols: int) -> Grid:
    if not isinstance(mask, Board):
        raise BoardError(
            Message("A mask or template is a Board, whose blocked cells give the outline.")
        )
    if (mask.rows, mask.cols) != (rows, cols):
        raise BoardError(
            Message(
                "The mask or template is {found}, but the size asked for is {wanted}.",
                found=f"{mask.rows}×{mask.cols}",
                wanted=f"{rows}×{cols}",
            )
        )
    outline = Grid(rows, cols, mask.grid.cells.translate(_WITHOUT_WALLS))
    reason = quick_reason(Board(outline)) if outline.free_count > 1 else None
    if reason and reason.kind == "disconnected":
        raise BoardError(
            Message(
                "The mask or template must be in one piece, but {cell} is cut off.",
                cell=reason.cells[0],
            )
        )
    return outline
