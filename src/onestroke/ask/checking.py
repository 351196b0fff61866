"""Are these moves a solution, a route or a tour?"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

from onestroke.answers.checks import Checked
from onestroke.answers.result import Result
from onestroke.answers.routes import Route
from onestroke.answers.tours import Tour
from onestroke.ask.asking import ask, warned
from onestroke.ask.question import Question, at_most_one, option
from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.maze.checker import follow
from onestroke.maze.routes import shortest_route
from onestroke.model.grid import LETTERS, Cell
from onestroke.model.path import Path
from onestroke.model.puzzle import Job
from onestroke.stroke.checker import Fault, first_faults, read_moves


@dataclass(frozen=True)
class Check(Question[Checked]):
    ANSWER = Checked
    HELP = Message("Say whether some moves are a solution, or where they go wrong.")
    EXAMPLES = ("check examples/level15.txt --moves DLDRDRUURDD",)

    moves: str = option(
        "",
        Message("The letters U D L R, or - to read them from standard input."),
        str,
        "M",
        required=True,
    )
    route: bool = option(False, Message("Check a route through a maze, from its start to an end."))
    tour: bool = option(False, Message("Check a tour, which may repeat cells."))

    def __post_init__(self) -> None:
        at_most_one({"--route": self.route, "--tour": self.tour})

    @property
    def job(self) -> Job:
        return "maze" if self.route else "stroke"

    def answer(self, board: Board, clock: Clock) -> Checked:
        moves = read_moves(self.moves)
        if self.route:
            return _route(board, moves, clock)
        return _tour(board, moves) if self.tour else _stroke(board, moves)


def _stroke(board: Board, moves: str) -> Checked:
    """The first fault is shown as a move only if it has a cell to go to."""
    faults, played = first_faults(board, moves), None
    if board.start:
        path = Path(board.start, moves[: faults[0].move] if faults else moves)
        if faults and (not board.is_free(path.end) or path.end in path.cells[:-1]):
            path = Path(board.start, path.moves[:-1])
        played = Result.of(board, path)
    return Checked(board, "wrong" if faults else "solved", faults, played)


def _route(board: Board, moves: str, clock: Clock) -> Checked:
    assert board.start
    made, fault = follow(board, moves, clock)
    played = Route.of(board, Path(board.start, moves[:made]))
    if fault:
        return Checked(board, "wrong", [fault], played)
    best = Route.through(board, shortest_route(board, clock, diagonal=False))
    return Checked(board, "solved", [], played, least=best.cost)


def _tour(board: Board, moves: str) -> Checked:
    from onestroke.ask.tours import refuse_checkpoints
    from onestroke.tours.checker import audit

    refuse_checkpoints(board)
    start = board.start or _fitting_start(board, moves)
    reached, faults = audit(board, start, moves)
    played = Tour.of(board, Path(start, moves[: max(faults[0].move - 1, 0)] if faults else moves))
    repeats = None if faults else len(moves) + 1 - reached
    return Checked(board, "wrong" if faults else "solved", faults, played, repeats=repeats)


def _fitting_start(board: Board, moves: str) -> Cell:
    """The start that puts the tour's first cell in reading order on the floor's."""
    from onestroke.tours.floor import floor_of

    floor, grid = floor_of(board), board.grid
    first = min(floor.root, len(floor.links) - len(floor.links.lstrip(b"\0")))
    shifts = dict(zip(LETTERS, grid.offsets, strict=True))
    at = first - min(accumulate(map(shifts.__getitem__, moves), initial=0))
    return grid.cell(at if at < len(floor.links) and floor.links[at] else first)


def check(
    board: Board, moves: str, *, start: Cell | None = None, route: bool = False
) -> list[Fault]:
    """The faults of a stroke, in order (the first 100); none if it solves the board.

    Where neither the board nor `start` says where it begins, it is laid where it could fit. With
    `route`, the moves need only lead through a maze to an end, and the first fault is given.

    >>> check(Board.parse("S..\\n#.."), "RRDL")
    []
    >>> check(Board.parse("S..\\n#.."), "RDL")
    [Fault(move=3, message='Move 3 runs into the blocked cell (1, 0).')]
    """
    return warned(ask(Check(moves, route), board, start=start)).faults
