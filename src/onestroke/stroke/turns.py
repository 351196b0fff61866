"""Engines take turns by the work that they have done, not by the clock, so that a run repeats."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from math import inf

from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message

Engine = Generator[int, None, bytearray | None]
"""Yields the work of each turn, in units of about one cell of a breadth-first search.

It returns the links of a stroke, or None once it has proven that its case has none.
"""


def race(*engines: Engine) -> Engine:
    """Engines for one case: the first to finish decides it."""
    return _take_turns(engines, len(engines) - 1)


def any_case(engines: Iterable[Engine]) -> Engine:
    """An engine for each case of a board: one stroke will do, but a proof takes them all."""
    return _take_turns(engines, 0)


def finish(engine: Engine, work: int | None = None) -> bytearray | None:
    """What an engine returns; `GaveUp` if it does more than `work` first."""
    left = inf if work is None else work
    with closing(engine):
        while left >= 0:
            try:
                left -= next(engine)
            except StopIteration as stop:
                links: bytearray | None = stop.value
                return links
    raise GaveUp(Message("No answer within the work allowed; nothing is proven."))


def _take_turns(engines: Iterable[Engine], needless: int) -> Engine:
    with ExitStack() as stack:
        spent = {stack.enter_context(closing(engine)): 0 for engine in engines}
        while len(spent) > needless:
            engine = min(spent, key=spent.__getitem__)
            try:
                work = next(engine)
            except StopIteration as stop:
                if links := stop.value:
                    return bytearray(links)
                del spent[engine]
            else:
                spent[engine] += work
                yield work
    return None
