"""Slides and homework, from the command."""

import re
from pathlib import Path

import pytest

from onestroke import depth_first, draw, read, read_pack


def page_count(name):
    return len(re.findall(rb"/Type /Page\b", Path(name).read_bytes()))


@pytest.mark.parametrize(("search", "steps"), [("--order RDLU", 10), ("--method bfs", 8)])
def test_a_trace_goes_to_slides_and_not_to_the_terminal(onestroke, search, steps):
    done = onestroke(f"maze - {search} --trace -o x.pdf", "S../.#./.E#")
    assert (done.status, page_count("x.pdf")) == (0, steps)
    assert "Backtrack 1" not in done.out and "Expansion" not in done.out


def test_the_library_makes_the_same_slides(onestroke):
    onestroke("maze textbook.txt --order 东南西北 --trace --title One -o x.pdf")
    draw.save(depth_first(read("textbook.txt"), "RDLU"), "y.pdf", trace=True, title="One")
    assert Path("x.pdf").read_bytes() == Path("y.pdf").read_bytes()


def test_homework_is_the_same_from_a_pack_and_from_the_generator(onestroke):
    make = "generate maze --size 5 5 --count 3 --instructive RDLU --seed 1"
    shape = "--title Homework --paper letter --per-page 2"
    onestroke(f"{make} -o mazes.jsonl")
    onestroke(f"{make} {shape} -o made.pdf")
    onestroke(f"maze mazes.jsonl --order RDLU {shape} -o read.pdf")
    routes = [depth_first(maze, "RDLU") for maze in read_pack("mazes.jsonl")]
    draw.save(routes, "saved.pdf", title="Homework", paper="letter", per_page=2)
    assert len({Path(f"{name}.pdf").read_bytes() for name in ("made", "read", "saved")}) == 1
    assert page_count("made.pdf") == 4


@pytest.mark.parametrize("command", ["solve", "tour", "hint", "repair"])
def test_every_booklet_takes_a_paper(onestroke, command):
    assert onestroke(f"{command} level15.txt --paper letter -o x.pdf").status == 0
    assert b"[ 0 0 612 792 ]" in Path("x.pdf").read_bytes()


def test_dfs_is_a_method_and_takes_an_order(onestroke):
    def record(options):
        return onestroke(f"maze textbook.txt --json {options}").record

    assert record("--method dfs") == record("--order URDL")
    assert record("--method dfs --order ULDR") == record("--order ULDR")
    assert record("--order ULDR")["shortest"] == 10
    assert "A shortest route takes 10 moves." in onestroke("maze textbook.txt --order ULDR").out


def test_an_impossible_instructive_maze_gets_one_line(onestroke):
    assert onestroke("generate maze --size 2 2 --instructive RDLU").is_refusal("no room")


@pytest.mark.parametrize("search", ["", "--order RDLU"])
def test_a_maze_of_hexagons_is_printed_as_its_picture(onestroke, search):
    assert onestroke(f"maze hexagons.png {search} -o hw.pdf").status == 0
    assert Path("hw.pdf").read_bytes().count(b"/FormXob") >= 2


def test_all_the_orders_make_a_table(onestroke):
    lengths = onestroke("maze textbook.txt --all-orders --json").record["orders"]
    onestroke("maze textbook.txt --all-orders -o orders.csv")
    lines = Path("orders.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["order,moves,cautions", *(f"{order},{n}," for order, n in lengths.items())]
