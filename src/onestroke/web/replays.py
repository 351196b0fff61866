"""The routes that give a search step by step, for the page to replay."""

from itertools import islice
from typing import Any

from onestroke.answers.answer import Answer, present
from onestroke.ask.asking import ask
from onestroke.ask.mazes import FindRoute
from onestroke.ask.solving import Solve
from onestroke.base.errors import GaveUp
from onestroke.model.replay import Playback
from onestroke.render.looks import MOST_RULED
from onestroke.web import limits
from onestroke.web.bodies import OrderBody, SearchBody, SeedBody

Json = dict[str, Any]

_KINDS = {"begin": "!", "enter": ">", "leave": "<", "open": "+", "expand": "x"}
_MOST_WALKS = (
    limits.MAX_REPLAY_STEPS // 2
)  # backtracking may need years; a walk is two steps or more


def searched(body: OrderBody, method: str, seed: int = 0) -> Answer:
    """The result of the search that the page calls `method`."""
    if method == "backtracking":
        return ask(Solve("backtrack", attempts=_MOST_WALKS), body.board)
    if method == "attempts":
        return ask(_at_random(seed), body.board)
    if method == "depth-first":
        return ask(FindRoute(order=body.order), body.board)
    return ask(FindRoute(method=method), body.board)


def search(body: SearchBody) -> Json:
    """Any search but the random one: a sign in `kinds` and a number in `cells` for each step.

    `!` begins, `>` enters, `<` leaves, `+` adds to the frontier and `x` expands. A cell's number is
    `row * cols + col`, and `whole` is false if the steps were cut at the limit.

    A maze that is small enough for slides also gets, for each `+`, how its cell is `queued`: its
    index in the queue just then, its cost and its estimate. A waiting cell is added again if a
    cheaper way to it is found.
    """
    result, board = searched(body, body.method), body.board
    playback, is_small = _playback(result), max(board.rows, board.cols) <= MOST_RULED
    steps = (step for step in playback if step.kind in _KINDS)
    kinds, cells, queued = [], [], []
    for kind, cell, priority in islice(steps, limits.MAX_REPLAY_STEPS):
        kinds.append(_KINDS[kind])
        cells.append(cell[0] * board.cols + cell[1])
        if priority and is_small:
            queued.append([playback.place(cell), priority.spent, priority.estimate])
    whole = result.status != "unknown" and next(steps, None) is None
    replay = {"kinds": "".join(kinds), "cells": cells, "queued": queued, "whole": whole}
    return result.to_dict() | replay


def depth_first(body: OrderBody) -> Json:
    """The route, with its `start` and `steps`: a letter enters a cell, `<` leaves a dead end."""
    route = ask(FindRoute(order=body.order), body.board)
    playback = _playback(route)
    steps = iter(playback)
    start = next(steps).cell
    spelt = [
        playback.moves(last=2) if step.kind == "enter" else "<"
        for step in islice(steps, limits.MAX_REPLAY_STEPS)
    ]
    replay = {"start": start, "steps": "".join(spelt), "whole": next(steps, None) is None}
    return {"moves": None} | route.to_dict() | replay


def attempts(body: SeedBody) -> Json:
    """The random method's `attempts`, each `{start, moves, won}`, up to the winner or the limit."""
    playback = _playback(ask(_at_random(body.seed), body.board))
    made: list[Json] = []
    for steps, step in enumerate(playback):
        if step.kind in ("lose", "win"):
            won = step.kind == "win"
            made.append({"start": playback.path[0], "moves": playback.moves(), "won": won})
            if steps >= limits.MAX_REPLAY_STEPS:
                break
    return {"status": "solved" if made[-1]["won"] else "unknown", "attempts": made}


def _at_random(seed: int) -> Solve:
    return Solve("random", seed, limits.MAX_REPLAY_ATTEMPTS)


def _playback(result: Answer) -> Playback:
    figure = present(result).figures()[-1]
    replay = figure.replay
    if replay is None:
        raise GaveUp(figure.caption)
    return Playback(replay)
