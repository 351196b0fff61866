"""Routes on a map that changes, for a running game."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from math import inf
from numbers import Real
from textwrap import shorten
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from onestroke.answers.fields import Field
from onestroke.answers.routes import Route
from onestroke.answers.value import Value
from onestroke.ask._usual import Usual
from onestroke.ask.asking import ask, with_rules_applied
from onestroke.ask.mazes import checked_width
from onestroke.ask.pairs import marks_of, shortest_many
from onestroke.ask.question import Question
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, DoubtWarning
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.maze.changing import History, Snapshot
from onestroke.maze.fields import flow_to
from onestroke.maze.routes import no_routes, route_within, shortest_routes
from onestroke.maze.width import places
from onestroke.model.costs import DEAREST, bad_cost, with_costs
from onestroke.model.grid import Cell, Grid
from onestroke.model.puzzle import Ends, cell_on, cells_of


class OffTheMapError(BoardError, IndexError):
    """Also the error that NumPy would raise."""


class CostsCopy(np.ndarray[Any, np.dtype[np.float64]]):
    """What `finder[row]` reads. It refuses `finder[row][col] = cost`, which would change nothing.

    A read-only array would refuse `finder[row] *= 2` as well, which does work.
    """

    is_fresh = False  # as it was read, and no further copy or result

    def __setitem__(self, key: Any, cost: Any) -> None:
        if self.is_fresh:
            raise BoardError(
                Message("This is a copy of the costs. Change the map with finder[row, col] = cost.")
            )
        super().__setitem__(key, cost)


@dataclass(frozen=True)
class FindRouteNow(Question[Route]):
    """Its start and its ends may be walls."""

    TAKES_ANY_BOARD = True

    start: Cell | None
    end: Ends
    diagonal: bool
    width: int
    budget: int | None

    def __post_init__(self) -> None:
        budget = self.budget
        if budget is not None and not (hasattr(budget, "__index__") and budget >= 1):
            raise BoardError(
                Message("The budget is a whole number of cells from 1, not {n}.", n=repr(budget))
            )

    def answer(self, board: Board, clock: Clock) -> Route:
        marks, notes = marks_of(board, self.start, self.end)
        how: dict[str, Any] = {"diagonal": self.diagonal, "width": self.width}
        with board.grid.lent(self.width) as floor:
            found = (
                shortest_routes(floor, [marks], clock, **how)[0]
                if self.budget is None
                else route_within(floor, marks, int(self.budget), clock, **how)
            )
            return Route.through(board._marked(*marks, floor), found, notes=notes, **how)

    def unknown(self, board: Board, why: str) -> Route:
        return Route(board, "unknown", message=why)


@dataclass(frozen=True)
class FindField(Question[Value[Field]]):
    TAKES_ANY_BOARD = True

    goals: Ends
    diagonal: bool
    width: int
    limit: float | None

    def __post_init__(self) -> None:
        if self.limit is not None and not (isinstance(self.limit, Real) and self.limit >= 0):
            raise BoardError(
                Message("The limit is a cost of 0 or more, not {n}.", n=repr(self.limit))
            )

    def answer(self, board: Board, clock: Clock) -> Value[Field]:
        given = board.ends if self.goals is None else cells_of(self.goals)
        goals = tuple(sorted({cell_on(board.grid, goal, Message("The end")) for goal in given}))
        if not goals:
            raise BoardError(Message("A field needs at least one goal."))
        limit = inf if self.limit is None else float(self.limit)
        with board.grid.lent(self.width) as floor:
            flow = flow_to(places(floor, self.width), goals, clock, self.diagonal, limit)
            maze = board._marked(None, goals, floor)
        field = Field(maze, goals, self.limit, self.diagonal, self.width, flow)
        return Value(board, "solved", field)


class Pathfinder:
    """A map that can be changed between queries, at the price of only the cells that change.

    `finder[row, col]` is what a move pays to enter a cell, or `math.inf` for a wall. It is read and
    set as a NumPy array is, with slices, masks and lists; what is read is a copy. The board's thin
    walls stay where they are. `diagonal` and `width` are as for `shortest`.

    Any thread may change it or ask it at any time. An answer is about the map as it was when the
    query began, and no later change alters it.

    >>> from math import inf
    >>> finder = Pathfinder(Board.parse("...\\n..."))
    >>> finder[0, 1] = inf
    >>> finder.route((0, 0), (0, 2)).moves
    'DRRU'
    >>> finder.field((0, 2)).cost.tolist()
    [[4.0, inf, 0.0], [3.0, 2.0, 1.0]]
    """

    def __init__(self, board: Board, *, diagonal: bool = False, width: int = 1) -> None:
        board, _ = with_rules_applied(board, None)
        for doubt in board.doubts:
            warnings.warn(DoubtWarning(doubt), stacklevel=2)
        self._diagonal, self._width = bool(diagonal), checked_width(width)
        self.shape = board.rows, board.cols
        reading = board.reading._replace(doubts=(), picture=None, drawn=None, length=None)
        self._fields = vars(board) | {"reading": reading, "checkpoints": (), "loop": False}
        self._how: dict[str, Any] = {"diagonal": self._diagonal, "width": self._width}
        history = History.of(board.grid, self._diagonal, self._width)
        self._usual = Usual(history, self._fields, self._how | {"status": "solved"})
        firsts = np.arange(1, board.rows + 1)[:, None] * board.grid.stride
        self._row_starts = np.broadcast_to(firsts, self.shape)
        self._columns = np.broadcast_to(np.arange(1, board.cols + 1), self.shape)
        with history.lent(0):  # so that the first frame does not pay for the set-up
            self._latest = Snapshot(history, 0)

    @property
    def board(self) -> Board:
        """An immutable copy of the map as it is now, less any start or end that is now a wall."""
        history, latest = self._usual.history, self._latest
        if (latest.history, latest.count) != (history, history.count):
            latest = self._latest = Snapshot(history, history.count)
        board = self._on(latest.copy)
        return board._marked(board.start, board.ends, board.grid)

    def __getitem__(self, key: Any) -> Any:
        ats = self._select(key)
        with self._now().grid.lent(self._width) as floor:
            assert floor.costs is not None
            free = np.frombuffer(floor.cells, np.uint8)[ats]
            costs = np.where(free, floor.costs[ats], np.float64(inf))
        if not costs.ndim:
            return costs[()]
        copy = costs.view(CostsCopy)
        copy.is_fresh = True
        return copy

    def __setitem__(self, key: Any, cost: ArrayLike) -> None:
        if self._usual.change(key, cost):
            return
        ats = self._select(key)
        costs = self._costs_for(ats, cost)
        with self._usual.writing:
            self._usual.history = self._usual.history.with_changes(ats.ravel(), costs)

    def route(
        self,
        start: Cell | None = None,
        end: Ends = None,
        *,
        budget: int | None = None,
        timeout: float | None = None,
    ) -> Route:
        """What `shortest` would give on `board`, but a start or an end on a wall is `unsolvable`.

        With a `budget`, the search stops once it has expanded about that many cells. The route then
        leads as near the end as it had come, its `partial` is true, and its status is `unknown`.
        """
        found = self._usual.route(start, end) if budget is None and timeout is None else None
        if found is not None:
            return found if isinstance(found, Route) else self._no_route(found)
        question = FindRouteNow(start, end, self._diagonal, self._width, budget)
        return ask(question, self._now(), timeout=timeout)

    def routes(
        self,
        pairs: Iterable[tuple[Cell, Ends]],
        *,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> list[Route]:
        """What `shortest_many` would give on `board`."""
        return shortest_many(self._now(), pairs, threads=threads, timeout=timeout, **self._how)

    def field(
        self, goals: Ends = None, *, limit: float | None = None, timeout: float | None = None
    ) -> Field:
        """The way from every cell to the nearest of `goals`: a cell, several, or the board's ends.

        With a `limit`, it covers only the cells from which that costs no more. A goal on a wall
        attracts nothing. Out of time, it raises `GaveUp`.
        """
        question = FindField(goals, self._diagonal, self._width, limit)
        return ask(question, self._now(), timeout=timeout).value

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self[...], dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        """With the thin walls and the marks that lie under walls for now."""
        history = self._usual.history
        layout, has_costs = history.rules[:2]
        grid = with_costs(layout, np.ones(self.shape)) if has_costs else layout
        return (
            partial(Pathfinder, self._on(grid), **self._how),
            (),
            None,
            None,
            iter([(..., self[...])]),
        )

    def __repr__(self) -> str:
        return f"<Pathfinder {self.shape[0]}×{self.shape[1]}>"

    def _now(self) -> Board:
        history = self._usual.history
        return self._on(Snapshot(history, history.count))

    def _on(self, grid: Grid) -> Board:
        """The first board with another grid. Its marks may lie on walls."""
        board = object.__new__(Board)
        vars(board).update(self._fields, grid=grid)
        return board

    def _no_route(self, board: Board) -> Route:
        start, ends = board.start, board.ends
        assert start is not None
        with board.grid.lent(self._width) as floor:
            found = no_routes(floor, [start], ends, Clock(), self._diagonal, self._width)[start]
            return Route.through(board._marked(start, ends, floor), found, **self._how)

    def _select(self, key: Any) -> NDArray[Any]:
        """The index in the grid of each cell that `key` picks, found without a look at the rest."""
        if isinstance(key, bool):  # as `finder == 1` is
            raise BoardError(Message("For a mask, compare finder[...], and not the finder itself."))
        try:
            picks = key
            if isinstance(key, list | np.ndarray) and np.shape(key)[1:] == (2,):
                cells = np.asarray(key)  # which NumPy would take for whole rows
                picks = key if cells.dtype == bool else tuple(cells.T)
            return np.asarray(self._row_starts[picks] + self._columns[picks])
        except (IndexError, TypeError, ValueError):
            raise OffTheMapError(
                Message(
                    "{key} picks no cells of the {rows}×{cols} map. The row comes first.",
                    key=shorten(repr(key), 60),
                    rows=self.shape[0],
                    cols=self.shape[1],
                )
            ) from None

    def _costs_for(self, ats: NDArray[Any], cost: ArrayLike) -> NDArray[np.float64]:
        """One checked cost for each of the cells `ats`."""
        costs = np.empty(ats.shape)
        try:
            given = np.asarray(cost)
            if given.dtype.kind not in "iuf":
                raise TypeError
            costs[...] = given
        except (TypeError, ValueError):
            raise BoardError(
                Message(
                    "Give one cost, or an array of the shape {shape}; "
                    "not {value}. A wall is math.inf.",
                    shape=ats.shape,
                    value=shorten(repr(cost), 60),
                )
            ) from None
        sound = (costs >= 0) & ((costs <= DEAREST) | (costs == inf))
        if not sound.all():
            place = sound.argmin()
            raise bad_cost(
                self._usual.history.rules.layout.cell(int(ats.flat[place])), costs.flat[place]
            )
        return costs.ravel() + 0.0
