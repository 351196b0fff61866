"""A search as a lazy stream of steps, which the terminal, a GIF, slides and the page all play."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from onestroke.base.messages import Message
from onestroke.model.grid import STEPS, Cell
from onestroke.model.highlight import Highlight
from onestroke.model.path import Path

_LETTERS = {step: letter for letter, step in STEPS.items()}


class Priority(NamedTuple):
    """Why a cell stands where it does in a queue: the least comes first."""

    total: float
    turn: int  # settles a tie
    spent: float
    estimate: float


class Step(NamedTuple):
    """An attempt begins, enters cells and leaves dead ends. One of many ends: it loses or wins.

    A search with a frontier opens the cells that it finds, and has then expanded the one it is on.
    A cell is opened again if a cheaper way to it is found while it waits.
    """

    kind: Literal["begin", "enter", "leave", "lose", "win", "open", "expand"]
    cell: Cell
    priority: Priority | None = None  # of a cell that is opened


class Glimpse(NamedTuple):
    """How a search stands at one moment."""

    path: Path | None
    done: Highlight | None = None
    frontier: Sequence[int] = ()  # grid indices
    words: str = ""


class Replay(NamedTuple):
    steps: Callable[[], Iterator[Step]]  # searches again
    outcomes: int  # how many of the steps leave, lose, win or expand
    glimpses: Callable[[int], Iterator[Glimpse]] | None = None  # so many, with no Python for a step
    restarts: bool = False  # each outcome is a whole attempt


class Playback:
    """Iterating yields each step, once the attributes say how the search stands after it."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.path: list[Cell] = []  # of depth-first search, this is the stack
        self.dead_ends: list[Cell] = []
        self.expanded: list[Cell] = []
        self.frontier: dict[Cell, Priority] = {}
        self.queue: list[Cell] = []  # the frontier, in the order in which it would be taken
        self.attempt = 0

    def __iter__(self) -> Iterator[Step]:
        for step in self.replay.steps():
            if step.kind == "enter":
                self.path.append(step.cell)
            elif step.kind == "leave":
                self.dead_ends.append(self.path.pop())
            elif step.kind == "begin":
                self.path, self.attempt = [step.cell], self.attempt + 1
            elif step.priority:
                self._take_out(step.cell)
                self.frontier[step.cell] = step.priority
                insort(self.queue, step.cell, key=self.frontier.__getitem__)
            elif step.kind == "expand":
                self._take_out(step.cell)
                self.expanded.append(step.cell)
            yield step

    def place(self, cell: Cell) -> int:
        """Where a cell of the frontier stands in the queue, from 0."""
        return bisect_left(self.queue, self.frontier[cell], key=self.frontier.__getitem__)

    def _take_out(self, cell: Cell) -> None:
        if cell in self.frontier:
            del self.queue[self.place(cell)], self.frontier[cell]

    def outcomes(self) -> Iterator[Step]:
        """Only the steps that have a `caption`."""
        return (step for step in self if step.kind not in ("begin", "enter", "open"))

    def moves(self, last: int = 0) -> str:
        """The path, or its `last` cells, as letters."""
        return "".join(_LETTERS[r - a, c - b] for (a, b), (r, c) in pairwise(self.path[-last:]))

    def caption(self, step: Step) -> str:
        if step.kind == "expand":
            return Message(
                "Expansion {n:,}: {cell}, leaving {waiting:cell/cells} in the frontier.",
                n=len(self.expanded),
                cell=step.cell,
                waiting=len(self.frontier),
            )
        if step.kind == "leave":
            n = len(self.dead_ends)
            return Message("Backtrack {n:,}: {cell} is a dead end.", n=n, cell=step.cell)
        if step.kind == "win":
            return Message("Attempt {n:,} wins.", n=self.attempt)
        made = len(self.path) - 1
        return Message("Attempt {n:,} fails after {made:move/moves}.", n=self.attempt, made=made)
