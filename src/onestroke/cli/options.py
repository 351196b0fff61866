"""The options that commands share, and Click's classes with help in the user's language."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from onestroke.cli.console import Console
from onestroke.errors import BoardError
from onestroke.messages import LANGUAGES, Message, catalogue

F = TypeVar("F", bound=Callable[..., Any])

DEFAULT_TIMEOUT = 60
POSITIVE = click.IntRange(min=1)
DELIVERY = ("as_json", "output", "resume")

_NOT_ASKED = (*DELIVERY, "inputs", "jobs", "scheduler", "timeout", "trace")
# Click's own words, named here so that the catalogue must hold them.
_CLICKS_OWN = Message("Options"), Message("Commands"), Message("Show this message and exit.")


class _Formatter(click.HelpFormatter):
    """Click keeps help as plain text, so its translation is looked up as it is written."""

    def say(self, text: str) -> str:
        console = click.get_current_context().ensure_object(Console)
        return console.say(catalogue(console.lang).get(text, text))

    def write_heading(self, heading: str) -> None:
        super().write_heading(self.say(heading))

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, self.say(Message("Usage: ")))

    def write_text(self, text: str) -> None:
        super().write_text(self.say(text))

    def write_dl(self, rows: Iterable[tuple[str, str]], *args: Any, **kwargs: Any) -> None:
        said = [(name, self.say(text.partition("  [")[0])) for name, text in rows]
        super().write_dl(said, *args, **kwargs)


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    context_class = _Context

    def get_short_help_str(self, limit: int = 45) -> str:
        return self.help or ""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(Message("Examples")):
            formatter.write(self.epilog or "")


class Group(Command, click.Group):
    command_class = Command
    group_class = type

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def examples(*lines: str) -> str:
    """An epilog of command lines."""
    return "".join(f"  onestroke {line}\n" for line in lines)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def flag(*names: str, help: str) -> Callable[[F], F]:
    return click.option(*names, is_flag=True, help=help)


def pair(name: str, metavar: str, help: str, **more: Any) -> Callable[[F], F]:
    return click.option(name, type=int, nargs=2, metavar=metavar, help=help, **more)


def asked(ctx: click.Context) -> str:
    """The command, with every option that has a say in its answers."""
    deciding = sorted(item for item in ctx.params.items() if item[0] not in _NOT_ASKED)
    return f"{ctx.command_path} {deciding}"


def needs(option: str, other: str) -> BoardError:
    return BoardError(Message("{option} needs {other}.", option=option, other=other))


def at_most_one(given: dict[str, object]) -> None:
    names = [name for name, value in given.items() if value]
    if len(names) > 1:
        raise BoardError(Message("{one} cannot go with {other}.", one=names[0], other=names[1]))


def size_in_bytes(text: str) -> int:
    """`500M` or `2 GB`; a bare number is of bytes.

    >>> size_in_bytes("1.5k"), size_in_bytes("2 MiB")
    (1536, 2097152)
    """
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([KMGT]?)I?B?", text.upper())
    if not found:
        raise ValueError(f"{text!r} is not a size such as 500M or 2G.")
    return int(float(found[1]) * (1 << 10 * " KMGT".index(found[2] or " ")))


def _set_on_console(ctx: click.Context, option: click.Parameter, value: object) -> None:
    if value and option.name:
        setattr(ctx.ensure_object(Console), option.name, value)


def _check_format(ctx: click.Context, option: click.Parameter, name: str | None) -> str | None:
    return name and click.Choice(_formats(), case_sensitive=False).convert(name, option, ctx)


def _formats(*completing: Any) -> list[str]:
    from onestroke.formats import FORMATS

    return [name for name in FORMATS if not completing or name.startswith(completing[-1])]


_SETTING: dict[str, Any] = {"is_eager": True, "expose_value": False, "callback": _set_on_console}

language = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    help=Message("The language; by default, the locale's."),
    **_SETTING,
)

inputs = click.argument(
    "inputs", nargs=-1, type=click.Path(allow_dash=True, readable=False), metavar="[INPUT]..."
)

reading = together(
    pair("--start", "R C", Message("The start's row and column, from 0.")),
    pair("--end", "R C", Message("The end; repeat it to allow several."), multiple=True),
    pair("--start-pixel", "X Y", Message("The start, as a point of a picture.")),
    pair("--end-pixel", "X Y", Message("The end, as a point of a picture.")),
    click.option(
        "--format",
        metavar="NAME",
        callback=_check_format,
        shell_complete=_formats,
        help=Message("The input's format, where it is in doubt."),
    ),
    click.option("--blocked", metavar="CHARS", help=Message("The characters of blocked cells.")),
)

loop = flag("--loop", help=Message("The stroke must end beside its start."))

running = together(
    click.option(
        "--timeout",
        type=click.FloatRange(min=0),
        default=DEFAULT_TIMEOUT,
        metavar="S",
        help=Message("Seconds for each board: 60, or inf for no limit."),
    ),
    click.option("--seed", type=int, metavar="N", help=Message("Make random choices repeat.")),
    flag("--json", "as_json", help=Message("Print one line of JSON for each board.")),
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help=Message("Write .txt .json .jsonl .svg .png .gif or .pdf."),
    ),
    click.option(
        "--jobs", type=POSITIVE, default=1, metavar="N", help=Message("Use N processes for a pack.")
    ),
    click.option("--scheduler", metavar="ADDRESS", help=Message("Run a pack on a Dask cluster.")),
    flag("--resume", help=Message("Go on with an unfinished -o FILE.jsonl.")),
    click.option("--ascii", is_flag=True, help=Message("Draw maps in plain ASCII."), **_SETTING),
    language,
)
