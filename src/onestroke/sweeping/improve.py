"""From laps and lanes to a good closed path, by turns of ordering, polishing and pruning."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from onestroke.base.clock import SLICE, Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.sweeping._polish import Polish
from onestroke.sweeping.layout import Layout
from onestroke.sweeping.machine import Points, corners, divided
from onestroke.sweeping.ordering import Circuit, sight
from onestroke.sweeping.samples import Samples
from onestroke.sweeping.space import Space

ORDERING, IMPROVING = Message("Ordering the lanes"), Message("Improving the path")

ROUNDS = 3  # five save under 2% of the driving, for a quarter more planning
PASSES, LAST_PASSES = 2, 4  # of polishing, in a round
PATIENCE = 80  # tool widths of strip that may be counted for one window, however long its legs
EFFORT = 150  # steps of ordering in a round, for each end of a run
ROUGH, FINE = 8, 13  # samples to the tool's width: in all rounds but the last, and in that
TILT = 0.1  # radians from the main wall to their rows
LONGEST, SHORTEST = 8, 1.5  # of a run, in tool widths
USEFUL = 2  # a leg is kept if what it alone sweeps is worth so many times its driving
ORDER_HEAT, POLISH_HEAT = 0.35, 0.04  # in beats

# These two keep lanes straight and parallel, which in the end saves time too.
CORNER_FEE = 0.05  # in beats
SLANT_FEE = 0.4  # of the time that a leg takes

# Rough walls make floor dear. While more than AIM is missed its price rises, to DEAREST times.
AIM, DEAREST = 0.018, 5
FEWEST_SQUARES = 25  # as wide as the tool, that a floor is priced as, however small it is


def first_circuit(space: Space, layout: Layout, clock: Clock, dice: Dice) -> Circuit:
    """Each run leads to the nearest that is left. The laps pass every door, and with some points
    in the open they make the roadmap."""
    laps, lanes, ties = layout
    pieces = (divided(path, LONGEST * space.width) for path in laps + lanes)
    runs = [run for path in pieces for run in _runs(space, path, [True] * len(path))]
    apart = int(sight(space) / 2)
    roomy = space.clearance[::apart, ::apart] > space.radius + apart / 2
    in_the_open = np.argwhere(space.reach[::apart, ::apart] & roomy) @ np.array([[1j], [1]]) * apart
    ways = [*(divided(lap, 1.5 * apart) for lap in laps), *ties, *in_the_open]
    return Circuit(space, runs, ways, partial(clock.tick, ORDERING), dice, keep_order=False)


class Improver:
    """`path` is always whole and clear, so the work may be stopped at any tick."""

    def __init__(self, space: Space, circuit: Circuit, angles: list[float], dice: Dice) -> None:
        self.space, self.circuit, self.angles, self.dice = space, circuit, angles, dice
        self.path = circuit.path()
        self.dearness = 1.0
        self._sample(ROUGH)

    @property
    def worth(self) -> float:
        """The seconds that one sample is worth."""
        square = min(self.samples.across**2, self.samples.count / FEWEST_SQUARES)
        return self.dearness * self.space.machine.price / square

    def run(self, clock: Clock) -> None:
        """Pruning drops the legs that sweep little of their own. The next ordering is then free
        to find shorter links, or to use a run as one, and polishing closes the gaps."""
        for done in range(ROUNDS):
            tick = partial(clock.tick, IMPROVING, done / ROUNDS)
            if done:
                self._reprice()
                runs, ways = self._pruned()
                self.circuit = Circuit(self.space, runs, ways, tick, self.dice, keep_order=True)
            self.circuit.anneal(EFFORT, ORDER_HEAT * self.space.machine.beat, tick)
            if not done:
                self.path = self.circuit.path()
            passes = PASSES
            if done == ROUNDS - 1:
                self._sample(FINE)
                passes = LAST_PASSES
            self.path = self._polished(self.circuit.path(), passes, tick)

    def _sample(self, across: int) -> None:
        self.samples = Samples(self.space, self.angles[0] + TILT, across)

    def _polished(self, path: Points, passes: int, tick: Callable[[], None]) -> Points:
        space, beat = self.space, self.space.machine.beat
        self.samples.sweep([path])
        for left in reversed(range(passes)):
            polish = Polish(
                path,
                space.walls,
                self.samples.strip,
                space.motion,
                worth=self.worth,
                fee=CORNER_FEE * beat,
                axes=np.exp(1j * np.array(self.angles)),
                skew=SLANT_FEE * space.motion.pace,
                reach=space.width,
                limit=complex(*space.floor.shape[::-1]),
                heat=POLISH_HEAT * beat * left / passes,
                rows=PATIENCE * self.samples.across,
                seed=self.dice.fork(),
            )
            while not polish.advance(SLICE):
                tick()
            path = polish.result()
        return corners(path)

    def _reprice(self) -> None:
        excess = (1 - self.samples.covered()) / AIM
        self.dearness = min(max(self.dearness * excess**2, 1), DEAREST)

    def _pruned(self) -> tuple[list[Points], list[Points]]:
        """The runs worth keeping, and the whole path as a way to travel by.

        Legs are judged one by one, so of two that overlap, one stays.
        """
        path, strip = divided(self.path, LONGEST * self.space.width), self.samples.strip
        self.samples.sweep([path])
        legs = list(enumerate(pairwise(path.tolist())))
        self.dice.shuffle(legs)
        kept, pace = [False] * len(legs), self.space.motion.pace
        for at, (start, end) in legs:
            if strip.lift(start, end) * self.worth > USEFUL * abs(end - start) * pace:
                strip.lay(start, end)
                kept[at] = True
        return _runs(self.space, path, kept), [path]


def _runs(space: Space, path: Points, kept: list[bool]) -> list[Points]:
    """The legs that are kept. A long one is a run by itself, and short ones are grouped."""
    runs, first, size = [], 0, 0.0
    for at, length in enumerate(np.abs(np.diff(path)).tolist()):
        if not kept[at] or size + length > SHORTEST * space.width:
            runs.append(path[first : at + 1])
            first, size = at + (not kept[at]), 0.0
        size += length * kept[at]
    return [run for run in (*runs, path[first:]) if len(run) > 1]
