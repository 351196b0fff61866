"""A question's command: its options, and a run that asks it of every input."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import Field, fields
from functools import partial
from math import inf
from typing import Any

import click

from onestroke.ask.asking import ask
from onestroke.ask.question import POSITIVE, Option, Question, at_most_one
from onestroke.ask.table import Row
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.cli import inputs, options, points
from onestroke.cli.console import Console
from onestroke.cli.fingerprints import asked
from onestroke.cli.replies import Query
from onestroke.cli.run import Run, Work
from onestroke.cli.workers import Map, workers
from onestroke.model.reading import EACH_PIXEL, ReadOptions
from onestroke.run import Source, loaded


def command(row: Row) -> click.Command:
    kind = row.question
    own = [_option(each) for each in fields(kind) if "option" in each.metadata]
    shared = [getattr(options, name) for name in row.shared.split()]
    reading = options.map_reading if kind.READS_PIXELS else options.reading
    declare = options.together(options.inputs, *own, *shared, reading, options.running)
    named = click.command(
        row.command, options.Command, help=kind.HELP, epilog=options.examples(*kind.EXAMPLES)
    )
    return named(declare(lambda **given: _ask_each(kind, given)))


def _option(field: Field[Any]) -> Callable[[Any], Any]:
    spec: Option = field.metadata["option"]
    more: dict[str, Any] = {"type": spec.takes}
    if spec.takes is bool:
        more = {"is_flag": True}
    elif spec.takes is POSITIVE:
        more = {"type": options.POSITIVE}
    elif isinstance(spec.takes, tuple):
        more = {"type": click.Choice(spec.takes)}
    more |= spec.more if spec.more.get("required") else {"default": field.default, **spec.more}
    flag = spec.flag or "--" + field.name.strip("_").replace("_", "-")
    return click.option(flag, field.name, metavar=spec.metavar, help=spec.help, **more)


def _ask_each(kind: type[Question[Any]], given: dict[str, Any]) -> int:
    ctx = click.get_current_context()
    console: Console = ctx.obj
    moves = given.get("moves") and inputs.moves(given["moves"], given["inputs"])
    question, marks = kind.of({**given, "moves": moves})
    at_most_one({"--loop": marks["loop"], Message("a route"): question.job == "maze"})
    names = given["inputs"] or (() if sys.stdin.isatty() else ("-",))
    files = (*names, *filter(None, [given.get("keep_out")]))  # all that --resume must compare
    run = Run(console, files, kind.ANSWER, **{key: given[key] for key in options.DELIVERY})
    if not names and ctx.command.name != "solve":
        raise BoardError(Message("Name a file to read, or - for standard input."))
    told = given.copy()
    if kind.READS_PIXELS:
        told["cell"] = EACH_PIXEL
    cells = points.without_points(marks)
    told.update(job=question.job, start=cells["start"], ends=cells["end"] or ())
    reading = ReadOptions(**{name: told[name] for name in ReadOptions._fields if name in told})
    sources: Iterable[Source]
    sources = inputs.sources(names, reading) if names else [inputs.Given(inputs.ask(console))]
    if question_for := question.in_turn(cells):
        sources = _in_turn(question_for, sources, given["timeout"])
    work = Work(
        Query(question, marks, given["timeout"]),
        sources,
        total=partial(inputs.count, names, reading),
        asked=asked(ctx) + (moves or ""),
        traced=given.get("trace", False),
    )
    threads = None if hasattr(question, "threads") else given.get("threads")  # then, a board each
    with workers(console, given["jobs"], given["scheduler"], threads) as spread:
        if key := question.sorted_by():
            at_most_one({"--sort": True, "--resume": run.resume})
            work = work._replace(sources=_sorted(work, key, spread))
        return run.do(work, spread)


def _sorted(work: Work, key: Question[Any], spread: Map) -> Iterator[Source]:
    """By the value that `key` gives each board. Those that get none keep their order, last."""
    sources = list(work.sources)
    values = list(spread(partial(_value, work.query._replace(question=key)), sources))
    yield from (sources[at] for at in sorted(range(len(sources)), key=values.__getitem__))


def _value(query: Query, source: Source) -> float:
    with suppress(BoardError, GaveUp), Clock(query.timeout):  # it fails again in its turn
        return ask(query.question, loaded(source), **query.marks).value or inf
    return inf


def _in_turn(
    question_for: Callable[[Board], Question[Any]], sources: Iterable[Source], timeout: float
) -> Iterator[Source]:
    """Boards are read here, in order, since no worker sees them all."""
    for source in sources:
        ready = source
        with suppress(BoardError, GaveUp), Clock(timeout):  # it fails again in its turn
            board = loaded(source)
            ready = inputs.Given(board, question=question_for(board))
        yield ready
