"""The classic random method: step to any free neighbour, and start again when it goes wrong.

An attempt is lost when it is stuck, when some unvisited cell has no unvisited neighbour (the cell
that it stands on still counts as unvisited), or when it covers the board but stops in the wrong
place. A checkpoint is not free before its turn. With no start, each attempt draws one.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import compress, islice
from typing import NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.model.path import AS_LETTERS, Path
from onestroke.model.puzzle import Puzzle
from onestroke.model.replay import Step
from onestroke.stroke.walk._walker import Walker

ENDLESS = 1 << 62


class Attempt(NamedTuple):
    """One walk, as far as it got."""

    start: Cell
    moves: str
    won: bool


class RandomWalks(NamedTuple):
    found: Path | GaveUp  # losing proves nothing
    attempts: int


def walk_randomly(board: Puzzle, clock: Clock, seed: int, most: int | None) -> RandomWalks:
    """Walk until an attempt wins.

    >>> walk_randomly(Board.parse("S.\\n#."), Clock(), 1, None).attempts
    1
    """
    walker, allowed = walker_on(board, seed), min(most or ENDLESS, ENDLESS)
    try:
        clock.run(lambda steps: walker.wander(steps, allowed), Message("Walking at random"))
    except GaveUp as stop:
        return RandomWalks(GaveUp(stop.message), walker.walks)
    return RandomWalks(outcome(board, walker), walker.walks)


def outcome(board: Puzzle, walker: Walker) -> Path | GaveUp:
    if walker.won:
        return Path(*latest(board, walker)[:2])
    return GaveUp(Message("No luck in {n:attempt/attempts}; nothing is proven.", n=walker.walks))


def random_steps(board: Puzzle, seed: int, count: int) -> Iterator[Step]:
    for start, moves, won in islice(attempts(board, seed), count):
        cells = Path(start, moves).cells
        yield Step("begin", start)
        yield from (Step("enter", cell) for cell in cells[1:])
        yield Step("win" if won else "lose", cells[-1])


def attempts(board: Puzzle, seed: int) -> Iterator[Attempt]:
    """The attempts that `walk_randomly` makes with this seed, up to the one that wins.

    >>> list(attempts(Board.parse("S.\\n#."), 1))
    [Attempt(start=(0, 0), moves='RD', won=True)]
    """
    walker = walker_on(board, seed)
    while not walker.won:
        walker.attempt()
        yield latest(board, walker)


def walker_on(board: Puzzle, seed: int) -> Walker:
    """A walker who knows the board's rules, and has yet to set out."""
    grid, size = board.grid, len(board.grid.cells)
    starts = [grid.index(board.start)] if board.start else compress(range(size), grid.cells)
    turns = array("i", [0]) * size
    for turn, cell in enumerate(board.checkpoints, 1):
        turns[grid.index(cell)] = turn
    ends = board.checkpoints[-1:] or board.ends
    goals = bytearray(size) if ends else bytearray(grid.cells)
    for cell in ends:
        goals[grid.index(cell)] = 1
    rules = array("i", starts), turns, bytes(goals), board.loop
    return Walker(grid.links, grid.stride, *rules, board.free_count, Dice(seed).fork())


def latest(board: Puzzle, walker: Walker) -> Attempt:
    moves = bytes(walker.ways[: walker.depth]).translate(AS_LETTERS).decode()
    return Attempt(board.grid.cell(walker.path[0]), moves, walker.won)
