"""Our own random numbers, so that a seed means the same on every platform and in every release."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from operator import index
from typing import TypeVar

from onestroke.base._bits import random_word

T = TypeVar("T")


class Dice:
    """A seeded stream of numbers; with no seed, a new stream each time.

    A kernel takes `fork()` as the counter of its own `Random`.

    >>> dice = Dice(1)
    >>> [dice.below(6) for _ in range(5)]
    [3, 0, 4, 2, 2]
    """

    def __init__(self, seed: int | None) -> None:
        if seed is None:
            from secrets import randbits

            seed = randbits(64)
        self._counter = random_word(index(seed) % (1 << 64)) >> 2

    def fork(self) -> int:
        """62 random bits: the seed or the counter of another stream."""
        self._counter += 1
        return random_word(self._counter) >> 2

    def below(self, bound: int) -> int:
        return self.fork() * bound >> 62

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
