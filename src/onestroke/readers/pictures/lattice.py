"""The one lattice finder: evenly spaced places along each axis, and pairs of those.

The evidence may be the centres of tiles, ruled lines or the walls of a maze. Places that keep to a
pitch make a peak in its spectrum, however many are missing and whatever else lies among them.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from onestroke.readers.pictures.masks import Array

IN_STEP = 0.1  # how far a place may lie from its line, in pitches
_RUN_REACH = 3.5  # pitches, which takes in three lines on each hand of a place


class Ruling(NamedTuple):
    """Lines along one axis, at `first` and at every `pitch` before and after it."""

    first: float
    pitch: float
    strength: float = 0  # how well the evidence keeps to them

    def steps(self, places: Array) -> Array:
        return (places - self.first) / self.pitch

    def holds(self, places: Array) -> Array:
        return np.asarray(np.abs((self.steps(places) + 0.5) % 1 - 0.5) < IN_STEP)

    def lines(self, low: float, high: float) -> Array:
        return np.arange(low + (self.first - low) % self.pitch, high, self.pitch)

    def fitted(self, places: Array, weights: Array) -> "Ruling":
        """The like ruling that suits the densest run of places, and then all in step with that."""
        tried = places[:: len(places) // 200 + 1]
        steps = (places - tried[:, None]) / self.pitch
        nearness = np.maximum(1 - np.abs(steps - np.rint(steps)) / (2 * IN_STEP), 0)
        ruling = self._replace(
            first=tried[(nearness * (np.abs(steps) < _RUN_REACH) @ weights).argmax()]
        )
        for reach in (2, 5, 12, 256):  # an error in the pitch grows with distance
            steps = np.rint(ruling.steps(places))
            say = weights * (ruling.holds(places) & (np.abs(steps) <= reach))
            terms = np.array([steps**0, steps])
            if len(set(steps[say > 0])) > 1:
                first, pitch = np.linalg.solve(terms * say @ terms.T, terms * say @ places)
                ruling = Ruling(first, pitch, self.strength)
        return ruling


def rulings(places: Array, weights: ArrayLike, least: float, pitches: range) -> list[Ruling]:
    """The rulings, coarsest first, of at least that strength: 1 if every place is on a line."""
    halves = np.rint(2 * places).astype(int).clip(0)
    evidence = np.bincount(halves, np.broadcast_to(weights, halves.shape), minlength=2)
    length = 1 << (8 * len(evidence)).bit_length()  # padding resolves the peaks
    spectrum = np.fft.rfft(evidence, length)[: length // (4 * pitches.start) * 2 + 2]
    strength = np.abs(spectrum) / max(1, evidence.sum())
    peaks = (strength[1:-1] >= strength[:-2]) & (strength[1:-1] > strength[2:])
    found = np.flatnonzero(peaks & (strength[1:-1] > least)) + 1
    pitch = length / found / 2
    first = -np.angle(spectrum[found]) / (2 * np.pi) * pitch
    return [*map(Ruling._make, np.transpose([first, pitch, strength[found]])[pitch < pitches.stop])]


def lattices(
    across: Iterable[Ruling], down: list[Ruling], stretch: float
) -> list[tuple[Ruling, Ruling]]:
    """The pairs whose cells are square but for that stretch, coarsest first."""
    pairs = [(x, y) for x in across for y in down if 1 / stretch < x.pitch / y.pitch < stretch]
    return sorted(pairs, key=lambda pair: -pair[0].pitch * pair[1].pitch)
