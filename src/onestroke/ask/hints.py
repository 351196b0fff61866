"""What is the next move?"""

from __future__ import annotations

from dataclasses import dataclass

from onestroke.answers.hints import Hint
from onestroke.ask.asking import ask
from onestroke.ask.question import Question, option
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.hints.advice import MOVE, VERDICT, WHERE, find_hint
from onestroke.model.grid import Cell
from onestroke.stroke.checker import read_moves


@dataclass(frozen=True)
class NextMove(Question[Hint]):
    ANSWER = Hint
    HELP = Message("Say whether a stroke can still win, where to look, and the next move.")
    EXAMPLES = ("hint examples/level15.txt --moves DR", "hint half-played.png --level 1")

    moves: str | None = option(
        None, Message("The moves so far; a picture may show them."), str, "M"
    )
    level: int = option(
        MOVE,
        Message("1: only whether it can still win. 2: also where to look. 3: also the move."),
        int,
        "1|2|3",
    )
    start: Cell | None = None  # where they began, which need not be where a solution does

    def __post_init__(self) -> None:
        if self.level not in (VERDICT, WHERE, MOVE):
            raise BoardError(
                Message("A hint's level is 1, 2 or 3, not {level}.", level=repr(self.level))
            )

    def answer(self, board: Board, clock: Clock) -> Hint:
        drawn = board.reading.drawn if self.moves is None else None
        moves = read_moves(drawn or "" if self.moves is None else self.moves)
        hint = find_hint(board, moves, self.start, self.level, clock)
        notes = (Message("The moves drawn in the picture: {moves}", moves=drawn),) if drawn else ()
        kept = moves[: len(moves) - (hint.undo or 0)]
        if not (hint.mistake and hint.mistake.move == 0):
            board = board.replace(start=self.start)
        return Hint(board, **vars(hint), level=self.level, kept=kept, notes=notes)


def hint(
    board: Board,
    moves: str | None = None,
    *,
    level: int = MOVE,
    start: Cell | None = None,
    timeout: float | None = None,
) -> Hint:
    """A next move that leads to a solution, after the fewest of `moves` are taken back.

    By default the moves are those that the board's screenshot shows, if any.
    At `level` 1 it tells only whether the stroke `can_win`, and if not its `mistake`. Level 2 adds
    the `cells` to look at, and level 3 the move and its reason.

    On a board with no start, `start` says where the moves began; if no stroke begins there, all
    are to be taken back and the hint has another `start`. An illegal move raises `BoardError`.
    If that is not proven within a second, `undo` is a number that works and `fewest` is False.

    >>> found = hint(Board.parse("S..\\n..."), "RD")
    >>> found.undo, found.next
    (1, 'R')
    >>> hint(Board.parse("S..\\n..."), "RD", level=1).mistake.move
    2
    >>> hint(Board.parse("S..\\n..#")).deduction
    'forced_corridor'
    """
    return ask(NextMove(moves, level, start), board, timeout=timeout)
