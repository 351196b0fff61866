"""Find a route through a maze."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, cast

from onestroke.answers.routes import Orders, Route, without_costs
from onestroke.ask.asking import ask
from onestroke.ask.question import POSITIVE, Question, at_most_one, needs, option
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.maze.depth import USUAL_ORDER, all_orders, checked_order, depth_first_route
from onestroke.maze.routes import shortest_route
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Ends, Job

Method = Literal["dfs", "bfs", "astar", "dijkstra"]

METHODS = "dfs", "bfs", "astar", "dijkstra"
SCENARIO_TOLERANCE = 0.01  # scenario files round their lengths


def checked_width(width: int) -> int:
    if not hasattr(width, "__index__") or width < 1:
        raise BoardError(Message("The width is a whole number from 1, not {n}.", n=repr(width)))
    return int(width)


@dataclass(frozen=True)
class FindRoute(Question[Route | Orders]):
    ANSWER = Route
    HELP = Message("Find a shortest route, or watch a search for one.")
    EXAMPLES = (
        "maze examples/textbook.txt",
        "maze examples/textbook.txt --order ULDR --trace -o slides.pdf",
        "maze mazes.jsonl --order RDLU --title Homework -o homework.pdf",
        "maze examples/best-of-24.txt --all-orders",
        "maze examples/terrain.csv --format costs --diagonal --waypoints",
        "maze examples/textbook.txt --method astar --trace",
        "maze city.map --start 3 4 --end 90 70 --diagonal",
    )

    diagonal: bool | None = option(
        None,
        Message("Allow diagonal moves, as a .scen file does by itself."),
        flag="--diagonal/--no-diagonal",
    )
    width: int | None = option(
        None,
        Message("Route a unit of N×N cells. Its position is that of its top left cell."),
        POSITIVE,
        "N",
    )
    method: str | None = option(
        None, Message("Use a textbook search, and count the cells that it expands."), METHODS
    )
    waypoints: bool = option(
        False, Message("Also give the route as a few straight legs that touch no wall.")
    )
    nearest: bool = option(
        False, Message("With no route, put the moves to the nearest cell in the JSON.")
    )
    order: str | None = option(
        None,
        Message("Search depth first, trying the ways in this order, such as RDLU."),
        str,
        "ORDER",
    )
    all_orders: bool = option(False, Message("Compare the 24 orders with the shortest route."))
    trace: bool = option(
        False, Message("Replay the search of --method or --order; with -o FILE.pdf, as slides.")
    )

    def __post_init__(self) -> None:
        is_dfs = self.method == "dfs"
        depth_first = {
            "--method dfs" if is_dfs else "--order": is_dfs or self.order,
            "--all-orders": self.all_orders,
        }
        others = {
            "--diagonal": self.diagonal,
            "--width": self.width not in (None, 1),
            "--waypoints": self.waypoints,
            "--method": self.method and not is_dfs,
            "--nearest": self.nearest,
        }
        for name, given in others.items():
            at_most_one({name: given, **depth_first})
        if self.trace and not (self.order or self.method):
            raise needs("--trace", Message("--order or --method"))
        if self.order is not None or is_dfs:
            vars(self)["order"] = checked_order(USUAL_ORDER if self.order is None else self.order)
        if self.method is not None and self.method not in METHODS:
            raise BoardError(
                Message(
                    "The method is dfs, bfs, astar or dijkstra, not {method}.", method=self.method
                )
            )

    @property
    def job(self) -> Job:
        return "maze"

    def answer(self, board: Board, clock: Clock) -> Route | Orders:
        if self.all_orders:
            return _orders(board, clock)
        if self.order:
            path, search = depth_first_route(board, clock, self.order)
            return Route.through(board, path, search=search)
        stated = board.reading.length if self.diagonal is not False else None
        route = self._best(board, clock, diagonal=bool(self.diagonal) or stated is not None)
        if self.waypoints or self.nearest:
            route = replace(route, shows_waypoints=self.waypoints, shows_nearest=self.nearest)
        if self.method == "bfs" and (route.diagonal or board.grid.has_costs):
            note = Message("Breadth first finds the fewest moves, whatever they cost.")
            return replace(route, notes=(note,))
        if stated is None or route.width > 1:
            return route
        if route.cost is not None and abs(route.cost - stated) <= SCENARIO_TOLERANCE:
            return route
        return replace(route, stated=stated, notes=(_mismatch(stated, route.cost),))

    def unknown(self, board: Board, why: str) -> Route:
        return Route(board, "unknown", message=why)

    def _best(self, board: Board, clock: Clock, diagonal: bool) -> Route:
        width = self.width or 1
        if self.method is None:
            found = shortest_route(board, clock, diagonal=diagonal, width=width)
            return Route.through(board, found, diagonal=diagonal, width=width)
        from onestroke.maze.textbook import textbook_route

        found, search = textbook_route(board, clock, self.method, diagonal=diagonal, width=width)
        return Route.through(board, found, diagonal=diagonal, width=width, search=search)


def _orders(board: Board, clock: Clock) -> Orders:
    notes = list[str]()
    if board.grid.has_costs:
        board = without_costs(board)
        notes.append(Message("The orders are compared by their moves; costs are ignored."))
    best = Route.through(board, shortest_route(board, clock, diagonal=False))
    return Orders(board, best.status, best, all_orders(board, clock), notes=(*notes,))


_USUAL = FindRoute(False), FindRoute(True)  # made once, since a short query takes only microseconds


def shortest(
    board: Board,
    start: Cell | None = None,
    end: Ends = None,
    diagonal: bool = False,
    *,
    timeout: float | None = None,
    width: int = 1,
    method: Method | None = None,
) -> Route:
    """A shortest route from the start to the nearest end or, with costs, a cheapest one.

    `start` and `end` (a cell or several) take the place of the board's marks. With `diagonal`, a
    diagonal step costs √2 times as much and cuts no corner. `width` moves a square, known by its
    top left cell. `method` runs a textbook search, which counts the cells `expanded`; "dfs" is
    `depth_first`, whose route need not be a shortest one, as its note says. With no route, the
    result is `unsolvable`, and its `to_nearest` leads to the reachable cell nearest an end. A board
    may be asked many times, and from several threads.

    >>> board = Board.parse("S..\\n#..\\n..E")
    >>> shortest(board, end=(2, 0)).moves
    'RDDL'
    >>> shortest(board, end=(1, 2), diagonal=True).cells
    [(0, 0), (0, 1), (1, 2)]
    """
    usual = type(width) is int and width == 1 and method is None
    question = (
        _USUAL[bool(diagonal)] if usual else FindRoute(bool(diagonal), checked_width(width), method)
    )
    route = cast("Route", ask(question, board, start=start, end=end, timeout=timeout))
    if method == "dfs" and route.path:
        note = Message("Depth first finds some route, which need not be a shortest or a cheapest.")
        return replace(route, notes=(*route.notes, note))
    return route


def depth_first(
    board: Board,
    order: str = USUAL_ORDER,
    *,
    start: Cell | None = None,
    end: Ends = None,
    timeout: float | None = None,
) -> Route:
    """The route of the textbook recursion: mark a cell on entry, and try its ways in `order`.

    It is seldom a shortest one: the result's `shortest` is the fewest moves that would do. Its
    `visited` are the cells in the order of entry, and its `dead_ends` those that were left again.

    >>> result = depth_first(Board.parse("S..\\n.#.\\n.E#"), "RDLU")
    >>> result.moves, result.dead_ends
    ('DDR', [(1, 2), (0, 2), (0, 1)])
    """
    question = FindRoute(order=checked_order(order))
    return cast("Route", ask(question, board, start=start, end=end, timeout=timeout))


def _mismatch(stated: float, cost: float | None) -> str:
    if cost is None:
        return Message(
            "The file states the length {stated:.7g}, but there is no route.", stated=stated
        )
    return Message(
        "The file states the length {stated:.7g}, but the shortest is {cost:.7g}.",
        stated=stated,
        cost=cost,
    )
