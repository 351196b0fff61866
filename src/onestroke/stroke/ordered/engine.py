"""Route first, fill second. It finds strokes through checkpoints, and proves nothing."""

from __future__ import annotations

from array import array
from math import isqrt

from onestroke.base.clock import SLICE, Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.stroke.cases import HEAD, TAIL, Case
from onestroke.stroke.ordered._filler import Filler
from onestroke.stroke.ordered._router import Router
from onestroke.stroke.ordered._stretches import Stretches
from onestroke.stroke.turns import Engine

_ROUTING = Message("Joining the numbers")
_FILLING = Message("Filling in between the numbers")
_TURN = SLICE // 50  # nodes of a cheapest-first search
_NODE = 4  # the work of each
_SPAN = 500  # the longest stretch: a move walks those that it touches, so longer ones are cut up
_PATIENCE = 100  # moves that fill nothing, for each cell of the board's side, before a new route


def route_and_fill(case: Case, clock: Clock, dice: Dice) -> Engine:
    checkpoints = memoryview(array("i", case.checkpoints))
    while True:
        router = Router(case.masks, case.stride, checkpoints, dice.fork())
        while not router.advance(_TURN):
            clock.tick(_ROUTING)
            yield _NODE * router.work
        clock.tick(_ROUTING)
        yield _NODE * router.work + case.size
        if router.shared:
            continue
        used = bytearray(len(case.masks))
        used[checkpoints[0]], used[checkpoints[-1]] = HEAD, TAIL
        router.draw(used)
        path = Stretches(case.masks, used, case.stride, checkpoints)
        path.swell()
        path = Stretches(case.masks, used, case.stride, memoryview(array("i", path.pins(_SPAN))))
        filler = Filler(path, dice.fork())
        while filler.idle < _PATIENCE * isqrt(case.size):
            if filler.advance(_TURN):
                return used
            clock.tick(_FILLING, 1 - path.empty / case.size)
            yield _NODE * _TURN
