"""The named deductions, plainest first. Hints cite them, and grades are made of them.

The boards that a seed gives depend on what each grade can draw, so that must not change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Literal, NamedTuple, get_args

from onestroke.base.messages import Message
from onestroke.hints._deducer import Deducer
from onestroke.hints.budget import Budget
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Puzzle

Grade = Literal["easy", "medium", "hard", "expert"]
GRADES: tuple[Grade, ...] = get_args(Grade)


class Deduction(NamedTuple):
    name: str
    grade: Grade
    nudge: Message  # what to think about, without the answer
    why: Callable[[Cell], Message]


DEDUCTIONS = (
    Deduction(
        "only_way",
        "easy",
        Message("How many ways lead on from there?"),
        lambda cell: Message("There is only one way on from {cell}.", cell=cell),
    ),
    Deduction(
        "dead_end",
        "easy",
        Message("Where must the stroke finish?"),
        lambda cell: Message("{cell} is a dead end, so the stroke must finish there.", cell=cell),
    ),
    Deduction(
        "forced_corridor",
        "easy",
        Message("A cell with only two open sides must use both, unless it is the last."),
        lambda cell: Message(
            "{cell} is not the last cell and has only two sides left, so the stroke must use both.",
            cell=cell,
        ),
    ),
    Deduction(
        "number_order",
        "easy",
        Message("Which way would skip a number?"),
        lambda cell: Message("Another way from {cell} would skip a number.", cell=cell),
    ),
    Deduction(
        "cut_off",
        "medium",
        Message("Which moves would cut cells off, or leave a dead end too many?"),
        lambda cell: Message(
            "Any other move from {cell} would cut cells off, or leave a dead end too many.",
            cell=cell,
        ),
    ),
    Deduction(
        "parity",
        "medium",
        Message("Colour the board like a checkerboard: which colour must the last cell have?"),
        lambda cell: Message(
            "On a checkerboard each move changes colour, and {cell} has the wrong colour "
            "to be the last cell: the stroke must pass through it.",
            cell=cell,
        ),
    ),
    Deduction(
        "early_loop",
        "hard",
        Message("Which link would close a loop, or finish with cells left over?"),
        lambda cell: Message(
            "Another way at {cell} would close a loop, or finish with cells left over.", cell=cell
        ),
    ),
    Deduction(
        "cut_cell",
        "hard",
        Message("Which link would leave a pocket that the stroke cannot enter and leave?"),
        lambda cell: Message(
            "Another way at {cell} would leave a pocket that the stroke cannot enter and leave.",
            cell=cell,
        ),
    ),
    Deduction(
        "look_ahead",
        "expert",
        Message("Try each way there, and follow what it forces for two cells."),
        lambda cell: Message(
            "Try another way at {cell}: what it forces within two cells cannot be finished.",
            cell=cell,
        ),
    ),
    Deduction(
        "guess",
        "expert",
        Message("Guess a way there, and follow all that it forces."),
        lambda cell: Message(
            "Guess another way at {cell} and follow all that it forces: it fails in the end.",
            cell=cell,
        ),
    ),
)
"""A deduction's place here is its rank in the kernel, `_deducer.py`."""

RANKS = {deduction.grade: rank for rank, deduction in enumerate(DEDUCTIONS)}
"""The last deduction that each grade allows."""

RANK_OF = {deduction.name: rank for rank, deduction in enumerate(DEDUCTIONS)}

SETTLED = RANK_OF["early_loop"]
"""The last that `Deducer.settle` applies. Those after it try each link of each cell, at a cost."""

MAX_AREA = 10_000
"""The largest board on which deductions are sought."""


def deducer_for(board: Puzzle, start: Cell) -> Deducer:
    """A deducer for a board of two or more cells, which is in one piece and is no loop."""
    grid = board.grid
    deducer = Deducer(len(grid.cells), grid.stride)
    ends = [grid.index(cell) for cell in board.ends if cell != start]
    deducer.load(grid.links, grid.index(start), ends, list(map(grid.index, board.checkpoints)))
    return deducer


def apply_until_spent(
    deducer: Deducer, rank: int, cells: list[int], radius: int, budget: Budget
) -> Iterator[int]:
    """Apply one deduction round and round `cells` until it is spent, and yield where it decides.

    Each time, the deductions before it make the most of that, up to `radius` from the start.
    """
    idle = 0
    for cell in cycle(cells):
        if idle == len(cells):
            return
        idle += 1
        if deducer.is_undecided(cell):
            budget.spend(4 * deducer.size if rank > SETTLED else 4)
            while deducer.apply(rank, cell):
                budget.spend(4 * deducer.size)
                deducer.settle(rank - 1, radius)
                idle = 0
                yield cell


def trials(deducer: Deducer, rank: int, budget: Budget) -> Iterator[int]:
    """`apply_until_spent` on a settled deducer. A trial finds all that lesser ones do."""
    return apply_until_spent(
        deducer, rank, deducer.undecided_cells() if rank > SETTLED else [], deducer.size, budget
    )


def undrawn_links(deducer: Deducer, rank: int, budget: Budget) -> int:
    """How many links the deductions up to `rank` leave missing. If none, the solution is unique."""
    deducer.settle(rank, deducer.size)
    if deducer.missing and rank > SETTLED:
        for _ in trials(deducer, rank, budget):
            pass
    return deducer.missing
