"""A bounded load: 20 clients at once on one server. The test and the benchmark share it."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import perf_counter, sleep

import httpx

from onestroke import Board, draw
from onestroke.web.limits import MAX_BODY_BYTES

CLIENTS = 20
SMALL = {"board": {"grid": ["#S##", "....", "....", "#..."]}}

# Any stroke is easy to find, but there are too many to list, and the order of five checkpoints
# keeps them from being counted in any other way.
HARD = {
    "board": {"grid": ["." * 12] * 12, "checkpoints": [[0, 0], [2, 5], [5, 5], [8, 5], [11, 0]]}
}


def burdens():
    """Each kind of request, as its route, its body and the seconds that its client will wait."""
    hard = json.dumps(HARD).encode()
    huge = json.dumps({"board": {"grid": ["." * 2000] * 2000, "start": [0, 0]}}).encode()
    picture = draw.render(Board.parse("S....\n..#..\n.....\n.....\n#...."), "png")
    return {
        "hard count": ("count?timeout=2", hard, 90),
        "malformed JSON": ("solve", b'{"board": {"grid": ["S.', 90),
        "2000×2000 solve": ("solve?timeout=2", huge, 90),
        "wrong shape": ("hint", b'{"board": {"grid": [1, 2]}, "moves": {}}', 90),
        "oversized upload": ("read", bytes(MAX_BODY_BYTES + 1), 90),
        "abandoned count": ("count?timeout=60", hard, 0.5),
        "picture": ("read?timeout=60", picture, 90),
        "broken picture": ("read?timeout=60", picture[:200] + bytes(4 << 20), 90),
    }


def small_solve(client):
    """The seconds that a small board takes to be solved."""
    began = perf_counter()
    found = client.post("/api/solve", json=SMALL).json()
    assert found["status"] == "solved", found
    return perf_counter() - began


def crowd(server, requests):
    """Have each client make `requests`, while one more asks for small solves.

    Gives a tally of (kind of request, HTTP status), and the time of each small solve.
    """
    kinds = list(burdens().items())

    def visit(first):
        found = []
        with server.new_client() as client:
            for turn in range(first, first + requests):
                kind, (route, body, patience) = kinds[turn % len(kinds)]
                status = None
                with suppress(httpx.TimeoutException):
                    status = client.post(
                        f"/api/{route}", content=body, timeout=patience
                    ).status_code
                found.append((kind, status))
        return found

    with ThreadPoolExecutor(CLIENTS) as threads:
        visits, waits = [threads.submit(visit, first) for first in range(CLIENTS)], []
        while not all(one.done() for one in visits):
            waits.append(small_solve(server.client))
            sleep(0.05)
    return Counter(pair for one in visits for pair in one.result()), waits
