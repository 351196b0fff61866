"""Listen on a port, say where, and run until interrupted."""

from __future__ import annotations

import errno
import secrets
import socket
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address, ip_network
from threading import Thread
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message, translate

if TYPE_CHECKING:
    import uvicorn

    from onestroke.web.guard import Access

DEFAULT_PORT = 8642
LOOPBACK = "127.0.0.1"


def serve(
    *,
    host: str | None = None,
    port: int | None = None,
    open_browser: bool = True,
    lang: str = "en",
    public: str | None = None,
    proxies: Iterable[str] = (),
) -> None:
    """Serve the page until Ctrl-C. Port 0 is any free one; `lang` is that of the terminal's lines.

    With no `host`, only this machine can connect. With one, every request needs a random token,
    which is part of the address that is printed, also as a QR code. With `public`, the address at
    which a reverse proxy offers the page, anyone may ask, within limits. Clients' addresses are
    then taken from `proxies` alone: by default, from this machine.

    >>> serve(port=70000)
    Traceback (most recent call last):
    onestroke.base.errors.BoardError: A port is a number from 0 to 65535, not 70000.
    """
    from onestroke.web.guard import Access

    port, origin = DEFAULT_PORT if port is None else port, public and _origin(public)
    trusted = list(map(_proxy, proxies)) or ([LOOPBACK, "::1"] if public else [])
    with listen(host or LOOPBACK, port) as listener, suppress(KeyboardInterrupt):
        bound, port = listener.getsockname()[:2]
        token = secrets.token_urlsafe(16) if host and not public else None
        names = _names_of(bound)
        with prepared(Access([*names, host or LOOPBACK], token, origin), trusted) as server:
            addresses = [public] if public else []
            addresses += [_address(name, port, token) for name in names]
            _announce(addresses, lang, with_code=token is not None)
            if open_browser and not public:  # some browsers do not return until they are closed
                Thread(target=webbrowser.open, args=addresses[:1], daemon=True).start()
            server.run([listener])


@contextmanager
def prepared(access: Access, proxies: list[str]) -> Iterator[uvicorn.Server]:
    """A server that is ready to run, with workers that last as long as the block."""
    import uvicorn

    from onestroke.web.app import create_app
    from onestroke.web.jobs import Jobs

    with Jobs(stopping=lambda: server.should_exit) as jobs:
        config = uvicorn.Config(
            create_app(jobs, access),
            log_level="error",
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=3,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
        )
        server: uvicorn.Server = uvicorn.Server(config)
        yield server


def listen(host: str, port: int) -> socket.socket:
    """A socket that already accepts connections, so that its address can be printed and opened."""
    if not 0 <= port <= 65535:
        raise BoardError(Message("A port is a number from 0 to 65535, not {port}.", port=port))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            fault = Message(
                "Port {port} is in use. Choose another with --port, or any free one with --port 0.",
                port=port,
            )
        else:
            fault = Message(
                "Cannot listen on {host}, port {port}: {cause}",
                host=host,
                port=port,
                cause=getattr(error, "strerror", error),
            )
        raise BoardError(fault) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener


def _origin(url: str) -> str:
    """As a browser sends it.

    >>> _origin("HTTPS://Example.org:443/puzzles/"), _origin("http://例子.test:8080")
    ('https://example.org', 'http://xn--fsqu00a.test:8080')
    """
    with suppress(ValueError, KeyError):
        parts = urlsplit(url)
        usual, name = {"http": 80, "https": 443}[parts.scheme], parts.hostname
        if name:
            name = f"[{name}]" if ":" in name else name.encode("idna").decode()
            port = "" if parts.port in (None, usual) else f":{parts.port}"
            return f"{parts.scheme}://{name}{port}"
    fault = Message("A public address looks like https://example.org, not {url}.", url=url)
    raise BoardError(fault)


def _proxy(address: str) -> str:
    try:
        return str(ip_network(address, strict=False))
    except ValueError:
        fault = Message("A proxy is an IP address or a network, not {address}.", address=address)
        raise BoardError(fault) from None


def _names_of(bound: str) -> list[str]:
    """The addresses at which a socket can be reached, the likeliest to suit a phone first."""
    if not ip_address(bound).is_unspecified:
        return [bound]
    import ifaddr

    found = {
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    }
    usable = [ip for ip in found if ip.version == ip_address(bound).version]
    usable.sort(key=lambda ip: (ip.is_loopback, ip.is_link_local, not ip.is_private, -int(ip)))
    return [str(ip) for ip in usable] or [LOOPBACK]


def _address(name: str, port: int, token: str | None) -> str:
    host = f"[{name}]" if ":" in name else name
    return f"http://{host}:{port}/" + (f"?token={token}" if token else "")


def _announce(addresses: list[str], lang: str, *, with_code: bool) -> None:
    lines = [Message("The page is at {address}", address=addresses[0])]
    lines += [Message("Also at {address}", address=other) for other in addresses[1:]]
    print(*(translate(line, lang) for line in lines), sep="\n")
    if with_code:
        import segno

        with suppress(UnicodeEncodeError):  # the terminal has no block characters
            segno.make_qr(addresses[0]).terminal(compact=True)
        note = Message("Scan this on the same network. Anyone with the address can use the page.")
        print(translate(note, lang))
    print(translate(Message("Press Ctrl-C to stop."), lang), flush=True)
