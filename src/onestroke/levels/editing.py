"""A board with edits made to it, and the edits that could come next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from onestroke.model.edit import Edit, EditKind
from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Cell, Grid
from onestroke.model.puzzle import Puzzle


class Action(IntEnum):
    """Any set of edits can be made in this order. The last two only ever take solutions away."""

    UNBLOCK = 0
    REMOVE_WALL = 1
    REMOVE_NUMBER = 2
    MOVE_START = 3
    ADD_END_NUMBER = 4
    BLOCK = 5
    ADD_NUMBER = 6
    ADD_WALL = 7


_KINDS: tuple[EditKind, ...] = "hole", "wall", "number", "start", "number", "hole", "number", "wall"


class Change(NamedTuple):
    """An edit that means the same whichever others are made."""

    action: Action
    cells: tuple[Cell, ...]
    place: float = 0  # of a new number, among the old ones at 1, 2, 3…


@dataclass(frozen=True)
class Edited:
    board: Puzzle
    allowed: frozenset[EditKind]
    places: dict[Cell, float]  # of each number
    changes: tuple[Change, ...] = ()

    @classmethod
    def unchanged(cls, board: Puzzle, allowed: frozenset[EditKind]) -> Edited:
        return cls(board, allowed, {cell: place for place, cell in enumerate(board.checkpoints, 1)})

    def after(self, changes: Iterable[Change]) -> Edited | None:
        """None if one of the changes needs another that is not among them."""
        found: Edited | None = self
        for change in sorted(changes):
            found = found and found.then(change)
        return found

    def allows(self, action: Action) -> bool:
        return _KINDS[action] in self.allowed

    def then(self, change: Change) -> Edited | None:
        """None if the change is of a kind that is not allowed, or does not fit the board."""
        board, action, cell = self.board, change.action, change.cells[0]
        grid, start, ends, places = board.grid, board.start, board.ends, self.places
        if not self.allows(action):
            return None
        if not all(board.is_free(cell) != (action == Action.UNBLOCK) for cell in change.cells):
            return None
        if action == Action.REMOVE_NUMBER:
            places = {other: place for other, place in places.items() if other != cell}
        elif action in (Action.MOVE_START, Action.ADD_END_NUMBER, Action.ADD_NUMBER):
            if cell in places:
                return None
            if action != Action.MOVE_START:
                places = places | {cell: change.place}
            elif places:
                places = {cell if old == start else old: place for old, place in places.items()}
            start = cell
        elif action == Action.BLOCK and (cell in places or cell == start or ends == (cell,)):
            return None
        else:
            grid = _toggled(grid, change)
            ends = tuple(end for end in ends if end != cell or action != Action.BLOCK)
        numbers = tuple(sorted(places, key=places.__getitem__))
        if board.checkpoints:
            start, ends = None, ()
        if (board.checkpoints and not numbers) or not grid.free_count:
            return None
        new = Puzzle(grid, start, ends, numbers, board.loop)
        return Edited(new, self.allowed, places, (*self.changes, change))

    def reshapings(self) -> Iterator[Change]:
        """In order, each change that could give the board a solution that it does not have."""
        board, places = self.board, sorted(self.places.values())
        cells = list(product(range(board.rows), range(board.cols)))
        free = list(filter(board.is_free, cells))
        yield from (Change(Action.UNBLOCK, (cell,)) for cell in cells if not board.is_free(cell))
        yield from (Change(Action.REMOVE_WALL, wall) for wall in sorted(board.walls))
        yield from (Change(Action.REMOVE_NUMBER, (cell,)) for cell in sorted(self.places))
        has_moved = any(change.action == Action.MOVE_START for change in self.changes)
        if (places or not board.loop) and not has_moved:
            yield from (Change(Action.MOVE_START, (cell,)) for cell in free if cell != board.start)
        outside = (places[0] - 1, places[-1] + 1) if places else ()
        yield from (Change(Action.ADD_END_NUMBER, (c,), at) for c, at in product(free, outside))
        yield from (Change(Action.BLOCK, (cell,)) for cell in free)

    def edits(self, original: Puzzle) -> tuple[Edit, ...]:
        """The changes as they are told, in an order in which a person can make them."""
        edits = []
        for action, cells, _ in sorted(self.changes):
            added, kind = action >= Action.MOVE_START, _KINDS[action]
            numbers = (self.board if added else original).checkpoints
            number = (
                numbers.index(cells[0]) + 1 if kind == "number" and cells[0] in numbers else None
            )
            edits.append(Edit(kind, cells, added, number))
        return tuple(sorted(edits, key=lambda edit: edit.added and (edit.number or 0)))


def _toggled(grid: Grid, change: Change) -> Grid:
    """A cell that is blocked takes its walls with it."""
    cells, at = bytearray(grid.cells), grid.index(change.cells[0])
    if change.action == Action.UNBLOCK:
        cells[at] = FREE
    elif change.action == Action.BLOCK:
        cells[at] = 0
        cells[at - 1] &= ~WALL_RIGHT
        cells[at - grid.stride] &= ~WALL_DOWN
    else:
        wall = WALL_RIGHT if grid.index(change.cells[1]) == at + 1 else WALL_DOWN
        cells[at] = cells[at] | wall if change.action == Action.ADD_WALL else cells[at] & ~wall
    return Grid(grid.rows, grid.cols, bytes(cells))
