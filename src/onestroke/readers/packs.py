"""Packs. A stream of JSON is cut into its objects in constant memory, without parsing them.

It takes JSON Lines, an array, and objects that just follow one another. An object that never
closes ends where the next begins a line, so a broken board spoils no other.
"""

from __future__ import annotations

import json
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Reading, ReadOptions
from onestroke.readers import rivals
from onestroke.readers.layout import Found
from onestroke.readers.source import BLOCK, Entry, Source, entries_of, only
from onestroke.readers.text import literals
from onestroke.readers.text.document import Document
from onestroke.readers.text.json_boards import own_form
from onestroke.readers.text.json_packs import boards_in
from onestroke.readers.text.lines import GLANCE, HEAD, Line, unexpected

_REMARKS = r"(?:\s++|//.*+|#.*+|```.*+|/\*.{0,2000}?\*/)*+"
_OPENING = r"""\{\s*+(?:["'“}]|\{\s*+["'“]\w++["'”]\s*+:|\w++\s*+:|//|\Z)"""
# Up to the next brace outside a string or a remark. A string that is not closed ends with its line.
_TO_A_BRACE = r"""(?:[^"'{}/]++|"(?:[^"\\\n]++|\\.?)*+"?|'(?:[^'\\\n]++|\\.?)*+'?|//.*+|/)*+"""
_A_FLAT_LINE = r"[ \t,]*+\n([ \t]*+)(\{[^{}\n]*+\})(?=[ \t,]*+\n)"
_WHOLE_STRING = r'"(?:[^"\\\n\udcff]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_OWN_ID = re.compile(rf'\{{[^{{]*?"id"\s*:\s*({_WHOLE_STRING}|-?[0-9]+\b(?!\.))')

Piece = tuple[str, int, int]  # an object, or what stands where one should; its line and column


def split(source: Source) -> Iterator[Entry] | None:
    """It begins with an object or an array of them, or has one on each of several lines."""
    head = source.opening if "{" in source.opening else ""
    begins = head and re.match(rf"{_REMARKS}(?:\[{_REMARKS})?{_OPENING}", head)
    return _entries(source) if begins or ("\n" + head[:HEAD]).count('\n{"') > 1 else None


def _entries(source: Source) -> Iterator[Entry]:
    """A lone object may wrap a pack of its own, so it is parsed at once."""
    pieces, loader = _pieces(source.texts()), partial(_load, source.options)
    first = list(islice(pieces, 2))
    if len(first) == 1:
        with suppress(BoardError):  # which comes again when its entry is loaded
            found = _boards(source.options, *first[0])
            yield from entries_of(found, source.options, _own_id(first[0][0]) or source.name)
            return
    for number, piece in enumerate(chain(first, pieces), 1):
        name = f"{source.name}:{number}" if len(first) > 1 else source.name
        yield Entry(_own_id(piece[0]) or name, loader, piece)


def _own_id(text: str) -> str | None:
    """Found without parsing, so that a board keeps its name even if it is broken."""
    found = _OWN_ID.match(text, 0, BLOCK)
    if not found:
        return None
    return json.loads(found[1], strict=False) if "\\" in found[1] else found[1].strip('"')


def _load(options: ReadOptions, text: str, line: int, column: int, id: str) -> Reading:
    if board := own_form(text, options, id):
        return board
    return rivals.load(only(_boards(options, text, line, column))[1], options, id)


def _boards(options: ReadOptions, text: str, line: int, column: int) -> list[Found]:
    document = Document(text, first_line=line, first_column=column)
    if document.text.startswith(("{", "[")) and (found := boards_in(document, options)[0]):
        return found
    raise Line(line, "").fault(column, unexpected(text, Message("a JSON object")))


def _pieces(blocks: Iterable[str]) -> Iterator[Piece]:
    splitter = _Splitter()
    waiting: list[str] = []
    size = 0
    for block in blocks:
        waiting.append(block)
        size += len(block)
        limits.check_bytes(splitter.size + size)
        if "}" in block and size > 2 * splitter.unscanned:  # or a long string is scanned too often
            text = "".join(waiting)
            limits.check_json(text)
            rest = yield from splitter.scan(text)
            waiting, size = [rest], len(rest)
    yield from splitter.finish("".join(waiting))


class _Splitter:
    def __init__(self) -> None:
        self.parts: list[str] = []  # of the object that is open
        self.size = self.depth = self.unscanned = 0
        self.line, self.column = 1, 0  # of the text that comes next
        self.began = (1, 0)
        self.brackets = 0  # open, outside the objects
        self.by_lines = False  # whether the last object had a line to itself
        self.a_line_and_more = re.compile(r".*+\s++\S").match
        self.to_a_brace = re.compile(_TO_A_BRACE).match
        self.a_flat_line = re.compile(_A_FLAT_LINE).match

    def scan(self, text: str, *, last: bool = False) -> Generator[Piece, None, str]:
        """Give the pieces that end in `text`, and return what follows its last brace."""
        at = 0
        while (found := self.to_a_brace(text, at)) and (brace := found.end()) < len(text):
            before = found[0]
            at_margin = self.depth and text[brace] == "{" and self._reaches_margin(before)
            if at_margin and not last and not self.a_line_and_more(text, brace):
                break
            at = brace + 1
            if at_margin and self._begins_anew(before, text, brace):
                self._hold(before)
                yield self._close()
            elif self.depth:
                self._hold(before)
            else:
                yield from self._between(before)
            if not self.depth:
                self.began = self.line, self.column
            self._hold(text[brace])
            self.depth += 1 if text[brace] == "{" else -1
            if self.depth <= 0:
                yield self._close()
                while line := self.a_flat_line(text, at):  # the usual case, at a stroke
                    at, self.line = line.end(), self.line + 1
                    self.column = at - line.start(1)
                    yield line[2], self.line, len(line[1])
        self.unscanned = len(text) - at
        return text[at:]

    def finish(self, text: str) -> Iterator[Piece]:
        rest = yield from self.scan(text, last=True)
        if self.depth:
            self._hold(rest)
            yield self._close()
            return
        yield from self._between(rest)
        if self.brackets > 0:
            yield "[", self.line, self.column

    def _reaches_margin(self, before: str) -> bool:
        """Does what follows begin a line, no deeper than the open object did?"""
        _, newline, indent = before.rpartition("\n")
        return bool(newline) and not indent.strip() and len(indent) <= self.began[1]

    def _begins_anew(self, before: str, text: str, brace: int) -> bool:
        """Is this object the next board, and no value of the open one, which was then cut short?"""
        first_key = "".join(part[:GLANCE] for part in [*self.parts[:2], before]).partition(":")[0]
        if not before.rstrip().endswith(("[", ",", ":")) or text.startswith(first_key + ":", brace):
            return True
        found = re.compile(r"(.*+)\s*+(.?)").match(text, brace)
        assert found is not None
        line = re.sub(literals.STRING, "", found[1]).rstrip()
        if line.count("{") != line.count("}") or "]" in line[line.rfind("}") :]:
            return self.brackets > 0 and line.count("{") == line.count("}")
        return self.by_lines or self.brackets > 0 or (line[-1] == "}" and found[2] not in {*"]},"})

    def _hold(self, text: str) -> None:
        self.parts.append(text)
        self.size += len(text)
        self._pass(text)

    def _pass(self, text: str) -> None:
        if "\n" in text:
            self.line += text.count("\n")
            self.column = len(text) - text.rfind("\n") - 1
        else:
            self.column += len(text)

    def _close(self) -> Piece:
        piece = "".join(self.parts), *self.began
        self.parts, self.size, self.depth = [], 0, 0
        self.by_lines = self.line == self.began[0]
        return piece

    def _between(self, text: str) -> Iterator[Piece]:
        """Anything between objects but punctuation and remarks is a board, if a bad one."""
        if text.strip(" \t\n,"):
            self.brackets += text.count("[") - text.count("]")
            for number, line in enumerate(text.split("\n"), self.line):
                yield from ((stray, number, 0) for stray in _strays(line))
        self._pass(text)


def _strays(line: str) -> list[str]:
    line = line.strip(" \t,;\0\x1a\ufeff")
    if re.fullmatch(rf"(?:[\w\s]++=)?[\[\],\s]*+{_REMARKS}", line):
        return []
    try:
        return [json.dumps(value) for value in json.loads(f"[{line}]")]
    except (ValueError, RecursionError):
        return [line]
