"""The application: the API, the page's files, and what each failure is turned into."""

import mimetypes
from collections.abc import Callable, Iterable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from onestroke import __version__
from onestroke.errors import BoardError, GaveUp
from onestroke.messages import Message, catalogue
from onestroke.web.api import api
from onestroke.web.guard import Guard
from onestroke.web.jobs import Jobs
from onestroke.web.replies import language, refuse, reply


def create_app(
    *,
    hosts: Iterable[str] = (),
    token: str | None = None,
    stopping: Callable[[], bool] = lambda: False,
) -> FastAPI:
    """The app, answering to loopback names and `hosts`, and asking for `token` if there is one.

    All work is dropped as soon as `stopping()` is true.
    """
    app = FastAPI(
        title="onestroke",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from outside
        redoc_url=None,
    )
    app.state.jobs = Jobs(stopping)
    app.add_middleware(Guard, hosts=hosts, token=token)
    app.get("/api/messages")(messages)
    app.include_router(api)
    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows often says text/plain
    app.mount("/", StaticFiles(packages=[("onestroke.web", "static")], html=True))
    for kind in (BoardError, GaveUp, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    return app


async def messages(request: Request) -> Response:
    """Every sentence's translation, keyed by its English."""
    return reply(request, catalogue(language(request)))


async def _explain(request: Request, error: Exception) -> Response:
    match error:
        case GaveUp():
            return reply(request, {"status": "unknown", "message": error.message})
        case BoardError():
            return refuse(request, 400, error.message)
        case HTTPException():
            return refuse(request, error.status_code, error.detail)
        case RequestValidationError():
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            fault = Message("Bad request at {place}: {cause}.", place=place, cause=first["msg"])
            return refuse(request, 400, fault)
    return Response(status_code=499)  # the client has gone
