"""Proofs that a board has no solution, which take one pass and which a player can follow."""

from __future__ import annotations

from collections.abc import Iterable

from onestroke.base.buffers import ints
from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.model.grid import FREE, Cell
from onestroke.model.path import Reason
from onestroke.model.puzzle import Puzzle
from onestroke.stroke import _masks
from onestroke.stroke.cases import colour, colour_counts, end_colours
from onestroke.stroke.deduce._faces import Faces
from onestroke.stroke.deduce._pockets import Pockets

_SURVEYING = Message("Looking for a quick proof")
_IS_DEAD_END = bytes(links.bit_count() == 1 for links in range(256))
_NAMED = 4  # cells that a sentence lists


def quick_reason(board: Puzzle) -> Reason | None:
    """The first that is found of the reasons before `crowded`, each of which takes one pass."""
    found = survey(board, Clock())
    return found if isinstance(found, Reason) else None


def survey(board: Puzzle, clock: Clock) -> Reason | Pockets:
    """A quick reason or else the board's pockets, seen from where a stroke can begin."""
    grid = board.grid
    pockets = Pockets(grid.links, grid.stride, grid.free_count)
    root = grid.index(board.start) if board.start else _masks.find(grid.cells, FREE, 0)
    pockets.begin(root)
    clock.run(pockets.advance, _SURVEYING)
    if reason := _disconnected(board, pockets) or counted_reason(board):
        return reason
    if not board.start and not board.loop and (pockets.inner_neck or pockets.branches > 1):
        root = pockets.deepest
        pockets.begin(root)
        clock.run(pockets.advance, _SURVEYING)
    return _bottleneck(board, pockets, root) or _crossing(board) or pockets


def counted_reason(board: Puzzle) -> Reason | None:
    """The reasons that need no search at all."""
    return _dead_ends(board) or _colours(board)


def listed(cells: Iterable[Cell]) -> str:
    """The first few cells, for a sentence."""
    names = [str(cell) for cell, _ in zip(cells, range(_NAMED + 1), strict=False)]
    return ", ".join(names[:_NAMED]) + (", …" if names[_NAMED:] else "")


def _disconnected(board: Puzzle, pockets: Pockets) -> Reason | None:
    grid = board.grid
    if pockets.reached() == grid.free_count:
        return None
    near = not board.start and 2 * pockets.reached() < grid.free_count
    cells = tuple(map(grid.cell, pockets.part(grid.cells, near)))
    message = Message(
        "The board falls apart: no move leads to {n:cell/cells} at {cells}.",
        n=len(cells),
        cells=listed(cells),
    )
    return Reason("disconnected", cells, message)


def _dead_ends(board: Puzzle) -> Reason | None:
    grid = board.grid
    marks, found, at = grid.links.translate(_IS_DEAD_END), [], 0
    while (at := marks.find(1, at + 1)) >= 0:
        found.append(grid.cell(at))
    cells = tuple(cell for cell in found if board.loop or cell != board.start)
    spare = 0 if board.loop else 1 if board.start else 2
    values = {"n": len(cells), "cells": listed(cells)}
    if not cells or len(cells) < spare:
        return None
    if board.loop:
        message = Message("A loop cannot pass through a dead end: {cells}.", cells=listed(cells))
    elif len(cells) > spare and board.start:
        message = Message(
            "The stroke can finish only once, but would have to in {n} dead ends: {cells}.",
            **values,
        )
    elif len(cells) > spare:
        message = Message("A stroke has two ends, but there are {n} dead ends: {cells}.", **values)
    elif board.ends and not set(cells) & set(board.ends):
        message = Message(
            "The stroke would have to finish in a dead end that is not marked as an end: {cells}.",
            cells=listed(cells),
        )
    else:
        return None
    return Reason("dead_ends", cells, message)


def _colours(board: Puzzle) -> Reason | None:
    dark, light = colour_counts(board.grid)
    pairs = end_colours(board.grid)
    from_start = [pair for pair in pairs if not board.start or pair[0] == colour(board.start)]
    tails = {colour(end) for end in board.ends} or {0, 1}
    if board.loop and dark != light:
        why = Message("a loop needs as many of each")
    elif not pairs:
        why = Message("the counts may differ by one at most")
    elif not from_start:
        why = Message("it would have to start on the commoner colour, and does not")
    elif not any(pair[1] in tails for pair in from_start):
        why = Message("it cannot finish on the colour of the end")
    else:
        return None
    message = Message(
        "Shaded like a checkerboard, the board has {dark} dark and {light} light cells. "
        "A stroke changes colour at every move, so {why}.",
        dark=dark,
        light=light,
        why=why,
    )
    return Reason("colours", (), message)


def _bottleneck(board: Puzzle, pockets: Pockets, root: int) -> Reason | None:
    grid = board.grid
    inner = pockets.inner_neck
    if not inner and pockets.branches <= 1:
        return None
    necks = [root] if pockets.branches > 1 else [inner]
    if board.loop:
        why = Message("a loop would have to pass there twice")
    elif pockets.branches > 1:
        why = Message("a stroke that starts there can enter only one of them")
    elif pockets.rival_neck:
        necks += [pockets.rival_neck] if board.start else [pockets.rival_neck, pockets.outer_neck]
        why = Message("the stroke would have to finish in more than one of them")
    elif not _may_finish_in_pocket(board, pockets, root, any_colour=True):
        necks += [] if board.start else [pockets.outer_neck]
        why = Message("the stroke would have to finish in one that has no end")
    elif pockets.odd_neck or not _may_finish_in_pocket(board, pockets, root, any_colour=False):
        necks += [
            neck for neck in (pockets.odd_neck, 0 if board.start else pockets.outer_neck) if neck
        ]
        why = Message("their checkerboard colours fit no stroke, which can pass there only once")
    else:
        return None
    cells = tuple(map(grid.cell, sorted(set(necks))))
    message = Message(
        "Without {cells} the board falls into parts, and {why}.", cells=listed(cells), why=why
    )
    return Reason("bottleneck", cells, message)


def _crossing(board: Puzzle) -> Reason | None:
    if len(board.checkpoints) < 4:
        return None
    grid = board.grid
    numbers = ints(len(grid.cells))
    for number, cell in enumerate(board.checkpoints, 1):
        numbers[grid.index(cell)] = number
    faces = Faces(grid.links, numbers, grid.stride)
    if not faces.cross() or len(set(faces.crossing)) < 4:  # a face meets a neck twice
        return None
    a, b, c, d = sorted(numbers[at] for at in faces.crossing)
    message = Message(
        "The stroke from {a} to {b} would have to cross the stroke from {c} to {d}: "
        "these numbers lie in the order {a}, {c}, {b}, {d} round one border, hole or wall.",
        a=a,
        b=b,
        c=c,
        d=d,
    )
    return Reason("crossing", tuple(board.checkpoints[n - 1] for n in (a, b, c, d)), message)


def _may_finish_in_pocket(board: Puzzle, pockets: Pockets, root: int, *, any_colour: bool) -> bool:
    grid = board.grid
    far = colour(grid.cell(root)) ^ pockets.end_shade
    near = far ^ (grid.free_count - 1) & 1
    if not any_colour and (
        (near, far) not in end_colours(grid) or (board.start and colour(board.start) != near)
    ):
        return False
    return not board.ends or any(
        (pockets.is_far(grid.index(end)) and (any_colour or colour(end) == far))
        or (
            not board.start
            and pockets.is_near(grid.index(end))
            and (any_colour or colour(end) == near)
        )
        for end in board.ends
    )
