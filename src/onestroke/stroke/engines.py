"""Which engine works on a board, and when it hands over.

Every rule is first turned into one question: a path between two cells, whose colours on a
checkerboard the number of cells has fixed. Then:

- A game-sized board gets the exact search of `deduce/` for a few hundred guesses.
- With up to three checkpoints, `cover/` merges the rings of a cover. If that stalls, the links on
  which all covers agree are fixed, and merging goes on from new random covers, in turn with
  branching and `sat/`.
- With more, `ordered/` routes and fills, in turn with the exact search and `sat/`.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator

from onestroke.base._links import count_nonzero
from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Puzzle
from onestroke.stroke import _masks
from onestroke.stroke.cases import HEAD, TAIL, Case, cases, colour, solution
from onestroke.stroke.cover.branching import Branching
from onestroke.stroke.cover.cover import Cover
from onestroke.stroke.cover.crowded import crowded
from onestroke.stroke.cover.merging import keep_merging, merge
from onestroke.stroke.deduce._pockets import Pockets
from onestroke.stroke.deduce.search import GAME_SIZE, search
from onestroke.stroke.ordered.engine import route_and_fill
from onestroke.stroke.reasons import counted_reason, survey
from onestroke.stroke.sat.engine import SAT_SIZE, satisfy
from onestroke.stroke.turns import Engine, any_case, finish, race

LARGE = 2000  # free cells, from which a survey is put off until merging has failed


def decide_by_engines(
    board: Puzzle, clock: Clock, seed: int, work: int | None = None, threads: int | None = None
) -> Path | Reason:
    dice, tried = Dice(seed), None
    if work is None and (case := _promising_case(board)):
        tried = Cover(case, clock, threads)
        if links := finish(_cover_and_merge(tried, dice)):
            return solution(board, links)
    found = survey(board, clock)
    if isinstance(found, Reason):
        return found
    covers = [
        tried if tried and tried.case == case else Cover(case, clock, threads)
        for case in _confined_cases(board, found)
    ]
    del found, tried  # their arrays are large
    if links := finish(any_case(_attack(cover, dice) for cover in covers), work):
        return solution(board, links)
    exhausted = Reason("exhausted", (), Message("A complete search found no stroke."))
    return crowded(board, clock, covers) or exhausted


def _promising_case(board: Puzzle) -> Case | None:
    """A case of a large board against which counting finds nothing, and with no cell on its own."""
    grid = board.grid
    if grid.free_count < LARGE or board.checkpoints[3:] or counted_reason(board):
        return None
    linked = count_nonzero(grid.links)
    return next(iter(cases(board)), None) if linked == grid.free_count else None


def _confined_cases(board: Puzzle, pockets: Pockets) -> Iterator[Case]:
    """The cases, with one end before all pockets and the other in the innermost."""
    if not pockets.inner_neck:
        yield from cases(board)
        return
    grid = board.grid
    far_colour = colour(grid.cell(pockets.root)) ^ pockets.end_shade
    for case in cases(board):
        for near, far in [(HEAD, TAIL), (TAIL, HEAD)][: 1 if board.start else 2]:
            masks = case.masks.copy()
            pockets.confine(masks, near, far)
            end = _masks.find(masks, far, 0)
            if end >= 0 and colour(grid.cell(end)) == far_colour:
                yield case._replace(masks=masks)


def _cover_and_merge(cover: Cover, dice: Dice) -> Generator[int, None, bytearray | None]:
    """The first try, whose failure proves nothing unless the cover is incomplete."""
    if cover.fill() and not cover.case.checkpoints:
        return cover.used if (yield from merge(cover, dice, cover.size + 20_000)) else None
    return None


def _attack(cover: Cover, dice: Dice) -> Engine:
    case = cover.case
    if cover.is_complete is None and (links := (yield from _cover_and_merge(cover, dice))):
        return links
    if not cover.is_complete:
        return None
    branching = Branching(case, cover)
    if not branching.narrow():
        return None
    narrowed = case._replace(masks=branching.possible())
    engines = [satisfy(cover.copy(), dice)] if case.size <= SAT_SIZE else []
    if case.checkpoints or case.size <= GAME_SIZE:
        engines += [search(narrowed, cover.clock)]
    if case.checkpoints:
        engines += [route_and_fill(narrowed, cover.clock, dice)]
    else:
        engines += [branching.branch(dice), keep_merging(cover.copy(), dice)]
    return (yield from race(*engines))
