"""Each way in which a run can end, as at most one line and a status. Only a proof ends with 1."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import click

from onestroke.cli import INTERRUPTED
from onestroke.cli.commands import onestroke
from onestroke.cli.console import Console
from onestroke.cli.faults import PipeClosed, spoken
from onestroke.errors import GaveUp
from onestroke.messages import Message

BAD_INPUT, UNKNOWN, PIPE_CLOSED = 2, 3, 141


def exit_status(args: Sequence[str] | None) -> int:
    """Run a command line. None is the process's own, whose wildcards Click expands on Windows."""
    console = Console(sys.argv[1:] if args is None else args)
    try:
        status = _run(args, console)
        if console.parting:
            console.note(console.parting)
    except PipeClosed:
        return PIPE_CLOSED
    return status


def _run(args: Sequence[str] | None, console: Console) -> int:
    try:
        return int(onestroke.main(args, "onestroke", standalone_mode=False, obj=console) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        console.print(error.format_message())
        return 0
    except click.ClickException as error:
        from onestroke.cli.typos import explain

        console.complain(explain(error))
        return BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        console.note(Message("Stopped."))
        return INTERRUPTED
    except SystemExit as leaving:  # Click's own way out, after completion or help to a closed pipe
        closed = isinstance(leaving.__context__, BrokenPipeError)
        return PIPE_CLOSED if closed else BAD_INPUT if leaving.code else 0
    except Exception as error:
        fault = spoken(error)
        console.complain(fault.message)
        return UNKNOWN if isinstance(fault, GaveUp) else BAD_INPUT
