"""Who may ask, and how much they may send.

Any site that the user visits can make the browser send requests to this port. Its `Origin` gives
it away or, if it has pointed its own name at this machine, the `Host` does.
"""

from collections.abc import Iterable
from secrets import compare_digest
from typing import NamedTuple
from urllib.parse import urlsplit

import anyio
from fastapi import HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from onestroke.base.messages import Message
from onestroke.web import limits
from onestroke.web.locked import locked_page
from onestroke.web.replies import language, refusal

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

_WITHOUT_TOKEN = ("/css/", "/icon-", "/manifest.")  # the locked page's, and those sent no cookie


class Access(NamedTuple):
    """Besides loopback names, the server answers to `hosts` and to the host of `public`."""

    hosts: Iterable[str] = ()
    token: str | None = None
    public: str | None = None  # the origin at which a proxy offers it to everyone


def refuse(request: Request, status: int, message: str) -> Response:
    return Response(**refusal(message, language(request.query_params), status)._asdict())


class Guard:
    """ASGI middleware that admits only our own page and programs that know the address."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.token, self.public = app, access.token, access.public
        names = ["localhost", "127.0.0.1", "::1", *access.hosts]
        names += [urlsplit(access.public).hostname or ""] if access.public else []
        self.hosts = {f"[{name}]" if ":" in name else name.lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(HEADERS)
            await send(event)

        if scope["type"] == "http":
            handler = self._turn_away(Request(scope)) or self.app
            await handler(scope, _limited(receive), send_with_headers)

    def _turn_away(self, request: Request) -> Response | None:
        path, host = request.scope["path"], request.headers.get("host", "").lower()
        if path == "/health":  # a proxy's probe knows neither our name nor the token
            return JSONResponse({"status": "ok"})
        if path == "/share":  # a share that no service worker caught; its body is not read
            return RedirectResponse("./#shared", 303)
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in self.hosts:
            return refuse(request, 403, Message("This server does not answer to that host name."))
        own = f"http://{host}"
        if request.headers.get("origin", own).lower() not in (own, self.public):
            return refuse(request, 403, Message("Requests from other sites are refused."))
        if self.token and (unwelcome := self._check_token(request, self.token)):
            return unwelcome
        if int(request.headers.get("content-length", 0)) > limits.MAX_BODY_BYTES:
            return refuse(request, 413, _too_large())
        return None

    def _check_token(self, request: Request, token: str) -> Response | None:
        """Move a token in the address to a cookie, so that links to boards do not give it away."""

        def matches(offered: str) -> bool:
            return compare_digest(offered.encode(), token.encode())

        cookie = f"onestroke-{request.scope['server'][1]}"  # browsers share cookies among ports
        path, pasted = request.scope["path"], request.query_params.get("token", "")
        if path == "/" and matches(pasted.rpartition("token=")[2].partition("#")[0].strip()):
            welcome = RedirectResponse("./", 303)
            welcome.set_cookie(cookie, token, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if matches(request.cookies.get(cookie, "")) or matches(bearer):
            return None
        if path.startswith(_WITHOUT_TOKEN) and ".." not in path:
            return None
        if "text/html" in request.headers.get("accept", ""):
            return locked_page(request)
        fault = Message("Open the whole address that the server printed, with its token.")
        return refuse(request, 403, fault)


def _limited(receive: Receive) -> Receive:
    """`receive`, refusing a body that turns out too large or comes too slowly."""
    size, deadline = 0, anyio.current_time() + limits.UPLOAD_SECONDS
    complete = False

    async def receive_within_limits() -> Event:
        nonlocal size, complete
        if complete:
            return await receive()
        with anyio.CancelScope(deadline=deadline):
            event = await receive()
            size += len(event.get("body", b""))
            complete = not event.get("more_body")
            if size > limits.MAX_BODY_BYTES:
                raise HTTPException(413, _too_large())
            return event
        raise HTTPException(408, Message("The upload took too long."))

    return receive_within_limits


def _too_large() -> Message:
    return Message(
        "The page takes at most {size} MB at once; the command reads larger files.",
        size=limits.MAX_BODY_BYTES >> 20,
    )
