"""Keep a request's work within its time, and stop it if its client goes."""

from asyncio import TimerHandle, get_running_loop
from collections.abc import Callable
from contextlib import nullcontext
from time import monotonic

from anyio import Semaphore, from_thread, move_on_after, to_thread
from fastapi import Request

from onestroke.messages import Message
from onestroke.web import limits, memory
from onestroke.web.replies import UNHEARD, Reply, language, refusal, unknown
from onestroke.web.workers import Workers

_WITH_PICTURES = ("read", "export")
_IDLE_SECONDS = 1.0


class Jobs:
    """All the work of one server. It is dropped as soon as `stopping()` is true."""

    def __init__(self, workers: Workers, stopping: Callable[[], bool]) -> None:
        self.workers, self.stopping = workers, stopping
        self.running = 0
        self.picture_turns = Semaphore(limits.MAX_PICTURE_JOBS)
        self.tidying: TimerHandle | None = None
        memory.give_back()

    async def run(self, request: Request, route: str, timeout: float) -> Reply:
        body, query = await request.body(), dict(request.query_params)
        lang, deadline = language(query), monotonic() + timeout
        if self.running >= limits.MAX_JOBS:
            return refusal(Message("The server is busy. Try again in a moment."), lang, 429)
        late = Message("No answer within {timeout:g} s; nothing is proven.", timeout=timeout)

        def excuse() -> Reply | None:
            if self.stopping():
                return refusal(Message("The server is stopping."), lang, 503)
            if monotonic() > deadline:
                return unknown(late, lang)
            return UNHEARD if from_thread.run(request.is_disconnected) else None

        self.running += 1
        try:
            with move_on_after(timeout):  # ends the wait for a turn; `excuse` ends the work
                async with self.picture_turns if route in _WITH_PICTURES else nullcontext():
                    return await to_thread.run_sync(self.workers.ask, route, body, query, excuse)
            return unknown(late, lang)
        finally:
            self.running -= 1
            if self.tidying:
                self.tidying.cancel()
            self.tidying = get_running_loop().call_later(_IDLE_SECONDS, memory.give_back)
