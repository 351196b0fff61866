"""The options that commands share, and Click's classes with help in the user's language."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from onestroke.base.errors import BoardError
from onestroke.base.messages import LANGUAGES, Message, catalogue
from onestroke.cli import points
from onestroke.cli.console import Console

F = TypeVar("F", bound=Callable[..., Any])

DEFAULT_TIMEOUT = 60
POSITIVE = click.IntRange(min=1)
DELIVERY = ("as_json", "output", "resume")

# Click's own words, named here so that the catalogue must hold them.
_CLICKS_OWN = Message("Options:"), Message("Commands:"), Message("Show this message and exit.")


class _Formatter(click.HelpFormatter):
    """Click keeps help as plain text, so its translation is looked up as it is written."""

    def say(self, text: str) -> str:
        console = click.get_current_context().ensure_object(Console)
        return console.say(catalogue(console.lang).get(text, text))

    def write_heading(self, heading: str) -> None:
        self.write(f"{self.say(heading + ':')}\n")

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

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = ctx  # which Click's parser leaves out of some
            raise

    def get_short_help_str(self, limit: int = 45) -> str:
        return self.help or ""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(Message("Examples:").removesuffix(":")):
            formatter.write(self.epilog or "")


class UnknownCommand(click.UsageError):
    """Its message is the word that was typed."""


class Group(Command, click.Group):
    command_class = Command
    group_class = type

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and not ctx.resilient_parsing:
            raise UnknownCommand(cmd_name, ctx)
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def command(*, help: str, epilog: str) -> Callable[[Callable[..., Any]], Command]:
    return click.command(cls=Command, help=help, epilog=epilog)


def examples(*lines: str) -> str:
    """An epilog of command lines."""
    return "".join(f"  onestroke {line}\n" for line in lines)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def flag(*names: str, help: str, **more: Any) -> Callable[[F], F]:
    return click.option(*names, is_flag=True, help=help, **more)


def pair(name: str, metavar: str, help: str, type: Any = int, **more: Any) -> Callable[[F], F]:
    return click.option(name, type=type, nargs=2, metavar=metavar, help=help, **more)


def _use_ascii(ctx: click.Context, option: click.Parameter, wanted: bool) -> None:
    ctx.ensure_object(Console).ascii = wanted


def _keep_for_booklet(ctx: click.Context, option: click.Parameter, value: object) -> None:
    """These options shape the file and no answer, so the console carries them."""
    if value is not None:
        ctx.ensure_object(Console).booklet[str(option.name)] = value


def _only_one(ctx: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    if len(set(values)) > 1:
        raise BoardError(Message("{option} can be given only once.", option=option.opts[0]))
    return values[0] if values else None


def _marks(ctx: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(points.parsed(words, option.opts[0]) for words in values)


def _one_mark(ctx: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    return _only_one(ctx, option, _marks(ctx, option, values))


def _check_format(ctx: click.Context, option: click.Parameter, name: str | None) -> str | None:
    """No `click.Choice`, since its names are known only once the readers are imported."""
    if name is not None and name.lower() not in _formats():
        what = Message("one of: {names}", names=", ".join(_formats()))
        raise BoardError(Message("{option} takes {what}.", option="--format", what=what))
    return name and name.lower()


def _formats(*completing: Any) -> list[str]:
    from onestroke.readers import FORMATS

    return [name for name in FORMATS if not completing or name.startswith(completing[-1])]


_ONCE = {"multiple": True, "callback": _only_one}

language = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    help=Message("The language. By default, that of your system."),
    expose_value=False,  # the console reads it, before Click can have anything to say
)

inputs = click.argument(
    "inputs", nargs=-1, type=click.Path(allow_dash=True, readable=False), metavar="[INPUT]..."
)

map_reading = together(
    flag("--ignore-yaw", help=Message("Do not turn a ROS map by its origin's yaw.")),
    flag(
        "--keep-margin",
        help=Message("Count the space outside a floor plan's outer walls as floor too."),
    ),
)

reading = together(
    pair(
        "--start",
        "R C",
        Message("The start's row and column, from 0. On a ROS map, also x and y, as in 1.5m 2m."),
        str,
        multiple=True,
        callback=_one_mark,
    ),
    pair(
        "--end",
        "R C",
        Message("The end; repeat it to allow several."),
        str,
        multiple=True,
        callback=_marks,
    ),
    pair("--start-pixel", "X Y", Message("The start, as a point of a picture."), **_ONCE),
    pair("--end-pixel", "X Y", Message("The end, as a point of a picture."), **_ONCE),
    click.option(
        "--format",
        metavar="NAME",
        callback=_check_format,
        shell_complete=_formats,
        help=Message("Read the input in this format, such as costs, pack or zip."),
    ),
    click.option(
        "--blocked",
        metavar="CHARS",
        help=Message("The characters that stand for walls, such as 0 or '#T'."),
    ),
    click.option(
        "--encoding", metavar="NAME", help=Message("The input's encoding, such as cp1252.")
    ),
    click.option(
        "--cell",
        metavar="SIZE",
        help=Message("Read a floor plan or ROS map in cells of this size: 6 pixels, or 0.3m."),
    ),
    map_reading,
)

loop = flag("--loop", help=Message("The stroke must end beside its start."))

threads = click.option(
    "--threads",
    type=POSITIVE,
    metavar="N",
    help=Message("Use N threads. By default, one for each core."),
)

running = together(
    click.option(
        "--timeout",
        type=click.FloatRange(min=0),
        default=DEFAULT_TIMEOUT,
        metavar="S",
        help=Message("Seconds allowed for each board: 60 by default, or inf for no limit."),
    ),
    click.option(
        "--seed",
        type=int,
        metavar="N",
        help=Message("Get the same random choices whenever N is the same."),
    ),
    flag("--json", "as_json", help=Message("Print one line of JSON for each board.")),
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help=Message("Write a file. Its ending chooses the format, such as .json, .png or .pdf."),
    ),
    click.option(
        "--jobs",
        type=POSITIVE,
        default=1,
        metavar="N",
        help=Message("Share a pack (a file of many boards) among N processes."),
    ),
    click.option("--scheduler", metavar="ADDRESS", help=Message("Run a pack on a Dask cluster.")),
    flag("--resume", help=Message("Go on with an unfinished -o FILE.jsonl.")),
    flag(
        "--ascii",
        help=Message("Draw maps in plain ASCII."),
        expose_value=False,
        callback=_use_ascii,
    ),
    language,
)

booklet = together(
    *(
        click.option(
            name,
            type=kind,
            metavar=metavar,
            help=help,
            expose_value=False,
            callback=_keep_for_booklet,
        )
        for name, kind, metavar, help in (
            ("--title", str, "TEXT", Message("The title of a .pdf booklet.")),
            (
                "--paper",
                click.Choice(["a4", "letter"], case_sensitive=False),
                None,
                Message("The booklet's paper size; a4 by default."),
            ),
            (
                "--per-page",
                click.IntRange(1, 30),
                "N",
                Message("How many puzzles go on each page."),
            ),
        )
    )
)
