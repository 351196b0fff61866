"""Scoring: play the level, and add up what each step asks of a person."""

from __future__ import annotations

from itertools import compress, count

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.hints._deducer import Deducer
from onestroke.hints.deductions import RANKS, SETTLED, deducer_for
from onestroke.hints.grading import Referee
from onestroke.hints.play import Play, ways_in
from onestroke.model.puzzle import Puzzle

# The weights, in hundredths of a point, were fitted to the order of levels in real games.
CELL = 100
"""For each cell of the smallest rectangle that holds the free ones: all that must be taken in."""

BEND = 100
WRONG_TURN = 0, 100, 300, 400
"""By what rules it out: the easy deductions, the medium ones, `early_loop`, or none of those."""

HARDEST_AGAIN = 2
"""The hardest wrong turn counts so many times more, since that is where a player is stuck."""

WASTED_MOVE, LONGEST_RUN = 2, 20
"""For each move that a wrong turn allows before it plainly fails, up to so many."""

_RANKS = RANKS["easy"], RANKS["medium"], SETTLED


def find_score(board: Puzzle, clock: Clock, *, quick: bool = False) -> float | None:
    """A number that rises with difficulty; None if there is no solution."""
    referee = Referee(clock, Message("Scoring"), quick=quick)
    play = referee.opening(board)
    if play is None:
        return None
    steps = _weight_of_steps(play, referee) if board.free_count > 1 else 0
    return (CELL * _extent(board) + steps) / 100


def _extent(board: Puzzle) -> int:
    grid = board.grid
    rows, cols = zip(*map(grid.cell, compress(count(), grid.cells)), strict=True)
    return int((max(rows) + 1 - min(rows)) * (max(cols) + 1 - min(cols)))


def _weight_of_steps(play: Play, referee: Referee) -> int:
    """Of the bends and the wrong turns on the way from `play` to a solution."""
    board, way, total, hardest = play.board, None, 0, 0
    deducer, player = deducer_for(board, board.grid.cell(play.path[0])), _Player(board)
    while len(play.path) < board.free_count:
        head = play.path[-1]
        good = ways = player.ways_from(head)
        referee.budget.spend(deducer.size)
        if len(ways) > 1:
            allowed = _allowed(deducer, head)
            good = [way for way in ways if allowed[-1] >> way & 1]
            if len(good) > 1:
                good = [way for way in good if referee.is_good(play.then(way))]
            for wrong in set(ways).difference(good):
                weight = WRONG_TURN[sum(bits >> wrong & 1 for bits in allowed)]
                total += weight + WASTED_MOVE * player.run(head, wrong)
                hardest = max(hardest, weight)
        way, before = referee.choice(play, good), way
        if before not in (None, way):
            total += BEND
        if not deducer.used(head) >> way & 1:
            deducer.use(head, way)
            deducer.settle(0, deducer.size)
        player.visited.add(head)
        play = play.then(way)
    return total + HARDEST_AGAIN * hardest


def _allowed(deducer: Deducer, head: int) -> list[int]:
    """The bits of the ways from `head` that each of `_RANKS` leaves, given only the moves made."""
    saved, allowed = deducer.save(), []
    for rank in _RANKS:
        deducer.settle(rank, deducer.size)
        allowed.append(deducer.possible(head))
    deducer.restore(saved)
    return allowed


class _Player:
    """Keeps the rules, fills the tightest spot first, and looks no further than the next cell."""

    def __init__(self, board: Puzzle) -> None:
        grid = board.grid
        self.offsets = grid.offsets
        self.ways = [ways_in(bits) for bits in range(16)]
        self.links, self.visited = grid.links, set[int]()
        numbers = list(map(grid.index, board.checkpoints))
        self.number_before = dict(zip(numbers[1:], numbers, strict=False))
        self.ends = set(map(grid.index, board.ends))

    def ways_from(self, cell: int) -> list[int]:
        """The ways to cells that are not yet visited, and do not skip a number."""
        return [way for way, near in self._around(cell) if self._is_due(near, cell)]

    def run(self, head: int, way: int) -> int:
        """How many moves a turn allows until there is no way on, or a dead end too many."""
        trail, dead_ends = [head], set[int]()
        self.visited.add(head)
        while len(trail) <= LONGEST_RUN:
            cell = trail[-1] + self.offsets[way]
            passed = (near for _, near in self._around(trail[-1]) if near != cell)
            dead_ends.update(near for near in passed if len(self._around(near)) <= 1)
            trail.append(cell)
            self.visited.add(cell)
            ways = self.ways_from(cell)
            if not ways or len(dead_ends) > 1 or (self.ends and dead_ends - self.ends):
                break
            way = min(ways, key=lambda way: len(self._around(cell + self.offsets[way])))
        self.visited.difference_update(trail)
        return len(trail) - 1

    def _around(self, cell: int) -> list[tuple[int, int]]:
        steps = ((way, cell + self.offsets[way]) for way in self.ways[self.links[cell]])
        return [step for step in steps if step[1] not in self.visited]

    def _is_due(self, cell: int, head: int) -> bool:
        before = self.number_before.get(cell, head)
        return before == head or before in self.visited
