"""The `onestroke` command. It holds no rule of any puzzle.

`commands` and `options` declare it. `run` takes each board of `inputs` through one of the
`questions`, and hands the `replies` to the `console` and to the file of `outputs`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from onestroke.cli.commands import onestroke
from onestroke.cli.console import Console
from onestroke.cli.faults import PipeClosed, spoken
from onestroke.errors import GaveUp
from onestroke.messages import Message

BAD_INPUT, UNKNOWN, INTERRUPTED, PIPE_CLOSED = 2, 3, 130, 141


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and exit with its status."""
    console = Console()
    try:
        status = _status(args, console)
        if console.parting:
            console.note(console.parting)
    except PipeClosed:
        status = PIPE_CLOSED
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _status(args: Sequence[str] | None, console: Console) -> int:
    """Turn each way of ending into one line and a status. Only a proof may end with 1."""
    try:
        return int(onestroke.main(args, "onestroke", standalone_mode=False, obj=console) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        console.print(error.format_message())
        return 0
    except click.ClickException as error:
        console.complain(" ".join(error.format_message().split()))
        return BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        console.note(Message("Stopped."))
        return INTERRUPTED
    except Exception as error:
        fault = spoken(error)
        console.complain(fault.message)
        return UNKNOWN if isinstance(fault, GaveUp) else BAD_INPUT
