"""Numbered lines, however they were typed, and faults that name a place in them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from typing import NamedTuple, TypeVar

from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message

_UNSEEN = "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f"
_TYPED = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | dict(
    zip("\u3000\xa0、。“”‘’【】–—−", "  ,.\"\"''[]---", strict=True)
)
T = TypeVar("T")
_TICKED = 16  # items, each of which may be a long row
_QUOTED = 40  # characters of the user's, which leave a message on one line
GLANCE = 400  # characters enough to tell what kind of line this is
HEAD = 20_000  # characters within which a board begins, after any code or prose
NUMBER = r"-?[0-9]{1,18}"
_BETWEEN = r"[\s,;()\[\]]"


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, column: int, fault: str) -> BoardError:
        return fault_at(self.place(column), fault)

    def place(self, column: int) -> str:
        """`column` counts from 0, and is shown from 1 as editors do."""
        return Message("Line {line}, column {column}", line=self.number, column=column + 1)


def fault_at(place: str, fault: str) -> BoardError:
    return BoardError(Message("{place}: {fault}", place=place, fault=fault))


def unexpected(found: object, expected: str) -> str:
    return Message("found {found}, expected {expected}.", found=shown(found), expected=expected)


def shown(value: object) -> str:
    """A user's text, short and safe to print."""
    text = repr(value[:_QUOTED] if isinstance(value, str | list) else value)
    return text if len(text) <= _QUOTED else text[: _QUOTED - 1] + "…"


def cleaned(text: str) -> str:
    """With one kind of line end, and without a terminal's colour codes."""
    if "\r" in text:
        text = IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]{0,32}[A-Za-z]", "", text)
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def narrowed(text: str) -> str:
    """ASCII for what a Chinese keyboard or a word processor gives. Each character stays put."""
    if not text.isascii() and re.search(f"[{''.join(_TYPED)}]", text):
        for typed, meant in _TYPED.items():
            text = text.replace(typed, meant)
    return text


def plainly(text: str) -> str:
    """Narrowed, and without what a screen does not show."""
    for unseen in _UNSEEN:
        text = text.replace(unseen, "")
    return narrowed(text).replace("…", "...")


def ticking(items: Iterable[T]) -> Iterator[T]:
    """For a loop that a large input can make long: it ends when the time is over."""
    clock, stage = Clock(), Message("Reading")
    for count, item in enumerate(items):
        if count % _TICKED == 0 and count:
            clock.tick(stage)
        yield item


def unfolded(text: str) -> str:
    r"""Rows that were written on one line, with `/` or `\n` between them.

    >>> unfolded('"S.\\n.."').split(), unfolded("S./..").split(), unfolded("n/a 1").split()
    (['S.', '..'], ['S.', '..'], ['n/a', '1'])
    """
    if text.find("\n", 0, -1) < 0 and ("/" in text or "\\n" in text):
        rows = [row.strip() for row in re.split(r"/|\\n", text.strip().strip("\"'")) if row]
        return "\n".join(rows) if len(set(map(len, rows))) == 1 else text
    return text


def lines_of(text: str, first: int = 1) -> list[Line]:
    """A Markdown fence counts as an empty line."""
    return [
        Line(number, "" if line[:GLANCE].lstrip().startswith("```") else line)
        for number, line in enumerate(text.split("\n"), first)
    ]


def is_prose(text: str, signs: str = "") -> bool:
    """Does it hold a word? The letters that rows are drawn with, and `signs`, do not make one.

    >>> is_prose("# Level 15"), is_prose("第15关"), is_prose("xSooE"), is_prose("口墙起")
    (True, True, False, False)
    """
    text = text[:GLANCE]
    if text.upper() == text.lower() if text.isascii() else not text.strip("█ "):  # most rows
        return False
    for word in re.findall(r"[^\W\d_]+", text):
        if word.lower() in ("true", "false"):
            continue
        letters = set(word.lower()).difference("xowv口囗回田墙路空起终", signs.lower())
        marks = letters <= set("segftabp")
        if len(letters) > 2 or (len(letters) == 2 and len(word) > 2 and not marks):
            return True
        if any("一" <= letter <= "鿿" for letter in letters):
            return True
    return bool(re.fullmatch(r"(?i)[#\s]*+(?:no|lv|[lnq])[.:#\s_-]*+[0-9]++\W*+", text))


def holds_grid(text: str) -> bool:
    """Are at least half of its lines more than words?"""
    lines = [line for line in text.split("\n", GLANCE)[:GLANCE] if line.strip()]
    return 2 * sum(not is_prose(line) for line in lines) >= len(lines) > 0


def without_prose(lines: Iterable[Line]) -> list[Line]:
    """The lines that are not empty, without the words above, below and after them."""
    filled = [_uncommented(line) for line in ticking(lines) if line.text.strip()]

    def is_data(at: int) -> bool:
        return not is_prose(filled[at].text) and bool(filled[at].text.strip(" \t-=~"))

    first = next(filter(is_data, range(len(filled))), 0)
    return filled[first : next(filter(is_data, reversed(range(len(filled)))), -1) + 1]


def _uncommented(line: Line) -> Line:
    """A line of numbers without the remark that follows them."""
    if "#" not in line.text and "//" not in line.text:
        return line
    remark = re.match(r"([\s,;()\[\]0-9x×*-]*\s)(?:#|//) ?[^\W\d]", line.text[: 2 * HEAD])
    return Line(line.number, remark[1]) if remark and remark[1].strip() else line


def only_numbers(line: Line) -> bool:
    """Does it begin as a list of numbers?"""
    text = line.text[:GLANCE]
    return bool(re.fullmatch(rf"(?:{_BETWEEN}|[0-9-])+", text) and re.search("[0-9]", text))


def numbers_in(line: Line) -> Iterator[tuple[int, int]]:
    """Each number of a line that holds nothing else, after its column."""
    for token in re.finditer(r"[^\s,;()\[\]]+", line.text):
        if not re.fullmatch(NUMBER, token[0]):
            raise line.fault(token.start(), unexpected(token[0], Message("a whole number")))
        yield token.start(), int(token[0])


def size_in(line: Line) -> tuple[int, int] | None:
    """The two numbers of a line such as `4 4`, `4,4` or `4×4`."""
    gap = rf"(?:\s*+[xX×*]\s*+|{_BETWEEN}++)"
    pair = rf"{_BETWEEN}*+({NUMBER}){gap}({NUMBER}){_BETWEEN}*+"
    found = re.fullmatch(pair, line.text.replace('"', " ") if len(line.text) < HEAD else "")
    return (int(found[1]), int(found[2])) if found else None


def cells_in(text: str) -> list[str]:
    """The words of a line or, if it is one word, the characters."""
    words = re.findall(r"[^\s,;]+", text)
    return list(words[0]) if len(words) == 1 else words


def tiny_matrix(text: str) -> list[list[str]] | None:
    """Its rows, if it is a rectangle of 0 and 1 with at most a start and an end.

    >>> tiny_matrix("3 2\\n0 1"), tiny_matrix("2 2\\n0 1")
    ([['3', '2'], ['0', '1']], None)
    """
    if len(text) > GLANCE or not re.fullmatch(r"[\s,;0-9SE]++", text):
        return None
    if re.search(r"(?m)(?:^|[\t,;]) *+[\t,;]", text):  # an empty cell
        return None
    rows = list(filter(None, map(cells_in, text.split("\n"))))
    marks = [cell for row in rows for cell in row if cell not in ("0", "1")]
    usual = len(set(marks)) == len(marks) == len("".join(marks)) <= 2
    return rows if usual and len(set(map(len, rows))) == 1 else None


def zip_separator(lines: Iterable[Line]) -> str | None:
    """What parts the cells, if this is a Zip as a spreadsheet saves it, with empty blanks.

    Each of its lines is a row, though many hold just two numbers, as a size or a start does.

    >>> zip_separator(lines_of("2,,3\\n,1,")), zip_separator(lines_of("2,3,\\n0,0,"))
    (',', None)
    """
    shapes, has_blanks = set(), False
    numbers: set[str] = set()
    for _, text in ticking(lines):
        if not text.strip(" ") or is_prose(text):
            continue
        separator = max("\t;,", key=text[:GLANCE].count)
        cells = [cell.strip(' "') for cell in text.split(separator, GLANCE)]
        shapes.add((separator, len(cells)))
        more = [cell for cell in cells if cell not in ("", "#", "x", "X")]
        due = len(numbers) + len(more)
        numbers.update(more)
        has_blanks |= "" in cells
        if len(shapes) > 1 or len(cells) < 3 or len(numbers) < due:
            return None
    counted = {str(number + 1) for number in range(len(numbers))}
    return separator if has_blanks and len(numbers) > 1 and counted == numbers else None
