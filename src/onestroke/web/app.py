"""The application: the API, the page's files, and what each failure is turned into."""

import mimetypes
from math import ceil
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from onestroke.base.messages import Message, catalogue
from onestroke.web import limits
from onestroke.web.allowances import Allowance, Allowances
from onestroke.web.guard import Access, Guard, refuse
from onestroke.web.jobs import Jobs
from onestroke.web.replies import UNHEARD, language, misshapen, reply

Seconds = Annotated[float, Query(gt=0, le=limits.MAX_SECONDS)]

_SHORT_BODY = 1 << 16
_MEDIA_TYPES = {  # of every kind of file that we serve: the registry of Windows mistypes some
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def create_app(jobs: Jobs, access: Access | None = None) -> FastAPI:
    """By default the app answers only to loopback names."""
    access, allowances = access or Access(), Allowances()
    app = FastAPI(openapi_url=None)  # FastAPI's own pages load their scripts from outside
    app.add_middleware(Guard, access=access)

    @app.get("/api/messages")
    async def messages(request: Request) -> Response:
        """Every sentence's translation, keyed by its English."""
        return Response(**reply(catalogue(language(request.query_params)), "en")._asdict())

    @app.post("/api/{route}")
    async def ask(
        request: Request, route: str, timeout: Seconds = limits.DEFAULT_SECONDS
    ) -> Response:
        """One of `api.ROUTES`. Even parsing is left to a worker, as a body may be large."""
        allowance = allowances.of(request) if access.public else Allowance()
        if wait := ceil(allowance.wait()):
            if 0 < int(request.headers.get("content-length", 0)) <= _SHORT_BODY:
                await request.body()  # a proxy drops a connection whose body was left unread
            fault = Message("You have asked for much in a short time. Try again in {n} s.", n=wait)
            refused = refuse(request, 429, fault)
            refused.headers["Retry-After"] = str(wait)
            return refused
        with allowance.spent_on(request):
            return Response(**(await jobs.run(request, route, timeout))._asdict())

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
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
