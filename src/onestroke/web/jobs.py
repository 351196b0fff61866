"""Keep a request's work within its time, and stop it if its client goes."""

from collections.abc import Callable
from contextlib import nullcontext
from time import monotonic

from anyio import Semaphore, from_thread, move_on_after, to_thread
from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from onestroke.errors import GaveUp
from onestroke.messages import Message
from onestroke.web import limits
from onestroke.web.replies import Reply
from onestroke.web.workers import Workers

_WITH_PICTURES = ("read", "export")


class Jobs:
    """All the work of one server. It is dropped as soon as `stopping()` is true."""

    def __init__(self, workers: Workers, stopping: Callable[[], bool]) -> None:
        self.workers, self.stopping = workers, stopping
        self.running = 0
        self.picture_turns = Semaphore(limits.MAX_PICTURE_JOBS)

    async def run(self, request: Request, route: str, timeout: float) -> Reply:
        body = await request.body()
        if self.running >= limits.MAX_JOBS:
            raise HTTPException(429, Message("The server is busy. Try again in a moment."))
        deadline = monotonic() + timeout

        def glance() -> None:
            if self.stopping():
                raise HTTPException(503, Message("The server is stopping."))
            if monotonic() > deadline:
                raise _late(timeout)
            if from_thread.run(request.is_disconnected):
                raise ClientDisconnect

        self.running += 1
        try:
            with move_on_after(timeout):  # ends the wait for a turn; `glance` ends the work
                async with self.picture_turns if route in _WITH_PICTURES else nullcontext():
                    query = dict(request.query_params)
                    return await to_thread.run_sync(self.workers.ask, route, body, query, glance)
            raise _late(timeout)
        finally:
            self.running -= 1


def _late(timeout: float) -> GaveUp:
    return GaveUp(Message("No answer within {timeout:g} s; nothing is proven.", timeout=timeout))
