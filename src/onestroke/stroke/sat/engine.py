"""The last resort: SAT on a cover's loose links, with a cut added for each ring that turns up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.stroke.cover.cover import Cover
from onestroke.stroke.cover.merging import merge
from onestroke.stroke.turns import Engine

_ASKING = Message("Asking the SAT solver")
SAT_SIZE = 100_000  # free cells, past which it would take gigabytes and settle nothing
_IN_PROCESS = 20_000  # links, up to which a slice of conflicts is over in a moment
_CONFLICTS = 1000
_BATCH = 20_000  # clauses
_ORDER_PRICE = 16  # of a propagation among checkpoints, which leaves the rivals equal time


def satisfy(cover: Cover, dice: Dice) -> Engine:
    price = _ORDER_PRICE if cover.case.checkpoints else 1
    yield price * 150 * cover.size  # the others go first, for as long as writing the clauses takes
    from onestroke.stroke.sat.cadical import Request, in_child, in_process
    from onestroke.stroke.sat.clauses import Clause, Encoding

    def tick() -> None:
        cover.clock.tick(_ASKING)

    def cuts() -> Iterator[Clause]:
        for exits in cover.order().exits(cover.loose):
            yield [encoding.variable(*divmod(link, 2)) for link in exits]

    encoding = Encoding(cover)
    small = len(encoding.links) <= _IN_PROCESS
    with in_process() if small else in_child(tick) as ask:
        clauses = encoding.clauses()
        while batch := list(islice(clauses, _BATCH)):
            ask(Request(batch, [], 0))
            tick()
        batch, phases = [], encoding.literals(cover.used)
        while True:
            model, propagations = ask(Request(batch, phases, _CONFLICTS))
            if model is False:
                return None
            batch, phases = [], []
            if model:
                cover.used = encoding.used(model)
                batch += cuts()
                if cover.case.checkpoints:  # flipping squares keeps their order, and more may not
                    joined = cover.flip_squares() == 1
                else:
                    joined = yield from merge(cover, dice, 0)
                if joined:
                    return cover.used
                batch += cuts()
            tick()
            yield price * (propagations + 10 * len(encoding.links))
