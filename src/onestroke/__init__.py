"""Paths on grids: one stroke through every cell, and routes through mazes.

The names in `__all__`, here and in `onestroke.draw` and `onestroke.generate`, are the public
interface. Each is imported when first used, so that the command starts at once.

>>> import onestroke
>>> onestroke.solve(onestroke.Board.parse("S..\\n#..")).moves
'RRDL'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from onestroke.base.version import __version__ as __version__

if TYPE_CHECKING:
    from onestroke import draw, generate
    from onestroke.answers.coverage import Coverage
    from onestroke.answers.fields import Field
    from onestroke.answers.hints import Hint
    from onestroke.answers.levels import Audit, Repair
    from onestroke.answers.result import Result
    from onestroke.answers.routes import Route
    from onestroke.answers.tours import Tour
    from onestroke.ask.checking import check
    from onestroke.ask.counting import count, solutions, walks
    from onestroke.ask.coverage import coverage
    from onestroke.ask.distances import distances
    from onestroke.ask.grading import grade, score
    from onestroke.ask.hints import hint
    from onestroke.ask.levels import audit, repair
    from onestroke.ask.mazes import depth_first, shortest
    from onestroke.ask.pairs import shortest_many
    from onestroke.ask.pathfinder import Pathfinder
    from onestroke.ask.solving import solve
    from onestroke.ask.tours import tour
    from onestroke.base.errors import BoardError, DoubtWarning, GaveUp
    from onestroke.board import Board, read, read_pack
    from onestroke.counting.odds import Walks
    from onestroke.hints.mistakes import Mistake
    from onestroke.model.edit import Edit
    from onestroke.model.path import Reason
    from onestroke.model.reading import Doubt
    from onestroke.model.trip import Pose, Trip
    from onestroke.run import run_pack
    from onestroke.stroke.checker import Fault

__all__ = [
    "Audit",
    "Board",
    "BoardError",
    "Coverage",
    "Doubt",
    "DoubtWarning",
    "Edit",
    "Fault",
    "Field",
    "GaveUp",
    "Hint",
    "Mistake",
    "Pathfinder",
    "Pose",
    "Reason",
    "Repair",
    "Result",
    "Route",
    "Tour",
    "Trip",
    "Walks",
    "audit",
    "check",
    "count",
    "coverage",
    "depth_first",
    "distances",
    "draw",
    "generate",
    "grade",
    "hint",
    "read",
    "read_pack",
    "repair",
    "run_pack",
    "score",
    "shortest",
    "shortest_many",
    "solutions",
    "solve",
    "tour",
    "walks",
]

_HOMES = {  # of all but the questions' functions, which `ask.table` lists
    "board": "Board read read_pack",
    "base.errors": "BoardError DoubtWarning GaveUp",
    "model.edit": "Edit",
    "model.path": "Reason",
    "model.reading": "Doubt",
    "model.trip": "Pose Trip",
    "answers.coverage": "Coverage",
    "answers.fields": "Field",
    "answers.hints": "Hint",
    "hints.mistakes": "Mistake",
    "answers.levels": "Audit Repair",
    "answers.result": "Result",
    "answers.routes": "Route",
    "answers.tours": "Tour",
    "counting.odds": "Walks",
    "stroke.checker": "Fault",
    "run": "run_pack",
}

if not TYPE_CHECKING:  # a type checker must not take a misspelt name for a lazy one

    def __getattr__(name: str) -> object:
        from onestroke.ask.table import QUESTIONS

        if name in ("draw", "generate"):
            return import_module(f"{__name__}.{name}")
        for home, names in [
            *_HOMES.items(),
            *((f"ask.{q.module}", q.functions) for q in QUESTIONS),
        ]:
            if name in names.split():
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
