"""The `onestroke` command itself, and its list of commands."""

from __future__ import annotations

from collections import UserDict
from importlib import import_module
from typing import Any

import click

from onestroke.ask.table import QUESTIONS
from onestroke.base.clock import COMPILED
from onestroke.base.messages import Message
from onestroke.base.version import __version__
from onestroke.cli import options
from onestroke.cli.options import examples

_OTHERS = {"generate": "generating", "serve": "serving"}  # commands that ask no question


class _Commands(UserDict[str, Any]):
    """Only the command that is run is made."""

    def __getitem__(self, name: str) -> Any:
        if name in _OTHERS:
            return getattr(import_module(f"onestroke.cli.{_OTHERS[name]}"), name)
        from onestroke.cli.questions import command

        return command(self.data[name])


@click.group(
    cls=options.Group,
    commands=_Commands({row.command: row for row in QUESTIONS if row.command} | _OTHERS),
    context_settings={"help_option_names": ["-h", "--help"]},
    help=Message("Paths on grids: one stroke through every cell, and routes through mazes."),
    epilog=examples(
        "solve screenshot.png -o answer.png",
        "maze examples/textbook.txt --order URDL",
        "generate level --size 6 6",
        "serve",
    ),
)
@click.version_option(
    __version__,
    message=f"onestroke %(version)s ({'compiled' if COMPILED else 'uncompiled'} kernels)",
    help=Message("Show the version, and whether the fast compiled code is in use."),
)
@options.language
def onestroke() -> None:
    pass
