"""When merging stalls: freeze what all covers share, and branch on a leftover ring's exits."""

from __future__ import annotations

from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.stroke.cases import Case
from onestroke.stroke.cover._freeze import Freeze
from onestroke.stroke.cover.cover import Cover
from onestroke.stroke.cover.merging import merge
from onestroke.stroke.deduce._chains import Chains
from onestroke.stroke.deduce._search import ExactSearch
from onestroke.stroke.turns import Engine

_NARROWING = Message("Ruling links out")
_ROUNDS = 8  # of freezing and deducing, at most: each is several passes over the board


class Branching:
    """Keeps `cover` in step with the links that are decided."""

    def __init__(self, case: Case, cover: Cover) -> None:
        self.cover = cover
        self.chains = Chains(case.masks, case.stride, case.size, case.checkpoints)
        self.deduce = ExactSearch(self.chains).deduce
        self.rounds = 0

    def possible(self) -> bytearray:
        return bytearray(self.chains.possible)

    def narrow(self) -> bool:
        """Decide what follows from chains, pockets and covers. False at a contradiction."""
        chains, cover = self.chains, self.cover
        for left in reversed(range(_ROUNDS)):
            self.rounds += 1
            cover.clock.tick(_NARROWING)
            if not self.deduce():
                return False
            chains.impose(cover.used, cover.loose)
            if not cover.mend():
                return False
            freeze = Freeze(cover.used, cover.loose, cover.stride)
            cover.clock.run(freeze.advance, _NARROWING)
            if not (freeze.frozen and left):
                break
            if not chains.learn(cover.used, cover.loose):
                return False
        return True

    def branch(self, dice: Dice) -> Engine:
        """After `narrow`: some link must leave each ring, so try the exits of the tightest."""
        chains, cover = self.chains, self.cover
        guesses: list[tuple[int, int, int]] = []
        possible = True
        while True:
            if possible:
                if (yield from merge(cover, dice, cover.size // 8)):
                    return cover.used
                exits = min(cover.order().exits(cover.loose), key=len)
                possible = bool(exits)
            if possible:
                at, way = divmod(exits[dice.below(len(exits))], 2)
                guesses.append((at, way, chains.trail_size))
                possible = chains.use(at, way)
            elif guesses:
                at, way, before = guesses.pop()
                chains.undo(before)
                chains.forbid(at, way)
                possible = True
            else:
                return None
            self.rounds = 0
            possible = possible and self.narrow()
            doubt = 1 + len(guesses) // 4  # a deep tree is unlikely to be finished
            yield doubt * (self.rounds + 1) * (2 * cover.size + 1000)
