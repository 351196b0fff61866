"""The cells of a path. Compiled, this is several times as quick for a game's short route."""

from __future__ import annotations


def cells_along(
    row: int, col: int, moves: bytes, downs: bytes, rights: bytes
) -> list[tuple[int, int]]:
    """`downs` and `rights` hold, for each letter, 1 more than what it adds to the row or column."""
    cells = [(row, col)]
    for move in moves:
        row, col = row + downs[move] - 1, col + rights[move] - 1
        cells.append((row, col))
    return cells
