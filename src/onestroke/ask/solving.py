"""Find one stroke."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from onestroke.answers.result import Result
from onestroke.ask.asking import ask
from onestroke.ask.question import POSITIVE, Question, check_seed, needs, option
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.grid import Cell
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Ends
from onestroke.stroke.checker import verify
from onestroke.stroke.solver import decide

METHODS = "exact", "random", "backtrack"


@dataclass(frozen=True)
class Solve(Question[Result]):
    """One stroke, by the exact search or by one of the two classic methods."""

    ANSWER = Result
    HELP = Message("Draw one stroke through every free cell.")
    EXAMPLES = (
        "solve examples/level15.txt",
        "solve examples/level15.txt --method random --seed 1 --trace",
        "solve screenshot.png -o answer.png",
        "solve examples/pack.jsonl --jobs 2 -o answers.jsonl",
    )

    method: str = option(
        "exact",
        Message("The fast search (the default), or for teaching: random walks, or backtracking."),
        METHODS,
    )
    seed: int | None = None
    attempts: int | None = option(
        None,
        Message("With --method random or backtrack, give up after N failed tries."),
        POSITIVE,
        "N",
    )
    threads: int | None = None
    trace: bool = option(False, Message("Show each random walk, or each backtrack."))

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if self.threads is not None:
            from onestroke.base.threads import thread_count

            thread_count(self.threads)
        if self.method not in METHODS:
            raise BoardError(
                Message(
                    "The method is exact, random or backtrack, not {method}.", method=self.method
                )
            )
        if self.method == "exact" and (self.trace or self.attempts):
            raise needs("--trace" if self.trace else "--attempts", "--method random|backtrack")
        if self.attempts is not None and self.attempts < 1:
            raise BoardError(
                Message("Allow at least one attempt, not {attempts}.", attempts=self.attempts)
            )

    def answer(self, board: Board, clock: Clock) -> Result:
        if self.method == "exact":
            return Result.of(board, decide(board, clock, self.seed or 0, None, self.threads))
        from onestroke.base.dice import Dice
        from onestroke.stroke.walk.backtracking import backtrack
        from onestroke.stroke.walk.random_walk import walk_randomly

        found: Path | Reason | GaveUp
        details: dict[str, Any]
        if self.method == "random":
            seed = Dice(None).fork() if self.seed is None else self.seed
            found, made = walk_randomly(board, clock, seed, self.attempts)
            details = {"attempts": made, "seed": seed}
        else:
            found, made = backtrack(board, clock, self.attempts)
            details = {"backtracks": made}
        if isinstance(found, GaveUp):
            return Result(board, "unknown", message=found.message, **details)
        if isinstance(found, Path):
            verify(board, *found)
        return Result.of(board, found, **details)

    def unknown(self, board: Board, why: str) -> Result:
        return Result(board, "unknown", message=why)


_USUAL = Solve()


def solve(
    board: Board,
    *,
    timeout: float | None = None,
    seed: int | None = None,
    start: Cell | None = None,
    end: Ends = None,
    loop: bool | None = None,
    method: Literal["exact", "random", "backtrack"] = "exact",
    attempts: int | None = None,
    threads: int | None = None,
) -> Result:
    """Find one stroke through every free cell, or prove that there is none.

    The status is `unknown` only after `timeout` seconds or, with the classic methods `random`
    and `backtrack`, `attempts` lost walks. The exact method always gives the same answer for a
    board and a seed, on any number of `threads`.

    >>> solve(Board.parse("S..\\n#..")).moves
    'RRDL'
    >>> solve(Board.parse("#.#\\n...\\n#S#")).reason.kind
    'dead_ends'
    """
    usual = method == "exact" and seed is threads is None  # a level takes only microseconds
    question = (
        _USUAL if usual else Solve(method, seed, None if method == "exact" else attempts, threads)
    )
    return ask(question, board, start=start, end=end, loop=loop, timeout=timeout)
