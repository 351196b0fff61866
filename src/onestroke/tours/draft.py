"""A first tour, and the bound: lay lanes, link all that can be linked, and pair the odd cells."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from onestroke.base.clock import SLICE, Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.stroke.cases import HEAD, TAIL
from onestroke.tours._blocks import Blocks
from onestroke.tours._evening import Evening
from onestroke.tours._forest import Forest
from onestroke.tours._lanes import Lanes
from onestroke.tours._trails import Trails
from onestroke.tours.floor import Floor

_LAYING = Message("Laying the lanes")
# What a trail pays for a fault, where a step costs about 3. The dearer, the further it searches.
_DEAR, _CHEAP = 500, 30
_DEAR_WORK = 14  # for each cell, after which faults are cheap
_FIRST_REACH = 5  # the first searches for a partner meet about so many odd cells' worth of floor
_GRACE_SECONDS = 2.0  # for a first tour after the deadline: enough for a few million cells
_IS_ODD = bytes(mask.bit_count() & 1 for mask in range(256))


class Draft(NamedTuple):
    used: bytearray  # each cell has an even number of links, those to terminals included
    ways: bytearray  # the floor's links, less the bridges
    links: bytearray  # the floor's links, and the terminals that may move to each cell
    least: int


def in_time(clock: Clock, stage: str, share: float | None = None) -> bool:
    try:
        clock.tick(stage, share)
    except GaveUp:
        return False
    return True


def _is_late(clock: Clock) -> bool:
    """Is it time for short cuts? Long after that, this gives up."""
    if monotonic() > clock.deadline + _GRACE_SECONDS:
        clock.tick(_LAYING)
    return not in_time(clock, _LAYING)


def draft(floor: Floor, clock: Clock, dice: Dice) -> Draft:
    """Out of time, it takes short cuts, and gives a longer tour and a weaker bound."""
    stride, used = floor.board.grid.stride, bytearray(len(floor.links))
    blocks, ways, links = _survey(floor, clock)
    loose = ways.copy()
    blocks.pin_shared_cells(used, loose)
    Lanes(loose, stride).lay(used)
    if _finishes(Forest(used, loose, stride).advance, clock):
        blocks.tally(used)
    least = blocks.closed_length() - floor.size
    if not floor.board.loop:
        saved, head, tail = _best_ends(floor, blocks, used, links)
        _toggle_end(blocks, used, head, HEAD)
        _toggle_end(blocks, used, tail, TAIL)
        least += 1 - saved
    del blocks  # its arrays are large
    _pair_odd_cells(Trails(used, stride, floor.size, dice.fork()), used, ways, floor.size, clock)
    return Draft(used, ways, links, least)


def winding_draft(floor: Floor, heading: int | None, clock: Clock, dice: Dice) -> Draft:
    """A draft that has its ends before its lanes, and sweeps to and fro. It gives no bound."""
    stride, used = floor.board.grid.stride, bytearray(len(floor.links))
    blocks, ways, links = _survey(floor, clock)
    head = tail = 0
    if not floor.board.loop:
        _, head, tail = _best_ends(floor, blocks, used, links)
        if not (floor.board.start or floor.ends):
            head, tail = sorted([head, tail])  # the first in reading order lies in a corner
        _toggle_end(blocks, used, head, HEAD)
        _toggle_end(blocks, used, tail, TAIL)
    is_free = links[tail] & TAIL  # then it goes where the lanes leave off
    used[tail] ^= is_free
    Lanes(ways, stride, heading).lay(used, head)
    _finishes(Forest(used, ways, stride).advance, clock)
    if is_free:
        blocks.cross_bridges(used, tail)
        _toggle_end(blocks, used, blocks.farthest(blocks.savings(head), used, links, TAIL), TAIL)
    _pair_odd_cells(Trails(used, stride, floor.size, dice.fork()), used, ways, floor.size, clock)
    return Draft(used, ways, links, 0)


def _survey(floor: Floor, clock: Clock) -> tuple[Blocks, bytearray, bytearray]:
    """The floor's blocks, and the `ways` and `links` of a draft."""
    blocks = Blocks(floor.links, floor.board.grid.stride, floor.root, floor.size)
    while not blocks.advance(SLICE):
        _is_late(clock)
    ways = floor.links.copy()
    blocks.drop_bridges(ways)
    return blocks, ways, floor.links.copy()


def _finishes(advance: Callable[[int], bool], clock: Clock) -> bool:
    while not advance(SLICE):
        if _is_late(clock):
            return False
    return True


def _best_ends(
    floor: Floor, blocks: Blocks, used: bytearray, links: bytearray
) -> tuple[int, int, int]:
    """The most moves saved over a closed tour, and its ends. `links` learns where they may move."""
    start, ends = floor.board.start, floor.ends
    anywhere = (0 if start else HEAD) | (0 if ends else TAIL)
    links[:] = links.translate(bytes(mask and mask | anywhere for mask in range(256)))
    for at in ends:
        links[at] |= TAIL
    heads = [floor.root]
    if not start:  # the farthest cell from any other is one of these two
        for _ in range(2):
            heads.append(blocks.farthest(blocks.savings(heads[-1]), used, links, HEAD))
    choices = []
    for head in heads[-2:]:
        savings = blocks.savings(head)
        tail = blocks.farthest(savings, used, links, TAIL)
        choices.append((savings[tail] - 1, head, tail))
    saved, head, tail = max(choices)
    if len(ends) == 1:
        links[tail] ^= TAIL
    return saved, head, tail


def _toggle_end(blocks: Blocks, used: bytearray, at: int, terminal: int) -> None:
    used[at] ^= terminal
    blocks.cross_bridges(used, at)


def _pair_odd_cells(
    trails: Trails, used: bytearray, ways: bytearray, size: int, clock: Clock
) -> None:
    """In passes that each search further, so that near pairs are made first."""
    price, failures = _DEAR, used.translate(_IS_ODD).count(1)
    limit = _FIRST_REACH * size // (failures or 1)
    while failures:
        evening = Evening(used, ways, trails, price, min(limit, 2 * size + 3))
        while not evening.advance(SLICE // 8):
            if _is_late(clock) and price:  # one last pass, by the shortest trails, is the quickest
                price, evening = 0, Evening(used, ways, trails, 0, 2 * size + 3)
            elif price and trails.work > _DEAR_WORK * size + 100_000:
                evening.price = price = _CHEAP
        limit, failures = 4 * limit, evening.failures
