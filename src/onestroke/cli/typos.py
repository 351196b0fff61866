"""A mistyped command line, explained in the user's language, which Click's own words are not."""

from __future__ import annotations

import os
from collections.abc import Iterable
from difflib import get_close_matches

import click

from onestroke.base.messages import Message
from onestroke.cli.options import UnknownCommand


def explain(error: click.ClickException) -> str:
    ctx: click.Context | None = getattr(error, "ctx", None)
    options = {
        name: option
        for option in (ctx.command.get_params(ctx) if ctx else ())
        for name in (*option.opts, *option.secondary_opts)
        if isinstance(option, click.Option)
    }
    match error:
        case UnknownCommand(message=name) if ctx and os.path.isfile(name):  # noqa: PTH113
            return Message(
                "A command comes before the file, as in: onestroke solve {name}", name=name
            )
        case UnknownCommand(message=name) if ctx and isinstance(ctx.command, click.Group):
            fault = Message("There is no command {name}.", name=name)
            return _with_advice(fault, name, ctx.command.commands, ctx)
        case click.NoSuchOption(option_name=name) if ctx:
            fault = Message("There is no option {name}.", name=name)
            return _with_advice(fault, name, options, ctx)
        case click.MissingParameter(param=click.Option() as option):
            return Message("{option} must be given.", option=option.opts[-1])
        case click.BadParameter(param=click.Option() as option):
            return _takes(option)
        case click.BadOptionUsage(option_name=name) if name in options:
            return _takes(options[name])
        case _ if ctx and isinstance(ctx.command, click.Group):
            return _see_help(Message("Name a command."), ctx)
        case _ if ctx and "inputs" not in ctx.params:
            return _see_help(Message("This command takes only options."), ctx)
    return " ".join(error.format_message().split())


def _with_advice(fault: str, typed: str, names: Iterable[str], ctx: click.Context) -> str:
    if near := get_close_matches(typed, list(names), 1, 0.7):
        return Message("{fault} Did you mean {name}?", fault=fault, name=near[0])
    return _see_help(fault, ctx)


def _see_help(fault: str, ctx: click.Context) -> str:
    return Message("{fault} See `{command} --help`.", fault=fault, command=ctx.command_path)


def _takes(option: click.Option) -> str:
    return Message("{option} takes {what}.", option=option.opts[-1], what=_value_of(option))


def _value_of(option: click.Option) -> str:
    match option.type:
        case _ if option.is_flag:
            return Message("no value")
        case click.STRING if option.nargs == 2:
            return Message("two numbers, {names}", names=option.metavar)
        case _ if option.nargs == 2:
            return Message("two whole numbers, {names}", names=option.metavar)
        case click.Choice(choices=choices):
            return Message("one of: {names}", names=", ".join(choices))
        case click.IntRange(min=least, max=None):
            return Message("a whole number from {least} up", least=least)
        case click.FloatRange(min=least, max=None):
            return Message("a number from {least} up", least=least)
        case click.IntRange(min=least, max=most) | click.FloatRange(min=least, max=most):
            return Message("a number from {least} to {most}", least=least, most=most)
        case click.INT:
            return Message("a whole number")
        case _ if option.name == "memory":
            return Message("a size such as 500M or 2G")
    return Message("a value, {name}", name=option.metavar)
