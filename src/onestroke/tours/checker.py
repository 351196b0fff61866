"""Is this a tour? Every answer of the search passes through here, so it uses none of it."""

from __future__ import annotations

from onestroke.base.messages import Message
from onestroke.model.grid import STEPS, Cell
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.checker import Fault
from onestroke.tours._audit import flood, follow


def audit(board: Puzzle, start: Cell, moves: str) -> tuple[int, list[Fault]]:
    """How many cells tidy moves reach, and what keeps them from being a tour of that part."""
    grid = board.grid
    seen, part = bytearray(len(grid.cells)), bytearray(len(grid.cells))
    made = follow(grid.cells, grid.stride, grid.index(start), moves.encode(), seen)
    reached, last = seen.count(1), _after(start, moves[: made + 1])
    if made < len(moves):
        return reached, [Fault(made + 1, _collision(board, made + 1, last))]
    flood(grid.cells, grid.stride, grid.index(start), part)
    messages = []
    if missed := part.count(1) - reached:
        messages.append(Message("The tour leaves {n:cell/cells} unvisited.", n=missed))
    if board.ends and last not in board.ends:
        messages.append(Message("The tour stops at {cell}, which is not an end.", cell=last))
    closing = "".join(letter for letter in STEPS if _after(last, letter) == start).encode()
    closes = follow(grid.cells, grid.stride, grid.index(last), closing, seen)
    if board.loop and moves and not closes:
        messages.append(
            Message("The loop does not close: {cell} does not lead to the start.", cell=last)
        )
    return reached, [Fault(made, message) for message in messages]


def _after(cell: Cell, moves: str) -> Cell:
    count = moves.count
    return cell[0] + count("D") - count("U"), cell[1] + count("R") - count("L")


def _collision(board: Puzzle, move: int, cell: Cell) -> str:
    if board.is_free(cell):
        return Message("Move {move} crosses a wall to {cell}.", move=move, cell=cell)
    if board.grid.holds(cell):
        return Message("Move {move} runs into the blocked cell {cell}.", move=move, cell=cell)
    return Message("Move {move} leaves the board.", move=move)
