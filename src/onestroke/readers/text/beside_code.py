"""Grids that are typed as bare rows, in a text that also has boards written as code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import Line, cells_in, is_prose, lines_of, ticking

TWO_PAIRS = 4  # cells. So small a grid beside a board is its start and its end

_CODE = r"""[][(){}=;:"'`]|//|/\*|,\s*$|^\s*[-*] """


def typed_grids(document: Document, code: Sequence[tuple[int, int]]) -> Iterator[list[Line]]:
    """Each run of rows outside the spans of `code`."""
    text, pieces, at = document.text, [], 0
    for begin, end in code:
        pieces += [text[at:begin], ";" + "\n;" * text.count("\n", begin, end)]
        at = end
    lines = lines_of("".join([*pieces, text[at:]]), document.first_line)
    for width, run in groupby(ticking(lines), _width):
        rows = list(run)
        if len(rows) > 1 < width and len(rows) * width > TWO_PAIRS and not _is_comment(rows):
            yield rows


def is_surely_a_level(rows: Sequence[Line]) -> bool:
    """Other symbols may show a program's output, and a grid with no start may be an ornament."""
    text = "".join(row.text for row in rows)
    return "S" in text and not text.strip(".#SE \t")


def _width(line: Line) -> int:
    return 0 if re.search(_CODE, line.text) or is_prose(line.text) else len(cells_in(line.text))


def _is_comment(rows: Sequence[Line]) -> bool:
    """Rows such as `# . #` begin as a comment does, but have a space after every cell."""
    texts = [row.text.strip() for row in rows]
    spaced = all(len(word) == 1 for text in texts for word in text.split())
    return not spaced and all(text.startswith("# ") for text in texts)
