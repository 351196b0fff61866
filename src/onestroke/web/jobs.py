"""Keep each request's work within its time, out of the way of others, and no longer than its client.

Work runs in a thread, and the library calls `Job.tick` between slices of it. Every job begins at
once, but one that proves long must wait for one of a few turns, so short jobs always find a core.
"""

from collections.abc import AsyncIterator, Callable
from threading import Semaphore
from time import monotonic
from typing import Annotated

import anyio.from_thread
from fastapi import Query, Request
from starlette.requests import ClientDisconnect

from onestroke.clock import watching
from onestroke.errors import GaveUp
from onestroke.messages import Message
from onestroke.web import limits
from onestroke.web.replies import Refusal

_GLANCE_SECONDS = 0.05


class Jobs:
    """All the work of one server."""

    def __init__(self, stopping: Callable[[], bool]) -> None:
        self.running = 0
        self.turns = Semaphore(limits.LONG_JOBS)
        self.stopping = stopping


class Job:
    def __init__(self, request: Request, jobs: Jobs, timeout: float) -> None:
        self.request, self.jobs, self.timeout = request, jobs, timeout
        self.began = self.glanced = monotonic()
        self.has_turn = False

    def tick(self, stage: str, share: float | None) -> None:
        self._stop_if_due()
        while not self.has_turn and monotonic() > self.began + limits.LONG_AFTER_SECONDS:
            self.has_turn = self.jobs.turns.acquire(timeout=_GLANCE_SECONDS)
            self._stop_if_due()

    def finish(self) -> None:
        if self.has_turn:
            self.jobs.turns.release()

    def _stop_if_due(self) -> None:
        now = monotonic()
        if self.jobs.stopping():
            raise Refusal(503, Message("The server is stopping."))
        if now > self.began + self.timeout:
            raise GaveUp(
                Message("No answer within {timeout:g} s; nothing is proven.", timeout=self.timeout)
            )
        if now > self.glanced + _GLANCE_SECONDS:
            self.glanced = now
            if anyio.from_thread.run(self.request.is_disconnected):
                raise ClientDisconnect


async def supervise(
    request: Request,
    timeout: Annotated[float, Query(gt=0, le=limits.MAX_SECONDS)] = limits.DEFAULT_SECONDS,
) -> AsyncIterator[None]:
    """A dependency of every route that works. The route's thread inherits the watcher."""
    jobs: Jobs = request.app.state.jobs
    await request.body()
    if jobs.running >= limits.MAX_JOBS:
        raise Refusal(429, Message("The server is busy. Try again in a moment."))
    job = Job(request, jobs, timeout)
    jobs.running += 1
    try:
        with watching(job.tick):
            yield
    finally:
        jobs.running -= 1
        job.finish()
