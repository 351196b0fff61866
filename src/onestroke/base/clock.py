"""Deadlines and progress. Kernels work in bounded slices, and their callers tick between them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

from onestroke.base import _bits
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message

COMPILED = _bits.is_compiled()
SLICE = 1_000_000 if COMPILED else 10_000
"""The small steps that a kernel may take between ticks: some tens of milliseconds at most."""

Watcher = Callable[[str, float | None], None]
"""Told what is being done (a `Message`) and, if known, the share of it that is finished."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_outer: ContextVar[Clock | None] = ContextVar("outer", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Report every tick inside the block to `watcher`, which may raise to stop the work."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


class Clock:
    """The time allowed to one call.

    Inside `with Clock(seconds):` no other clock outlasts it, so one deadline bounds reading,
    solving and drawing, and any of them can check it with `Clock().tick(stage)`.
    """

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not (hasattr(timeout, "__float__") and timeout >= 0):
            shown = repr(timeout) if isinstance(timeout, str) else timeout
            raise BoardError(
                Message("The timeout must be 0 seconds or more, not {timeout}.", timeout=shown)
            )
        self.timeout: float | None = timeout
        self.deadline: float = inf if timeout is None else monotonic() + timeout
        outer = _outer.get()
        if outer and outer.deadline < self.deadline:
            self.timeout, self.deadline = outer.timeout, outer.deadline

    def __enter__(self) -> Clock:
        self._token = _outer.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _outer.reset(self._token)

    def sooner(self, share: float) -> Clock:
        """A clock for a `share` of the time that is left. Its messages name this one's timeout."""
        part = Clock(max(self.deadline - monotonic(), 0) * share)
        part.timeout = self.timeout
        return part

    def tick(self, stage: str, share: float | None = None) -> None:
        """Report progress, and raise `GaveUp` if the time is over."""
        if monotonic() >= self.deadline:
            raise GaveUp(
                Message("No answer within {timeout:g} s; nothing is proven.", timeout=self.timeout)
            )
        if watcher := _watcher.get():
            watcher(stage, share)

    def run(self, advance: Callable[[int], bool], stage: str) -> None:
        """Call a kernel's `advance(steps)` until it says that it has finished."""
        while not advance(SLICE):
            self.tick(stage)
