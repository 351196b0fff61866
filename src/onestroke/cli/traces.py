"""`--trace`: a search told frame by frame, and on a terminal as an animation."""

from __future__ import annotations

import sys
from itertools import islice
from math import ceil
from time import sleep

from onestroke.answers.answer import Answer, present
from onestroke.base.messages import Message
from onestroke.cli.console import Console, terminal_size
from onestroke.model.replay import Playback
from onestroke.render.figure import Figure
from onestroke.render.terminal import lines_of, render
from onestroke.render.terminal_marks import DEAD_END, NEXT, ROUTE, Sketch

FRAME_SECONDS = 0.25
FILM_SECONDS = 10
MAX_FILM_FRAMES = 300  # a longer search is sampled
MAX_CELLS = 20_000_000  # over all frames; a longer one is cut short


def play(console: Console, aside: bool, answer: Answer) -> None:
    """Replay the search behind an answer: on standard error if `aside`, to keep JSON clean."""
    figure = present(answer).figures()[-1]
    if not ((replay := figure.replay) and (total := replay.outcomes)):
        return
    stream = sys.stderr if aside else sys.stdout
    style, board = console.style(stream), figure.puzzle
    if not style.screen.fits(board):
        console.note(Message("The board is too large to trace here. Try -o trace.gif."))
        return
    height = lines_of(board) + 1
    animated = style.screen.cursor and height < terminal_size(stream).lines
    shown = min(total, MAX_CELLS // (board.rows * board.cols + 100))
    every = ceil(shown / MAX_FILM_FRAMES) if animated else 1
    playback = Playback(replay)
    for outcome in islice(playback.outcomes(), 0, shown, every):
        drawn = render(_sketch(figure, playback), style.screen)
        text = f"{style.say(playback.caption(outcome))}\n{drawn}"
        console.print(text if animated else text + "\n", aside=aside)
        if animated:
            sleep(min(FRAME_SECONDS, FILM_SECONDS * every / shown))
            stream.write(f"\x1b[{height}A\x1b[J")
    stream.flush()
    if shown < total:
        console.note(Message("The trace stops at {n:,} of {total:,}.", n=shown, total=total))


def _sketch(figure: Figure, playback: Playback) -> Sketch:
    if figure.job == "stroke":
        return Sketch(figure.puzzle).stroke(playback.path[0], playback.moves())
    return (
        Sketch(figure.puzzle, maze=True)
        .mark([*playback.dead_ends, *playback.expanded], DEAD_END)
        .mark(playback.frontier, NEXT)
        .mark(playback.path, ROUTE)
    )
