"""Small random changes to a draft, each of which leaves its planted path a solution."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.generate._random_path import RandomPath
from onestroke.generate.draft import Draft, GenerateRequest, SavedPath
from onestroke.generate.planting import random_cell, random_path_for, wall_slots

T = TypeVar("T")


class Mutations:
    """With `full_length`, the path is that long from the first; else it grows from two cells."""

    def __init__(
        self, request: GenerateRequest, full_length: bool, dice: Dice, clock: Clock
    ) -> None:
        self.outline, self.full_length, self.dice = request.outline, full_length, dice
        self.images = request.images
        if full_length:
            self.random_path = random_path_for(request, dice, clock)
        else:
            first = random_cell(self.outline, dice)
            self.random_path = RandomPath(
                self.outline.links, self.outline.stride, first, dice.fork()
            )
            while self.random_path.length < 2:
                self.random_path.wander(1, 2)

    def first(self, request: GenerateRequest) -> Draft:
        """A draft whose one solution is plain: it has every wall and number that it can."""
        path = SavedPath(*self.random_path.saved())
        walls = wall_slots(path, self.outline) if request.walls else []
        return Draft(path, tuple(walls), tuple(self.random_path.path() if request.numbers else ()))

    def mutated(self, draft: Draft, request: GenerateRequest) -> Draft | None:
        """A draft near this one; None if the change that was drawn came to nothing."""
        self.random_path.restore(*draft.path)
        kind = self.dice.below(4)
        if request.walls and kind < (1 if request.numbers else 2):
            new = self._wall_moved(draft)
        elif request.numbers and kind > 1:
            new = self._number_moved(draft)
        else:
            new = self._path_bent(draft, request)
        too_bare = len(new.walls) < min(len(draft.walls), request.walls)
        return None if new == draft or too_bare else new

    def _path_bent(self, draft: Draft, request: GenerateRequest) -> Draft:
        self.random_path.twitch()
        path = SavedPath(*self.random_path.saved())
        if self.full_length and not request.length <= path.length <= draft.path.length:
            return draft  # the last holes are much harder to fill than to make
        walls = tuple(slot for slot in draft.walls if path.has_room_for(slot, self.outline))
        return Draft(path, walls, self._in_order(draft.numbers[1:-1]) if draft.numbers else ())

    def _wall_moved(self, draft: Draft) -> Draft:
        walls = list(draft.walls)
        if self._make_way(walls):
            slot = random_cell(self.outline, self.dice), self.dice.below(2)
            if slot in draft.walls or not draft.path.has_room_for(slot, self.outline):
                return draft
            walls.append(slot)
        return draft._replace(walls=tuple(walls))

    def _number_moved(self, draft: Draft) -> Draft:
        between = list(draft.numbers[1:-1])
        if self._make_way(between):
            between.append(random_cell(self.outline, self.dice))
        if self.images:  # a number takes its image away with it
            gone = {self.images.of[cell] for cell in set(draft.numbers[1:-1]).difference(between)}
            between = [cell for cell in between if cell not in gone]
        return draft._replace(numbers=self._in_order(between))

    def _make_way(self, clues: list[T]) -> bool:
        """Begin to remove a clue, add one or (twice as often) both; say if one is to be added."""
        choice = self.dice.below(4)
        if clues and choice > 0:
            del clues[self.dice.below(len(clues))]
        return choice < 3

    def _in_order(self, between: Iterable[int]) -> tuple[int, ...]:
        """The path's tips and those of the cells that it passes, in its order."""
        path = self.random_path.path()
        numbered = {path[0], *between, path[-1]}
        if self.images:
            numbered.update([self.images.of[cell] for cell in numbered])
        return tuple(filter(numbered.__contains__, path))
