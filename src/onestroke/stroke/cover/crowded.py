"""The reason `crowded`: cells of one colour that need more links than their neighbours can give."""

from __future__ import annotations

from dataclasses import replace

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.model.grid import FREE, Cell
from onestroke.model.path import Reason
from onestroke.model.puzzle import Puzzle
from onestroke.stroke import _masks
from onestroke.stroke.cases import cases, colour
from onestroke.stroke.cover._augment import Augment
from onestroke.stroke.cover.cover import Cover
from onestroke.stroke.reasons import listed

_LOOKING = Message("Looking for crowded cells")
_LOCAL = (4, 16, 64, 512)  # sizes of crowd that are looked for from every short cell
_TURN = 4096  # cells


def crowded(board: Puzzle, clock: Clock, known: list[Cover]) -> Reason | None:
    """A small crowd, if the board has no cover. `known` covers spare the work of making one.

    The proof must hold with nothing known of the ends but their colours and marks.
    """
    grid = board.grid
    found = cases(replace(board, checkpoints=()) if board.checkpoints else board)
    if found[1:]:
        found = cases(replace(board, ends=()))
    if not found:
        return None
    cover = next((cover for cover in known if cover.case.masks == found[0].masks), None)
    if cover is None:
        cover = Cover(found[0], clock)
        cover.fill()
    if cover.is_complete or not (crowd := _smallest_crowd(board, cover)):
        return None
    if board.loop:  # the case takes this cell's link downwards for granted, and a checker does not
        row, col = grid.cell(_masks.find(grid.cells, FREE, 0))
        if crowd[0] != (row, col) and {(row + 1, col - 1), (row + 1, col + 1), (row + 2, col)} & {
            *crowd
        }:
            crowd.insert(0, (row, col))
    message = Message(
        "These {n:,} cells need more links than their neighbours can give: {cells}.",
        n=len(crowd),
        cells=listed(crowd),
    )
    return Reason("crowded", tuple(crowd), message)


def _smallest_crowd(board: Puzzle, cover: Cover) -> list[Cell]:
    """Each short cell that cannot be helped has a crowd round it, on both colours."""
    augment = Augment(cover.used, cover.loose, cover.stride)
    short = cover.short_cells()
    for size in _LOCAL:
        for at in short:
            cover.clock.tick(_LOOKING)
            if cover.is_short(at):
                augment.begin(at)
                if augment.advance(size) and not augment.succeeded:
                    return augment.crowd()
    searches = augment, Augment(cover.used, cover.loose, cover.stride)  # one for each colour
    while short := [at for at in short if cover.is_short(at)]:
        starts = {searches[colour(board.grid.cell(at))]: at for at in reversed(short)}
        first = _first_to_end(starts, cover.clock)
        if not first.succeeded:
            return first.crowd()
    return []


def _first_to_end(starts: dict[Augment, int], clock: Clock) -> Augment:
    """Search from each cell in turns, so that the larger crowd is never grown in full."""
    for search, at in starts.items():
        search.begin(at)
    while True:
        clock.tick(_LOOKING)
        for search in starts:
            if search.advance(_TURN):
                return search
