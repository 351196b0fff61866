"""Small random changes to a draft, each of which leaves its planted path a solution."""

from __future__ import annotations

from collections.abc import Iterable

from onestroke.clock import Clock
from onestroke.dice import Dice
from onestroke.generate._snake import Snake
from onestroke.generate.draft import Draft, Path, Request
from onestroke.generate.planting import random_cell, shaken


class Changes:
    def __init__(self, request: Request, dice: Dice, clock: Clock) -> None:
        self.room, self.dice = request.room, dice
        self.most_walls, self.is_zip = request.walls, request.numbers > 0
        if self.is_zip:
            self.snake = shaken(request, dice, clock)
        else:
            first = random_cell(self.room, dice)
            self.snake = Snake(self.room.cells, self.room.stride, first, dice.fork())
            while self.snake.length < 2:
                self.snake.wander(1, 2)

    def first(self) -> Draft:
        """A draft whose one solution is plain to see."""
        numbers = tuple(self.snake.path()) if self.is_zip else ()
        return Draft(Path(*self.snake.saved()), numbers=numbers)

    def changed(self, draft: Draft) -> Draft | None:
        """A draft near this one; None if the change that was drawn came to nothing."""
        kind = self.dice.below(4)
        if kind == 0 and self.most_walls:
            return self._wall_moved(draft)
        self.snake.restore(*draft.path)
        new = self._number_moved(draft) if kind > 1 and self.is_zip else self._path_bent(draft)
        return None if new == draft else new

    def _path_bent(self, draft: Draft) -> Draft:
        self.snake.twitch()
        path = Path(*self.snake.saved())
        if self.is_zip and path.length != draft.path.length:
            return draft
        walls = tuple(gap for gap in draft.walls if path.has_room_for(gap, self.room.stride))
        return Draft(path, walls, self._in_order(draft.numbers[1:-1]) if self.is_zip else ())

    def _wall_moved(self, draft: Draft) -> Draft | None:
        gap = random_cell(self.room, self.dice), self.dice.below(2)
        if gap in draft.walls or not draft.path.has_room_for(gap, self.room.stride):
            return None
        walls = list(draft.walls)
        if len(walls) == self.most_walls:
            del walls[self.dice.below(len(walls))]
        return draft._replace(walls=(*walls, gap))

    def _number_moved(self, draft: Draft) -> Draft:
        """Add a number, take one away, or (twice as often) both."""
        between, choice = list(draft.numbers[1:-1]), self.dice.below(4)
        if between and choice > 0:
            del between[self.dice.below(len(between))]
        if choice < 3:
            between.append(random_cell(self.room, self.dice))
        return draft._replace(numbers=self._in_order(between))

    def _in_order(self, between: Iterable[int]) -> tuple[int, ...]:
        """The snake's tips and those of the cells that it passes, in its order."""
        path = self.snake.path()
        return tuple(filter({path[0], *between, path[-1]}.__contains__, path))
