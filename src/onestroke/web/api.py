"""The JSON API: each route hands one question to the library. docs/web.md describes them."""

from io import BytesIO
from itertools import islice
from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from onestroke import counting, draw, formats, generate, hints, maze, stroke
from onestroke.board import Board, Job
from onestroke.draw.layout import job_of
from onestroke.errors import BoardError
from onestroke.grid import STEPS
from onestroke.messages import Message
from onestroke.result import Result
from onestroke.stroke import random_walk
from onestroke.web import limits
from onestroke.web.jobs import supervise
from onestroke.web.photos import Photo
from onestroke.web.questions import Export, Question, Search, Stroke, Wish
from onestroke.web.replies import language, reply

api = APIRouter(prefix="/api", dependencies=[Depends(supervise)])

_LETTERS = {step: letter for letter, step in STEPS.items()}
_one_picture_at_a_time = Lock()  # a small file can unpack to hundreds of megabytes


async def _upload(request: Request) -> bytes:
    return await request.body()


@api.post("/read")
def read(
    request: Request,
    file: Annotated[bytes, Depends(_upload)],
    name: str = "board",
    job: Job | None = None,
) -> Response:
    """The first board of the body, which is a picture or text in any format."""
    with _one_picture_at_a_time:
        entries = list(islice(formats.entries(BytesIO(file), name=name, job=job), 2))
        if not entries:
            raise BoardError(Message("{name} holds no board.", name=name))
        board = _within_limits(entries[0].load())
        picture = board._origin.picture and Photo.of(board._origin.picture).model_dump()
    more = [Message("The file holds several boards; this is the first.")] if entries[1:] else []
    found = {
        "board": board.to_dict(),
        "job": job or job_of(board),
        "notes": [*board.notes, *more],
        "picture": picture,
        "drawn": board._origin.drawn,
    }
    return reply(request, found)


@api.post("/solve")
def solve(request: Request, question: Question) -> Response:
    """One stroke through every free cell."""
    return reply(request, stroke.solve(question.board.parsed()).to_dict())


@api.post("/shortest")
def shortest(request: Request, question: Question) -> Response:
    """A shortest route through a maze."""
    result = maze.shortest(question.board.parsed())
    return reply(request, {**result.to_dict(), "notes": result.notes})


@api.post("/count")
def count(request: Request, question: Question) -> Response:
    """The number of solutions, as a decimal string."""
    total = counting.count(question.board.parsed(), memory=limits.COUNT_BYTES)
    status = "solved" if total else "unsolvable"
    return reply(request, {"status": status, "count": counting.digits(total)})


@api.post("/grade")
def grade(request: Request, question: Question) -> Response:
    """How hard the board is."""
    found = hints.grade(question.board.parsed())
    return reply(request, {"status": "solved" if found else "unsolvable", "grade": found})


@api.post("/check")
def check(request: Request, question: Stroke) -> Response:
    """Whether the moves solve the board and, if not, their first fault."""
    faults = stroke.check(question.board.parsed(), question.moves, start=question.start)
    found = {"status": "wrong", "fault": faults[0].to_dict()} if faults else {"status": "solved"}
    return reply(request, found)


@api.post("/hint")
def hint(request: Request, question: Stroke) -> Response:
    """The next move, or how many moves to take back."""
    found = hints.hint(question.board.parsed(), question.moves, start=question.start)
    return reply(request, found.to_dict())


@api.post("/depth-first")
def depth_first(request: Request, question: Search) -> Response:
    """The depth-first search, step by step: a letter enters a cell, and `<` leaves a dead end."""
    board = question.board.parsed()
    result = maze.depth_first(board, question.order)
    events = maze.trace(board, question.order)
    trail, steps = [next(events)[0]], []
    for cell, entered in islice(events, limits.MAX_REPLAY_STEPS):
        steps.append(_LETTERS[cell[0] - trail[-1][0], cell[1] - trail[-1][1]] if entered else "<")
        trail.append(cell) if entered else trail.pop()
    found = {"status": result.status, "start": trail[0], "moves": result.moves}
    return reply(request, {**found, "steps": "".join(steps), "whole": next(events, None) is None})


@api.post("/attempts")
def attempts(request: Request, question: Search) -> Response:
    """The random method's attempts, up to the one that wins or to the limit."""
    made, steps = [], 0
    for attempt in random_walk.attempts(question.board.parsed(), question.seed):
        made.append(attempt._asdict())
        steps += 1 + len(attempt.moves)
        if len(made) == limits.MAX_REPLAY_ATTEMPTS or steps >= limits.MAX_REPLAY_STEPS:
            break
    return reply(request, {"status": "solved" if made[-1]["won"] else "unknown", "attempts": made})


@api.post("/generate")
def new_board(request: Request, wish: Wish) -> Response:
    """A new level or Zip puzzle with exactly one solution, or a maze with a few loops."""
    if wish.kind == "maze":
        board = generate.maze(wish.rows, wish.cols, braid=0.3, seed=wish.seed)
    else:
        make = generate.zip if wish.kind == "zip" else generate.level
        board = make(wish.rows, wish.cols, difficulty=wish.difficulty, seed=wish.seed)
    return reply(request, {"board": board.to_dict()})


@api.post("/export")
def export(request: Request, question: Export) -> Response:
    """A file of the board, or of an answer to it."""
    board = question.board.parsed()
    if question.format == "json":
        answer = _answer(board, question).to_dict() if question.answer else {}
        return reply(request, {**answer, **board.to_dict()})
    board = question.picture.under(board) if question.picture else board
    thing = _answer(board, question) if question.answer else board
    file = draw.render(thing, question.format, lang=language(request), job=question.job)
    media_type = "image/svg+xml" if question.format == "svg" else f"image/{question.format}"
    return Response(file, media_type=media_type)


def _answer(board: Board, question: Export) -> Result:
    match question.answer:
        case "shortest":
            return maze.shortest(board)
        case "depth-first":
            return maze.depth_first(board, question.order)
        case "attempts":
            most = limits.MAX_REPLAY_ATTEMPTS
            return stroke.solve(board, method="random", seed=question.seed, attempts=most)
    return stroke.solve(board)


def _within_limits(board: Board) -> Board:
    if max(board.rows, board.cols) > limits.MAX_SIDE:
        raise BoardError(
            Message(
                "The page shows boards of up to {side} cells a side; use the command for this one.",
                side=limits.MAX_SIDE,
            )
        )
    return board
