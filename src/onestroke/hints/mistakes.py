"""Which move lost the game, and why.

Every reason is about the position after that move, so none gives away the move to make instead.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal, NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.base.records import as_lists, given
from onestroke.hints.deductions import MAX_AREA, RANK_OF, RANKS, SETTLED, deducer_for
from onestroke.hints.play import Play, dead_ends, without
from onestroke.hints.proof import Proof
from onestroke.model.grid import Cell
from onestroke.model.path import Path, Reason
from onestroke.model.pencil import Link, Pencil
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.cases import colour
from onestroke.stroke.reasons import listed, quick_reason

MistakeKind = Literal[
    "number_order",
    "no_finish",
    "disconnected",
    "dead_ends",
    "colours",
    "bottleneck",
    "crossing",
    "forced_links",
    "exhausted",
]

FEW_LINKS = 6  # which give little away


class Loss(NamedTuple):
    """Why a position is lost. In `why`, "it" is the move that led there."""

    kind: MistakeKind
    cells: tuple[Cell, ...]
    why: str
    pencil: Pencil = Pencil()


@dataclass(frozen=True)
class Mistake:
    """No solution goes on from the `move`-th move, counted from 1. Move 0 is the choice of start.

    `cells` show why. For the kind "forced_links", the move forces `links` and rules out those
    `crossed`, and that leaves no way to fit in the one cell. Only level 3 gives more than a few.
    """

    move: int
    kind: MistakeKind
    cells: tuple[Cell, ...]
    message: str
    stroke: Path = field(repr=False)  # as far as that move
    links: tuple[Link, ...] = ()
    crossed: tuple[Link, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return given(
            move=self.move,
            kind=self.kind,
            cells=as_lists(self.cells),
            links=as_lists(self.links) or None,
            crossed=as_lists(self.crossed) or None,
            message=self.message,
        )


def find_mistake(lost: Play, clock: Clock, *, is_first: bool = True, spare: bool) -> Mistake:
    """Of a play that is proven lost. `is_first` if it is proven that its last move lost it.

    A long chain of forced links is mostly the solution's own, so a `spare` reason leaves it out.
    """
    searched = Message("Every way on from there fails, but it takes a long search to see that.")
    loss = (
        evident_loss(lost)
        or _deduced_loss(lost, clock)
        or Loss("exhausted", (lost.head,), searched)
    )
    if spare and len(loss.pencil.links) > FEW_LINKS:
        why = Message(
            "The moves that it forces leave no way to fit {cell} into the stroke.",
            cell=loss.cells[0],
        )
        loss = Loss(loss.kind, loss.cells, why)
    move = len(lost.path) - 1
    said = {"n": move, "a": lost.up_to(max(move - 1, 0)).head, "b": lost.head, "why": loss.why}
    if not move:
        message = Message("The mistake was to start at {b}. {why}", b=lost.head, why=loss.why)
    elif is_first:
        message = Message("The mistake was move {n}, from {a} to {b}. {why}", **said)
    else:
        message = Message("The mistake was move {n}, from {a} to {b}, or one before. {why}", **said)
    return Mistake(move, loss.kind, loss.cells, message, lost.stroke(), *loss.pencil)


def evident_loss(play: Play) -> Loss | None:
    """What shows in one look over the board, if anything does."""
    left = play.remaining()
    if left is None or (left.ends == (play.head,) and left.free_count > 1):
        return _skipped_number(play) or _no_finish(play)
    reason = quick_reason(left) if left.free_count > 1 else None
    if reason is None:
        return None
    if reason.kind == "disconnected":
        cells = reason.cells
        why = Message("It cuts off {n:cell/cells}: {cells}.", n=len(cells), cells=listed(cells))
        return Loss("disconnected", cells, why)
    return _split(left, play.head) or _dead_ends(left, play.head) or _other(reason)


def _skipped_number(play: Play) -> Loss | None:
    numbers = play.board.checkpoints
    number_at = {play.board.grid.index(cell): n for n, cell in enumerate(numbers, 1)}
    for due, met in enumerate(filter(None, map(number_at.get, play.path)), 1):
        if met != due:
            why = Message("It reaches number {met} before number {due}.", met=met, due=due)
            return Loss("number_order", (numbers[met - 1], numbers[due - 1]), why)
    return None


def _no_finish(play: Play) -> Loss:
    board = play.board
    if board.loop:
        why = Message("It leaves no way back to the start, so the loop cannot close.")
        return Loss("no_finish", (play.up_to(0).head,), why)
    return Loss("no_finish", board.ends, Message("It uses up the end while cells are still empty."))


def _split(left: Puzzle, head: Cell) -> Loss | None:
    """The head touches several parts, and can enter only one."""
    reason = quick_reason(Puzzle(without(left.grid, [left.grid.index(head)])))
    if not reason or reason.kind != "disconnected":
        return None
    why = Message(
        "It parts {n:cell/cells} from the rest, and the stroke cannot fill both sides: {cells}.",
        n=len(reason.cells),
        cells=listed(reason.cells),
    )
    return Loss("disconnected", reason.cells, why)


def _dead_ends(left: Puzzle, head: Cell) -> Loss | None:
    cells = dead_ends(left)
    if not cells:
        return None
    if len(cells) > 1:
        why = Message(
            "It leaves {n} dead ends, and the stroke can finish in only one: {cells}.",
            n=len(cells),
            cells=listed(cells),
        )
    elif left.ends and cells[0] not in left.ends:
        why = Message(
            "It leaves a dead end at {cell}, where the stroke may not finish.", cell=cells[0]
        )
    elif (colour(head) + colour(cells[0]) + left.free_count) % 2 == 0:
        why = Message(
            "It leaves a dead end at {cell}. On a checkerboard each move changes colour, "
            "and that cell has the wrong colour to be the last.",
            cell=cells[0],
        )
        return Loss("colours", cells, why)
    else:
        return None
    return Loss("dead_ends", cells, why)


def _other(reason: Reason) -> Loss:
    if reason.kind == "crossing":  # its own sentence counts the numbers from the head
        why = Message(
            "After it, the way from {a} to {b} would have to cross the way from {c} to {d}.",
            **dict(zip("abcd", reason.cells, strict=True)),
        )
        return Loss("crossing", reason.cells, why)
    why = Message("Look at the cells that are left. {why}", why=reason.message)
    return Loss("colours" if reason.kind == "colours" else "bottleneck", reason.cells, why)


def _deduced_loss(play: Play, clock: Clock) -> Loss | None:
    """The cell that the forced links leave with too few of its own."""
    left = play.remaining()
    if left is None or left.rows * left.cols > MAX_AREA:
        return None
    deducer = deducer_for(left, play.head)
    proof = Proof(deducer, left.grid)
    if all(deducer.settle(rank, deducer.size) for rank in (RANKS["easy"], SETTLED)):
        return None
    stuck = deducer.culprit
    for offset, name in product((0, *left.grid.offsets), ("number_order", "early_loop")):
        deducer.apply(RANK_OF[name], stuck + offset)  # the link that it needed, but cannot use
    pencil = proof.pencil(RANK_OF["cut_cell"], lambda: deducer.is_stuck(stuck), clock)
    why = Message(
        "After it the marked links are forced, and crossed ones ruled out. "
        "That leaves no way to fit {cell} into the stroke.",
        cell=left.grid.cell(stuck),
    )
    return Loss("forced_links", (left.grid.cell(stuck),), why, pencil)
