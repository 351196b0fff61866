"""Reading: speed against splitting lines, growth with size, and refusal of input past a limit."""

import json
import random
import resource
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.measure import cpu_time, seconds, table, times
from onestroke import Board
from onestroke.base import limits
from onestroke.readers import write
from tests.readers.boards import entries

MEMORY_CAP = 2 << 30


def rows_of(side):
    """A quarter of the cells blocked at random, with a start in the corner."""
    cells = random.Random(side).randbytes(side * side).translate(b"#..." * 64).decode()
    cells = "S" + cells[1:]
    return [cells[at : at + side] for at in range(0, side * side, side)]


def spelt(rows, signs, between=""):
    return "\n".join(between.join(row.translate(str.maketrans("#.S", signs))) for row in rows)


def holes_of(rows):
    return [at for at, cell in enumerate("".join(rows)) if cell == "#"]


def snake(side):
    return (row * side + col for row in range(side) for col in range(side)[:: (-1) ** row])


def simulator(side):
    return "\n".join(f"{x} {y} 0 0 0 0" for x in range(side) for y in range(side))


FORMS = {
    "text": lambda rows: "\n".join(rows),
    "text, with a title and CRLF": lambda rows: "\r\n".join(["Level 1", *rows]),
    "█ and spaces": lambda rows: spelt(rows, "█ S"),
    "JSON": lambda rows: json.dumps({"grid": rows}),
    "CSV": lambda rows: spelt(rows, "102", ","),
    "Java literal": lambda rows: "{{" + spelt(rows, "102", ",").replace("\n", "},\n{") + "}};",
    "Zip grid": lambda rows: spelt(rows, "#.1", " ")[:-1] + "2",
    "thin walls": lambda rows: write(Board.parse("\n".join(rows)), "walls"),
    "Moving AI": lambda rows: (
        f"type octile\nheight {len(rows)}\nwidth {len(rows)}\nmap\n" + spelt(rows, "@..")
    ),
    "three lines": lambda rows: f"{len(rows)} {len(rows)}\n{str(holes_of(rows))[1:-1]}\n0 0",
    "list of holes": lambda rows: json.dumps({"size": len(rows), "holes": holes_of(rows)}),
    "cell numbers": lambda rows: ",".join(map(str, [len(rows), len(rows), *snake(len(rows))])),
    "wall bits": lambda rows: f"{len(rows)} {len(rows)}\n" + ("00 " * len(rows) + "\n") * len(rows),
    "mms numbers": lambda rows: simulator(len(rows)),
    "JSON Lines": lambda rows: "\n".join(
        json.dumps({"grid": [row[:9]]}) for row in rows * (len(rows) // 20)
    ),
}


def load(data):
    return sum(entry.load().rows for entry in entries(BytesIO(data), job="stroke"))


def speed():
    rows = rows_of(3000)
    for name in list(FORMS)[:4]:
        data = FORMS[name](rows).encode()
        peer, _ = cpu_time(lambda data=data: b"\n".join(data.splitlines()), 5)
        ours, _ = cpu_time(lambda data=data: load(data), 5)
        yield name, seconds(peer), seconds(ours), times(ours / peer)


def growth():
    for name, form in FORMS.items():
        sides = (100, 400) if name in list(FORMS)[-3:] else (320, 1280)
        small, large = (form(rows_of(side)).encode() for side in sides)
        load(small)
        costs = [
            cpu_time(lambda data=data: load(data), 2)[0] / len(data) for data in (small, large)
        ]
        shown = (f"{cost * 1e9:,.0f} ns" for cost in costs)
        yield name, f"{sides[0]}, {sides[1]}", *shown, times(costs[1] / costs[0])


def archive():
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", bytes(limits.MAX_FILE_BYTES + 1))
    return packed.getvalue()


def picture():
    from PIL import Image

    saved = BytesIO()
    Image.new("1", (8001, limits.MAX_PIXELS // 8000)).save(saved, "PNG")
    return saved.getvalue()


ROW = b"." * 10_000
TOO_MUCH = {
    "cells: a size line": lambda: b"20000 20000\n\n0 0\n",
    "cells: a Moving AI header": lambda: b"type octile\nheight 20000\nwidth 20000\nmap\n",
    "cells: 10,001 rows of text": lambda: (ROW + b"\n") * 10_001,
    "cells: the same with a title and CRLF": lambda: b"Maze\r\n" + (ROW + b"\r\n") * 10_001,
    "cells: the same as JSON": lambda: b'{"grid": [' + b'"%b",' % ROW * 10_000 + b'"%b"]}' % ROW,
    "cells: the same as CSV": lambda: (b"0," * 9_999 + b"0\n") * 10_001,
    "cells: the same as a literal": lambda: b"[" + (b"[" + b"0," * 9_999 + b"0],") * 10_001 + b"]",
    "bytes: text": lambda: b"." * (limits.MAX_FILE_BYTES + 1),
    "bytes: JSON": lambda: b'{"grid": ["' + b"." * limits.MAX_FILE_BYTES + b'"]}',
    "bytes: xlsx, unpacked": archive,
    "lines": lambda: b"o\n" * (limits.MAX_LINES + 1),
    "symbols": lambda: b"\n".join(
        b",".join(b"%d" % (row * 1000 + col) for col in range(1, 1001))
        for row in range(limits.MAX_SYMBOLS // 1000 + 1)
    ),
    "nesting": lambda: b'{"grid": ' + b"[" * 1_000_000,
    "pixels": picture,
}


def refusal():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, make in TOO_MUCH.items():
            path.write_bytes(make())
            command = [sys.executable, "-m", "onestroke", "solve", str(path)]
            began, before = perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
            done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
            wall, after = perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
            refused = done.returncode == 2 and done.stderr.count("\n") == 1
            assert refused and "past the limit" in done.stderr, (name, done.stderr[-300:])
            yield name, seconds(sum(after[:2]) - sum(before[:2])), seconds(wall)


def main():
    table(
        "Reading a 3000×3000 board, against splitting its bytes into lines and joining them",
        ["form", "split and join", "read", "ratio"],
        speed(),
    )
    table(
        "CPU time for each byte of a small and a 16 times larger board (linear is 1×)",
        ["form", "sides", "small", "large", "ratio"],
        growth(),
    )
    table(
        "`onestroke solve` refusing input just past a limit, under a 2 GB memory cap",
        ["limit", "CPU", "elapsed"],
        refusal(),
    )
