"""An animated GIF: a path being drawn, a search at work, or random attempts."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from math import ceil

import numpy as np
from PIL import Image

from onestroke.base.messages import Message
from onestroke.model.highlight import Highlight
from onestroke.model.path import Path
from onestroke.model.replay import Glimpse, Playback
from onestroke.render.deadline import tick
from onestroke.render.layout import Layout
from onestroke.render.looks import EARTH, Cells, Poster
from onestroke.render.palette import ALERT, PAPER, TILE, ramp
from onestroke.render.ribbon import Extent
from onestroke.render.scene import Scene
from onestroke.render.to_image import Painter

Frame = tuple[Scene, int]  # and how many milliseconds it stays

LONGEST_SIDE = 900
MOST_FRAMES = 90
LOST_ATTEMPTS_SHOWN = 6

_POSTER_FRAMES = 12
_PAUSE = 600
_LAST_PAUSE = 2500


def to_gif(layout: Layout) -> bytes:
    last = layout.scene()
    frames = [*_frames(layout), (last, _LAST_PAUSE)]
    width, height = last.width, max(scene.height for scene, _ in frames)
    painter = Painter(min(1, LONGEST_SIDE / max(width, height)))
    palette = _palette(painter.paint(last), terrain=layout.board.grid.has_costs)
    images = (
        painter.paint(scene._replace(width=width, height=height)).quantize(
            palette=palette, dither=Image.Dither.NONE
        )
        for scene, _ in frames
    )
    file = BytesIO()
    next(images).save(
        file,
        "GIF",
        save_all=True,
        append_images=images,
        duration=[duration for _, duration in frames],
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def _frames(layout: Layout) -> Iterator[Frame]:
    """What leads up to the finished picture."""
    if layout.figure.is_bare:
        return
    most = _POSTER_FRAMES if isinstance(layout.look, Poster) else MOST_FRAMES
    words = ""
    if (replay := layout.figure.replay) and replay.glimpses:
        yield from _search(layout, replay.glimpses(most), most)
        return
    if replay and not replay.restarts:
        yield from _search(layout, _first_backtracks(layout, Playback(replay), most), most)
        most //= 3
        words = Message("{n:backtrack/backtracks}", n=replay.outcomes)
    elif replay:
        most //= 3
        yield from _lost_attempts(layout, Playback(replay), ceil(most / 3))
        words = Message("Attempt {n:,}", n=replay.outcomes)
    yield from _drawing(layout, layout.path, words, most)


def _drawing(layout: Layout, path: Cells, words: str, most: int, each: int = 3) -> Iterator[Frame]:
    """`path` growing, in `each` frames to a move or else in `most`."""
    count = min(most, each * (len(path) - 1) + 1)
    for shown in np.linspace(1, len(path), max(0, count)).tolist():
        yield (
            layout.captioned(layout.moment(path, Extent(shown, layout.whole)), words),
            _delay(count),
        )


def _lost_attempts(layout: Layout, playback: Playback, most: int) -> Iterator[Frame]:
    for _ in islice((step for step in playback if step.kind == "lose"), LOST_ATTEMPTS_SHOWN):
        number, path = playback.attempt, np.array(playback.path, np.int32)
        for scene, _ in _drawing(layout, path, Message("Attempt {n:,}", n=number), most, each=1):
            yield scene, 70
        missed = layout.board.to_array()
        missed[*path.T] = False
        shading = [layout.look.fill(missed, ALERT, 0.45)]
        stuck = layout.moment(path, Extent(len(path), layout.whole), shading)
        yield layout.captioned(stuck, Message("Attempt {n:,} is stuck", n=number)), _PAUSE


def _search(layout: Layout, glimpses: Iterator[Glimpse], most: int) -> Iterator[Frame]:
    """A search's path growing and shrinking, or its frontier spreading, and the cells behind."""
    for path, done, frontier, words in glimpses:
        tick()
        highlights = [*([done] if done else []), Highlight("frontier", frontier)]
        cells = path.to_array() if path else layout.path[:0]
        extent = Extent(len(cells), max(len(cells) + 1, layout.whole))
        scene = layout.moment(
            cells, extent, [layout.shading(each) for each in highlights if each.cells]
        )
        yield layout.captioned(scene, words), 2 * _delay(most)


def _first_backtracks(layout: Layout, playback: Playback, most: int) -> Iterator[Glimpse]:
    """The first walk at a run, and then step by step."""
    hurry = 1 + 4 * layout.whole // most
    steps = (step for n, step in enumerate(playback) if playback.dead_ends or n % hurry == 0)
    for _ in islice(steps, most):
        path = Path(playback.path[0], playback.moves())
        yield Glimpse(path, words=Message("{n:backtrack/backtracks}", n=len(playback.dead_ends)))


def _delay(frames: int) -> int:
    """Milliseconds for each of `frames`, so that together they take three or four seconds."""
    return int(np.clip(400 // max(1, frames), 4, 8)) * 10


def _palette(last: Image.Image, *, terrain: bool) -> Image.Image:
    """One palette for every frame, so that nothing flickers and only changes are stored."""
    missed = np.rint(np.multiply(ALERT, 0.45) + np.multiply((PAPER, TILE), 0.55)).astype(int)
    fixed = [*PAPER, *ALERT, *missed.ravel().tolist(), *ramp(96).ravel().tolist()]
    if terrain:  # a search may have covered it in the last frame
        fixed += np.linspace(PAPER, EARTH, 24).astype(int).ravel().tolist()
    common = last.quantize(256 - len(fixed) // 3, Image.Quantize.FASTOCTREE)
    others = np.reshape(common.getpalette() or [], (-1, 3))
    others = others[others.min(axis=1) < 244]  # Pillow would take a near white for the paper
    palette = Image.new("P", (1, 1))
    palette.putpalette([*fixed, *others.ravel().tolist()][:768])
    return palette
