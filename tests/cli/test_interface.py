"""What scripts rely on: the commands, their options, and the form of each result.

Whatever is listed here or stored in `results.jsonl` has been released. Add to it; change nothing.
"""

import json
import re
import shlex
from pathlib import Path
from unittest.mock import ANY

import click
import pytest

from onestroke.cli.commands import onestroke as group
from onestroke.generate.mazes import STYLES
from onestroke.hints.deductions import GRADES

HERE = Path(__file__).parent

LANG = "--lang=en|zh"
RUNNING = f"{LANG} --timeout= --seed= --json -o= --output= --jobs= --scheduler= --resume --ascii"
READING = (
    f"{RUNNING} inputs --start== --end== --start-pixel== --end-pixel== --format= --blocked="
    " --encoding= --cell= --ignore-yaw --keep-margin"
)
BOOKLET = "--title= --paper=a4|letter --per-page="
PUZZLES = (
    f"{RUNNING} {BOOKLET} --size== --count= --difficulty=easy|medium|hard|expert"
    " --holes= --walls= --mask= --any --symmetry=turn|mirror --template="
)
COMMANDS = {  # an option has one = for each value that it takes
    "": f"{LANG} --version",
    "solve": f"{READING} --loop --method=exact|random|backtrack --attempts= --trace --threads="
    f" {BOOKLET}",
    "maze": f"{READING} --diagonal --no-diagonal --order= --all-orders --trace --width="
    f" --waypoints --nearest --threads= --method=dfs|bfs|astar|dijkstra {BOOKLET}",
    "count": f"{READING} --loop --list= --routes --walks --memory= {BOOKLET}",
    "check": f"{READING} --loop --moves= --route --tour {BOOKLET}",
    "hint": f"{READING} --loop --moves= --level= {BOOKLET}",
    "generate": LANG,
    "generate level": f"{PUZZLES} --hidden-end",
    "generate zip": f"{PUZZLES} --numbers=",
    "generate maze": f"{RUNNING} --size== --count= --style=depth-first|prim|kruskal|wilson"
    f" --braid= --blocks --instructive= {BOOKLET}",
    "generate campaign": f"{RUNNING} {BOOKLET} --count= --size== --to=="
    " --kind=level|zip --include=",
    "tour": f"{READING} --loop --threads= {BOOKLET}",
    "coverage": f"{RUNNING} --radius= --width= --resolution= --dock== --keep-out= --speed= --turn="
    " --robots= --battery= --spacing= --trip= inputs --ignore-yaw --keep-margin",
    "audit": f"{READING} --loop --sort",
    "repair": f"{READING} --loop --any --edits= {BOOKLET}",
    "show": f"{READING} --loop --job=stroke|maze --grade --no-grade {BOOKLET}",
    "serve": f"{LANG} --port= --host= --no-browser --public= --proxy=",
}
SAMPLES = [json.loads(line) for line in (HERE / "results.jsonl").read_bytes().splitlines()]
SINCE = {  # what a result has gained since it was stored: a new key, or a proof that can be seen
    "grade": {"score": ANY},
    "hint": {"can_win": False, "mistake": ANY, "links": ANY},
    "depth first": {"expanded": 4, "shortest": 1},
    "forced hint": {"can_win": True},
    "complete": {"can_win": True, "complete": True},
    "exhausted": {
        "reason": {"kind": "crossing", "cells": [[0, 0], [1, 1], [0, 1], [1, 0]], "message": "…"}
    },
}


def commands(parent=group, path=""):
    yield path, parent
    for name, command in getattr(parent, "commands", {}).items():
        yield from commands(command, f"{path} {name}".lstrip())


def spellings(command):
    for param in command.params:
        values = 0 if getattr(param, "is_flag", True) else param.nargs
        choices = "|".join(getattr(param.type, "choices", ()))
        yield from (name + "=" * values + choices for name in param.opts + param.secondary_opts)


def test_the_commands_and_their_options():
    found = {path: set(spellings(command)) for path, command in commands()}
    assert found == {path: set(options.split()) for path, options in COMMANDS.items()}


def test_choices_are_those_of_the_library():
    options = {option.name: option for _, command in commands() for option in command.params}
    assert set(options["style"].type.choices) == set(STYLES)
    assert options["difficulty"].type.choices == tuple(GRADES)


def test_every_option_that_the_manual_names_exists():
    pages = (HERE.parents[1] / "docs").rglob("*.md")
    spans = (s for page in pages for s in re.findall("`(--[a-z-]+)", page.read_text("utf-8")))
    flags = (
        name for _, each in commands() for p in each.params for name in p.opts + p.secondary_opts
    )
    assert set(spans) - {"--help", *flags} == set()


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_help_has_examples_that_parse(onestroke, path, command):
    assert "Examples:\n  onestroke " in onestroke(f"{path} --help").out
    assert "示例" in onestroke(f"{path} --help --lang zh").out
    for line in command.epilog.splitlines():
        words, leaf = shlex.split(line)[1:], group
        while isinstance(leaf, click.Group):
            leaf = leaf.commands[words.pop(0)]
        leaf.make_context("onestroke", words)
    for name in re.findall(r"examples/(\S+)", command.epilog):
        assert Path(name).exists()


def unworded(value):
    """Sentences may be reworded, so only their presence is pinned."""
    if not isinstance(value, dict):
        return value
    sentences = {key: bool(value[key]) for key in ("message", "error", "why") if key in value}
    return {key: unworded(item) for key, item in value.items()} | sentences


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["name"])
def test_a_stored_result_is_still_given(onestroke, sample, lang):
    done = onestroke(f"{sample['command']} --json --lang {lang}", json.dumps(sample["board"]))
    result = sample["result"] | SINCE.get(sample["name"], {})
    assert (unworded(done.record), done.status) == (unworded(result), sample["exit"])
