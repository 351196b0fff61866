"""The names along the top and the left of a grid, as a textbook or pandas prints them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count, islice
from string import ascii_uppercase

from onestroke.base.messages import Message
from onestroke.readers.layout import Remark
from onestroke.readers.text.lines import GLANCE, Line, is_prose, size_in

_TITLE_LINES = 5  # the names come within so many lines of the top
_FEWEST_NAMES = 3  # since `0 1` is a row, and `1 2` a size
_GUTTER = r"(?i)\s*+(?:>++|//|(?:row|line)? ?[0-9]++ ?[:)])(?:\s|$)"
_WORD = r'[^\s,;"]+'


def unlabelled(lines: Sequence[Line]) -> tuple[Sequence[Line], list[Remark]]:
    """Without the line of column names, and with spaces in place of any rows' numbers."""
    lines = _without_gutter(lines)
    filled = (at for at, line in enumerate(lines) if line.text.strip(" \t,;"))
    only_titles = True
    for at in islice(filled, _TITLE_LINES):
        top, below = lines[at], lines[at + 1 :]
        width = _columns_named(top.text)
        indented = width >= _FEWEST_NAMES and top.text[0] in ' \t,;"'
        runs = (_numbered(below, first, width) for first in (0, 1) if indented)
        rows = next((run for run in runs if sum(bool(row.text) for row in run) > 1), [])
        if rows or (only_titles and _is_header(top.text, below, width)):
            note = Message("Line {line} was read as column names.", line=top.number)
            return [*lines[:at], *rows, *below[len(rows) :]], [note]
        only_titles = only_titles and (is_prose(top.text) or bool(size_in(top)))
    return lines, []


def _without_gutter(lines: Sequence[Line]) -> Sequence[Line]:
    """Without the signs of a quotation or a comment, or `Row 1:`, if every row begins so."""
    rows = (line for line in lines if line.text.strip())
    if not all(re.match(_GUTTER, line.text) or is_prose(line.text) for line in rows):
        return lines
    ends = [found.end() if (found := re.match(_GUTTER, text)) else 0 for _, text in lines]
    bare = [Line(n, " " * end + text[end:]) for (n, text), end in zip(lines, ends, strict=True)]
    return bare if any(line.text.strip() for line in bare) else lines


def _columns_named(text: str) -> int:
    """
    >>> [_columns_named(text) for text in (",1,2,3", " 01234567890", " A B", " 0 1 0")]
    [3, 11, 2, 0]
    """
    names = re.findall(_WORD, text) if re.match(r'[\s,;"]*+[01A]', text) else []
    names = list(names[0]) if len(names) == 1 else names
    for first in (0, 1):
        if all(name in (str(n), str(n % 10)) for n, name in enumerate(names, first)):
            return len(names)
    return len(names) if names[: len(ascii_uppercase)] == [*ascii_uppercase[: len(names)]] else 0


def _is_header(text: str, below: Sequence[Line], width: int) -> bool:
    """With no numbers down the side, `1 2 3 4` may be a row of a Zip; but that has only one 1."""
    if width < _FEWEST_NAMES or not re.search(rf"{_WORD}[\s,;\"]++\S", text):
        return False
    rows = [re.findall(_WORD, line.text[:GLANCE]) for line in below[:GLANCE] if line.text.strip()]
    return len(rows) > 1 and (
        "A" in text or (width > _FEWEST_NAMES and sum(r.count("1") for r in rows) > 1)
    )


def _numbered(lines: Sequence[Line], first: int, width: int) -> list[Line]:
    """The run of lines that each hold their number and `width` cells; none if one is faulty."""
    rows: list[Line] = []
    numbers = count(first)
    for number, text in lines:
        if not text:
            rows.append(Line(number, text))
            continue
        before, _, rest = text.partition(str(next(numbers)))
        rest = "" if before.strip(' \t,;"') else rest.removeprefix('"')
        separated, cells = rest.startswith((",", ";", "\t")), rest.split()
        if not separated and width != len(cells[0] if len(cells) == 1 else cells):
            return [] if text.lstrip()[:1].isdigit() else rows
        rows.append(Line(number, rest[separated:].rjust(len(text))))
    return rows
