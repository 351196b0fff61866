"""How far is each cell from the start?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from onestroke.answers.value import Value
from onestroke.ask.asking import ask, warned, with_rules_applied
from onestroke.ask.mazes import checked_width
from onestroke.ask.question import Question
from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.maze.reach import distance_map
from onestroke.maze.width import places
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Ends, cells_of, free_cell

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Distances(Question["Value[NDArray[Any]]"]):
    TAKES_ANY_BOARD = True

    starts: tuple[Cell, ...] | None  # by default, the maze's own
    diagonal: bool
    width: int

    def answer(self, board: Board, clock: Clock) -> Value[NDArray[Any]]:
        given = self.starts
        if given is None:
            given = cells_of(board.start or with_rules_applied(board, "maze")[0].start)
        starts = [free_cell(board.grid, cell, Message("The start")) for cell in given]
        found = distance_map(places(board.grid, self.width), starts, clock, self.diagonal)
        return Value(board, "solved", found)


def distances(
    board: Board,
    start: Ends = None,
    *,
    diagonal: bool = False,
    timeout: float | None = None,
    width: int = 1,
) -> NDArray[Any]:
    """The cost of a shortest route to each cell from the start, or the nearest of several.

    It is -1 where there is none. The array holds `int32`; with costs or `diagonal`, `float64`.
    Out of time, it raises `GaveUp`.

    >>> distances(Board.parse("S.#.\\n..#.")).tolist()
    [[0, 1, -1, -1], [1, 2, -1, -1]]
    >>> distances(Board.parse("....."), [(0, 0), (0, 4)]).tolist()
    [[0, 1, 2, 1, 0]]
    """
    question = Distances(
        None if start is None else cells_of(start), bool(diagonal), checked_width(width)
    )
    return warned(ask(question, board, timeout=timeout)).value
