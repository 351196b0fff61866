"""The questions that worksheets ask about a maze. Each says all that decides its answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from onestroke.answers.words import WAYS, listing
from onestroke.base.messages import Message, sentences
from onestroke.model.grid import DIAGONALS, STEPS
from onestroke.model.puzzle import Puzzle
from onestroke.render.figure import Lesson

_RULES = {
    "bfs": Message(
        "Search breadth first from the round mark to the square one: always take the cell that "
        "has waited longest."
    ),
    "dijkstra": Message(
        "Run Dijkstra's algorithm from the round mark to the square one: always take the cheapest "
        "cell, and of equals the one that has waited longest."
    ),
    "astar": Message(
        "Run A* from the round mark to the square one: always take the cell with the least cost "
        "plus estimate, and of equals the newest. The estimate is what the rest would cost with no "
        "walls, on the cheapest ground."
    ),
}


def depth_first(order: str) -> Lesson:
    ways = _ways(order)
    question = Message(
        "Search depth first from the round mark to the square one. In each cell, try the ways in "
        "the order {order}: {ways}. Number the cells as you first enter them, from 1 at the start. "
        "Write the route that you find in the letters U, R, D and L, and the length of a shortest "
        "route.",
        order=order,
        ways=ways,
    )
    name = Message("Depth first in the order {order}: {ways}", order=order, ways=ways)
    return Lesson(question, name, (Message("Route:"), Message("Moves in a shortest route:")))


def with_queue(maze: Puzzle, method: str, name: str, diagonal: bool, width: int) -> Lesson:
    ways = listing([_ways(STEPS), _ways(DIAGONALS)]) if diagonal else _ways(STEPS)
    task = Message(
        "Add its neighbours to the queue in the order {ways}. Number the cells as you take them, "
        "from 1 at the start. Draw the route that you find.",
        ways=ways,
    )
    priced = method != "bfs" and maze.grid.has_costs
    prices = Message("Entering a cell costs the number in its corner.") if priced else ""
    question = sentences(_RULES[method], task, prices, *_moves(diagonal, width))
    if method == "bfs":
        return Lesson(question, name, queue="plain")
    return Lesson(question, name, queue="estimates" if method == "astar" else "costs")


def best_route(maze: Puzzle, diagonal: bool, width: int) -> Lesson:
    task = (
        Message("Find a shortest route from the round mark to the square one.")
        if maze.grid.costs is None
        else Message("The browner a cell, the more it costs: find the cheapest way.")
    )
    return Lesson(sentences(task, *_moves(diagonal, width)))


def all_orders() -> Lesson:
    return Lesson(
        Message(
            "Search depth first from the round mark to the square one, in each of the 24 orders of "
            "up, right, down and left. How many moves does each route take, and how many does a "
            "shortest route?"
        )
    )


def _ways(four: Iterable[str]) -> str:
    a, b, c, d = (WAYS[way] for way in four)
    return Message("{a}, {b}, {c}, {d}", a=a, b=b, c=c, d=d)


def _moves(diagonal: bool, width: int) -> Iterator[str]:
    if diagonal:
        yield Message("A diagonal move is √2 times as long, and may not cut a corner.")
    if width > 1:
        yield Message("What moves is a {n}×{n} square, known by its top left cell.", n=width)
