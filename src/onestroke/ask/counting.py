"""How many solutions are there, what are they, and what are the odds of finding one by luck?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from onestroke.answers.counts import Counted
from onestroke.answers.result import Result
from onestroke.answers.routes import Route
from onestroke.answers.value import Value
from onestroke.ask.asking import ask, warned
from onestroke.ask.mazes import FindRoute
from onestroke.ask.question import POSITIVE, Question, at_most_one, option
from onestroke.ask.solving import Solve
from onestroke.base.clock import Clock
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.counting.counter import count_solutions
from onestroke.counting.listing import each_stroke
from onestroke.counting.odds import Walks, follow_walks
from onestroke.counting.routes import each_route
from onestroke.model.grid import Cell
from onestroke.model.path import Path
from onestroke.model.puzzle import Ends, Job


def size_in_bytes(text: str) -> int:
    """`500M` or `2 GB`. A bare number is of megabytes, unless it is a million or more.

    >>> [size_in_bytes(text) for text in ("1.5k", "2 MiB", "2", "2000000")]
    [1536, 2097152, 2097152, 2000000]
    """
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([KMGT])I?B?|(B))?", text.upper())
    if not found:
        raise ValueError(text)
    number = float(found[1])
    unit = found[2] or found[3] or ("M" if number < 1e6 else "B")
    return int(number * (1 << 10 * "BKMGT".index(unit)))


@dataclass(frozen=True)
class Count(Question[Counted]):
    ANSWER = Counted
    HELP = Message("Count the solutions, exactly.")
    EXAMPLES = (
        "count examples/level15.txt --list 4",
        "count examples/level15.txt --walks",
        "count examples/textbook.txt --routes",
    )

    routes: bool = option(False, Message("Count routes from start to end, of any length."))
    listed: int | None = option(
        None, Message("Also list up to N of them."), POSITIVE, "N", flag="--list"
    )
    walks: bool = option(
        False, Message("Also give the chance that one random walk solves the board.")
    )
    memory: int | None = option(
        None,
        Message("The most memory to use, such as 500M or 2G; by default, half of what is free."),
        size_in_bytes,
        "SIZE",
    )
    explained: bool = True  # a count of 0 comes with its reason

    def __post_init__(self) -> None:
        at_most_one({"--routes": self.routes, "--walks": self.walks})

    @property
    def job(self) -> Job:
        return "maze" if self.routes else "stroke"

    def answer(self, board: Board, clock: Clock) -> Counted:
        listed: list[Result] | None = [] if self.listed else None
        total = proof = walks = why = None
        try:
            if listed is not None:
                paths = islice(Solutions(self.routes).answer(board, clock).value, self.listed)
                listed.extend(_kind(self.routes).of(board, path) for path in paths)
            if listed is None or len(listed) == self.listed:
                total = count_solutions(board, clock, routes=self.routes, memory=self.memory)
            else:
                total = len(listed)
            if self.explained and not total:
                question = FindRoute(diagonal=False) if self.routes else Solve()
                with suppress(GaveUp):  # the count is proof enough
                    proof = cast("Result", question.answer(board, clock))
            walks = follow_walks(board, clock) if self.walks else None
        except GaveUp as stop:
            why = stop.message
        status = "unknown" if why else "solved" if total else "unsolvable"
        return Counted(board, status, self.routes, total, proof, listed, walks, why)


@dataclass(frozen=True)
class Solutions(Question[Value[Iterator[Path]]]):
    routes: bool

    @property
    def job(self) -> Job:
        return "maze" if self.routes else "stroke"

    def answer(self, board: Board, clock: Clock) -> Value[Iterator[Path]]:
        return Value(board, "solved", (each_route if self.routes else each_stroke)(board, clock))


class FollowWalks(Question[Value[Walks]]):
    def answer(self, board: Board, clock: Clock) -> Value[Walks]:
        return Value(board, "solved", follow_walks(board, clock))


def _kind(routes: bool) -> type[Result]:
    return Route if routes else Result


def count(
    board: Board,
    *,
    routes: bool = False,
    start: Cell | None = None,
    end: Ends = None,
    loop: bool | None = None,
    timeout: float | None = None,
    memory: int | None = None,
) -> int:
    """How many solutions there are. Those that draw the same line count once.

    With `routes`, count the self-avoiding routes of any length from the start to an end.
    Raises `GaveUp` after `timeout` seconds, or rather than take more than `memory` bytes
    (by default, half of what the system can spare).

    >>> count(Board.parse("#S##\\n....\\n....\\n#..."))
    4
    >>> count(Board.parse("S..\\n...\\n..E"), routes=True)
    12
    """
    question = Count(routes, memory=memory, explained=False)
    found = warned(ask(question, board, start=start, end=end, loop=loop, timeout=timeout))
    if found.count is None:
        raise GaveUp(found.message)
    return found.count


def solutions(
    board: Board,
    *,
    routes: bool = False,
    start: Cell | None = None,
    end: Ends = None,
    loop: bool | None = None,
    timeout: float | None = None,
) -> Iterator[Result]:
    """Yield what `count` counts, lazily and always in the same order.

    The iterator raises `GaveUp` once `timeout` seconds have passed since this call.

    >>> sorted(result.moves for result in solutions(Board.parse("S..\\n...")))
    ['DRRUL', 'DRURD', 'RRDLL']
    """
    found = ask(Solutions(routes), board, start=start, end=end, loop=loop, timeout=timeout)
    told: dict[str, Any] = {"notes": found.notes, "doubts": found.doubts}
    return (_kind(routes).of(found.board, path, **told) for path in found.value)


def walks(
    board: Board,
    *,
    start: Cell | None = None,
    end: Ends = None,
    loop: bool | None = None,
    timeout: float | None = None,
) -> Walks:
    """How many different attempts the random method can make, and the chance that one wins.

    Each walk is followed, so this is for small boards: it raises `GaveUp` on large ones.

    >>> walks(Board.parse("#S##\\n....\\n....\\n#..."))
    Walks(walks=35, solutions=4, chance=Fraction(13, 72))
    """
    return warned(ask(FollowWalks(), board, start=start, end=end, loop=loop, timeout=timeout)).value
