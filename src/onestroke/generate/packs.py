"""Many boards of one kind, no two alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from numbers import Integral
from typing import Any

from onestroke.base.dice import Dice
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.generate.options import SEEDS
from onestroke.hints.budget import OutOfWork
from onestroke.hints.symmetry import fingerprint

BATCH = 1_000
"""The most boards handed to `map` at once, since a pool of processes takes all that it is given."""

MAX_REPEATS, MAX_FAILURES = 300, 3
"""How many boards in a row may be old ones, and how many of those seeds may give none at all."""

Attempt = tuple[Board, bytes] | OutOfWork


def pack(
    make: Callable[..., Board],
    count: int,
    *,
    seed: int | None = None,
    map: Callable[[Callable[[int], Any], list[int]], Iterable[Any]] = map,
    kept: Iterable[Board] = (),
) -> Iterator[Board]:
    """Yield `count` boards from `make(seed=...)`, none a turn or a mirror image of another.

    The first is that of `seed` itself. To work in parallel, pass the `map` of a pool of processes:
    the pack is the same. To resume, pass the boards of the broken run as `kept`: they come first,
    and are not made again. If new boards run out, `GaveUp` follows the last one.

    >>> from onestroke.generate import level
    >>> [board.id for board in pack(partial(level, 5, 5), 2, seed=7)]
    ['level-5x5-7', 'level-5x5-772772043998']
    """
    if not (isinstance(count, Integral) and count >= 1):
        raise BoardError(Message("A pack has 1 board or more, not {count}.", count=repr(count)))
    dice = Dice(seed)
    seeds = chain([] if seed is None else [seed], iter(lambda: dice.below(SEEDS), None))
    return _boards(partial(map, partial(_attempt, make)), count, seeds, kept)


def _boards(
    attempts: Callable[[list[int]], Iterable[Attempt]],
    count: int,
    seeds: Iterator[int],
    kept: Iterable[Board],
) -> Iterator[Board]:
    seen: set[bytes] = set()
    for board in kept:
        endings = (f"-{seed}" for seed in islice(seeds, MAX_REPEATS + MAX_FAILURES))
        if len(seen) == count or not any(map((board.id or "").endswith, endings)):
            raise BoardError(
                Message(
                    "The board {id} was not made with these options and this seed.", id=board.id
                )
            )
        seen.add(fingerprint(board))
        yield board
    repeats = failures = 0
    while len(seen) < count:
        for made in attempts(list(islice(seeds, min(BATCH, count - len(seen))))):
            if isinstance(made, OutOfWork):
                failures += 1
                if not seen or failures == MAX_FAILURES:
                    raise made
            elif made[1] in seen:
                repeats += 1
                if repeats == MAX_REPEATS:
                    raise GaveUp(
                        Message("Only {n:board/boards} of this kind could be found.", n=len(seen))
                    )
            else:
                seen.add(made[1])
                repeats = failures = 0
                yield made[0]


def _attempt(make: Callable[..., Board], seed: int) -> Attempt:
    try:
        board = make(seed=seed)
    except OutOfWork as failure:
        return failure
    named = (
        board if board.id is not None else replace(board, id=f"{board.rows}x{board.cols}-{seed}")
    )
    return named, fingerprint(board)
