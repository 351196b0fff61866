"""Walk through every cell with the fewest repeats."""

from __future__ import annotations

from dataclasses import dataclass

from onestroke.answers.tours import Tour
from onestroke.ask.asking import ask
from onestroke.ask.question import Question, check_seed
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.base.threads import thread_count
from onestroke.board import Board
from onestroke.model.grid import Cell
from onestroke.model.path import Reason
from onestroke.model.puzzle import Ends
from onestroke.tours.solver import find_tour


@dataclass(frozen=True)
class FindTour(Question[Tour]):
    ANSWER = Tour
    GIVES_BEST_SO_FAR = True
    HELP = Message("Walk through every cell of any map, with the fewest repeats.")
    EXAMPLES = (
        "tour examples/textbook.txt",
        "tour examples/flat.png --cell 10 --loop -o tour.png",
        "tour examples/flat.yaml --cell 0.25m -o waypoints.csv",
    )

    seed: int | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        check_seed(self.seed)
        thread_count(self.threads)

    def answer(self, board: Board, clock: Clock) -> Tour:
        refuse_checkpoints(board)
        found = find_tour(board, clock, self.seed or 0, self.threads)
        if isinstance(found, Reason):
            return Tour.of(board, found)
        path, repeats, least, unreached = found
        return Tour.of(board, path, repeats=repeats, least=least, unreached=unreached)

    def unknown(self, board: Board, why: str) -> Tour:
        return Tour(board, "unknown", message=why)


def refuse_checkpoints(board: Board) -> None:
    if board.checkpoints:
        raise BoardError(
            Message("A tour cannot keep to checkpoints. Use solve, or take the numbers away.")
        )


def tour(
    board: Board,
    *,
    start: Cell | None = None,
    end: Ends = None,
    loop: bool | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Tour:
    """Walk through every cell that can be reached, with as few repeats as can be found.

    No tour has fewer than `least`. The search stops on a count of work, so a board and a seed
    always give the same tour; after `timeout` seconds it gives the best so far, if there is one.

    >>> found = tour(Board.parse("S#.#.\\n....."))
    >>> found.moves, found.repeats, found.least, found.turns, found.unreached
    ('DRRUDRRU', 1, 1, 5, 0)
    """
    return ask(FindTour(seed, threads), board, start=start, end=end, loop=loop, timeout=timeout)
