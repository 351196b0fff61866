"""Is this a solution? Every answer of the solvers passes through here, so it uses none of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Any

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import STEPS, WALL_DOWN, WALL_RIGHT, Cell
from onestroke.model.puzzle import Puzzle
from onestroke.stroke._tracker import Tracker

MAX_FAULTS = 100
_AS_LETTERS = str.maketrans("udlr↑↓←→上下左右ＵＤＬＲｕｄｌｒ", "UDLR" * 5, " \t\r\n,，、　")


@dataclass(frozen=True)
class Fault:
    """What is wrong, and at which move (from 1). A stroke that stops short is wrong at its last."""

    move: int
    message: str

    def to_dict(self) -> dict[str, Any]:
        return {"move": self.move, "message": self.message}


def first_faults(board: Puzzle, moves: str) -> list[Fault]:
    """On a board with no start, the moves are laid where they could fit."""
    start = board.start or _fitting_start(board, moves)
    return list(islice(faults(board, start, moves), MAX_FAULTS))


def verify(board: Puzzle, start: Cell, moves: str) -> None:
    """For a stroke of our own, in which any fault is a bug."""
    for fault in faults(board, start, moves):
        raise RuntimeError(f"onestroke found a wrong path; please report this. {fault.message}")
    if board.start not in (None, start):
        raise RuntimeError("onestroke found a path from the wrong start; please report this.")


def read_moves(text: str) -> str:
    """Typed moves as `UDLR`: either case, arrows or 上下左右, with or without spaces and commas."""
    if not isinstance(text, str):
        raise BoardError(Message("Moves are a string of the letters U, D, L and R."))
    moves = text.translate(_AS_LETTERS)
    if rest := moves.lstrip("UDLR"):
        place = len(moves) - len(rest) + 1
        raise BoardError(
            Message("Move {move} is {found}, not U, D, L or R.", move=place, found=repr(rest[0]))
        )
    return moves


def faults(board: Puzzle, start: Cell, moves: str) -> Iterator[Fault]:
    """Each fault of tidy moves, until one leaves the free cells."""
    grid = board.grid
    tracker = Tracker(grid.cells, grid.stride, grid.index(start), moves.encode())
    ahead: dict[int, int] = {}
    for number, cell in enumerate(board.checkpoints[1:], 2):
        ahead[grid.index(cell)] = number
        tracker.watch(grid.index(cell))
    visited, due = 1 + len(moves), 2
    while tracker.advance():
        move, cell = tracker.made, grid.cell(tracker.at)
        if not grid.cells[tracker.at]:
            yield Fault(move, collision(board, move, cell))
            return
        if tracker.walled:
            yield Fault(
                move, Message("Move {move} crosses a wall to {cell}.", move=move, cell=cell)
            )
        if number := ahead.pop(tracker.at, 0):
            if number > due:
                yield Fault(move, _out_of_order(move, number, due))
            due = max(due, number + 1)
        elif not tracker.fresh:
            visited -= 1
            yield Fault(move, Message("Move {move} visits {cell} again.", move=move, cell=cell))
    for message in _faults_at_end(board, start, grid.cell(tracker.at), visited):
        yield Fault(len(moves), message)


def collision(board: Puzzle, move: int, cell: Cell) -> str:
    if board.grid.holds(cell):
        return Message("Move {move} runs into the blocked cell {cell}.", move=move, cell=cell)
    return Message("Move {move} leaves the board.", move=move)


def _out_of_order(move: int, number: int, due: int) -> str:
    return Message(
        "Move {move} reaches checkpoint {number} before checkpoint {due}.",
        move=move,
        number=number,
        due=due,
    )


def _faults_at_end(board: Puzzle, start: Cell, last: Cell, visited: int) -> Iterator[str]:
    if visited < board.free_count:
        yield Message("The stroke leaves {n:cell/cells} unvisited.", n=board.free_count - visited)
    ends = board.checkpoints[-1:] or board.ends
    if ends and last not in ends:
        yield Message("The stroke stops at {cell}, which is not an end.", cell=last)
    if board.loop and not (visited >= 4 and _side_by_side(board, start, last)):
        yield Message("The loop does not close: {cell} does not lead to the start.", cell=last)


def _side_by_side(board: Puzzle, one: Cell, other: Cell) -> bool:
    grid = board.grid
    low, high = sorted(map(grid.index, (one, other)))
    wall = {1: WALL_RIGHT, grid.stride: WALL_DOWN}.get(high - low)
    return wall is not None and not grid.cells[low] & wall


def _fitting_start(board: Puzzle, moves: str) -> Cell:
    """The start that puts the stroke's first cell in reading order on the board's."""
    grid = board.grid
    first = len(grid.cells) - len(grid.cells.lstrip(b"\0"))
    shifts = {letter: down * grid.stride + right for letter, (down, right) in STEPS.items()}
    start = grid.cell(first - min(accumulate(map(shifts.__getitem__, moves), initial=0)))
    return start if board.is_free(start) else grid.cell(first)
