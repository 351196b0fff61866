"""A slide for each step of a textbook search: the maze so far, beside the stack or the queue."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from onestroke.base.messages import Message, sentences, translate
from onestroke.model.grid import Cell
from onestroke.model.highlight import Highlight
from onestroke.model.replay import Playback, Priority, Replay
from onestroke.render.figure import Figure, Lesson
from onestroke.render.layout import Layout
from onestroke.render.lettering import LINE_HEIGHT, ems, wrap
from onestroke.render.palette import ALERT, END, INK, MUTED, TILE
from onestroke.render.ribbon import Extent
from onestroke.render.scene import Boxes, Inset, Lines, Scene, Shape, Text

WIDTH, HEIGHT = 960, 540  # in points: a wide screen

_MARGIN, _HEAD = 24, 56
_SIDE = 380  # the width of the words and the list
_WORDS_HEIGHT, _WORDS_SIZES = 120, range(20, 7, -1)
_LIST_TOP, _LIST_FOOT = 234, HEIGHT - _MARGIN - 12
_LIST_ROWS = range(7, 14)  # the fewest that will do are used, so that the type is largest
_WAYS = {"U": Message("up"), "R": Message("right"), "D": Message("down"), "L": Message("left")}
_QUEUES = {
    "plain": Message("Queue, front first"),
    "costs": Message("Queue, by cost so far"),
    "estimates": Message("Queue, by cost so far + estimate"),
}


class Moment(NamedTuple):
    """How a search stands after a step."""

    words: str
    visited: Sequence[Cell]
    path: Sequence[Cell]
    shaded: Sequence[Highlight]
    waiting: Sequence[str]  # the stack from its top, or the queue from its front
    current: Cell | None  # to be framed


def slide_count(replay: Replay, lesson: Lesson) -> int:
    """One for each push and pop; or for the start, and then each cell taken from the queue."""
    return replay.outcomes + (1 if lesson.queue else len(lesson.visited()))


def slides(figure: Figure, lesson: Lesson, title: str, lang: str) -> Iterator[Scene]:
    assert figure.replay
    layout, playback = Layout(figure._replace(picture=None), lang), Playback(figure.replay)
    moments = list(
        _queued(figure, lesson, playback) if lesson.queue else _stacked(figure, playback)
    )
    moments[-1] = moments[-1]._replace(path=figure.path.cells if figure.path else ())
    longest = max(len(moment.waiting) for moment in moments)
    widest = max(ems(entry) for moment in moments for entry in moment.waiting)
    heading = " · ".join(filter(None, [title, translate(lesson.name, lang)]))
    head = _lines(heading, WIDTH / 2, 16, WIDTH - 2 * _MARGIN, _HEAD - 16, bold=True)
    middle = WIDTH - _MARGIN - _SIDE / 2
    for number, moment in enumerate(moments):
        step = Message("Step {n:,} of {total:,}", n=number, total=len(moments) - 1)
        words = sentences(moment.words, lesson.answer if moment is moments[-1] else "")
        words = translate(sentences(words, *figure.cautions), lang)
        name = _QUEUES[lesson.queue] if lesson.queue else Message("Stack, top marked")
        name = Message("{name}: {n:cell/cells}", name=name, n=len(moment.waiting))
        label = _LIST_TOP - 6 if lesson.queue else _LIST_FOOT + 18
        shapes = [
            *head,
            _maze(layout, lesson, moment),
            Text(translate(step, lang), middle, _HEAD + 26, 15, MUTED),
            *_lines(words, middle, _HEAD + 34, _SIDE, _WORDS_HEIGHT),
            Text(translate(name, lang), middle, label, 15, INK, bold=True),
            *_listed(moment.waiting, longest, widest, lang, is_stack=not lesson.queue),
        ]
        yield Scene(WIDTH, HEIGHT, shapes)


def _stacked(figure: Figure, playback: Playback) -> Iterator[Moment]:
    numbers: dict[Cell, int] = {}
    for kind, cell, _ in playback:
        stack = playback.path
        numbers.setdefault(cell, len(numbers) + 1)
        if kind == "begin":
            words = Message("Start at {cell}, and push it.", cell=cell)
        elif kind == "enter":
            way = _WAYS[playback.moves(last=2)]
            words = Message("Go {way} to {cell}, and push it.", way=way, cell=cell)
        elif stack:
            words = Message(
                "{cell} has no new neighbour. Pop it, and backtrack to {back}.",
                cell=cell,
                back=stack[-1],
            )
        else:
            words = Message("{cell} has no new neighbour. Pop it: the stack is empty.", cell=cell)
        dead = Highlight("dead_end", list(map(figure.puzzle.grid.index, playback.dead_ends)))
        entries = [f"{numbers[each]}: {each}" for each in reversed(stack)]
        yield Moment(words, [*numbers], [*stack], [dead], entries, stack[-1] if stack else None)


def _queued(figure: Figure, lesson: Lesson, playback: Playback) -> Iterator[Moment]:
    index = figure.puzzle.grid.index
    known: set[Cell] = set()
    added: list[Cell] = []
    cheaper: list[Cell] = []
    for kind, cell, _ in playback:
        if kind == "expand":
            words = _taking(cell, added, cheaper, is_end=cell in figure.puzzle.ends)
        elif known:
            (cheaper if cell in known else added).append(cell)
            known.add(cell)
            continue
        else:
            words = Message("Put the start, {cell}, in the queue.", cell=cell)
            known.add(cell)
        shaded = [
            Highlight("reached", list(map(index, playback.expanded))),
            Highlight("frontier", list(map(index, playback.queue))),
        ]
        entries = [_entry(each, playback.frontier[each], lesson) for each in playback.queue]
        yield Moment(words, [*playback.expanded], (), shaded, entries, cell)
        added, cheaper = [], []


def _taking(cell: Cell, added: list[Cell], cheaper: list[Cell], *, is_end: bool) -> str:
    if is_end:
        return Message("Take {cell}: it is the end.", cell=cell)
    new, moved = (" ".join(map(str, cells)) for cells in (added, cheaper))
    return sentences(
        Message("Take {cell}, and add {cells}.", cell=cell, cells=new)
        if added
        else Message("Take {cell}. It has no new neighbour.", cell=cell),
        moved and Message("It gives a cheaper way to {cells}.", cells=moved),
    )


def _entry(cell: Cell, priority: Priority, lesson: Lesson) -> str:
    total, _, spent, estimate = (f"{round(value, 2):.10g}" for value in priority)
    if lesson.queue == "estimates":
        return f"{cell}: {spent} + {estimate} = {total}"
    return f"{cell}: {total}" if lesson.weighs else str(cell)


def _maze(layout: Layout, lesson: Lesson, moment: Moment) -> Inset:
    look, path = layout.look, np.array(moment.path, np.int32).reshape(-1, 2)
    under = [layout.shading(each) for each in moment.shaded if each.cells]
    over = layout.numbers(lesson, moment.visited, path)
    if moment.current:
        square = look.pitch * 0.44 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        over.append(Lines([look.centres(moment.current) + square], END, look.pitch * 0.06))
    scene = layout.moment(path, Extent(len(path), max(len(path), layout.whole)), under, over)
    across, down = WIDTH - _SIDE - 2 * _MARGIN, HEIGHT - _HEAD
    scale = min(across / scene.width, down / scene.height)
    left, top = (across - scene.width * scale) / 2, (down - scene.height * scale) / 2
    return Inset(scene, _MARGIN / 2 + left, _HEAD + top, scale)


def _listed(
    entries: Sequence[str], longest: int, widest: float, lang: str, *, is_stack: bool
) -> list[Shape]:
    """A stack grows upwards and a queue downwards, in columns that stay put from slide to slide.

    What does not fit is counted instead, and is the part that would be taken last.
    """
    for rows in _LIST_ROWS:
        height = (_LIST_FOOT - _LIST_TOP) / rows
        size = height * 0.5
        cols = max(1, int(_SIDE / size / (widest + 1)))
        if rows * cols >= longest:
            break
    cols = min(cols, ceil(longest / rows))
    if (over := len(entries) - rows * cols + 1) > 1:
        entries = [*entries[:-over], translate(Message("{n:,} more", n=over), lang)]
    width = min(_SIDE / cols, size * (widest + 4))
    left = WIDTH - _MARGIN - (_SIDE + cols * width) / 2
    boxes, texts = [], []
    for place, entry in enumerate(entries):
        col, row = divmod(len(entries) - 1 - place if is_stack else place, rows)
        x, y = left + col * width, _LIST_TOP + (rows - 1 - row if is_stack else row) * height
        boxes.append([x + 2, y + 1.5, x + width - 2, y + height - 1.5])
        texts.append(Text(entry, x + width / 2, y + height * 0.68, size, INK, bold=not place))
    return [Boxes(np.array(boxes[1:]), TILE), Boxes(np.array(boxes[:1]), ALERT), *texts]


def _lines(
    words: str, x: float, top: float, width: float, height: float, *, bold: bool = False
) -> list[Text]:
    """`words` in the largest type that fits the box."""
    for size in _WORDS_SIZES:
        lines = wrap(words, width / size * 0.95)
        if len(lines) * size * LINE_HEIGHT <= height:
            break
    return [
        Text(line, x, top + size * (1 + LINE_HEIGHT * number), size, INK, bold)
        for number, line in enumerate(lines)
    ]
