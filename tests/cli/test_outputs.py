"""`-o`, and pictures as input."""

import json
import os
from pathlib import Path

import pytest

from onestroke import Board, draw, hint, read, read_pack

MAGIC = {"svg": b"<svg", "PNG": b"\x89PNG", "gif": b"GIF8", "pdf": b"%PDF", "json": b'{"id"'}


@pytest.mark.parametrize("extension", MAGIC)
def test_the_extension_chooses_the_format(onestroke, extension):
    done = onestroke(f"solve level15.txt --json -o out.{extension}")
    assert done.record["status"] == "solved"
    assert Path(f"out.{extension}").read_bytes().startswith(MAGIC[extension])


def test_a_maze_with_no_route_is_drawn(onestroke):
    assert onestroke("maze -o out.png", "S.#.E").status == 1
    assert Path("out.png").read_bytes().startswith(MAGIC["PNG"])


@pytest.mark.parametrize("extension", ["txt", "json", "jsonl", "walls"])
@pytest.mark.parametrize("name", ["level15.txt", "textbook.txt"])
def test_show_converts(onestroke, name, extension):
    assert onestroke(f"show {name} -o out.{extension}").status == 0
    assert read(f"out.{extension}") == read(name)


def test_thin_walls_are_written_as_a_drawing(onestroke):
    made = onestroke("generate maze --size 3 3 --seed 1 --json -o out.txt").out
    assert Path("out.txt").read_text().startswith("+--") and read("out.txt") == Board.parse(made)


@pytest.mark.parametrize("extension", ["json", "jsonl"])
def test_show_converts_a_pack(onestroke, extension):
    assert onestroke(f"show pack.jsonl -o out.{extension}").out == ""
    assert list(read_pack(f"out.{extension}")) == list(read_pack("pack.jsonl"))
    assert not [name for name in os.listdir() if name.startswith(".")]  # noqa: PTH208


def test_a_pack_is_written_as_it_would_be_printed(onestroke):
    onestroke("solve pack.jsonl -o out.txt")
    assert Path("out.txt").read_text("utf-8") == onestroke("solve pack.jsonl").out
    printed = onestroke("solve pack.jsonl --json -o out.json").records
    assert json.loads(Path("out.json").read_bytes()) == printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve level15.txt -o level15.txt", "is an input"),
        ("show zip.json level15.txt -o ./level15.txt", "is an input"),
        ("solve pack.jsonl -o pack.jsonl --resume", "is an input"),
        ("generate level --mask level15.txt -o level15.txt", "is an input"),
        ("solve level15.txt -o out.docx", ".png"),
        ("solve level15.txt -o out.walls", ".png"),
        ("solve level15.txt -o nowhere/out.png", "nowhere"),
        ("solve missing.txt -o pack.jsonl", "missing.txt"),
        ("solve missing.txt -o pack.jsonl --resume", "another input"),
        ("solve pack.jsonl -o out.gif", "one board"),
        ("show pack.jsonl -o textbook.txt", "one board"),
        ("show level15.txt --loop -o textbook.txt", "loop"),
    ],
)
def test_a_refusal_touches_no_file(onestroke, folder, line, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert onestroke(line).is_refusal(cause)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_pack_too_long_for_a_picture_is_refused_before_its_end(onestroke, write_pack):
    write_pack(500)
    done = onestroke("solve many.jsonl --json -o out.png")
    assert done.is_refusal(".pdf") and len(done.records) == 100 and not Path("out.png").exists()


def test_an_input_is_known_under_another_name(onestroke, spawn):
    os.link("level15.txt", "alias.txt")
    assert onestroke("solve level15.txt -o alias.txt").is_refusal("is an input")
    with Path("level15.txt").open() as redirected:
        assert spawn("solve -o level15.txt", stdin=redirected).wait() == 2


def test_the_user_sees_what_was_read_from_a_picture(onestroke):
    draw.save(read("level15.txt"), "shot.png")
    done = onestroke("solve shot.png --json")
    assert done.record["status"] == "solved"
    assert "■ ◎ ■ ■\n" in done.err and "may be at fault" not in done.err


def test_a_picture_with_no_solution_may_have_been_misread(onestroke):
    draw.save(Board.parse(".S.\n...\n..."), "shot.png")
    done = onestroke("solve shot.png")
    assert done.status == 1 and "may be at fault" in done.err and "show" in done.err


def test_a_hint_goes_on_from_the_moves_in_a_picture(onestroke, monkeypatch):

    from onestroke.model.reading import Reading

    half_played = Reading(Board.parse("S..\n..."), drawn="RD")
    monkeypatch.setattr(
        "onestroke.readers.pictures.files.read_picture", lambda *_, **__: half_played
    )
    draw.save(half_played.puzzle, "shot.png")
    assert onestroke("hint shot.png --json").record["undo"] == 1
    assert onestroke("hint shot.png --json --moves R").record["undo"] == 0
    assert (hint(read("shot.png")).undo, hint(read("shot.png"), "").undo) == (1, 0)
