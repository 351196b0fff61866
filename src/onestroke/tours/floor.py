"""The part of a board that a tour covers."""

from __future__ import annotations

from typing import NamedTuple

from onestroke.model.puzzle import Puzzle
from onestroke.tours._pieces import Pieces


class Floor(NamedTuple):
    board: Puzzle
    links: bytearray  # of this part alone
    root: int  # the start, if there is one
    size: int
    ends: list[int]  # those of the board's that lie in it


def floor_of(board: Puzzle) -> Floor:
    """The part that holds the start; with none, the largest (of those that hold an end)."""
    grid = board.grid
    links, ends = bytearray(grid.links), list(map(grid.index, board.ends))
    parts = Pieces(links, grid.stride)
    if board.start:
        root = grid.index(board.start)
    else:
        root = max(ends, key=parts.size) if ends else parts.largest(grid.cells)
    parts.keep(links, root)
    return Floor(
        board, links, root, parts.size(root), [at for at in ends if links[at] or at == root]
    )
