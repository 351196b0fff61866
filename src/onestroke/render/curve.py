"""The difficulty curve of a pack: a dot for each level's score, and a line through their trend."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from onestroke.base.messages import Message, translate
from onestroke.render.palette import ALERT, END, INK, MUTED, PAPER, START, TILE, Colour
from onestroke.render.scene import Lines, Points, Scene, Shape, Text, squares
from onestroke.render.sheets import GRADE_NAMES

_WIDTH, _HEIGHT = 1200, 640
_LEFT, _RIGHT, _TOP, _BOTTOM = 80, 1160, 120, 560
_GRADES = {"easy": START, "medium": (48, 92, 232), "hard": (214, 46, 138), "expert": INK}
_CROSS = np.array([[[-5, -5], [5, 5]], [[-5, 5], [5, -5]]])
_TREND = 15  # the line is the mean of this part of the levels


class Dot(NamedTuple):
    """One level."""

    score: float | None
    grade: str | None
    unique: bool
    is_copy: bool
    in_doubt: bool = False  # it may have been misread


def curve(levels: Sequence[Dot], lang: str) -> Scene:
    """A hollow dot has several solutions, a halo marks a copy, and a cross has no score."""
    scores = np.array([each.score or 0 for each in levels])
    ticks = _ticks(max(float(scores.max()), 1))
    slot = (_RIGHT - _LEFT) / len(levels)
    xs = _LEFT + (np.arange(len(levels)) + 0.5) * slot
    dots = np.column_stack([xs, _BOTTOM - scores / ticks[-1] * (_BOTTOM - _TOP)])
    size = float(np.clip(2 * slot, 7, 14))
    title = translate(Message("Difficulty curve"), lang)
    shapes: list[Shape] = [
        Text(title, _WIDTH / 2, 46, 24, INK, bold=True),
        *_axes(ticks, xs, lang),
        *_legend(lang),
        Lines(_trend(dots[scores > 0]), MUTED, 2),
        *_marks(levels, dots, size),
    ]
    if doubted := [number for number, each in enumerate(levels, 1) if each.in_doubt]:
        caution = Message(
            "In doubt: {n:level/levels} may have been misread, the first being level {first}.",
            n=len(doubted),
            first=doubted[0],
        )
        shapes.append(Text(translate(caution, lang), _WIDTH / 2, _TOP - 6, 14, END))
    return Scene(_WIDTH, _HEIGHT, shapes, title)


def _marks(levels: Sequence[Dot], dots: Points, size: float) -> Iterator[Shape]:
    scored = np.array([each.score is not None for each in levels])
    yield squares(dots[[each.is_copy for each in levels]], size * 2.2, ALERT, 1)
    for grade, colour in _GRADES.items():
        yield squares(dots[scored & [each.grade == grade for each in levels]], size, colour, 1)
    yield squares(dots[scored & [not each.unique for each in levels]], size * 0.55, PAPER, 1)
    yield Lines([dot + arm for dot in dots[~scored] for arm in _CROSS], END, 2)


def _trend(dots: Points) -> list[Points]:
    width = max(1, len(dots) // _TREND)
    if len(dots) <= width:
        return []
    return [np.lib.stride_tricks.sliding_window_view(dots, width, axis=0).mean(axis=2)]


def _axes(ticks: range, xs: Points, lang: str) -> Iterator[Shape]:
    ys = np.linspace(_BOTTOM, _TOP, len(ticks))
    yield Lines([np.array([[_LEFT, y], [_RIGHT, y]]) for y in ys], TILE, 1)
    yield from (
        Text(f"{n:,}", _LEFT - 34, y + 5, 14, MUTED) for n, y in zip(ticks, ys, strict=True)
    )
    for number in sorted({1, *_ticks(len(xs))[1:]}):
        if number <= len(xs):
            yield Text(f"{number:,}", xs[number - 1], _BOTTOM + 28, 14, MUTED)
    yield Text(translate(Message("Score"), lang), _LEFT - 34, _TOP - 22, 15, INK, bold=True)
    yield Text(translate(Message("Level"), lang), _WIDTH / 2, _BOTTOM + 56, 15, INK, bold=True)


def _legend(lang: str) -> Iterator[Shape]:
    keys: list[tuple[str, Colour]] = [(GRADE_NAMES[name], ink) for name, ink in _GRADES.items()]
    keys += [(Message("ambiguous"), MUTED), (Message("copy"), ALERT), (Message("no score"), END)]
    for place, (name, colour) in enumerate(keys):
        dot = np.array([[_WIDTH / 2 + (place - 3) * 110, 70]])
        if colour == END:
            yield Lines(list(dot + _CROSS), END, 2)
        else:
            yield squares(dot, 12, colour, 1)
        if colour == MUTED:
            yield squares(dot, 7, PAPER, 1)
        yield Text(translate(name, lang), dot[0, 0], 96, 14, MUTED)


def _ticks(most: float) -> range:
    """At most eight round steps from 0 that reach `most`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 8 * step >= most)
    return range(0, int(np.ceil(most / step)) * step + 1, step)
