"""A campaign: make more levels than are wanted, and keep those that lie nearest a rising line."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Any, get_args

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.base.records import as_lists, beside, given
from onestroke.board import Board
from onestroke.generate.candidates import (
    MAX_CELLS,
    WHOLE,
    Candidate,
    Kind,
    SeenLevels,
    Size,
    candidate,
)
from onestroke.generate.keys import Level, lasting_keys
from onestroke.generate.options import checked_seed, checked_size
from onestroke.generate.outline import outline_for
from onestroke.hints.budget import OutOfWork
from onestroke.hints.explaining import explanation
from onestroke.hints.grading import find_grade
from onestroke.hints.play import Play
from onestroke.hints.scoring import find_score
from onestroke.model.path import Path
from onestroke.model.reading import Reading
from onestroke.stroke.solver import decide

MAX_LEVELS = 2_000

LAST_SIDE = 9

SPARE, ROUNDS = 40, 8
"""A round makes twice the levels wanted and `SPARE` more. Another follows if too few are new."""


def campaign(
    count: int,
    *,
    kind: Kind = "level",
    size: Size = (4, 4),
    to: Size | None = None,
    include: Board | Iterable[Board] = (),
    seed: int | None = None,
    timeout: float | None = None,
    map: Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]] = map,
) -> list[Level]:
    """`count` levels, whose scores rise evenly as they grow from `size`. `kind` may be "zip".

    They grow `to` 9×9 by default. Each has one solution, and no two are nearly alike, however they
    are turned; if there are not so many, it raises `GaveUp`. The boards of `include` are among the
    `count`, each placed by its score, with its own id and keys. `timeout` is for each level. The
    `map` of a pool of processes gives the same campaign sooner.

    >>> [(level.rows, level.cols) for level in campaign(2, size=(3, 3), to=(4, 5), seed=1)]
    [(3, 3), (4, 5)]
    """
    size, to = _checked(count, kind, size, to)
    seed, boards = checked_seed(seed), _included(include, count)
    chosen = list(map(partial(_scored, timeout), list(enumerate(boards, 1))))
    if wanted := count - len(chosen):
        dice, seen, kept, batch = Dice(seed), SeenLevels(), list[Candidate](), 2 * wanted + SPARE
        for board in boards:
            seen.add(board)
        for _ in range(ROUNDS):
            plans = [(WHOLE * step // (batch - 1), dice.fork()) for step in range(batch)]
            made = filter(None, map(partial(candidate, kind, size, to, timeout), plans))
            kept += (new := [each for each in made if seen.add(each.board)])
            ladder = _between(sorted(kept, key=_score), size, to, wanted)
            if len(ladder) >= wanted + wanted // 3 or not new:
                break
        if len(ladder) < wanted:
            raise GaveUp(
                Message("Only {n:board/boards} of this kind could be found.", n=len(ladder))
            )
        chosen += _evenly(ladder, count, [each.score for each in chosen])
    named = _named(sorted(chosen, key=_score), f"campaign-{seed}")
    return list(map(partial(_level, timeout), list(named)))


def _checked(count: int, kind: Kind, size: Size, to: Size | None) -> tuple[Size, Size]:
    if not (isinstance(count, Integral) and 1 <= count <= MAX_LEVELS):
        raise BoardError(
            Message("A campaign has 1 to {most:,} levels, not {n}.", most=MAX_LEVELS, n=repr(count))
        )
    if kind not in get_args(Kind):
        raise BoardError(Message("A campaign's kind is level or zip, not {word}.", word=repr(kind)))
    size = _size(size)
    to = (max(size[0], LAST_SIDE), max(size[1], LAST_SIDE)) if to is None else _size(to)
    if to[0] < size[0] or to[1] < size[1]:
        raise BoardError(
            Message("A campaign grows, so it cannot go from {size} to {to}.", size=size, to=to)
        )
    if to[0] * to[1] > MAX_CELLS:
        raise BoardError(Message("A campaign's levels have at most {n} cells.", n=MAX_CELLS))
    outline_for(*size, None, unique=True)
    return size, to


def _size(pair: Size) -> Size:
    try:
        return checked_size(*pair)
    except TypeError:
        raise BoardError(Message("A size is two whole numbers, not {size}.", size=pair)) from None


def _included(include: Board | Iterable[Board], count: int) -> list[Board]:
    boards = list(islice(include, count + 1)) if isinstance(include, Iterable) else [include]
    if not all(isinstance(board, Board) for board in boards):
        raise BoardError(Message("The levels to include are boards, such as `read_pack` gives."))
    if len(boards) > count:
        raise BoardError(
            Message(
                "There are more levels to include than the {n:,} of the whole campaign."
                " Raise the count.",
                n=count,
            )
        )
    return [board._without_gaps() for board in boards]


def _scored(timeout: float | None, numbered: tuple[int, Board]) -> Candidate:
    """A designer's level, which must have a solution, but may have several."""
    (number, board), clock = numbered, Clock(timeout)
    why: str = Message("The board has no free cell.")
    try:
        found = decide(board, clock) if board.free_count else None
        if isinstance(found, Path):
            return Candidate(find_score(board, clock) or 0, board)
        if found:
            why = Message("No solution. {why}", why=found.message)
    except OutOfWork as failure:
        why = failure.message
    raise BoardError(
        Message("Level {name} cannot be included. {why}", name=board.id or number, why=why),
        doubts=board.doubts,
    )


def _score(level: Candidate) -> float:
    return level.score


def _between(ranked: list[Candidate], size: Size, to: Size, count: int) -> list[Candidate]:
    """From the easiest level of the first size to a hard one of the last, but no freak."""
    firsts, lasts = (
        [place for place, (_, board) in enumerate(ranked) if (board.rows, board.cols) == wanted]
        for wanted in (size, to)
    )
    if not (firsts and lasts):
        return []
    roomy = (last for last in lasts[len(lasts) * 4 // 5 :] if last - firsts[0] >= count)
    return ranked[firsts[0] : next(roomy, lasts[-1]) + 1]


def _evenly(ladder: list[Candidate], count: int, taken: list[float]) -> list[Candidate]:
    """The rungs nearest to `count` even steps from the lowest score to the highest.

    Each of the scores `taken` has a step already: the nearest that is left.
    """
    scores, places = list(map(_score, ladder)), [-1]
    aims = {
        step: scores[0] + (scores[-1] - scores[0]) * step / max(count - 1, 1)
        for step in range(count)
    }
    for score in taken:
        del aims[min(aims, key=lambda step: abs(aims[step] - score))]
    for done, (step, aim) in enumerate(aims.items()):
        low, high = places[-1] + 1, len(scores) - len(aims) + done
        if step in (0, count - 1):
            places.append(high if step else low)
        else:
            place = bisect_left(scores, aim, low, high)
            places.append(place - (low < place and aim - scores[place - 1] < scores[place] - aim))
    return [ladder[place] for place in places[1:]]


def _named(levels: list[Candidate], prefix: str) -> Iterator[tuple[float, Board]]:
    """A level with no id is named by its place. No such name is one that a designer's level has."""
    boards = [b if isinstance(b, Board) else Board.of(Reading(b)) for _, b in levels]
    taken = {board.id for board in boards}
    for place, (level, board) in enumerate(zip(levels, boards, strict=True), 1):
        name = f"{prefix}-{place:0{len(str(len(levels)))}}"
        while name in taken:
            name += "b"
        yield level.score, replace(board, id=name) if board.id is None else board


def _level(timeout: float | None, scored: tuple[float, Board]) -> Level:
    (score, board), clock = scored, Clock(timeout)
    answer = decide(board, clock)
    assert isinstance(answer, Path)
    play = Play.of(board, *answer)
    ours = given(
        grade=find_grade(board, clock),
        score=score,
        answer=answer.moves,
        answer_start=None if board.start else list(answer.start),
        hints=[_hint(play.up_to(made), move, clock) for made, move in enumerate(answer.moves)],
    )
    keys = beside(ours, lasting_keys(board, clock, edited=False))
    return Level.of(Reading(board, board.id, doubts=board.doubts, extras=keys))


def _hint(play: Play, move: str, clock: Clock) -> dict[str, Any]:
    with suppress(OutOfWork):
        if reason := explanation(play, clock):
            marks = {"cells": reason.cells, **reason.pencil._asdict(), "at_risk": reason.at_risk}
            said = {"next": move, "deduction": reason.deduction, "why": reason.why}
            return said | {key: as_lists(value) for key, value in marks.items() if value}
    return {"next": move}
