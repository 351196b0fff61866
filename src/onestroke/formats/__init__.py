"""Text, JSON and files to `Board`: one small reader to a format, and one place that chooses."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from onestroke.board import Board, Job, Origin, _several, with_walls
from onestroke.errors import BoardError
from onestroke.formats import three_line
from onestroke.grid import Grid

FORMATS = ("text", "json", "three-line")
_CELLS = bytes(byte != ord("#") for byte in range(256))


def parse(
    text: str | bytes,
    *,
    format: str | None = None,
    blocked: str | None = None,
    job: Job | None = None,
) -> Board:
    text = (text.decode() if isinstance(text, bytes) else text).strip()
    if text.startswith("{"):
        return _object(json.loads(text))
    lines = text.splitlines()
    if text[:1].isdigit() and len(lines) == 3:
        size = three_line.size(lines[0])
        holes = three_line.blocked(lines[1], size)
        return three_line.board(size, holes, three_line.start(lines[2], size, holes))
    return _rows([line.strip() for line in lines])


def _rows(rows: list[str]) -> Board:
    flat = "".join(rows).encode()
    if not flat or flat.translate(None, b".#SE") or len(set(map(len, rows))) > 1:
        raise BoardError("A board is rows of equal length, of . # S and E.")
    cols = len(rows[0])
    ends, at = [], flat.find(b"E")
    while at >= 0:
        ends.append(divmod(at, cols))
        at = flat.find(b"E", at + 1)
    start = divmod(flat.find(b"S"), cols) if b"S" in flat else None
    grid = Grid.padded(len(rows), cols, flat.translate(_CELLS))
    return Board(grid, start, tuple(ends), _origin=Origin("text"))


def _object(found: dict[str, Any]) -> Board:
    board = _rows(found["grid"])
    return Board(
        with_walls(board._grid, found.get("walls", ())),
        found.get("start") or board.start,
        board.ends + _several(found.get("end")),
        tuple(found.get("checkpoints", ())),
        found.get("loop", False),
        found.get("id"),
        Origin("json"),
    )


@dataclass(frozen=True)
class Entry:
    id: str
    data: bytes
    options: dict[str, Any]

    def load(self) -> Board:
        options = dict(self.options)
        pixels = {key: options.pop(key, None) for key in ("start_pixel", "end_pixel")}
        if self.data.startswith((b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF", b"BM")):
            from onestroke.vision import read_picture

            board = read_picture(self.data, job=options.get("job"), **pixels)
        else:
            board = parse(self.data, **options)
        return board if board.id else replace(board, id=self.id)


def entries(
    source: str | os.PathLike[str] | BinaryIO, *, name: str | None = None, **options: Any
) -> Iterator[Entry]:
    if isinstance(source, str | os.PathLike):
        name, data = name or Path(source).name, Path(source).read_bytes()
    else:
        name, data = name or "stdin", source.read()
    if data.startswith(b"{") and b"}\n{" in data:
        for number, line in enumerate(data.splitlines(), 1):
            yield Entry(f"{name}:{number}", line, options)
    else:
        yield Entry(name, data, options)


def read_pack(path: str | os.PathLike[str], **options: Any) -> Iterator[Board]:
    return (entry.load() for entry in entries(path, **options))


def read(path: str | os.PathLike[str], **options: Any) -> Board:
    return next(read_pack(path, **options))


def write(board: Board, kind: str) -> str:
    return (json.dumps(board.to_dict()) if kind == "json" else str(board)) + "\n"
