"""Why a move is forced: the plainest deduction that shows it, in a player's words."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.hints._deducer import Deducer
from onestroke.hints.budget import Budget
from onestroke.hints.deductions import (
    DEDUCTIONS,
    MAX_AREA,
    RANK_OF,
    SETTLED,
    apply_until_spent,
    deducer_for,
)
from onestroke.hints.mistakes import evident_loss
from onestroke.hints.play import Play, dead_ends
from onestroke.hints.proof import Proof
from onestroke.model.grid import Cell
from onestroke.model.pencil import Pencil
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.deduce.search import GAME_SIZE, quick_stroke

EXPLAINING = 10_000_000
"""The work that may go into one explanation: a fraction of a second."""


class Explanation(NamedTuple):
    """The first of `cells` is where the deduction applies."""

    deduction: str
    cells: tuple[Cell, ...]
    why: str
    pencil: Pencil = Pencil()
    at_risk: tuple[Cell, ...] = ()  # what another move would cut off, or leave as dead ends
    is_worked: bool = False  # on paper, as it cannot be seen at a glance


def explanation(play: Play, clock: Clock) -> Explanation | None:
    """Why a play that can be finished has just one good move; None if no deduction shows that.

    What can be seen at a glance, beside the head, goes before what must be worked out on paper.
    """
    if len(play.ways_on()) == 1:
        return _said(RANK_OF["only_way"], play.head)
    if play.board.rows * play.board.cols > MAX_AREA or not (board := play.remaining()):
        return None
    budget = Budget(EXPLAINING, clock, Message("Looking for a reason"))
    if glance := _forcing(board, play.head, 1, SETTLED, budget):
        if glance.deduction == "cut_off":
            glance = glance._replace(at_risk=_at_risk(play))
        return _completed(glance, board)
    if board.free_count <= GAME_SIZE and _is_free_choice(play):  # every deduction would be in vain
        return None
    if worked := _forcing(board, play.head, len(board.grid.cells), len(DEDUCTIONS) - 1, budget):
        why = Message(
            "The marked links are forced, and crossed ones ruled out. {why}", why=worked.why
        )
        return worked._replace(why=_hence(why), is_worked=True)
    return None


def where_to_look(play: Play, forced: Explanation) -> tuple[tuple[Cell, ...], str]:
    """The cells of an explanation and a nudge, neither of which gives the move away.

    The cell that matters is often the very next, so the possible next cells come all or none.
    """
    beside = tuple(play.then(way).head for way in play.ways_on())
    nudge, cells = DEDUCTIONS[RANK_OF[forced.deduction]].nudge, forced.cells
    if cells[0] in beside:
        look = Message("Look at the cells beside {cell}. {nudge}", cell=play.head, nudge=nudge)
    else:
        look = Message("Look at {cell}. {nudge}", cell=cells[0], nudge=nudge)
    if forced.is_worked:
        look = Message("Pencil in the links that are forced. {look}", look=look)
    if not set(cells).isdisjoint(beside):
        cells = (*cells, *beside)
    return tuple(sorted(set(cells))), look


def _forcing(
    board: Puzzle, head: Cell, radius: int, deepest: int, budget: Budget
) -> Explanation | None:
    """The first deduction that, with those before it, forces a move when used within `radius`.

    It is applied at one cell at a time, nearest first, so that the last is one that mattered,
    unless a shorter proof does without it.
    """
    grid, deducer = board.grid, deducer_for(board, head)
    proof, nearby = Proof(deducer, grid), _nearest_first(deducer, radius)
    for dead_end in dead_ends(board):  # a player sees it from afar
        deducer.apply(RANK_OF["dead_end"], grid.index(dead_end))

    def is_forced() -> bool:
        return deducer.used(deducer.start) != 0

    for rank in range(deepest + 1):
        for cell in apply_until_spent(deducer, rank, nearby, radius, budget):
            if is_forced():
                pencil = proof.pencil(rank, is_forced, budget.clock)
                marked = {head}.union(*pencil.links, *pencil.crossed)
                kept = [grid.cell(step.cell) for step in proof.steps if step.rank == rank]
                place = next((c for c in (grid.cell(cell), *kept[::-1]) if c in marked), None)
                return _said(rank, place or grid.cell(cell))._replace(pencil=pencil)
    return None


def _is_free_choice(play: Play) -> bool:
    """Whether a quick search finishes the stroke after each of two moves."""
    boards = filter(None, (play.then(way).remaining() for way in play.ways_on()))
    return len(list(islice(filter(None, map(quick_stroke, boards)), 2))) == 2


def _at_risk(play: Play) -> tuple[Cell, ...]:
    losses = filter(None, (evident_loss(play.then(way)) for way in play.ways_on()))
    cells = (loss.cells for loss in losses if loss.kind in ("disconnected", "dead_ends"))
    return tuple(sorted(set[Cell]().union(*cells)))


def _completed(forced: Explanation, board: Puzzle) -> Explanation:
    """Add what a reason seen at a glance leaves unsaid: how it is known, or what comes of it."""
    if forced.deduction != "forced_corridor":
        return forced if board.start in forced.cells else forced._replace(why=_hence(forced.why))
    dead_end = next(iter(dead_ends(board)), None)
    if not dead_end or len(board.ends) == 1:
        return forced
    why = Message("{end} Then {why}", end=_said(RANK_OF["dead_end"], dead_end).why, why=forced.why)
    return forced._replace(cells=(*forced.cells, dead_end), why=why)


def _hence(why: str) -> str:
    return Message("{why} This move follows.", why=why)


def _said(rank: int, cell: Cell) -> Explanation:
    return Explanation(DEDUCTIONS[rank].name, (cell,), DEDUCTIONS[rank].why(cell))


def _nearest_first(deducer: Deducer, radius: int) -> list[int]:
    cells = deducer.undecided_cells()
    steps = sorted(zip(map(deducer.steps_from_start, cells), cells, strict=True))
    return [cell for away, cell in steps if away <= radius]
