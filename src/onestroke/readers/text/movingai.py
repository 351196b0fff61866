"""Moving AI maps, and their scenario files: a start, an end and a length on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.files import open_input
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.grid import Grid
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Reading, ReadOptions
from onestroke.readers.layout import Layout
from onestroke.readers.source import BLOCK, Entry, Loader, Source
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import Line, cleaned, plainly, unexpected
from onestroke.readers.text.table import Table, missized

_GROUND, _WATER, _TERRAIN = {*".GSgs"}, {*"Ww"}, {*".GSWT@Ogswto"}
_HEADER = 2000  # characters, within which it lies
_HEADING = r"(?im)^[ \t]*+(?:type[ \t]++\w++|(height|width)[ \t]++([0-9]{1,18})|(map))[ \t]*+$"
_VERSION = r"(?im)^[ \t]*+version[ \t]++1(?:\.0)?[ \t,;]*+$"
_FIELDS = r"[0-9]++\s++(\S.{0,1000}?)" + r"\s++([0-9]{1,18})" * 6 + r"\s++([0-9]++(?:[.,][0-9]*+)?)"


class Surfaces(NamedTuple):
    """A route keeps to the ground (swamp included) or to the water."""

    ground: Grid
    water: Grid | None
    skipped: Sequence[Line]


def _recognises(head: str) -> bool:
    """A header that claims too large a map is refused here, before the rest is looked at."""
    found = re.findall(_HEADING, head)
    size = {key.lower(): int(value) for key, value, _ in found if key}
    if len(size) == 2:
        check_size(size["height"], size["width"])
    return len(found) > 2 and bool(size)


def read(document: Document, options: ReadOptions) -> Layout | None:
    if not (_recognises(document.opening[:_HEADER]) or options.format):
        return None
    ground, water, skipped = _terrain(document, options)
    note = Message("Water (W) was read as blocked: no route enters it from the ground.")
    return Layout("movingai", ground, remarks=[*skipped, *[note] * bool(water)], job="maze")


def _terrain(document: Document, options: ReadOptions) -> Surfaces:
    lines = [line for line in document.lines if line.text.strip()]
    height, width, first = _header(lines)
    rows, after = lines[first : first + height], lines[first + height :]
    more = after and (set(after[0].text.strip()) <= _TERRAIN or re.match(_HEADING, after[0].text))
    if len(rows) < height or more:
        raise BoardError(
            Message(
                "The header gives a height of {height:,}, but {n:row/rows} follow.",
                height=height,
                n=len(lines) - first,
            )
        )
    skipped = [line for line in lines[:first] if not re.match(_HEADING, line.text)] + after
    texts = [line.text.strip() for line in rows]

    def place(row: int, col: int) -> str:
        return rows[row].place(rows[row].text.find(texts[row]) + col)

    table = Table(texts, place, cols=width)
    if options.blocked is not None:
        return Surfaces(table.grid(options.blocked), None, skipped)
    if strays := table.counts.keys() - _TERRAIN:
        raise table.stray(strays, ". G S W T @ O")
    water = table.grid(_TERRAIN - _WATER) if table.counts.keys() & _WATER else None
    return Surfaces(table.grid(_TERRAIN - _GROUND), water, skipped)


def _header(lines: Sequence[Line]) -> tuple[int, int, int]:
    """The height, the width, and how many lines come before the rows."""
    size: dict[str, int] = {}
    for at, line in enumerate(lines):
        found = re.match(_HEADING, line.text)
        if found and found[3] and len(size) == 2:
            check_size(size["height"], size["width"])
            return size["height"], size["width"], at + 1
        if found and found[1]:
            size[found[1].lower()] = int(found[2])
        elif size:
            raise line.fault(0, unexpected(line.text, "height N, width N, map"))
    raise BoardError(Message("A Moving AI map begins with the lines type, height, width and map."))


def split_scenarios(source: Source) -> Iterator[Entry] | None:
    head = source.opening[:_HEADER]
    version = "ersion" in head.lower() and re.search(_VERSION, head)
    begins = version and re.match(rf"\s*+(?:{_FIELDS}|\Z)", head[version.end() :])
    if not begins and source.suffix != ".scen":
        return None
    return (Entry(f"{source.name}:{n}", loader) for n, loader in enumerate(_loaders(source), 1))


def _loaders(source: Source) -> Iterator[Loader]:
    """Each holds its map, so that a worker on another machine needs no file."""
    if source.path is None:
        raise BoardError(Message("A scenario file needs its map beside it, so give it by name."))
    terrain_of = lru_cache(4)(partial(_map_beside, source.path, source.options))
    begun = False
    for number, text in enumerate(_lines(source), 1):
        line = Line(number, plainly(cleaned(text)).strip())
        fields = re.fullmatch(_FIELDS, line.text)
        if fields:
            yield partial(_board, line, terrain_of(fields[1]), fields.groups()[1:])
        elif begun and line.text and not line.text.startswith(("#", "```")):
            yield partial(_malformed, line)
        begun = begun or bool(fields or re.match(_VERSION, line.text))


def _lines(source: Source) -> Iterator[str]:
    rest = ""
    for block in chain(source.texts(), "\n"):
        *whole, rest = (rest[:BLOCK] + block).split("\n")  # no valid line is so long
        yield from whole


def _map_beside(scenario: Path, options: ReadOptions, named: str) -> Surfaces:
    """The folders in a map's name are the author's: only the scenario's own is looked in."""
    names = [PureWindowsPath(named).name, scenario.stem, f"{scenario.stem}.map"]
    for path in (scenario.parent / name for name in names):
        try:
            limits.check_bytes(path.stat().st_size)
            with open_input(path) as file:
                return _terrain(Document(file.read(), options.encoding), options)
        except OSError:
            continue
        except BoardError as error:
            raise BoardError(Message("{place}: {fault}", place=path, fault=error.message)) from None
    raise BoardError(Message("The map {name} is not beside {path}.", name=names[0], path=scenario))


def _malformed(line: Line, id: str) -> Reading:
    fields = Message("bucket, map, width, height, start x and y, goal x and y, and length")
    raise line.fault(0, unexpected(line.text, fields))


def _board(line: Line, terrain: Surfaces, fields: tuple[str, ...], id: str) -> Reading:
    cols, rows, start_x, start_y, end_x, end_y = map(int, fields[:-1])
    grid, water, _ = terrain
    if (rows, cols) != (grid.rows, grid.cols):
        raise line.fault(0, missized((rows, cols), (grid.rows, grid.cols)))
    start, end = (start_y, start_x), (end_y, end_x)
    if water and water.holds(start) and water.cells[water.index(start)]:
        grid = water
    length = float(fields[-1].replace(",", "."))
    try:
        return Reading(Puzzle(grid, start, (end,)), id, "scenario", job="maze", length=length)
    except BoardError as error:
        raise line.fault(0, error.message) from None
