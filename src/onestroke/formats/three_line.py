"""The three-line form: `rows cols`, the ids of the blocked cells, and the start as `row col`."""

from onestroke.board import Board, Origin
from onestroke.grid import Cell, Grid


def size(answer: str) -> tuple[int, int]:
    rows, cols = map(int, answer.split())
    return rows, cols


def blocked(answer: str, size: tuple[int, int]) -> set[int]:
    return set(map(int, answer.split()))


def start(answer: str, size: tuple[int, int], blocked: set[int]) -> Cell:
    row, col = map(int, answer.split())
    return row, col


def board(size: tuple[int, int], blocked: set[int], start: Cell) -> Board:
    cells = bytes(id not in blocked for id in range(size[0] * size[1]))
    return Board(Grid.padded(*size, cells), start, _origin=Origin("three-line"))
