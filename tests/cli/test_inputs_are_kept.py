"""No run writes over a file that it read, however that was named."""

import os
import shutil
from pathlib import Path

import pytest

import onestroke as library
from onestroke import BoardError, draw


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(params=["itself", "another spelling", "a symbolic link", "a hard link"])
def named(request):
    def name(path):
        if request.param == "another spelling":
            Path("sub").mkdir()
            return f"sub/../{path}"
        if request.param != "itself":
            (os.link if request.param == "a hard link" else os.symlink)(path, f"link-{path}")
        return path if request.param == "itself" else f"link-{path}"

    return name


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("tour flat.yaml --cell 0.5m", "flat.png"),
        ("show flat.yaml --cell 0.5m", "flat.png"),
        ("show level15.txt flat.yaml flat.yaml --cell 0.5m", "flat.png"),
        ("tour flat.yaml flat.yaml --cell 0.5m --jobs 2", "flat.png"),
        ("solve screenshot.png", "screenshot.png"),
        ("solve level15.txt pack.jsonl", "pack.jsonl"),
        ("maze two.scen", "field.txt"),
        ("generate level --mask level15.txt", "level15.txt"),
        ("generate zip --template zip.json", "zip.json"),
    ],
)
def test_what_a_run_read_is_never_its_output(onestroke, named, line, read):
    Path("field.txt").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    Path("two.scen").write_text("version 1\n" + "0\tfield.txt\t2\t1\t0\t0\t1\t0\t1\n" * 2)
    output = named(read)
    before = contents()
    ran = onestroke(f"{line} -o {output}")
    assert (ran.status, contents()) == (2, before)
    assert "is an input, and is never written over" in ran.err


def test_nor_is_it_the_file_in_which_results_gather(onestroke):
    shutil.copy("pack.jsonl", "k.jsonl.unfinished")
    Path("k.jsonl").write_text("old")
    before = contents()
    assert onestroke("solve k.jsonl.unfinished -o k.jsonl").is_refusal("is an input")
    assert contents() == before


@pytest.mark.parametrize(
    ("file", "options"), [("flat.yaml", {"cell": "0.5m"}), ("flat.png", {"cell": 20})]
)
def test_the_library_keeps_what_a_board_was_read_from(named, file, options):
    tour, output = library.tour(library.read(file, **options)), named("flat.png")
    before = contents()
    with pytest.raises(BoardError, match="is an input"):
        draw.save(tour, output)
    assert contents() == before
    draw.save(tour, "screenshot.png")
    assert contents() != before


def test_the_library_keeps_what_a_pack_was_read_from():
    with pytest.raises(BoardError, match="is an input"):
        draw.save(library.read_pack("flat.yaml", cell="0.5m"), "flat.png")
