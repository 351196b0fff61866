"""Edits by brute force, on plain tuples, sharing nothing with `repair`."""

from itertools import islice, product
from typing import NamedTuple

from onestroke import Board
from tests import brute


class Plan(NamedTuple):
    rows: int
    cols: int
    free: frozenset
    walls: frozenset
    start: tuple
    ends: frozenset
    numbers: tuple
    loop: bool

    @classmethod
    def of(cls, board):
        free, walls = frozenset(brute.neighbours(board)), frozenset(board.walls)
        start, ends = (None, ()) if board.checkpoints else (board.start, board.ends)
        marks = start, frozenset(ends), board.checkpoints, board.loop
        return cls(board.rows, board.cols, free, walls, *marks)

    def board(self):
        free = [[(r, c) in self.free for c in range(self.cols)] for r in range(self.rows)]
        marks = {"start": self.start, "end": sorted(self.ends), "checkpoints": self.numbers}
        return Board.from_array(free, walls=self.walls, loop=self.loop, **marks)

    def edited(self, kind, cells, number=None):
        cell, numbers = cells[0], self.numbers
        if kind == "hole":
            return self._replace(free=self.free ^ {cell}, ends=self.ends - {cell})
        if kind == "wall":
            return self._replace(walls=self.walls ^ {cells})
        if kind == "start" and numbers:
            return self._replace(numbers=(cell, *numbers[1:]))
        if kind == "start":
            return self._replace(start=cell)
        if cell in numbers:
            return self._replace(numbers=tuple(other for other in numbers if other != cell))
        return self._replace(numbers=(*numbers[: number - 1], cell, *numbers[number - 1 :]))

    def neighbours(self, kinds):
        return (self.edited(*edit) for edit in self.edits() if edit[0] in kinds)

    def edits(self):
        for cell in product(range(self.rows), range(self.cols)):
            if cell in self.numbers:
                yield from [("number", (cell,))] if self.numbers[1:] else ()
            elif cell != self.start and self.ends != {cell} and self.free != {cell}:
                yield ("hole", (cell,))
        for cell in self.free:
            for other in self.free & {(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)}:
                yield ("wall", (cell, other))
            if cell not in self.numbers:
                yield ("start", (cell,))
                places = range(1, len(self.numbers) + 2) if self.numbers else ()
                yield from (("number", (cell,), place) for place in places)


def is_sound(board, unique=True):
    lines = set()
    for path in islice(brute.strokes(board), None if unique else 1):
        lines.add(brute.line(board, path))
        if len(lines) > 1:
            break
    return len(lines) == 1


def usual_kinds(board):
    return {"hole", "start", "number"} | ({"wall"} if board.walls or board.checkpoints else set())


def fewest(board, unique=True, most=2, kinds=None):
    """The fewest edits that make a board sound; None if that is more than `most`."""
    kinds = kinds or usual_kinds(board)
    seen = ring = {Plan.of(board)}
    for count in range(most + 1):
        if count:
            ring = {new for plan in ring for new in plan.neighbours(kinds)} - seen
            # An end that is blocked and unblocked would be an end taken away, which is no edit.
            ring = {
                plan for plan in ring if board.checkpoints or plan.free & {*board.ends} == plan.ends
            }
            seen = seen | ring
        if any(is_sound(plan.board(), unique) for plan in ring):
            return count
    return None


def replayed(board, edits):
    plan = Plan.of(board)
    for edit in edits:
        plan = plan.edited(edit.kind, edit.cells, edit.number)
    return plan.board()
