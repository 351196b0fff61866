"""Find a tour: draft it, improve it, spell it and check it.

A set of links in which each cell has an even number is a tour. Its pieces are joined by links that
are walked twice, and an Euler circuit of the whole is the walk.

Some best tour has this form. Each cell with 0 or 4 links costs one repeat, each ring after the
first costs two, and an end counts as a link.

1. `draft.py` lays lanes, adds links along short alternating paths, pairs the cells that have an odd
   number, and joins rings that run side by side.
2. `improve.py` forces a link at a repeat, closes a cheap cycle through it, and keeps the change if
   it adds no repeat. Then it does the same at the bends. A large floor is worked in bands, one to
   a thread.
3. A best possible tour with few repeats is also tried as lanes that wind to and fro from the
   start, and the one with the fewest turns is kept.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from onestroke.base.clock import SLICE, Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.model.grid import LETTERS, Grid
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Puzzle
from onestroke.stroke import _masks
from onestroke.stroke.cases import HEAD, TAIL, colour
from onestroke.stroke.solver import decide
from onestroke.tours._circuit import Circuit, lay
from onestroke.tours._pieces import Pieces
from onestroke.tours.checker import audit
from onestroke.tours.draft import draft, winding_draft
from onestroke.tours.floor import Floor, floor_of
from onestroke.tours.improve import STRAIGHTENING, Improver, effort

_AS_WAYS = bytes.maketrans(LETTERS.encode(), bytes(range(4)))
_MOST_CELLS = 1 << 27  # with the border: beyond that, a trail's entries overflow 32 bits
_SEARCH_SHARE = 0.8  # of the time that is left: the tour must still be spelt, checked and shown
_PLAIN = 4  # repeats: on floors that need more, other drafts save few turns for thrice the time
_STROKE_WORK = 40  # for each cell, in the search for a perfect stroke; small boards get more


class FoundTour(NamedTuple):
    path: Path
    repeats: int
    least: int  # no tour has fewer repeats
    unreached: int  # free cells in other parts


def find_tour(board: Puzzle, clock: Clock, seed: int, threads: int | None) -> FoundTour | Reason:
    if len(board.grid.cells) > _MOST_CELLS:
        raise MemoryError
    floor, dice = floor_of(board), Dice(seed)
    if board.ends and not floor.ends:
        why = Message("No tour leads from {start} to the end.", start=board.start)
        return Reason("disconnected", board.ends, why)
    if floor.size == 1:
        return _checked(floor, Path(board.grid.cell(floor.root), ""), 0)
    clock = clock.sooner(_SEARCH_SHARE)
    first = draft(floor, clock, dice)
    improver, work = Improver(floor, first, clock, dice), effort(floor.size)
    least = _with_parity(floor, first.least)
    stroke = _stroke(floor, clock, seed) if least == 0 < improver.repeats else None
    if isinstance(stroke, Reason):
        least = _with_parity(floor, 1)
    if isinstance(stroke, Path):
        improver.improve(0, work // 4, 0, threads)  # our own lanes have fewer turns
        if improver.repeats:
            first.used[:] = _links_of(board, stroke)
            improver.settle(improver.bands)
    improver.improve(least, work, work // 3, threads)
    paths = [_spelt(floor, first.used, improver.repeats)]
    if improver.repeats == least <= _PLAIN and improver.bands == 1:
        paths += _rivals(floor, least, clock, dice)
    return _checked(floor, min(paths, key=lambda path: path.turns), least)


def _rivals(floor: Floor, repeats: int, clock: Clock, dice: Dice) -> Iterator[Path]:
    """Other tours with so few repeats. No small change turns all the lanes of a room at once."""
    work = effort(floor.size)
    for heading in (None, 0, 1):
        try:
            clock.tick(STRAIGHTENING)
            rival = winding_draft(floor, heading, clock, dice)
        except GaveUp:
            return
        improver = Improver(floor, rival, clock, dice)
        improver.improve(repeats, work // 8, 0, 1)
        if improver.repeats == repeats:
            improver.improve(repeats, 0, work // 6, 1)
            yield _spelt(floor, rival.used, repeats)


def _with_parity(floor: Floor, least: int) -> int:
    """Each move changes colour, so ends of known colours make the number of moves odd or even."""
    board = floor.board
    if board.loop:
        return least + (least + floor.size) % 2
    shades = {colour(board.grid.cell(at)) for at in floor.ends}
    if board.start and len(shades) == 1:
        return least + (least + floor.size - 1 + colour(board.start) + shades.pop()) % 2
    return least


def _stroke(floor: Floor, clock: Clock, seed: int) -> Path | Reason | None:
    """A perfect stroke or the proof that there is none, if either comes quickly."""
    board, grid = floor.board, floor.board.grid
    if floor.size < board.free_count:
        kept = int.from_bytes(floor.links.translate(b"\0" + b"\xff" * 255))
        cells = (int.from_bytes(grid.cells) & kept).to_bytes(len(grid.cells))
        ends = tuple(map(grid.cell, floor.ends))
        board = replace(board, grid=Grid(grid.rows, grid.cols, cells), ends=ends)
    try:
        return decide(board, clock, seed, _STROKE_WORK * (floor.size + 100_000))
    except GaveUp:
        return None


def _links_of(board: Puzzle, stroke: Path) -> bytearray:
    grid = board.grid
    used, first = bytearray(len(grid.cells)), grid.index(stroke.start)
    last = lay(used, grid.stride, first, stroke.moves.encode().translate(_AS_WAYS))
    if board.loop:
        lay(used, grid.stride, last, bytes([grid.offsets.index(first - last)]))
    else:
        used[first] |= HEAD
        used[last] |= TAIL
    return used


def _spelt(floor: Floor, used: bytearray, repeats: int) -> Path:
    """The tour that `used` gives, which this uses up."""
    stride, loop = floor.board.grid.stride, floor.board.loop
    first, last = (floor.root if loop else _masks.find(used, end, 0) for end in (HEAD, TAIL))
    twice, moves = bytearray(len(used)), bytearray(floor.size - 1 + repeats + loop)
    Pieces(used, stride).connect(floor.links, twice)
    circuit = Circuit(used, twice, stride, last, moves)
    while not circuit.advance(SLICE):
        pass
    return Path(floor.board.grid.cell(first), moves[: len(moves) - loop].decode())


def _checked(floor: Floor, path: Path, least: int) -> FoundTour:
    board, (start, moves) = floor.board, path
    reached, faults = audit(board, start, moves)
    repeats = len(moves) + 1 - reached
    if faults or repeats < least or board.start not in (None, start):
        raise RuntimeError(f"onestroke found a wrong tour; please report this. {faults}")
    return FoundTour(path, repeats, least, board.free_count - reached)
