"""How the lines of a grid are cut into cells: by a separator, by spaces, or at each character."""

from __future__ import annotations

import re
from collections.abc import Sequence

from onestroke.readers.text import signs
from onestroke.readers.text.table import Alphabet

_SHORT = r"\S|\[\S\]|-?[0-9]+(?:\.[0-9e+]*|[^\w\s]|v)?|(?i:true|false)"
_MOST_TYPOS = 1 / 3  # of the rows may lack a space; with more, the spaces are cells
_NO_FLOOR = signs.WALLS | signs.CROSSES | signs.STARTS | set("".join(signs.ENDS) + "AB")


class Characters:
    """Each character is a cell, or with `step` 2 every other one."""

    spaces_are_cells = True

    def __init__(self, indent: str = "", step: int = 1) -> None:
        self.indent, self.step, self.alphabet = indent, step, Alphabet()

    def cells(self, text: str) -> str:
        text = text.rstrip().removeprefix(self.indent)
        return text[:: self.step] if not text[1::2].strip() else text

    def column(self, text: str, cell: int) -> int:
        return len(self.indent) * text.startswith(self.indent) + cell * self.step


class Separated:
    """Cells stand between separators; with no `separator`, between runs of white space."""

    spaces_are_cells, step = False, 1

    def __init__(self, separator: str | None) -> None:
        self.separator, self.alphabet = separator, Alphabet()

    def cells(self, text: str) -> str:
        text = text.strip(" " if self.separator else None)
        between, cells = self.separator or " ", text[::2]
        if len(text) % 2 and text[1::2] == between * (len(text) // 2) and between not in cells:
            return cells
        if self.separator and '"' in text:  # a cell in quotes may hold the separator
            cell = rf'{between}( *+"[^"]*+" *+(?={between}|$)|[^{between}]*+)'
            return self.alphabet.row(re.findall(cell, between + text))
        return self.alphabet.row(text.split(self.separator)) if text else ""

    def column(self, text: str, cell: int) -> int:
        if self.separator == "\t":  # as in a spreadsheet
            return cell
        if self.separator:
            return len(text) - len(text.split(self.separator, cell)[-1].lstrip(" "))
        after = text.split(None, cell)[cell:]
        return len(text) - len(after[0]) if after else len(text.rstrip())


Cutter = Characters | Separated


def cutter_for(sample: Sequence[str], indent: str, blocked: str) -> Cutter:
    """The cut that suits a `sample` of the lines, which all begin with `indent`."""
    if signs.has_lines(set("".join(sample))) or " " in blocked:
        return Characters(indent)
    tabs = {(text.count("\t"), len(text) - len(text.lstrip("\t"))) for text in sample}
    if len(dict(tabs)) == 1 < len(tabs):  # as many in each line, so those before it are no indent
        return Separated("\t")
    texts = [text.removeprefix(indent).rstrip() for text in sample]
    for separator in ("\t", ";", ","):
        holding = sum(separator in text for text in sample)
        if 2 * holding > len(sample) and any(separator in text for text in texts):
            return Separated(separator)
    rows = [text.split() for text in sample]
    if not _is_spaced(rows):
        return Characters(indent)
    has_floor = any(token not in _NO_FLOOR for row in rows for token in row)
    has_marks = len({token for row in rows for token in row}) > 1
    has_gaps = len(set(map(len, rows))) > 1 and any("   " in " " + text for text in texts)
    if (has_gaps or (has_marks and not has_floor)) and not any(
        text[1::2].strip() for text in texts
    ):
        return Characters(indent, step=2)
    return Separated(None) if has_floor else Characters(indent)


def _is_spaced(rows: Sequence[Sequence[str]]) -> bool:
    """Spaces part the cells, unless a symbol that stands alone is also found in runs."""
    tokens = {token for row in rows for token in row}
    alone = {token for token in tokens if len(token) == 1}
    few_digits = sum(map(str.isdigit, alone)) < 2

    def is_run(token: str) -> bool:
        if re.fullmatch(_SHORT, token):
            return few_digits and len(token) > 2 and set(token) <= alone
        return 2 * sum(map(alone.__contains__, token)) >= len(token)

    runs = set(filter(is_run, tokens))
    typos = sum(not runs.isdisjoint(row) for row in rows)
    if any(len(run) > 2 for run in runs) or typos > _MOST_TYPOS * len(rows):
        return False
    short = [row for row in rows if len(row) > 1 and any(re.fullmatch(_SHORT, t) for t in row)]
    return 2 * len(short) >= len(rows)
