"""Cover and merge: join the rings of a cover into its path. It finds strokes, but no proofs."""

from __future__ import annotations

from collections.abc import Generator

from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.stroke.cover._merge import Merge
from onestroke.stroke.cover._rings import Rings
from onestroke.stroke.cover.cover import Cover
from onestroke.stroke.turns import Engine

_FOR_EVER = 1 << 30


def merge(cover: Cover, dice: Dice, patience: int) -> Generator[int, None, bool]:
    """Say whether `cover` became a stroke, before `patience` work went by with no progress."""
    if cover.flip_squares() == 1:
        return True
    merger = Merge(cover.used, cover.loose, cover.stride, Rings(cover.order()), dice.fork())
    turn = min(cover.size + 2000, 250_000)
    fewest, progress = merger.rings.count, 0
    while not merger.advance(turn):
        if merger.rings.count < fewest:
            fewest, progress = merger.rings.count, merger.work()
        elif merger.work() - progress > patience:
            merger.unlock(_FOR_EVER)
            return False
        cover.clock.tick(Message("Merging {n:ring/rings} into the path", n=merger.rings.count - 1))
        yield turn
    return True


def keep_merging(cover: Cover, dice: Dice) -> Engine:
    """Merge until it works, from a new cover after each stall.

    On some boards nearly all moves keep the parity of the ring count, and only a new cover helps.
    """
    patience = 12 * cover.size + 100_000
    while not (yield from merge(cover, dice, patience)):
        cover.fill(dice.fork())
        patience += patience // 8
        yield 2 * cover.size
    return cover.used
