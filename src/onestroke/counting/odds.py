"""Every walk that the random method can make, and its exact chance of winning."""

from __future__ import annotations

from collections import Counter
from math import log10
from typing import TYPE_CHECKING, NamedTuple

from onestroke.base.clock import SLICE, Clock
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.counting.counter import count_solutions, digits
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.walk._walker import Walker
from onestroke.stroke.walk.random_walk import walker_on

if TYPE_CHECKING:
    from fractions import Fraction

MAX_WALKS = 10**11
"""A board that seems to have more walks than this, which take hours to follow, is refused."""

_SAMPLES = 1000
_FOLLOWING = Message("Following every walk")
_WAY_COUNTS = bytes(ways.bit_count() for ways in range(256))


class Walks(NamedTuple):
    """Walks are not equally likely, so `chance` is seldom `solutions / walks`."""

    walks: int
    solutions: int
    chance: Fraction

    def to_dict(self) -> dict[str, int | str]:
        """The keys that `--walks` adds to the JSON of a count."""
        above, below = map(digits, self.chance.as_integer_ratio())
        return {"walks": self.walks, "chance": above if below == "1" else f"{above}/{below}"}


def follow_walks(board: Puzzle, clock: Clock) -> Walks:
    from fractions import Fraction

    starts = 1 if board.start else board.free_count
    _refuse_if_vast(walker_on(board, 0), starts, clock)
    solutions = count_solutions(board, clock)
    walker, wins = walker_on(board, 0), Counter[int]()
    while not walker.explore(SLICE):
        if walker.won:
            wins[_odds_against(walker)] += 1
        clock.tick(_FOLLOWING)
    chance = sum((Fraction(n, odds * starts) for odds, n in wins.items()), Fraction())
    return Walks(walker.walks, solutions, chance)


def _refuse_if_vast(walker: Walker, starts: int, clock: Clock) -> None:
    """Knuth's estimate: the mean odds against a random walk are the number of walks."""
    total = 0
    for _ in range(_SAMPLES):
        clock.tick(_FOLLOWING)
        walker.attempt()
        total += _odds_against(walker) * starts
        if total > MAX_WALKS * _SAMPLES:
            raise GaveUp(
                Message(
                    "This board has too many walks to follow: probably over 10^{power}.",
                    power=int(log10(total // _SAMPLES)),
                )
            )


def _odds_against(walker: Walker) -> int:
    """The walk just made is drawn from its start once in this many times."""
    choices = bytes(walker.choices[: walker.depth]).translate(_WAY_COUNTS)
    odds: int = 2 ** choices.count(2) * 3 ** choices.count(3) * 4 ** choices.count(4)
    return odds
