"""The manual's examples are true: each `console` and `pycon` block is run, in its page's order.

A page has a scratch folder of its own, with a copy of `examples/`. `...` stands for any text.
"""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])

BLOCK = re.compile(r"^( *)```(console|pycon)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def faults_of(page):
    """A report on each example in the text of a page that does not give what it shows."""
    names = {}
    for block in BLOCK.finditer(page):
        text, line = dedent(block[3]), page.count("\n", 0, block.start(3))
        yield from _console(text, line) if block[2] == "console" else _pycon(text, line, names)


def _console(text, line):
    if not text.startswith("$ "):
        yield f"Line {line + 1}: a console block starts with `$ `."
    status = 0
    for example in COMMAND.finditer(text):
        command, shown = example.groups()
        done = subprocess.run(
            ["bash", "-c", f"(exit {status}); {command}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        status = done.returncode
        if not doctest.OutputChecker().check_output(
            _trimmed(shown), _trimmed(done.stdout), doctest.ELLIPSIS
        ):
            place = line + text.count("\n", 0, example.start()) + 1
            yield f"Line {place}: $ {command}\nShown:\n{shown}Printed:\n{done.stdout}"


def _trimmed(text):
    return "\n".join(line.rstrip() for line in text.rstrip().splitlines())


def _pycon(text, line, names):
    examples, report = doctest.DocTestParser().get_doctest(text, names, "page", "page", line), []
    if not examples.examples:
        yield f"Line {line + 1}: a pycon block starts with `>>> `."
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    runner.run(examples, out=report.append, clear_globs=False)
    names.update(examples.globs)
    yield from report


@pytest.fixture(autouse=True)
def reader(tmp_path, monkeypatch):
    """An English reader who has installed the command, in a folder that holds the examples."""
    if os.name != "posix" or not shutil.which("bash"):
        pytest.skip("the examples are written for bash")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_give_what_they_show(page):
    if faults := list(faults_of(page.read_text("utf-8"))):
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize(
    ("kind", "text", "faults"),
    [
        ("console", "$ echo one \\\n  two; false\none ...\n$ echo $?\n1\n", 0),
        ("console", "$ echo one\ntwo\n$ echo noise >&2\n", 2),
        ("console", "echo one\n", 1),
        ("pycon", ">>> n = 2\n```\n```pycon\n>>> n\n2\n", 0),
        ("pycon", ">>> 1 + 1\n3\n", 1),
        ("pycon", "1 + 1\n", 1),
    ],
)
def test_a_false_example_is_caught(kind, text, faults):
    assert len(list(faults_of(f"```{kind}\n{text}```\n"))) == faults


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    if not (ROOT / "docs").is_dir():
        pytest.skip("the manual is not beside the tests")
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
        assert not anchor or anchor in slugs, f"{name}#{anchor}"
