"""Depth-first search, as the textbooks teach it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import ceil
from typing import NamedTuple
from unicodedata import normalize

from onestroke.base.clock import SLICE, Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.maze._depth import Descent
from onestroke.maze.reach import indices
from onestroke.maze.route import NoRoute, outcome
from onestroke.maze.searches import SEARCHING
from onestroke.model.grid import LETTERS, Cell
from onestroke.model.highlight import Highlight
from onestroke.model.path import AS_LETTERS, Path
from onestroke.model.puzzle import Puzzle
from onestroke.model.replay import Glimpse, Replay, Step

ORDERS = tuple(map("".join, permutations("URDL")))
USUAL_ORDER = "URDL"

_SPELLINGS = "↑→↓←", "上右下左", "北东南西", "北東南西"
_AS_LETTERS = str.maketrans("".join(_SPELLINGS), "URDL" * len(_SPELLINGS), " ,、")


def checked_order(given: object) -> str:
    """An order as four letters, from letters, arrows, or Chinese directions or compass points.

    >>> checked_order("东南西北"), checked_order("上、下、左、右"), checked_order("↑→↓←")
    ('RDLU', 'UDLR', 'URDL')
    """
    order = (
        normalize("NFKC", given).upper().translate(_AS_LETTERS) if isinstance(given, str) else ""
    )
    if order not in ORDERS:
        raise BoardError(
            Message(
                "An order has U, R, D and L once each, such as URDL; {order} does not.",
                order=repr(given),
            )
        )
    return order


class DepthFirst(NamedTuple):
    """The record of one search."""

    maze: Puzzle
    order: str
    depth: int  # the moves of the route; -1 if there is none
    log: bytes  # the dead ends: grid indices, as an `array("i")` packs them

    @property
    def dead_ends(self) -> Sequence[int]:
        return memoryview(self.log).cast("i")

    @property
    def visits(self) -> int:
        return self.depth + 1 + len(self.dead_ends)

    def visited(self) -> list[Cell]:
        return [step.cell for step in self._steps() if step.kind != "leave"]

    def highlight(self) -> Highlight:
        return Highlight("dead_end", self.dead_ends)

    def replay(self) -> Replay:
        return Replay(self._steps, len(self.dead_ends), self._glimpses)

    def _glimpses(self, most: int) -> Iterator[Glimpse]:
        assert self.maze.start
        descent, dead = _descent(self.maze, self.order), self.dead_ends
        every = ceil((self.visits + len(dead)) / most)
        while not descent.advance(0):
            path = Path(self.maze.start, descent.route().translate(AS_LETTERS).decode())
            yield Glimpse(path, Highlight("dead_end", dead[: descent.left_count]))
            descent.advance(every)

    def _steps(self) -> Iterator[Step]:
        descent, cell = _descent(self.maze, self.order), self.maze.grid.cell
        yield Step("begin", cell(descent.at))
        while not descent.advance(0):
            before, depth = descent.at, descent.depth
            descent.advance(1)
            deeper = descent.depth > depth
            yield Step("enter", cell(descent.at)) if deeper else Step("leave", cell(before))


def depth_first_route(maze: Puzzle, clock: Clock, order: str) -> tuple[Path | NoRoute, DepthFirst]:
    descent = _descent(maze, order)
    clock.run(descent.advance, SEARCHING)
    ways = descent.route() if descent.arrived else None
    return outcome(maze, ways, clock), DepthFirst(maze, order, descent.depth, descent.dead_ends())


def all_orders(maze: Puzzle, clock: Clock) -> dict[str, int | None]:
    """The number of moves that each of the 24 orders takes; None if there is no route.

    >>> lengths = all_orders(Board.parse("S.\\nE."), Clock())
    >>> lengths["URDL"], lengths["DRUL"]
    (3, 1)
    """
    lengths: dict[str, int | None] = dict.fromkeys(ORDERS)
    for done, order in enumerate(ORDERS):
        descent = _descent(maze, order)
        while not descent.advance(0):
            clock.tick(SEARCHING, done / len(ORDERS))
            descent.advance(SLICE)
        if not descent.arrived:
            break
        lengths[order] = descent.depth
    return lengths


def _descent(maze: Puzzle, order: str) -> Descent:
    grid = maze.grid
    return Descent(grid.links, grid.stride, *indices(maze), [LETTERS.index(way) for way in order])
