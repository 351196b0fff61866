"""The application: the API, the page's files, and what each failure is turned into."""

import mimetypes
from collections.abc import Iterable
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from onestroke.messages import catalogue
from onestroke.web import limits
from onestroke.web.guard import Guard, refuse
from onestroke.web.jobs import Jobs
from onestroke.web.replies import UNHEARD, language, misshapen, reply

Seconds = Annotated[float, Query(gt=0, le=limits.MAX_SECONDS)]


def create_app(jobs: Jobs, *, hosts: Iterable[str] = (), token: str | None = None) -> FastAPI:
    """The app, answering to loopback names and `hosts`, and asking for `token` if there is one."""
    app = FastAPI(openapi_url=None)  # FastAPI's own pages load their scripts from outside
    app.add_middleware(Guard, hosts=hosts, token=token)

    @app.get("/api/messages")
    async def messages(request: Request) -> Response:
        """Every sentence's translation, keyed by its English."""
        return Response(**reply(catalogue(language(request.query_params)), "en")._asdict())

    @app.post("/api/{route}")
    async def ask(
        request: Request, route: str, timeout: Seconds = limits.DEFAULT_SECONDS
    ) -> Response:
        """One of `api.ROUTES`. Even parsing is left to a worker, as a body may be large."""
        return Response(**(await jobs.run(request, route, timeout))._asdict())

    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows often says text/plain
    app.mount("/", StaticFiles(packages=[("onestroke.web", "static")], html=True))
    for kind in (RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    lang = language(request.query_params)
    match error:
        case RequestValidationError():
            return Response(**misshapen(error.errors()[0], lang)._asdict())
        case HTTPException():
            return refuse(request, error.status_code, error.detail)
    return Response(**UNHEARD._asdict())
