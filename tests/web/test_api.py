"""The JSON API: its routes and fields, which may grow but never change, and its answers."""

import json
from io import BytesIO
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import onestroke
from onestroke import Board, draw
from onestroke.base.messages import catalogue
from onestroke.web import limits
from onestroke.web.api import ROUTES, answer

LEVEL = {"id": "demo", "grid": ["#S##", "....", "....", "#..."]}
MAZE = {"grid": ["S..", ".#.", ".E#"]}
SNAKE = {"grid": ["S.", "#."]}

# A star marks what must be given.
FIELDS = {
    "coverage": "*file name map options *radius *width resolution speed dock"
    " tap format shown lang timeout",
    "read": "*file name job prefer plan map index options",
    "solve": "*board shown",
    "shortest": "*board shown diagonal nearest",
    "tour": "*board shown",
    "repair": "*board shown edits",
    "search": "*board method order",
    "count": "*board shown",
    "grade": "*board shown",
    "check": "*board shown moves start",
    "hint": "*board shown moves start level",
    "depth-first": "*board order",
    "attempts": "*board seed",
    "generate": "kind *rows *cols difficulty walls symmetry hidden_end instructive seed",
    "export": "*board *format trace answer job order seed picture diagonal lang",
}


@pytest.fixture
def ask(client):
    def ask(route, status=200, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.status_code == status, response.text
        return response.json() if "json" in response.headers["content-type"] else response

    return ask


def test_the_routes_and_their_fields_are_pinned():
    found = {
        route: {"*" * field.is_required() + name for name, field in body.model_fields.items()}
        for route, (body, _) in ROUTES.items()
    }
    assert found == {route: set(names.split()) for route, names in FIELDS.items()}


def test_the_page_and_the_catalogue_are_served(client):
    assert client.get("/").text.startswith("<!doctype html>")
    assert client.get("/js/main.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/api/messages?lang=zh").json() == catalogue("zh")
    assert client.get("/api/messages?lang=../zh").json() == {}


@pytest.mark.parametrize(
    ("route", "body", "expected"),
    [
        ("solve", {"board": SNAKE}, {"status": "solved", "start": [0, 0], "moves": "RD"}),
        ("shortest", {"board": MAZE}, {"start": [0, 0], "moves": "DDR", "notes": []}),
        ("count", {"board": LEVEL}, {"status": "solved", "count": "4"}),
        ("count", {"board": {"grid": [".S."]}}, {"status": "unsolvable", "count": "0"}),
        ("grade", {"board": SNAKE}, {"status": "solved", "grade": "easy"}),
        ("grade", {"board": {"grid": [".S."]}}, {"status": "unsolvable", "grade": None}),
        ("check", {"board": SNAKE, "moves": "RD"}, {"status": "solved"}),
        ("check", {"board": {"grid": [".."]}, "start": [0, 1], "moves": "L"}, {"status": "solved"}),
        ("hint", {"board": {"grid": ["S..", "..."]}, "moves": "RD"}, {"undo": 1, "next": "R"}),
        (
            "depth-first",
            {"board": MAZE, "order": "RDLU"},
            {"start": [0, 0], "moves": "DDR", "steps": "RRD<<<DDR", "whole": True},
        ),
        (
            "attempts",
            {"board": SNAKE, "seed": 1},
            {"status": "solved", "attempts": [{"start": [0, 0], "moves": "RD", "won": True}]},
        ),
        ("export", {"board": SNAKE, "format": "json", "answer": "solve"}, {**SNAKE, "moves": "RD"}),
    ],
)
def test_answers(ask, route, body, expected):
    found = ask(route, **body)
    assert {key: found[key] for key in expected} == expected


def test_a_fault_and_a_reason_are_the_librarys(ask):
    fault = onestroke.check(Board.parse("S.\n#."), "D")[0].to_dict()
    assert ask("check", board=SNAKE, moves="D")["fault"] == fault
    fork = ask("solve", board={"grid": ["#.#", "...", "#S#"]})["reason"]
    assert (fork["kind"], fork["cells"]) == ("dead_ends", [[0, 1], [1, 0], [1, 2]])


def test_sentences_are_translated_but_ids_are_not(client):
    board = {"id": "Solved", "grid": ["#.#", "...", "#S#"]}
    english, chinese = (
        client.post(f"/api/solve?lang={lang}", json={"board": board}).json()
        for lang in ("en", "zh")
    )
    assert english["reason"]["message"].isascii()
    assert not chinese["reason"]["message"].isascii()
    assert chinese["id"] == "Solved"


def test_a_replay_stops_at_its_limit(ask, monkeypatch):
    found = ask("attempts", board={"grid": [".S."]})
    assert (found["status"], len(found["attempts"])) == ("unknown", limits.MAX_REPLAY_ATTEMPTS)
    monkeypatch.setattr(limits, "MAX_REPLAY_STEPS", 2)
    found = json.loads(answer("depth-first", json.dumps({"board": MAZE}).encode(), {}).content)
    assert (found["steps"], found["whole"], found["moves"]) == ("RR", False, "DDR")


@pytest.mark.parametrize("kind", ["level", "zip", "maze"])
def test_generate_follows_its_seed(ask, kind):
    found, again = (ask("generate", kind=kind, rows=4, cols=5, seed=1) for _ in range(2))
    assert found == again
    board = Board.parse(json.dumps(found["board"]))
    assert (board.rows, board.cols, bool(board.checkpoints)) == (4, 5, kind == "zip")
    assert onestroke.shortest(board).moves if kind == "maze" else onestroke.count(board) == 1


def test_read_takes_the_first_board_of_a_pack(client):
    pack = f"{json.dumps(LEVEL)}\n{json.dumps(MAZE)}\n"
    assert client.post("/api/read?job=stroke", content=pack).json() == {
        "board": LEVEL,
        "job": "stroke",
        "notes": ["The file holds several boards; this is the first."],
        "picture": None,
        "drawn": None,
    }


def test_read_steps_through_a_pack_and_takes_only_the_options_of_reading(client):
    def read(**query):
        return client.post("/api/read", params=query, content='{"grid": ["S.."]}\n' * 2).json()

    marked = read(index=1, options='{"ends": [[0, 2]]}')
    assert (marked["board"]["grid"], marked["total"]) == (["S.E"], 2)
    assert read(index=2)["error"] == "The file holds only 2 boards."
    for options in '{"out": "x"}', '{"ends": 1}', '{"job": "x"}', '["--end", "0", "2"]', "{":
        assert read(options=options)["status"] == "error"


def test_the_page_gets_each_sentence_in_both_languages_and_with_no_flag(client):
    found = client.post("/api/shortest?lang=all", json={"board": {"grid": ["S..", "..."]}}).json()
    assert set(found["error"]) == {"en", "zh"}
    assert found["error"]["en"] == "The maze has no end."


def test_a_picture_comes_back_to_lie_under_its_answer(client, ask):
    board = Board.parse("S....\n..#..\n.....\n.....\n#....")
    read = client.post("/api/read", content=draw.render(board, "png")).json()
    picture = read["picture"]
    assert Board.parse(json.dumps(read["board"])) == board
    assert set(picture) == {"image", "width", "height", "xs", "ys", "pitch", "unsure"}
    wish = {"board": read["board"], "format": "svg", "answer": "solve"}
    assert "<image" in ask("export", **wish, picture=picture).text
    assert "<image" not in ask("export", **wish).text
    for spoilt in {"xs": [1]}, {"image": "data:,x"}, {"image": "data:,AAAA"}, {"pitch": 0}:
        ask("export", 400, **wish, picture=picture | spoilt)


@pytest.mark.parametrize("way", [None, "solve", "shortest", "depth-first", "attempts"])
def test_export_draws_each_answer_and_keeps_ids_as_text(ask, way):
    board = {"id": "</svg><script>&", "grid": ["S..", "...", "..E"]}
    svg = ElementTree.fromstring(ask("export", board=board, format="svg", answer=way).content)
    assert not [part for part in svg.iter() if "script" in part.tag]
    for kind in "png", "gif":
        file = ask("export", board=board, format=kind, answer=way)
        assert (
            file.headers["content-type"] == Image.open(BytesIO(file.content)).get_format_mimetype()
        )


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("solve", b"", 400, "Invalid JSON"),
        ("solve", b"\xff\xfe", 400, "Invalid JSON"),
        ("solve", b"[" * 100_000, 400, "Invalid JSON"),
        ("solve", b"[]", 400, "object"),
        ("solve", b"{}", 400, "at board"),
        ("solve", b'{"board": "S.."}', 400, "JSON object"),
        ("solve", b'{"board": {}}', 400, "grid"),
        ("solve", b'{"board": {"grid": ["#."], "start": [0, 0]}}', 400, "The start (0, 0)"),
        ("solve", b'{"board": {"grid": ["%s"]}}' % (b"." * 2049), 400, "2048 cells a side"),
        ("solve?timeout=61", b"{}", 400, "timeout"),
        ("solve?timeout=nan", b"{}", 400, "timeout"),
        ("depth-first", b'{"board": {"grid": ["SE"]}, "order": "UU"}', 400, "URDL"),
        ("generate", b'{"rows": 301, "cols": 5}', 400, "at rows"),
        ("read", b"", 400, "empty"),
        ('read?options=["--blocked","0"]', b"S.", 400, "give an object"),
        ("read", b"\x89PNG\r\n\x1a\n....", 400, "picture"),
        ("read?job=other", b"S..", 400, "at job"),
        ("other", b"{}", 404, "depth-first"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_request_gets_one_line_that_names_its_cause(client, route, body, status, words):
    response = client.post(f"/api/{route}", content=body)
    assert (response.status_code, response.json()["status"]) == (status, "error")
    assert words in response.json()["error"]
    assert "\n" not in response.json()["error"]


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 4) | st.floats() | st.text("URDLx{", max_size=4),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=5,
)
CELLS = st.lists(st.integers(-1, 3), min_size=2, max_size=2)
GRIDS = st.integers(1, 3).flatmap(
    lambda cols: st.lists(st.text("....#SE", min_size=cols, max_size=cols), min_size=1, max_size=3)
)
BOARDS = st.fixed_dictionaries({"grid": GRIDS}) | st.fixed_dictionaries(
    {"grid": GRIDS | JUNK},
    optional={
        **dict.fromkeys(["start", "end", "id", "loop"], CELLS | JUNK),
        **dict.fromkeys(["checkpoints", "walls"], st.lists(CELLS, max_size=3) | JUNK),
    },
)
BODIES = st.fixed_dictionaries(
    {"board": BOARDS, "format": st.sampled_from(["svg", "json"])},
    optional={
        "moves": st.text("URDLx", max_size=4),
        "start": CELLS,
        "answer": st.sampled_from(
            ["solve", "shortest", "depth-first", "attempts", "tour", "astar"]
        ),
        "method": st.sampled_from(["bfs", "backtracking"]),
    },
)


@settings(max_examples=120)
@given(BODIES)
def test_no_body_breaks_a_route(body):
    for route in ROUTES:
        assert answer(route, json.dumps(body).encode(), {"lang": "zh"}).status_code in (200, 400)
