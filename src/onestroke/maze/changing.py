"""A map that changes: a list of the changes, and copies of the map that follow it.

A change is only written down, so it never waits for a search. A query names the moment that it is
about, a `Snapshot`, and borrows a `Replica`, which is first wound forwards or back to that moment
at the price of the changes between. No two queries share a replica, so none needs a lock.

Here a map is a flat array of floats, laid out like `Grid.cells`, with `inf` for a wall.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onestroke.base.clock import Clock
from onestroke.maze._editor import UNFINISHED, Editor
from onestroke.maze._jumps import has_diagonals, legal_ways
from onestroke.maze._search import Search
from onestroke.maze._tracks import Meter
from onestroke.maze.scratch import borrowed, float_zeros, shelved, zeros
from onestroke.maze.searches import TURN, finish, kernel_for
from onestroke.maze.width import blockers, places, places_by_width
from onestroke.model.costs import cost_range, costs_or_walls, sample, with_costs
from onestroke.model.grid import FREE, Grid, cached
from onestroke.model.path import AS_LETTERS

Values = NDArray[np.float64]

CELLS_FOR_A_CHANGE = 16  # a list holds one change for so many cells; then the map is copied
FEWEST_CHANGES = 256


class Rules(NamedTuple):
    """What no change alters."""

    layout: Grid  # with the thin walls, and no holes
    has_costs: bool  # even if they are all 1
    diagonal: bool
    width: int


class History:
    """A map, and the first `count` of the changes to it: cells in `ats`, and their `costs`.

    What is written is never altered. A full history is left to the snapshots that still need it.
    Only one thread at a time may write.
    """

    def __init__(self, rules: Rules, base: Values) -> None:
        self.rules, self.base, self.count = rules, base, 0
        self.room = len(base) // CELLS_FOR_A_CHANGE + FEWEST_CHANGES
        self.ats, self.costs = zeros("i", self.room), float_zeros(self.room)
        self.shape = rules.layout.rows, rules.layout.cols, rules.layout.stride
        self.idle: list[Replica] = []

    @classmethod
    def of(cls, grid: Grid, diagonal: bool, width: int) -> History:
        whole = np.frombuffer(grid.cells, np.uint8).copy()
        grid.unpadded(whole)[...] |= FREE
        layout = Grid(grid.rows, grid.cols, whole.tobytes())
        return cls(Rules(layout, grid.has_costs, diagonal, width), costs_or_walls(grid))

    def with_changes(self, ats: NDArray[Any], costs: Values) -> History:
        """The history that ends with these changes too: this one, if they fit."""
        first, last = self.count, self.count + len(ats)
        if last <= self.room:
            np.asarray(self.ats)[first:last], np.asarray(self.costs)[first:last] = ats, costs
            self.count = last
            return self
        before = self.values(first)
        if len(ats) > self.room:
            after = before.copy()
            after[ats] = costs
            ats = np.flatnonzero(after != before)
            if len(ats) > self.room:
                return History(self.rules, after)
            costs = after[ats]
        sequel = History(self.rules, before)
        while replica := self._take_idle():
            replica.wind_to(first)
            replica.editor.follow(sequel.ats, sequel.costs)
            sequel.idle.append(replica)
        return sequel.with_changes(ats, costs)

    def values(self, count: int) -> Values:
        """A new array of the map as it was after `count` changes."""
        values = self.base.copy()
        values[np.asarray(self.ats[:count])] = np.asarray(self.costs[:count])
        return values

    def grid(self, count: int) -> Grid:
        layout = self.rules.layout
        grid = with_costs(layout, layout.unpadded(self.values(count)))
        if self.rules.has_costs or grid.prepared(cost_range) != (1, 1):
            return grid
        return Grid(grid.rows, grid.cols, grid.cells)

    def moves(self, count: int, start: int, end: int) -> str | None:
        """`best_ways` as letters, with as little Python as will do if the route is short."""
        try:
            replica = self.idle.pop()
        except IndexError:
            replica = Replica(self)
        editor = replica.editor
        if editor.wind_to(count):
            replica.retune()
        search = replica.search or replica.choose_search()
        moves = editor.first_turn(search, start, end, TURN)
        if moves == UNFINISHED:
            ways = finish(replica.places, search, start, [end], Clock())
            moves = None if ways is None else ways.translate(AS_LETTERS).decode()
            replica.count_searchers()
        self.idle.append(replica)
        return moves

    @contextmanager
    def lent(self, count: int) -> Iterator[Grid]:
        replica = self._take_idle() or Replica(self)
        replica.wind_to(count)
        try:
            yield replica.floor
        finally:
            replica.count_searchers()
            self.idle.append(replica)

    def _take_idle(self) -> Replica | None:
        try:
            return self.idle.pop()
        except IndexError:
            return None


class Snapshot(Grid):
    """The map after `count` changes. It is copied only if its cells or costs are read."""

    def __init__(self, history: History, count: int) -> None:
        self.history, self.count = history, count
        self.rows, self.cols, self.stride = history.shape

    def lent(self, width: int) -> AbstractContextManager[Grid]:
        """A replica mends only what its own unit needs, so any other searches the copy."""
        history = self.history
        return history.lent(self.count) if width == history.rules.width else self.copy.lent(width)

    @property
    def has_costs(self) -> bool:
        if self.history.rules.has_costs:
            return True
        with self.history.lent(self.count) as floor:
            return floor.prepared(cost_range) != (1, 1)

    @cached
    def copy(self) -> Grid:
        return self.history.grid(self.count)

    def __getattr__(self, name: str) -> Any:
        if name in ("cells", "costs", "_prepared"):
            return getattr(self.copy, name)
        raise AttributeError(name)


class Replica:
    """Two grids whose arrays change in place: the `floor`, and the `places` where the unit fits."""

    def __init__(self, history: History) -> None:
        layout, _, self.diagonal, width = history.rules
        grid = history.grid(0)
        self.editor = self.places_editor = Editor(grid, layout)
        self.floor = self.places = _edited_by(self.editor, grid)
        if width > 1:
            open_floor = Grid.padded(grid.rows, grid.cols, bytes([FREE]) * (grid.rows * grid.cols))
            self.places_editor = Editor(places(grid, width), open_floor)
            self.editor.carry(self.places_editor, *blockers(grid, layout, width))
            self.places = _edited_by(self.places_editor, grid)
            self.floor.prepared(places_by_width)[width] = self.places
        self.editor.follow(history.ats, history.costs)
        self.search: Search | None = None
        self.retune()

    def wind_to(self, count: int) -> None:
        if self.editor.wind_to(count):
            self.retune()

    def retune(self) -> None:
        """Correct what was worked out from the costs as a whole."""
        for grid, editor in {self.floor: self.editor, self.places: self.places_editor}.items():
            grid.costs = np.asarray(editor.large if self.editor.fractions else editor.small)
            grid.keep({cost_range: editor.cost_range(), has_diagonals: editor.diagonals > 0})
            grid.forget(Meter)
        if self.places_editor.is_sample_stale:
            self.places.forget(sample)
        for search in self.places_editor.searchers:
            search.retune(self.places)
        self.search = None

    def choose_search(self) -> Search:
        with borrowed(self.places, kernel_for(self.places, self.diagonal)) as search:
            pass
        self.count_searchers()
        self.search = search
        return search

    def count_searchers(self) -> None:
        """A query may have made new ones, or lost one to a fault."""
        self.places_editor.searchers[:], self.search = shelved(self.places), None


def _edited_by(editor: Editor, shape: Grid) -> Grid:
    grid = Grid(shape.rows, shape.cols, memoryview(editor.cells))  # type: ignore[arg-type]
    vars(grid)["links"] = memoryview(editor.links)
    grid.keep({legal_ways: memoryview(editor.legal)})
    return grid
