"""Give each request a worker, keep it within its time, and stop it if its client goes.

A few requests at a time have a turn on a worker that is already running. One that proves slow
gives up its turn and goes on at a lower priority, so quick ones never wait long for it.
"""

import asyncio
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from time import monotonic
from typing import Self

from fastapi import Request

from onestroke.base.messages import Message
from onestroke.base.processes import Job, Pool, WorkerKilled, call_by_name
from onestroke.web import limits
from onestroke.web.replies import UNHEARD, Reply, language, refusal, unknown

TURNS = min(8, 1 + (os.cpu_count() or 1))
QUICK_SECONDS = 0.25
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
_PRELOADED = ["onestroke.web.api", "onestroke.readers.pictures.choice"]
_GLANCE_SECONDS = 0.05


class Jobs:
    """All the work of one server. It is dropped as soon as `stopping()` is true."""

    def __init__(self, stopping: Callable[[], bool]) -> None:
        self.stopping = stopping
        self.admitted = 0
        self.turns = asyncio.Semaphore(TURNS)
        pictures = asyncio.Semaphore(limits.MAX_PICTURE_JOBS)
        floors = asyncio.Semaphore(limits.MAX_COVERAGE_JOBS)
        self.memory_turns = {"read": pictures, "export": pictures, "coverage": floors}

    def __enter__(self) -> Self:
        self.pool = Pool(limits.MAX_JOBS, START_METHOD, warm=TURNS, preload=_PRELOADED)
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.shutdown()

    async def run(self, request: Request, route: str, timeout: float) -> Reply:
        """The reply. However it ends, `request.state.seconds` is then the CPU time that it cost."""
        request.state.seconds = 0.0
        body, query = await request.body(), dict(request.query_params)
        lang = language(query)
        if self.admitted >= limits.MAX_JOBS:
            return refusal(Message("The server is busy. Try again in a moment."), lang, 429)
        self.admitted += 1
        work = asyncio.create_task(self._work(request, route, body, query))
        try:
            async with asyncio.timeout(timeout):
                while not (await asyncio.wait([work], timeout=_GLANCE_SECONDS))[0]:
                    if self.stopping():
                        return refusal(Message("The server is stopping."), lang, 503)
                    if await request.is_disconnected():
                        return UNHEARD
            return work.result()
        except TimeoutError:
            late = Message("No answer within {timeout:g} s; nothing is proven.", timeout=timeout)
            return unknown(late, lang)
        except (MemoryError, WorkerKilled, OSError):
            why = Message("The work was cut short, probably for lack of memory; nothing is proven.")
            return unknown(why, lang)
        except Exception:
            traceback.print_exc()
            fault = Message("This is a fault in onestroke. The server's terminal has details.")
            return refusal(fault, lang, 500)
        finally:
            self.admitted -= 1
            if work.cancel():
                await asyncio.wait([work])

    async def _work(
        self, request: Request, route: str, body: bytes, query: Mapping[str, str]
    ) -> Reply:
        job = Job[Reply]()
        try:
            async with self.memory_turns.get(route) or nullcontext():
                async with self.turns:
                    job = self.pool.submit(
                        call_by_name, "onestroke.web.api:answer", route, body, query
                    )
                    reply = asyncio.wrap_future(job)
                    while not job.done() and not _is_slow(job):
                        await asyncio.wait([reply], timeout=_GLANCE_SECONDS)
                if not job.done():
                    job.demote()
                return await reply
        finally:
            job.cancel()
            request.state.seconds = job.seconds


def _is_slow(job: Job[Reply]) -> bool:
    """The start of a worker does not count, or a spawned one would never be kept."""
    return job.begun is not None and monotonic() - job.begun > QUICK_SECONDS
