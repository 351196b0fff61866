"""Boards as text, JSON or a drawing of thin walls. Each reads back equal, or is refused."""

from __future__ import annotations

import json
from collections.abc import Iterator

from onestroke.base.errors import BoardError
from onestroke.base.limits import MAX_SYMBOLS
from onestroke.base.messages import Message
from onestroke.model.grid import WALL_DOWN, WALL_RIGHT, Cell
from onestroke.model.puzzle import Puzzle
from onestroke.readers.text import signs


def write(board: Puzzle, kind: str) -> str:
    """The board as a file of the `kind` "text", "json" or "walls".

    >>> print(write(Board.parse('{"grid": ["S.", "#E"], "walls": [[[0, 0], [0, 1]]]}'), "walls"))
    +--+--+
    |S |  |
    +  +  +
    |## E |
    +--+--+
    <BLANKLINE>
    """
    if kind == "json":
        return json.dumps(board.to_dict()) + "\n"
    if kind not in ("text", "walls"):
        raise BoardError(
            Message("A board is written as text, json or walls, not {kind}.", kind=kind)
        )
    if lost := _lost(board, kind):
        raise BoardError(Message("This format would lose {what}. Write .json instead.", what=lost))
    return "\n".join([str(board)] if kind == "text" else _drawing(board)) + "\n"


def _lost(board: Puzzle, kind: str) -> str | None:
    if board.grid.has_costs:
        return Message("the costs")
    if board.loop:
        return Message("the loop")
    if len(board.checkpoints) > (0 if kind == "text" else MAX_SYMBOLS):
        return Message("the checkpoints")
    if kind == "text" and board.grid.has_walls:
        return Message("the thin walls")
    if kind == "text" and board.start in board.ends:
        return Message("the end that lies on the start")
    return None


def _labels(board: Puzzle) -> dict[Cell, str]:
    if board.checkpoints:
        return {cell: str(number) for number, cell in enumerate(board.checkpoints, 1)}
    labels = dict.fromkeys(board.ends, "E")
    if board.start:
        labels[board.start] = signs.START_AND_END if board.start in labels else "S"
    return labels


def _drawing(board: Puzzle) -> Iterator[str]:
    grid, labels = board.grid, _labels(board)
    width = max(2, len(str(len(board.checkpoints))))
    rooms = ["#" * width] + [" " * width] * 7
    sides = ["|" if byte & WALL_RIGHT else " " for byte in range(8)]
    floors = [("-" if byte & WALL_DOWN else " ") * width + "+" for byte in range(8)]
    border = "+" + ("-" * width + "+") * grid.cols
    yield border
    for row in range(grid.rows):
        cells = grid.row(row)
        line = "".join(
            labels.get((row, col), rooms[byte]).ljust(width) + sides[byte]
            for col, byte in enumerate(cells)
        )
        yield f"|{line[:-1]}|"
        yield "+" + "".join(floors[byte] for byte in cells) if row < grid.rows - 1 else border
