"""Boards of any size that have a solution, and most likely many."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, product
from typing import TypeVar

from onestroke.base.clock import SLICE, Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.generate._random_path import RandomPath
from onestroke.generate.draft import AS_FREE, Draft, GenerateRequest, SavedPath, WallSlot
from onestroke.hints.budget import OutOfWork
from onestroke.model.grid import FREE, Grid

T = TypeVar("T")

FEWEST_SHAKES, MOST_SHAKES = 8, 30
"""How often each square is tried, on huge boards and on small, to hide the path's first shape."""


class NoPath(OutOfWork):
    """No path of the length asked for was found in the outline."""


def planted_draft(request: GenerateRequest, dice: Dice, clock: Clock) -> Draft:
    """A random path of the length asked for, with walls and numbers at random along it."""
    random_path = random_path_for(request, dice, clock)
    path, walls, numbers = SavedPath(*random_path.saved()), [], []
    if request.walls:
        walls = _sample(wall_slots(path, request.outline), request.walls, dice)
        if len(walls) < request.walls:
            raise OutOfWork(Message("The path left room for only {n:wall/walls}.", n=len(walls)))
    if request.numbers:
        first, *between, last = random_path.path()
        numbers = [first, *_sample(between, request.numbers - 2, dice), last]
    return Draft(path, tuple(walls), tuple(numbers))


def random_path_for(request: GenerateRequest, dice: Dice, clock: Clock) -> RandomPath:
    """A random path of the length asked for or, if the request allows it, the longest found."""
    outline, longest = request.outline, None
    for _ in range(max(2, 20_000 // len(outline.cells))):
        random_path = one_random_path(outline, request.length, dice, clock)
        if random_path.length == request.length:
            return random_path
        longest = random_path if longest is None or random_path.length > longest.length else longest
    if longest and request.may_shorten and longest.length >= request.numbers:
        return longest
    raise NoPath(
        Message(
            "No path was found through {n:cell/cells} of the mask; allow more holes.",
            n=request.length,
        )
    )


def one_random_path(outline: Grid, length: int, dice: Dice, clock: Clock) -> RandomPath:
    size, stage = len(outline.cells), Message("Drawing a random path")
    enough = min(MOST_SHAKES, FEWEST_SHAKES + 500_000 // size)
    is_rectangle = outline.free_count == outline.rows * outline.cols
    first = outline.cells.rfind(FREE) if is_rectangle else random_cell(outline, dice)
    random_path = RandomPath(outline.links, outline.stride, first, dice.fork())
    random_path.flood()
    for shakes in range(enough + 100):
        for done in range(0, size, SLICE):
            clock.tick(stage, min(1, (shakes + done / size) / enough))
            random_path.shake(min(SLICE, size - done), length)
        # Squares shorten the path all over; its tips would leave all the holes in two places.
        random_path.wander(size, length if shakes >= enough else max(length, random_path.length))
        if shakes >= enough and random_path.length == length:
            break
    return random_path


def wall_slots(path: SavedPath, outline: Grid) -> list[WallSlot]:
    """Every place where a wall could stand."""
    sides = product(compress(range(len(path.lines)), path.lines), (0, 1))
    return [slot for slot in sides if path.has_room_for(slot, outline)]


def random_cell(outline: Grid, dice: Dice) -> int:
    cells = outline.cells.translate(AS_FREE) if outline.has_walls else outline.cells
    return cells.find(FREE, dice.below(cells.rfind(FREE) + 1))


def _sample(items: Sequence[T], count: int, dice: Dice) -> list[T]:
    """`count` of the items, or all if there are too few, in their order."""
    chosen: list[T] = []
    for place, item in enumerate(items):
        if dice.below(len(items) - place) < count - len(chosen):
            chosen.append(item)
    return chosen
