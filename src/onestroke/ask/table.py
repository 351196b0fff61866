"""The table of questions. The library's functions, the commands and the routes come from it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from onestroke.ask.question import Question


class Row(NamedTuple):
    module: str  # in this folder, imported when it is first needed
    name: str  # of the question's class, whose fields are its options
    functions: str = ""  # of the library
    command: str | None = None
    shared: str = ""  # the command's options that are no field: loop, threads, booklet
    route: str | None = None  # of the page's API
    route_options: str = ""

    def get(self, name: str) -> Any:
        return getattr(import_module(f"onestroke.ask.{self.module}"), name)

    @property
    def question(self) -> "type[Question[Any]]":
        kind: type[Question[Any]] = self.get(self.name)
        return kind


QUESTIONS = (
    Row("solving", "Solve", "solve", "solve", "threads loop booklet", "solve"),
    Row("tours", "FindTour", "tour", "tour", "threads loop booklet", "tour"),
    Row("coverage", "FindCoverage", "coverage", "coverage"),
    Row(
        "mazes",
        "FindRoute",
        "shortest depth_first",
        "maze",
        "threads booklet",
        "shortest",
        "diagonal nearest",
    ),
    Row("pairs", "FindRoutes", "shortest_many"),
    Row("pathfinder", "FindRouteNow", "Pathfinder"),
    Row("pathfinder", "FindField"),
    Row("distances", "Distances", "distances"),
    Row("counting", "Count", "count", "count", "loop booklet", "count"),
    Row("counting", "Solutions", "solutions"),
    Row("counting", "FollowWalks", "walks"),
    Row("checking", "Check", "check", "check", "loop booklet", "check", "moves start"),
    Row("hints", "NextMove", "hint", "hint", "loop booklet", "hint", "moves start level"),
    Row("levels", "AuditLevel", "audit", "audit", "loop"),
    Row("levels", "RepairLevel", "repair", "repair", "loop booklet", "repair", "edits"),
    Row("showing", "Show", "", "show", "loop booklet"),
    Row("grading", "FindGrade", "grade", route="grade"),
    Row("grading", "FindScore", "score"),
)
