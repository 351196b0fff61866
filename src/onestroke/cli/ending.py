"""Each way in which a run can end, as a line, its doubts and a status. Only a proof ends with 1."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import click

from onestroke.answers import words
from onestroke.base.errors import BoardError
from onestroke.base.files import guarding_inputs
from onestroke.base.messages import Message
from onestroke.cli.commands import onestroke
from onestroke.cli.console import Console
from onestroke.cli.faults import EXIT_STATUSES, PipeClosed, explained, is_closed_pipe

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = EXIT_STATUSES["error"], 130, 141


def exit_status(args: Sequence[str] | None) -> int:
    """Run a command line. None is the process's own, whose wildcards Click expands on Windows."""
    console = Console(sys.argv[1:] if args is None else args)
    try:
        with guarding_inputs(set()):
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
        closed = is_closed_pipe(leaving.__context__)
        return PIPE_CLOSED if closed else BAD_INPUT if leaving.code else 0
    except Exception as error:
        if is_closed_pipe(error):
            return PIPE_CLOSED
        status, why = explained(error)
        console.complain(why)
        for doubt in error.doubts if isinstance(error, BoardError) else ():
            console.note(words.doubt(doubt))
        return EXIT_STATUSES[status]
