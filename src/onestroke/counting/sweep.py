"""Every rule as a sweep: which cells may be the two ends of a line, and which way to go."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator

from onestroke.base.clock import SLICE, Clock
from onestroke.base.messages import Message
from onestroke.counting._frontier import Frontier
from onestroke.counting._plan import lay_out
from onestroke.counting.memory import Memory, OutOfRoom
from onestroke.model.grid import Cell, Grid
from onestroke.model.puzzle import Puzzle

_FREE, _FIRST, _SECOND = 4, 1, 2  # a free cell, and the two roles that it may be offered
_DIRECTIONS = [(ahead, slant) for slant in (False, True) for ahead in range(4)]
_SLIGHT_WORK = 10_000  # a sweep that is over sooner than the other directions could be weighed
_COUNTING = Message("Counting")


class Sweep:
    """A count of a board's strokes, or else its routes, which can be paused after each slice."""

    def __init__(self, board: Puzzle, clock: Clock, memory: Memory, *, cover: bool) -> None:
        self.board, self.clock, self.memory, self.cover = board, clock, memory, cover
        stays = board.free_count == 1 and not board.loop if cover else board.start in board.ends
        self.total = int(stays)  # the line of no moves, which a sweep does not see

    def slices(self) -> Iterator[None]:
        """Do the work, yielding after each `SLICE` of it. `total` is the count once this ends."""
        terms = _stroke_terms(self.board) if self.cover else [(1, _from_start_to_ends(self.board))]
        for done, (sign, roles) in enumerate(terms):
            plan, slant = self._best_plan(roles)
            frontier = Frontier(plan, slant, self.cover, self.board.loop, self.memory)
            while not frontier.advance(SLICE):
                self.clock.tick(_COUNTING, (done + frontier.step / len(plan)) / len(terms))
                yield
            self.total += sign * frontier.tables.total()

    def _best_plan(self, roles: bytes) -> tuple[array[int], bool]:
        grid = self.board.grid
        plan = array("H", [0]) * grid.free_count
        work = {}
        for way in _DIRECTIONS:
            work[way] = lay_out(roles, grid.links, grid.stride, *way, plan)
            if 0 < work[way] < _SLIGHT_WORK:
                return plan, way[1]
        best = min(filter(work.get, work), key=work.__getitem__, default=None)
        if best is None:
            raise OutOfRoom(Message("This board is too wide to count: over 30 cells each way."))
        lay_out(roles, grid.links, grid.stride, *best, plan)
        return plan, best[1]


def _stroke_terms(board: Puzzle) -> list[tuple[int, bytes]]:
    """The sweeps to add or subtract, each as the roles that it offers to the cells.

    A stroke changes colour on the checkerboard at each move, which narrows where it can end.
    """
    grid, ends, odd = board.grid, board.ends, board.free_count % 2
    if board.loop:
        return [(1, _chequered(grid, 0, 0))]
    if board.start and ends:
        return [(1, _from_start_to_ends(board))]
    if board.start or len(ends) == 1:
        fixed = board.start or ends[0]
        colours = (_SECOND, 0) if sum(fixed) % 2 != odd else (0, _SECOND)
        return [(1, _marked(_chequered(grid, *colours), grid, [fixed], _FIRST))]
    roles = _chequered(grid, _FIRST, _SECOND)
    if odd:
        either, more_even = _FIRST | _SECOND, 2 * roles.count(_FREE | _FIRST) > board.free_count
        roles = _chequered(grid, either, 0) if more_even else _chequered(grid, 0, either)
    if ends:  # a line is a solution unless both of its ends are unmarked
        return [(1, roles), (-1, _marked(roles, grid, ends, 0))]
    return [(1, roles)]


def _from_start_to_ends(board: Puzzle) -> bytes:
    assert board.start
    roles = _marked(_chequered(board.grid, 0, 0), board.grid, board.ends, _SECOND)
    return _marked(roles, board.grid, [board.start], _FIRST)


def _chequered(grid: Grid, even: int, odd: int) -> bytes:
    """Offer one role to the free cells whose row and column have an even sum, one to the rest."""
    size, stripes = len(grid.cells), bytes([_FREE | even, _FREE | odd]) * grid.stride
    pattern = (stripes[: grid.stride] + stripes[1 : grid.stride + 1]) * (grid.rows // 2 + 2)
    free = grid.cells.translate(b"\0" + b"\xff" * 255)
    return (int.from_bytes(pattern[:size]) & int.from_bytes(free)).to_bytes(size)


def _marked(roles: bytes, grid: Grid, cells: Iterable[Cell], role: int) -> bytes:
    changed = bytearray(roles)
    for cell in cells:
        changed[grid.index(cell)] = _FREE | role
    return bytes(changed)
