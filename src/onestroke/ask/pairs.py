"""Routes between many pairs of cells on one board.

Threads gain only while no Python runs. So the pairs go to the kernels in batches.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any

from onestroke.answers.routes import Route
from onestroke.answers.value import Value
from onestroke.ask.asking import ask, with_rules_applied
from onestroke.ask.mazes import checked_width
from onestroke.ask.question import Question
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.base.threads import run_all, thread_count
from onestroke.board import Board
from onestroke.maze.routes import Marks, batches, shortest_routes
from onestroke.maze.searches import SEARCHING
from onestroke.model.ends import IGNORED_RULES
from onestroke.model.grid import Cell, Grid
from onestroke.model.path import Path
from onestroke.model.puzzle import Ends, cell_on, cells_of

MOST_AT_ONCE = 128  # enough that threads seldom meet at the GIL, and few enough to share out
CELLS_AT_ONCE = 1 << 25  # a query on a large board takes longer, so fewer go together

_START, _END = Message("The start"), Message("The end")


@dataclass(frozen=True)
class FindRoutes(Question[Value[list[Route]]]):
    TAKES_ANY_BOARD = True

    pairs: list[Any]
    threads: int | None
    diagonal: bool
    width: int

    def answer(self, board: Board, clock: Clock) -> Value[list[Route]]:
        found = _routes(board, self.pairs, clock, self.threads, self.diagonal, self.width)
        return Value(board, "solved", found)


def shortest_many(
    board: Board,
    pairs: Iterable[tuple[Cell, Ends]],
    *,
    diagonal: bool = False,
    threads: int | None = None,
    width: int = 1,
    timeout: float | None = None,
) -> list[Route]:
    """What `shortest` gives for each pair of a start and an end, found on several threads.

    Pairs with the same end, or the same start, share one search, which may choose another of
    several equally good routes. A start or an end on a wall makes only its own pair `unsolvable`.
    `timeout` is for them all, and the pairs that it leaves unanswered are `unknown`.

    >>> pairs = [((0, 0), (1, 1)), ((1, 1), (0, 1))]
    >>> [route.moves for route in shortest_many(Board.parse("..\\n#."), pairs)]
    ['RD', 'U']
    """
    if not isinstance(pairs, Iterable):
        raise BoardError(Message("The pairs are a list, not {value}.", value=repr(pairs)))
    listed = pairs.tolist() if hasattr(pairs, "tolist") else list(pairs)
    question = FindRoutes(listed, threads, bool(diagonal), checked_width(width))
    found = ask(question, board, timeout=timeout)
    return (
        [replace(each, doubts=found.doubts) for each in found.value]
        if found.doubts
        else found.value
    )


def marks_of(board: Board, start: Cell | None, end: Ends) -> tuple[Marks, tuple[str, ...]]:
    """A query's start and ends, which may be walls, and what had to be assumed."""
    grid, notes = board.grid, (IGNORED_RULES,) if board.checkpoints or board.loop else ()
    if start is not None and isinstance(end, (tuple, list)) and end and type(end[0]) is int:
        return (cell_on(grid, start, _START), (cell_on(grid, end, _END),)), notes
    start = board.start if start is None else start
    ends = board.ends if end is None else cells_of(end)
    if start is None or not ends:
        maze, assumed = with_rules_applied(board, "maze", start, ends)
        assert maze.start is not None
        return (maze.start, maze.ends), assumed
    start, cells = cell_on(grid, start, _START), [cell_on(grid, cell, _END) for cell in ends]
    return (start, tuple(sorted(set(cells)) if cells[1:] else cells)), notes


def _routes(
    board: Board, pairs: list[Any], clock: Clock, threads: int | None, diagonal: bool, width: int
) -> list[Route]:
    def batch(floor: Grid, places: list[int]) -> None:
        own = [marks[place] for place in places]
        try:
            clock.tick(SEARCHING, len(routes) / len(pairs))
            found = shortest_routes(floor, own, clock, diagonal=diagonal, width=width)
        except GaveUp as stop:
            for place, (start, ends) in zip(places, own, strict=True):
                maze = board._marked(start, ends, floor)
                routes[place] = Route(maze, "unknown", message=stop.message, notes=notes[place])
            return
        for place, (start, ends), each in zip(places, own, found, strict=True):
            if isinstance(each, Path) and len(ends) == 1:
                maze = board._marked(start, ends)
                route = Route.of(maze, each, diagonal=diagonal, width=width)
            else:
                maze = board._marked(start, ends, floor)
                route = Route.through(maze, each, diagonal=diagonal, width=width)
            routes[place] = replace(route, notes=notes[place]) if notes[place] else route

    share = ceil(len(pairs) / thread_count(threads))
    if not pairs:
        return []
    marks, notes = zip(*_read(board, pairs), strict=True)
    most = max(1, min(MOST_AT_ONCE, share, CELLS_AT_ONCE // (board.rows * board.cols)))
    routes: dict[int, Route] = {}
    with board.grid.lent(width) as floor:
        run_all([partial(batch, floor, places) for places in batches(marks, most)], threads)
    return [routes[place] for place in range(len(pairs))]


def _read(board: Board, pairs: list[Any]) -> Iterator[tuple[Marks, tuple[str, ...]]]:
    for place, pair in enumerate(pairs):
        try:
            start, end = pair
            yield marks_of(board, start, end)
            continue
        except BoardError as error:
            why = error.message
        except (TypeError, ValueError):
            why = Message("A pair is a start and an end, not {value}.", value=repr(pair))
        raise BoardError(Message("pairs[{place}]: {why}", place=place, why=why))
