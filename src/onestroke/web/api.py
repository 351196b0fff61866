"""The JSON API: each route asks one question. docs/api.md describes them.

All of this runs in worker processes, from reading the body to writing the reply.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, get_type_hints

from pydantic import ValidationError, create_model

from onestroke import generate
from onestroke.answers.answer import Answer, present
from onestroke.ask.asking import ask
from onestroke.ask.mazes import FindRoute
from onestroke.ask.question import Question
from onestroke.ask.solving import Solve
from onestroke.ask.table import QUESTIONS, Row
from onestroke.ask.tours import FindTour
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.export.pictures import render
from onestroke.model.grid import Cell
from onestroke.web import limits
from onestroke.web.bodies import (
    Body,
    CoverageBody,
    ExportBody,
    GenerateBody,
    OrderBody,
    QuestionBody,
    SearchBody,
    SeedBody,
    Upload,
)
from onestroke.web.coverage import coverage
from onestroke.web.replays import attempts, depth_first, search, searched
from onestroke.web.replies import Reply, language, misshapen, refusal, reply, unknown
from onestroke.web.uploads import read, refused

Json = dict[str, Any]

_BEST_SO_FAR_SECONDS = limits.BEST_SO_FAR_SHARE * limits.DEFAULT_SECONDS
_OF_PUZZLES = {"difficulty", "walls", "symmetry", "seed"}
_MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf"}


def _route(row: Row) -> tuple[type[Body], Callable[[Any], Json]]:
    """A question's body is a board, and the options that the table names."""
    kind = row.question
    types = {"start": Cell | None} | get_type_hints(kind)
    defaults = {each.name: each.default for each in fields(kind)}
    options: dict[str, Any] = {n: (types[n], defaults.get(n)) for n in row.route_options.split()}
    model = create_model(kind.__name__, __base__=QuestionBody, **options)

    def work(body: QuestionBody) -> Json:
        question, marks = kind.of({**vars(body), "memory": limits.COUNT_BYTES})
        timeout = _BEST_SO_FAR_SECONDS if kind.GIVES_BEST_SO_FAR else None
        answer: Answer = ask(question, body.board, **marks, timeout=timeout)
        return answer.to_dict() | {"notes": answer.notes} | (_shown(answer) if body.shown else {})

    return model, work


def _shown(answer: Answer) -> Json:
    """What a picture of the answer would say and light up. A cell is `row * cols + col`."""
    figures, board = present(answer).figures(), answer.board
    if not figures:
        return {}
    highlights = {
        kind: [row * board.cols + col for row, col in map(board.grid.cell, cells)]
        for kind, cells in figures[-1].highlights()
    }
    return {"caption": figures[-1].caption, "highlights": highlights}


def new_board(body: GenerateBody) -> Json:
    """A new level, a Zip puzzle, or a maze with a few loops."""
    size, wishes = (body.rows, body.cols), body.model_dump(include=_OF_PUZZLES)
    if body.kind == "maze":
        braid = None if body.instructive else 0.3
        board = generate.maze(*size, braid=braid, instructive=body.instructive, seed=body.seed)
    elif body.kind == "zip":
        board = generate.zip(*size, **wishes)
    else:
        board = generate.level(*size, **wishes, hidden_end=body.hidden_end)
    return {"board": board.to_dict()}


def export(body: ExportBody) -> Json | Reply:
    """A file of the board, or of an answer to it."""
    if body.picture:
        body.board = body.picture.under(body.board)
    board, kind = body.board, body.format
    result = _result(body, body.answer) if body.answer else None
    if kind == "json":
        return (result.to_dict() if result else {}) | board.to_dict()
    job = "stroke" if body.job == "tour" else body.job
    file = render(result or board, kind, lang=body.lang or "en", job=job, trace=body.trace)
    return Reply(file, media_type=_MEDIA_TYPES.get(kind, f"image/{kind}"))


def _result(body: ExportBody, name: str) -> Answer:
    questions: dict[str, Question[Answer]] = {
        "solve": Solve(),
        "shortest": FindRoute(body.diagonal),
        "tour": FindTour(),
    }
    return (
        ask(questions[name], body.board) if name in questions else searched(body, name, body.seed)
    )


ROUTES: dict[str, tuple[type[Body], Callable[[Any], Json | Reply]]] = {
    "read": (Upload, read),
    **{row.route: _route(row) for row in QUESTIONS if row.route},
    "depth-first": (OrderBody, depth_first),
    "search": (SearchBody, search),
    "attempts": (SeedBody, attempts),
    "coverage": (CoverageBody, coverage),
    "generate": (GenerateBody, new_board),
    "export": (ExportBody, export),
}


def answer(route: str, body: bytes, query: Mapping[str, str]) -> Reply:
    """The reply to a POST.

    >>> answer("count", b'{"board": {"grid": ["S.", ".."]}}', {}).content
    b'{"id":null,"status":"solved","count":"2","notes":[]}'
    """
    lang = language(query)
    if route not in ROUTES:
        return refusal(Message("The routes are: {names}.", names=", ".join(ROUTES)), lang, 404)
    kind, work = ROUTES[route]
    try:
        found = work(kind.of(body, query))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, BoardError):
            return refusal(cause.message, lang)
        return misshapen(first, lang)
    except BoardError as error:
        return reply(refused(error), lang, 400)
    except GaveUp as error:
        return unknown(error.message, lang)
    if isinstance(found, Reply):
        return found
    return reply(found, lang, 400 if found.get("status") == "error" else 200)
