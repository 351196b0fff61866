"""`serve`: the web page."""

from __future__ import annotations

from typing import Any

import click

from onestroke.base.messages import Message
from onestroke.cli import options
from onestroke.cli.console import Console
from onestroke.cli.options import examples, flag


@options.command(
    help=Message("Open the web page, to paste, edit, play and watch."),
    epilog=examples("serve", "serve --port 9000 --no-browser", "serve --host 0.0.0.0"),
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=Message("The port to listen on; 0 picks a free one."),
)
@click.option(
    "--host",
    metavar="ADDRESS",
    help=Message(
        "Listen on this address. 0.0.0.0 lets other devices in, with the link that is printed."
    ),
)
@click.option(
    "--public", metavar="URL", help=Message("Let everyone in, through a proxy at this address.")
)
@click.option(
    "--proxy",
    "proxies",
    multiple=True,
    metavar="IP",
    help=Message("The proxy of --public, if it is not on this machine."),
)
@flag("--no-browser", help=Message("Only print the address."))
@options.language
@click.pass_obj
def serve(console: Console, /, no_browser: bool, **given: Any) -> None:
    from onestroke import web
    from onestroke.ask.question import needs

    if given["proxies"] and not given["public"]:
        raise needs("--proxy", "--public")
    web.serve(open_browser=not no_browser, lang=console.lang, **given)
