"""Which of a text's literals are boards, and the lists and objects that hold several."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import digits
from typing import Any

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import Found, failing
from onestroke.readers.text.document import Document
from onestroke.readers.text.json_boards import JsonReader, is_board, slips_in
from onestroke.readers.text.lines import GLANCE, HEAD, Line, is_prose, narrowed, ticking
from onestroke.readers.text.literals import ITEMS_TRIED, Literal, is_other, literals_in

Span = tuple[int, int]  # of a text
Named = tuple[str | None, Any]  # a value that should be one board, under its key


def boards_in(document: Document, options: ReadOptions) -> tuple[list[Found], bool, list[Span]]:
    """The boards, whether one was put together from a list on each line, and where they stand."""
    every = literals_in(document, options.format)
    if not (first := next(every, None)):
        return [], False, []
    if isinstance(first.values, BoardError):
        raise first.values
    model = _values(first.values)[0][1]
    literals = [first, *(other for other in ticking(every) if _is_sibling(other, first, model))]
    preamble, *belows = _lines_around(literals, document)
    found: list[Found] = []
    for literal, below in zip(literals, belows, strict=True):
        title = literal.name.strip("#/ :")
        title = title if re.fullmatch(r"[\w -]+", title) else ""
        if isinstance(literal.values, BoardError):
            found.append((title, failing(literal.values)))
            continue
        remarks, values = (*document.remarks, *preamble, *below), _values(literal.values)
        remarks += tuple(_later_changes(literal.name, below))
        for key, value in values:
            found.append((title if len(values) == 1 else key, JsonReader(value, remarks)))
    spans = [(literal.begin, literal.end) for literal in literals]
    return found, len(found) == 1 < len(first.values), spans


def _later_changes(name: str, lines: Sequence[Line]) -> Iterator[Doubt]:
    """A statement that sets a given cell of the board, or gives a string to a namesake."""
    cell, stem = r"\[ *[0-9]+ *(?:\] *\[|,) *[0-9]+ *\] *=(?!=)", re.escape(name.rstrip(digits))
    pattern = rf"""\b(?:{re.escape(name)} *{cell}|{stem}[0-9]+ *= *["'])"""
    for line in lines if stem else ():
        if re.search(pattern, re.split("#|//", line.text[:GLANCE])[0]):
            why = Message(
                "Line {line} may change the board or hold another, but no code is run.",
                line=line.number,
            )
            yield Doubt(why)
            return


def _is_sibling(other: Literal, first: Literal, model: object) -> bool:
    """A later literal is a board if it is named as the first is, or drawn with its symbols."""
    namesake = re.sub(r"\d", "", other.name) == re.sub(r"\d", "", first.name)
    if isinstance(other.values, BoardError):
        return namesake and other.name != first.name
    value = _values(other.values)[0][1]
    if isinstance(value, dict) or not _is_grid(value):
        return isinstance(value, dict) and is_board(value)
    cells, usual = _cells(value), {*_cells(model), *".#SE"}
    alike = len({*cells}) > 1 and 2 * sum(cell in usual for cell in cells) > len(cells)
    return namesake or (alike and len(value[0]) > 2 and not is_other(other.name))


def _cells(rows: Any) -> list[str]:
    return [str(cell) for row in rows[:ITEMS_TRIED] for cell in row] if _is_grid(rows) else []


def _lines_around(literals: Sequence[Literal], document: Document) -> Iterator[list[Line]]:
    """The words above the first literal, and those after each."""
    text, number = document.text, document.first_line
    edges = [0, *(at for literal in literals for at in (literal.begin, literal.end)), len(text)]
    for at, (begin, end) in enumerate(pairwise(edges)):
        if at % 2 == 0:
            lines = narrowed(text[begin : min(end, begin + HEAD)]).split("\n")
            lines = lines if end == len(text) else lines[:-1]  # which begins the next
            if begin and lines and not re.search("[0-9]", lines[0]):  # the end of the statement
                lines[0] = ""
            worded = (Line(*pair) for pair in enumerate(lines, number))
            yield [line for line in worded if re.match(r"(?!\s*```).*\w", line.text)]
        number += text.count("\n", begin, end) if end < len(text) else 0


def _values(values: list[Any]) -> list[Named]:
    """Rows that follow one another make one board."""
    if len(values) == 1:
        return list(_unwrapped(values[0])) or [(None, values[0])]
    listed = all(map(_is_flat, values)) and not _is_text(values[0])
    return [(None, v) for v in ([values] if listed or isinstance(values[0], str) else values)]


def _unwrapped(value: object) -> Iterator[Named]:
    """The boards of a list, or those under keys such as `levels` or `easy`."""
    if isinstance(value, list) and value:
        first = value[0]
        grids = isinstance(first, list) and first and (not _is_flat(first) or _is_drawn(first))
        if grids or any(isinstance(item, dict) for item in value[:ITEMS_TRIED]):
            yield from ((None, item) for item in value)
    elif isinstance(value, dict) and is_board(value):
        yield None, value
    elif isinstance(value, dict):
        inner = [list(_unwrapped(item)) or [(key, item)] for key, item in value.items()]
        objects = [i for i in inner if any(_is_meant_as_board(v) for _, v in i)]
        bare = [named for i in inner if _is_grid(i[0][1]) and len(i[0][1][0]) > 2 for named in i]
        yield from [named for i in objects for named in i] or (bare if len(bare) > 1 else ())


def _is_meant_as_board(value: object) -> bool:
    """Among boards, an object with a slip in its grid's key is a broken one."""
    return isinstance(value, dict) and (is_board(value) or any(map(_is_grid, slips_in(value))))


def _is_grid(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    rows = value[:ITEMS_TRIED]
    return not any(map(is_prose, rows)) if _is_text(rows) else all(map(_is_flat, rows))


def _is_flat(value: object) -> bool:
    return isinstance(value, list) and not any(
        isinstance(item, list | dict) for item in value[:ITEMS_TRIED]
    )


def _is_text(rows: list[Any]) -> bool:
    return all(isinstance(row, str) and len(row) > 1 for row in rows)


def _is_drawn(rows: list[Any]) -> bool:
    """Are these strings the rows of a board, and not the cells of a row?"""
    ink = "".join(rows) if _is_text(rows) else "?"
    return not ink.strip(".#SE") or ("#" in ink and len(rows[0]) > 2 and not is_prose(ink))
