"""Checks of the options that levels, mazes and packs share."""

from __future__ import annotations

from numbers import Integral

from onestroke.base.dice import Dice
from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message

SEEDS = 10**12
"""Seeds that we choose are below this, so that a person can copy one from an id."""


def checked_size(rows: object, cols: object) -> tuple[int, int]:
    if not (isinstance(rows, Integral) and isinstance(cols, Integral)):
        raise BoardError(Message("A size is two whole numbers, not {size}.", size=(rows, cols)))
    check_size(int(rows), int(cols))
    return int(rows), int(cols)


def checked_seed(seed: int | None) -> int:
    """The seed given, or else a new one."""
    if seed is not None and not isinstance(seed, Integral):
        raise BoardError(Message("The seed is a whole number, not {seed}.", seed=repr(seed)))
    return Dice(None).below(SEEDS) if seed is None else seed
