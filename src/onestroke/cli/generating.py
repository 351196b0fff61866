"""`onestroke generate`: the commands whose boards are made, not read."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

import click

from onestroke.answers import words
from onestroke.answers.boards import Shown
from onestroke.ask.question import needs
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.cli import inputs, options
from onestroke.cli.console import Console
from onestroke.cli.fingerprints import asked
from onestroke.cli.inputs import Failed, Given
from onestroke.cli.options import POSITIVE, booklet, examples, flag, pair
from onestroke.cli.replies import Query
from onestroke.cli.run import Run, Work
from onestroke.cli.workers import workers
from onestroke.model.puzzle import Job
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.run import Source, loaded

MAZE_SIZE = 10, 10

_SHARE = click.FloatRange(0, 1)

_size_and_count = options.together(
    pair("--size", "R C", Message("Rows and columns; by default 6 6, or 10 10 for a maze.")),
    click.option("--count", type=POSITIVE, default=1, metavar="N", help=Message("Make N boards.")),
)

_puzzle_options = options.together(
    _size_and_count,
    click.option(
        "--difficulty",
        type=click.Choice(["easy", "medium", "hard", "expert"]),
        help=Message("The grade that each board must have."),
    ),
    click.option(
        "--holes", type=_SHARE, metavar="SHARE", help=Message("The share of blocked cells, 0 to 1.")
    ),
    click.option(
        "--walls", type=click.IntRange(0), metavar="N", help=Message("Put N walls between cells.")
    ),
    click.option(
        "--mask",
        type=click.Path(readable=False),
        metavar="FILE",
        help=Message("A board whose blocked cells give the outline."),
    ),
    click.option(
        "--symmetry",
        type=click.Choice(["turn", "mirror"]),
        help=Message("A layout that a half turn, or a left to right mirror, leaves the same."),
    ),
    click.option(
        "--template",
        type=click.Path(readable=False),
        metavar="FILE",
        help=Message("A board whose outline, walls and number positions are kept."),
    ),
    flag("--any", "any_", help=Message("Allow more than one solution: fast, at any size.")),
)


@click.group(
    cls=options.Group,
    help=Message("Make levels, Zip puzzles or mazes."),
    epilog=examples(
        "generate level --size 8 8 --difficulty hard",
        "generate zip --count 20 -o booklet.pdf",
        "generate maze --size 30 40 -o maze.png",
    ),
)
@options.language
def generate() -> None:
    pass


@generate.command(
    help=Message("Levels with exactly one solution."),
    epilog=examples(
        "generate level --size 8 8 --difficulty hard",
        "generate level --size 8 8 --hidden-end",
        "generate level --count 1000 --seed 1 --jobs 2 -o levels.jsonl",
    ),
)
@flag(
    "--hidden-end",
    help=Message("Hide the finish: no dead end gives it away. Such a level has 2 to 4 solutions."),
)
@options.together(_puzzle_options, options.running, booklet)
def level(**given: Any) -> int:
    from onestroke.generate import level

    return _puzzles(level, **given)


@generate.command(
    "zip",
    help=Message("Zip puzzles with exactly one solution."),
    epilog=examples(
        "generate zip --size 7 7 --walls 12 --symmetry turn",
        "generate zip --count 20 -o booklet.pdf",
    ),
)
@click.option("--numbers", type=POSITIVE, metavar="N", help=Message("Use N numbers."))
@options.together(_puzzle_options, options.running, booklet)
def zip_(**given: Any) -> int:
    from onestroke.generate import zip

    return _puzzles(zip, **given)


@generate.command(
    help=Message("Levels that grow harder, each with its grade, score, answer and hints."),
    epilog=examples(
        "generate campaign --count 200 --size 4 4 --to 9 9 -o campaign.jsonl",
        "generate campaign --kind zip --include mine.jsonl -o campaign.jsonl",
    ),
)
@click.option(
    "--kind",
    type=click.Choice(["level", "zip"]),
    help=Message("Classic levels, which is the default, or Zip puzzles."),
)
@click.option(
    "--include",
    type=click.Path(readable=False),
    multiple=True,
    metavar="FILE",
    help=Message("Add your own levels, each placed by its score. They are part of --count."),
)
@click.option("--count", type=POSITIVE, default=20, metavar="N", help=Message("Make N boards."))
@pair("--size", "R C", Message("The first level's rows and columns."), default=(4, 4))
@pair(
    "--to",
    "R C",
    Message("The last level's rows and columns; by default 9 9, or --size if that is larger."),
)
@options.together(options.running, booklet)
def campaign(
    size: tuple[int, int], to: tuple[int, int] | None, include: Sequence[str], **given: Any
) -> int:
    from onestroke.generate import campaign

    def levels(count: int, *, kept: object, **options: Any) -> Iterator[Board]:
        """Each level's place depends on all the others, so none that was kept saves any work."""
        own = chain.from_iterable(map(_levels_of, include))
        yield from campaign(count, size=size, to=to, include=own, **options)

    return _make(levels, "stroke", include, **given)


@generate.command(
    help=Message("Mazes, from the top left to the bottom right."),
    epilog=examples(
        "generate maze --size 30 40 -o maze.png",
        "generate maze --braid 0.5 --blocks",
        "generate maze --size 6 6 --count 4 --instructive RDLU -o homework.pdf",
    ),
)
@_size_and_count
@click.option(
    "--style",
    type=click.Choice(["depth-first", "prim", "kruskal", "wilson"]),
    help=Message("The algorithm that carves the maze; depth-first by default."),
)
@click.option(
    "--braid", type=_SHARE, metavar="SHARE", help=Message("The share of dead ends to open, 0 to 1.")
)
@flag(
    "--blocks",
    help=Message("Make walls of blocked cells, not of lines, on a board of 2R+1 by 2C+1."),
)
@click.option(
    "--instructive",
    metavar="ORDER",
    help=Message(
        "Make mazes in which depth-first search in this order, such as RDLU, backtracks at least"
        " twice and misses the shortest route."
    ),
)
@options.together(options.running, booklet)
def maze(size: tuple[int, int] | None, **given: Any) -> int:
    from onestroke.generate import maze

    if given["instructive"] and given["output"] and given["output"].suffix.lower() == ".pdf":
        click.get_current_context().obj.booklet["order"] = given["instructive"]
    return _make(_pack_of(partial(maze, *(size or MAZE_SIZE))), "maze", (), **given)


def _puzzles(
    make: Callable[..., Board],
    size: tuple[int, int] | None,
    mask: str | None,
    template: str | None,
    any_: bool,
    **given: Any,
) -> int:
    files = {"mask": mask, "template": template}
    boards = {role: _only_board(name) for role, name in files.items() if name}
    make = partial(make, *(size or ()), unique=not any_, **boards)
    return _make(_pack_of(make), "stroke", list(filter(None, files.values())), **given)


def _levels_of(name: str) -> Iterator[Board]:
    """`generate` has no options for reading, so each doubt says how `show` would settle it."""
    for source in inputs.sources([name], ReadOptions(job="stroke")):
        try:
            board = loaded(source)
        except BoardError as error:
            if isinstance(source, Failed):  # the file itself, which the error names
                raise
            raise BoardError(
                Message("{id}: {note}", id=source.id or name, note=error.message)
            ) from None
        doubts = tuple(_by_converting(doubt, name) for doubt in board.doubts)
        yield replace(board, reading=board.reading._replace(doubts=doubts))


def _by_converting(doubt: Doubt, name: str) -> Doubt:
    if not doubt.options:
        return doubt
    command = shlex.join(["onestroke", "show", name, *doubt.options, "-o", "new.json"])
    return Doubt(
        Message("{why} For that, convert it first: {command}", why=doubt.message, command=command)
    )


def _only_board(name: str) -> Board:
    board, *others = islice(_levels_of(name), 2)
    if others:
        raise BoardError(
            Message("{name} holds several boards; a mask or a template is one.", name=name)
        )
    for doubt in board.doubts:  # which the new boards do not carry
        note = Message("{id}: {note}", id=board.id or name, note=words.doubt(doubt))
        click.get_current_context().obj.note(note)
    return board


def _pack_of(make: Callable[..., Board]) -> Callable[..., Iterator[Board]]:
    from onestroke.generate import pack

    def boards(count: int, *, seed: int, map: Any, kept: Any, **options: Any) -> Iterator[Board]:
        return pack(partial(make, **options), count, seed=seed, map=map, kept=kept)

    return boards


def _make(
    make: Callable[..., Iterator[Board]],
    job: Job,
    files: Sequence[str],
    *,
    count: int,
    seed: int | None,
    jobs: int,
    scheduler: str | None,
    **given: Any,
) -> int:
    from onestroke.ask.showing import Show
    from onestroke.base.dice import Dice
    from onestroke.cli.resuming import kept_boards

    ctx = click.get_current_context()
    console: Console = ctx.obj
    run = Run(console, files, Shown, **{key: given.pop(key) for key in options.DELIVERY})
    if run.resume and seed is None:
        raise needs("--resume", "--seed")
    note = None
    if seed is None:
        seed = ctx.params["seed"] = Dice(None).below(1_000_000_000)
        note = Message("Repeat this with --seed {seed}.", seed=seed)
    chosen = {name: value for name, value in given.items() if value is not None}
    kept = kept_boards(run.output) if run.resume and run.output else ()
    with workers(console, jobs, scheduler) as spread:
        sources = _made(make(count, seed=seed, map=spread, kept=kept, **chosen), console, note)
        query = Query(Show(job, grade=False, is_counted=given.get("hidden_end", False)), {})
        return run.do(Work(query, sources, lambda: count, asked(ctx), made=True))


def _made(boards: Iterator[Board], console: Console, note: str | None) -> Iterator[Source]:
    """The `note` waits for the first board, so that a refusal is the only line."""
    try:
        yield from map(Given, islice(boards, 1))
        if note:
            console.note(note)
        yield from map(Given, boards)
    except GaveUp as error:
        yield Failed(None, error)
