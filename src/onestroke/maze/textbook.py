"""Breadth-first search, Dijkstra's and A*, as the textbooks teach them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import ceil
from typing import NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.maze._textbook import Textbook
from onestroke.maze.reach import indices
from onestroke.maze.route import NoRoute, outcome
from onestroke.maze.searches import SEARCHING
from onestroke.maze.width import places
from onestroke.model.grid import Cell
from onestroke.model.highlight import Highlight
from onestroke.model.path import Path
from onestroke.model.puzzle import Puzzle
from onestroke.model.replay import Glimpse, Priority, Replay, Step

_NAMES = {"bfs": Message("Breadth first"), "astar": Message("A*"), "dijkstra": Message("Dijkstra")}


class FrontierSearch(NamedTuple):
    """The record of one search."""

    maze: Puzzle
    method: str
    diagonal: bool
    width: int
    log: bytes  # the cells expanded: grid indices, as an `array("i")` packs them
    opened: bytes  # for each, the ways to the cells that it put in the queue, or moved up

    @property
    def name(self) -> str:
        return _NAMES[self.method]

    @property
    def visits(self) -> int:
        return len(self.opened)

    def visited(self) -> list[Cell]:
        return list(map(self.maze.grid.cell, self.highlight().cells))

    def highlight(self) -> Highlight:
        return Highlight("reached", memoryview(self.log).cast("i"))

    def replay(self) -> Replay | None:
        return Replay(self._steps, len(self.opened), self._glimpses) if self.log else None

    def _steps(self) -> Iterator[Step]:
        grid, log = self.maze.grid, self.highlight().cells
        offsets = grid.eight_offsets
        search = _begun(self.maze, self.method, self.diagonal, self.width)
        turns = count(step=-1 if self.method == "astar" else 1)

        def opening(at: int) -> Step:
            spent, estimate = search.spent[at], search.estimate(at)
            priority = Priority(spent + estimate, next(turns), spent, estimate)
            return Step("open", grid.cell(at), priority)

        yield opening(log[0])
        for at, ways in zip(log, self.opened, strict=True):
            search.advance(1)  # one expansion
            yield from (opening(at + step) for way, step in enumerate(offsets) if ways >> way & 1)
            yield Step("expand", grid.cell(at))

    def _glimpses(self, most: int) -> Iterator[Glimpse]:
        import numpy as np

        grid, log = self.maze.grid, np.frombuffer(self.log, np.intc)
        opened, waiting = np.frombuffer(self.opened, np.uint8), np.zeros(len(grid.cells), np.bool_)
        every = ceil(len(log) / most)
        for first in range(0, len(log), every):
            batch, done = slice(first, first + every), min(first + every, len(log))
            for way, offset in enumerate(grid.eight_offsets):
                waiting[log[batch][opened[batch] >> way & 1 == 1] + offset] = True
            waiting[log[batch]] = False
            words = Message("{method}: {n:cell/cells} expanded", method=self.name, n=done)
            yield Glimpse(
                None, Highlight("reached", log[:done].data), np.flatnonzero(waiting).data, words
            )


def textbook_route(
    maze: Puzzle, clock: Clock, method: str, *, diagonal: bool, width: int
) -> tuple[Path | NoRoute, FrontierSearch]:
    search = _begun(maze, method, diagonal, width)
    clock.run(search.advance, SEARCHING)
    log, opened = (bytes(each[: search.expanded]) for each in (search.log, search.opened))
    record = FrontierSearch(maze, method, diagonal, width, log, opened)
    return outcome(maze, search.route(), clock, width), record


def _begun(maze: Puzzle, method: str, diagonal: bool, width: int) -> Textbook:
    grid = places(maze.grid, width)
    start, ends = indices(maze, grid)
    search = Textbook(grid, diagonal, method)
    if ends:
        search.begin(start, ends)
    return search
