"""A route through a maze, and the 24 orders of depth-first search beside the shortest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise, starmap
from math import dist
from typing import TYPE_CHECKING, Any, Self

from onestroke.answers import lessons, points, result, words
from onestroke.answers.answer import FORMS, Answer, Form, Record
from onestroke.answers.result import Result
from onestroke.answers.words import Line, Spelt
from onestroke.base.clock import Clock
from onestroke.base.messages import Message, sentences
from onestroke.base.records import given
from onestroke.board import Board
from onestroke.maze.depth import DepthFirst, depth_first_route
from onestroke.maze.reach import reached
from onestroke.maze.route import NoRoute, Unfinished, cost_of, index_array, pulled_taut
from onestroke.maze.routes import shortest_route, shortest_routes
from onestroke.maze.width import covered, places
from onestroke.model.grid import Cell, Grid
from onestroke.model.highlight import Highlight
from onestroke.model.path import Path
from onestroke.render.figure import Figure, Lesson

if TYPE_CHECKING:
    from onestroke.maze.textbook import FrontierSearch

_OVER_BUDGET = Message("The budget ran out, so the route is only the best so far.")
_ORDERS_ON_A_LINE = 6


@dataclass(frozen=True, repr=False)
class Route(Result):
    """What `shortest` and `depth_first` give."""

    diagonal: bool = False
    width: int = 1
    stated: float | None = None  # by a scenario file, where that is not the length found
    search: DepthFirst | FrontierSearch | None = None  # the record of a textbook search
    shows_waypoints: bool = False  # in its record and its picture
    shows_nearest: bool = False  # the way there, in its record
    partial: bool = False  # a budget ran out, and the path or `nearest` is only the best so far

    @classmethod
    def through(cls, maze: Board, found: Path | NoRoute | Unfinished, **details: Any) -> Self:
        if isinstance(found, Path):
            return cls.of(maze, found, **details)
        if isinstance(found, Unfinished):
            return cls(maze, "unknown", found.path, message=_OVER_BUDGET, partial=True, **details)
        is_partial = isinstance(found.onward, Unfinished)
        route = cls.of(maze, found.reason, nearest=found.nearest, partial=is_partial, **details)
        if found.onward:
            vars(route)["to_nearest"] = route._onward(found.onward)
        return route

    @property
    def moves(self) -> str | None:
        return self.path.moves if self.path and not self.diagonal else None

    @cached_property
    def cost(self) -> float | None:
        """The sum of the cost of each cell entered (1 by default), times √2 on a diagonal."""
        return cost_of(self.board.grid, self.path, self.width) if self.path else None

    @cached_property
    def dead_ends(self) -> list[Cell]:
        cells = self.search.dead_ends if isinstance(self.search, DepthFirst) else ()
        return list(map(self.board.grid.cell, cells))

    @property
    def expanded(self) -> int | None:
        """How many cells a textbook search visited."""
        return self.search.visits if self.search else None

    @cached_property
    def visited(self) -> list[Cell]:
        """The cells that a textbook search entered, or took from its queue, in that order."""
        return self.search.visited() if self.search else []

    @cached_property
    def shortest(self) -> int | None:
        """Beside a depth-first route, the fewest moves that any route takes."""
        if not (self.path and isinstance(self.search, DepthFirst)):
            return None
        best = shortest_route(without_costs(self.board), Clock(), diagonal=False)
        assert isinstance(best, Path)
        return len(best.moves)

    @cached_property
    def waypoints(self) -> list[Cell]:
        """The start, the corners and the end of the route pulled taut; empty if there is none.

        No straight leg between them touches a wall, or is dearer than the steps that it replaces.
        """
        return pulled_taut(self.board.grid, self.path, self.width) if self.path else []

    @property
    def corners(self) -> list[Cell]:
        """The cells between which it runs straight: its turning points, or else its `waypoints`."""
        if self.shows_waypoints or not self.path:
            return self.waypoints
        return list(self.path.corners())

    @cached_property
    def points(self) -> list[tuple[float, float]] | None:
        """On a ROS map, the x and y of the `corners`, in metres."""
        frame = self.board.frame
        if frame is None or frame.unit != "m":
            return None
        return [frame.centre(cell, self.width) for cell in self.corners]

    @property
    def metres(self) -> float | None:
        """The length of the line through `points`."""
        return round(sum(starmap(dist, pairwise(self.points))), 4) if self.points else None

    @cached_property
    def to_nearest(self) -> Route | None:
        """With no route to an end, a shortest one to `nearest`."""
        if self.nearest is None:
            return None
        assert self.board.start is not None
        marks = self.board.start, (self.nearest,)
        with self.board.grid.lent(self.width) as floor:
            [found] = shortest_routes(
                floor, [marks], Clock(), diagonal=self.diagonal, width=self.width
            )
        return self._onward(found)

    def _onward(self, found: Path | NoRoute | Unfinished) -> Route:
        assert self.nearest is not None
        maze = self.board._marked(self.board.start, (self.nearest,))
        how = {"diagonal": self.diagonal, "width": self.width}
        return Route.through(maze, found, shows_waypoints=self.shows_waypoints, **how)

    def __repr__(self) -> str:
        if self.partial and self.path:
            return f"<Result partial: {_length(self)} moves from {self.start}>"
        return super().__repr__()


@dataclass(frozen=True, repr=False, eq=False)
class Orders(Answer):
    best: Route
    lengths: dict[str, int | None]  # by order


def without_costs(maze: Board) -> Board:
    grid = maze.grid
    return (
        maze if grid.costs is None else replace(maze, grid=Grid(grid.rows, grid.cols, grid.cells))
    )


def span(route: Route) -> str:
    assert route.path
    return _priced(route, words.span(route.path))


def figure(route: Route) -> Figure:
    search, caption = route.search, _priced(route, Message("{n:move/moves}", n=_length(route)))
    if isinstance(search, DepthFirst):
        caption = Message(
            "{moves} in the order {order}, and {dead:cell/cells} in dead ends",
            moves=caption,
            order=search.order,
            dead=len(search.dead_ends),
        )
    elif search:
        caption = Message(
            "{method}: {moves}, and {n:cell/cells} expanded",
            method=search.name,
            moves=caption,
            n=route.expanded,
        )
    return result.figure(route, "maze", caption)._replace(
        highlights=partial(_highlights, route),
        waypoints=route.waypoints if route.shows_waypoints else (),
        replay=search.replay() if search else None,
        lesson=partial(_lesson, route, caption),
    )


def _lesson(route: Route, caption: str) -> Lesson:
    search, maze = route.search, route.board
    answer = sentences(Message("{whole}.", whole=caption), *_beside_shortest(route))
    if route.path is None:
        answer = _headline(route) or route.message or ""
    is_short = 0 < len(route.moves or "") <= words.MAX_SPELT_MOVES
    moves = Message("Moves: {moves}", moves=route.moves) if search and is_short else ""
    if isinstance(search, DepthFirst):
        lesson = lessons.depth_first(search.order)
    elif search:
        lesson = lessons.with_queue(maze, search.method, search.name, route.diagonal, route.width)
    else:
        lesson = lessons.best_route(maze, route.diagonal, route.width)
    return lesson._replace(answer=answer, moves=moves, visited=lambda: route.visited)


def _beside_shortest(route: Route) -> Iterator[str]:
    if route.shortest == _length(route):
        yield Message("That is a shortest route.")
    elif route.shortest is not None:
        yield Message("A shortest route takes {n:move/moves}.", n=route.shortest)


def _record(route: Route) -> Record:
    record = result.record(route) | _details(route)
    if route.shows_nearest and (onward := route.to_nearest):
        record["to_nearest"] = given(moves=onward.moves) | _details(onward)
    if isinstance(route.search, DepthFirst):
        record["dead_ends"] = [list(cell) for cell in route.dead_ends]
    return record | given(
        partial=route.partial or None,
        stated=route.stated,
        expanded=route.expanded,
        shortest=route.shortest,
    )


def _details(route: Route) -> Record:
    """What a record says of a route beyond its moves."""
    if route.path is None:
        return {}
    return given(
        cells=[list(cell) for cell in route.cells] if route.diagonal else None,
        cost=route.cost if route.diagonal or route.board.grid.has_costs else None,
        waypoints=[list(cell) for cell in route.waypoints] if route.shows_waypoints else None,
        metres=route.metres,
        points=route.points and list(map(list, route.points)),
    )


def _story(route: Route) -> Iterator[Line]:
    told = result.told(route, figure(route), _headline(route))
    yield next(told)  # the map, if there is one
    if route.status == "unknown":
        return
    yield from words.cost_key(route.board)
    yield from told
    if (onward := route.to_nearest) and onward.path:
        yield Message("To get there: {span}.", span=span(onward))
        yield Spelt([*words.directions(onward.path, lettered=not route.diagonal)])
    if route.shows_waypoints and (corners := (onward or route).waypoints):
        yield Message("Waypoints: {cells}", cells=" ".join(map(str, corners)))
    if line := (onward or route).points:
        first, last = (f"{x:.12g}m {y:.12g}m" for x, y in (line[0], line[-1]))
        yield Message(
            "That is {length:,.2f} m, from {first} to {last}.",
            length=(onward or route).metres,
            first=first,
            last=last,
        )
    if route.expanded is not None:
        yield Message("It expanded {n:cell/cells}.", n=route.expanded)
    yield from _beside_shortest(route)


def _headline(route: Route) -> str:
    if route.path is None:
        return route.reason.message if route.reason else ""
    if isinstance(route.search, DepthFirst):
        order = route.search.order
        return Message("Depth first in the order {order}: {span}.", order=order, span=span(route))
    if route.search:
        return Message("{method}: {span}.", method=route.search.name, span=span(route))
    if route.board.grid.has_costs:
        return Message("Cheapest route: {span}.", span=span(route))
    return Message("Shortest route: {span}.", span=span(route))


def _priced(route: Route, moves: str) -> str:
    if route.path and route.board.grid.has_costs:
        return Message("{moves}, at a cost of {cost:.10g}", moves=moves, cost=route.cost)
    if route.path and route.diagonal:
        return Message("{moves}, of length {cost:.7g}", moves=moves, cost=route.cost)
    return moves


def _length(route: Route) -> int:
    return len(route.path.moves) if route.path else 0


def _highlights(route: Route) -> Iterator[Highlight]:
    grid, width = route.board.grid, route.width
    if route.search:
        yield route.search.highlight()
    elif route.nearest and route.board.start:
        yield Highlight("reached", reached(places(grid, width), route.board.start))
    elif width > 1 and route.path:
        yield Highlight("covered", covered(grid, index_array(grid, route.path), width))


def _orders_story(found: Orders) -> Iterator[Line]:
    best, lengths = found.best, found.lengths
    yield from result.told(best, figure(best), _headline(best))
    if best.path is None:
        return
    yield ""
    yield Message("Moves taken by depth-first search, in each order:")
    width = len(str(max(filter(None, lengths.values()), default=0)))
    cells = [f"{order} {length:>{width}}" for order, length in lengths.items()]
    for first in range(0, len(cells), _ORDERS_ON_A_LINE):
        yield "   ".join(cells[first : first + _ORDERS_ON_A_LINE])
    yield Message(
        "The best order takes {least:move/moves}; the shortest route takes {shortest:,}.",
        least=min(length or 0 for length in lengths.values()),
        shortest=_length(best),
    )


def _orders_figures(found: Orders) -> Iterator[Figure]:
    for order in found.lengths if found.best.path else ():
        path, search = depth_first_route(found.board, Clock(), order)
        caption = Message(
            "{n:move/moves}, {back:backtrack/backtracks}",
            n=search.depth,
            back=len(search.dead_ends),
        )
        yield figure(Route.through(found.board, path, search=search))._replace(
            heading=order, caption=caption, lesson=lessons.all_orders, optional=True
        )
    yield figure(found.best)._replace(heading=Message("Shortest route"), lesson=lessons.all_orders)


FORMS[Route] = Form[Route](
    _record,
    _story,
    lambda route: [figure(route)],
    columns=points.COLUMNS,
    rows=lambda route: points.rows(route.board, route.corners, route.width),
)
FORMS[Orders] = Form[Orders](
    lambda found: _record(found.best) | {"orders": found.lengths},
    _orders_story,
    _orders_figures,
    columns=("order", "moves"),
    rows=lambda found: ({"order": o, "moves": n} for o, n in found.lengths.items()),
)
