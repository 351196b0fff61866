"""The library, the command and the page give one answer to each question."""

import io
import json
import sys
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

import onestroke
from onestroke import Board, BoardError
from onestroke.cli.ending import exit_status
from onestroke.web import api
from tests.brute import random_board

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").iterdir())


def counted(board):
    total = onestroke.count(board)
    reason = {} if total else {"reason": onestroke.solve(board).reason.to_dict()}
    return {"status": "solved" if total else "unsolvable", "count": str(total), **reason}


def checked(board):
    faults = onestroke.check(board, "RD")
    return {"status": "wrong", "fault": faults[0].to_dict()} if faults else {"status": "solved"}


QUESTIONS = {  # the library's call, the command line, and the page's route and fields
    "solve": (lambda b: onestroke.solve(b).to_dict(), "solve", "solve", {}),
    "shortest": (lambda b: onestroke.shortest(b).to_dict(), "maze", "shortest", {}),
    "diagonal": (
        lambda b: onestroke.shortest(b, diagonal=True).to_dict(),
        "maze --diagonal",
        "shortest",
        {"diagonal": True},
    ),
    "depth first": (
        lambda b: onestroke.depth_first(b, "DRUL").to_dict(),
        "maze --order 下右上左",
        "depth-first",
        {"order": "drul"},
    ),
    "random": (
        lambda b: onestroke.solve(b, method="random", seed=3, attempts=1000).to_dict(),
        "solve --method random --seed 3 --attempts 1000",
        "export",
        {"format": "json", "answer": "attempts", "seed": 3},
    ),
    "tour": (lambda b: onestroke.tour(b).to_dict(), "tour", "tour", {}),
    "bfs": (
        lambda b: onestroke.shortest(b, method="bfs").to_dict(),
        "maze --method bfs",
        "search",
        {"method": "bfs"},
    ),
    "repair": (lambda b: onestroke.repair(b).to_dict(), "repair", "repair", {}),
    "count": (counted, "count", "count", {}),
    "check": (checked, "check --moves RD", "check", {"moves": "RD"}),
    "hint": (lambda b: onestroke.hint(b).to_dict(), "hint", "hint", {}),
    "grade": (lambda b: {"grade": onestroke.grade(b)}, "show --grade", "grade", {}),
}


def boards():
    for path in EXAMPLES:
        if path.stem == "flat":  # a floor plan, and the same as a ROS map
            yield onestroke.read(path, cell=40)
        elif path.stem == "terrain":
            yield onestroke.read(path, format="costs")
        elif path.suffix != ".py":
            yield from islice(onestroke.read_pack(path), 3)
    rng = Random(12)
    yield from (random_board(rng) for _ in range(40))
    yield from map(Board.parse, ["S#E", "S", "##", "S.\n#."])


def without_extras(reply, route, board):
    """The whole reply, less the id and the keys that the manual gives to this route alone."""
    extras = {"search": ["kinds", "cells", "queued", "whole"], "depth-first": ["steps", "whole"]}
    dropped = ["id", "notes", *(board if route == "export" else extras.get(route, ()))]
    if route == "depth-first" and reply.get("moves") is None:
        dropped += ["moves", "start"]
    return {key: value for key, value in reply.items() if key not in dropped}


@pytest.fixture(scope="module")
def stored():
    """Each board as JSON, the one form that all three take."""
    return [board.to_dict() | {"id": "b"} for board in boards()]


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_library_the_command_and_the_page_give_one_answer(name, stored, capsys, monkeypatch):
    call, line, route, fields = QUESTIONS[name]
    statuses = set()
    for board in stored:
        if name == "repair" and len("".join(board["grid"])) > 16:  # the edits take seconds to find
            continue
        text = json.dumps(board)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        exit_status([*line.split(), "--json", "--lang", "en"])
        command = json.loads(capsys.readouterr().out)
        page = json.loads(api.answer(route, json.dumps({"board": board, **fields}).encode(), {})[0])
        try:
            library = call(Board.parse(text))
        except BoardError as error:
            library = {"status": "error", "error": error.message}
        except onestroke.GaveUp as error:
            library = {"status": "unknown", "message": error.message}
        if name == "grade":  # `show` prints the board, with a grade only if it has one
            assert command.get("grade") == page.get("grade") == library.get("grade")
        else:
            assert {"id": "b"} | library == command
            assert without_extras(page, route, board) == without_extras(library, route, board)
        statuses.add(page["status"])
    assert {"solved", "error"} < statuses


@pytest.mark.parametrize("given", ["S..", np.ones((3, 3)), None])
@pytest.mark.parametrize("name", ["solve", "shortest", "count", "hint", "grade", "distances"])
def test_what_is_no_board_is_told_how_to_become_one(name, given):
    with pytest.raises(BoardError, match=r"Board\.parse or Board\.from_array"):
        getattr(onestroke, name)(given)
