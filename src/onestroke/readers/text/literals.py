"""JSON, and the same data as Python, JavaScript, Java, C, Rust, Kotlin or NumPy spells it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import (
    GLANCE,
    HEAD,
    NUMBER,
    Line,
    is_prose,
    lines_of,
    narrowed,
    only_numbers,
    size_in,
    ticking,
    unexpected,
    without_prose,
)

ITEMS_TRIED = 8  # of a list, which show what it is a list of
STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_REMARK = r"//.*+|/\*(?s:.{0,2000}?)\*/|#.*+"
_SPACE = rf"(?:[\s\u200b\ufeff]++|{_REMARK})*+"
_GAP = r"(?:\s++|//.{0,200}+|\#\s.{0,200}+){0,20}+"
_MAKER = (
    r"(?:new[ \w]{0,30}+(?:<\w*+>)?(?:\[\w*+])*+[ ]?|&|[A-Za-z](?:[\w.]|::){2,40}+!?)(?=[\[{(])"
)
_METHODS = r"""(?:\.\w++\((?:""|'')?\))*+"""  # as in "S.".toCharArray()
_OPENING = rf"""(?mx)
    [\[{{] {_GAP}
    (?: [\[{{(] \s*+ [^\]\s] | (?!"{{3}}|'{{3}}) ["']  # a row or a string
      | \w{{1,40}} \s*+ : \s*+ [\["'0-9] )  # or a key
  | [\[{{(] {_GAP} ({_MAKER}) . [^\[\]{{}}()]*+ [\]}})] \s*+ , {_GAP} \1  # rows such as vec![0, 1]
  | \A \s*+ (?: \{{ | \[ \s*+ \Z )
  | \( \s*+ \( \s*+ [-0-9'"]  # tuples
  | \] \[ [^\[\]]{{0,20}}+ \] [ ]*+ = [ ]*+ (?P<flat> \{{ ) (?: \s*+ [0-9] \s*+ , ){{8}}  # in C
  | (?: ^ [ \t]*+ | (?<= \w\( ) ) [\[{{] \s*+ -?[0-9]++ [,\s]++ -?[0-9]  # one list a line
  | (?: ^ [ \t]*+ "[^"\n]*+" {_METHODS} [ \t,+;]*+ (?: \n | \Z ) ){{2}}  # one string a line
  | (?<= [=(] ) \s*+ (?! .{{0,80}} [a-np-vyz]{{3}} )
    (?: "[^"\n]++" | '[^'\n]++' ) [ ,+]*+ \n [\s+]*+ ["']  # or after the code
"""
_DECLARED = r"\[([^\[\]]*+)\]\[([^\[\]]*+)\] *+=\Z"  # its rows and columns, in C
_SETTING = r"\{[^\[\]{}:]*+:[^\[\]{}]*+}"  # an object with no rows in it
_OTHER = (  # how a program names what is no board
    r"(?i)\b(?:dir|delta|move|offset|neighbo|colou?r|visit"
    r"|sol\b|solution|path\b|route|expect|answer)"
)
_TOKEN = (
    rf"""{_SPACE}(?:(?P<text>{STRING}|'(?:[^'\\\n]++|\\.)*+'){_METHODS}"""
    r"|(?P<number>-?[0-9]{1,30}+(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]{1,3})?)"
    r"(?:[fL]|_?[uif](?:8|16|32|64|size))?(?![\w.])"
    r"|(?:[A-Za-z]\w*+(?:\.|::)(?=[A-Za-z]))*+(?P<word>[\w$]++)|(?P<sign>.)|\Z)"
)
_MATLAB = r"\s*+(?:\w++\s*+=\s*+)?\[([-0-9.,;\s]++)\][;\s]*+"
_NUMBERS = r"\s*+((?:-?[0-9]{1,18}+(?![0-9-])\s*+,?\s*+)++)([\]})])"
_OF_LINES = ("three-line", "mms", "movingai", "path-rows", "path-width")
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class Literal(NamedTuple):
    name: str  # of its variable, or else the code before it
    values: list[Any] | BoardError  # several, if they follow one another as rows may
    begin: int
    end: int


def _may_be_in(head: str, format: str | None) -> bool:
    """The three-line form and a list of cell numbers may have brackets too."""
    if format == "json" or head.startswith('{"'):
        return True
    if format in _OF_LINES or not any(sign in head for sign in (*'[{("', "' +")):
        return False
    lines = without_prose(lines_of(head))
    if "[[" in head or not lines or len(lines) > 3 or not all(map(only_numbers, lines)):
        return True
    if len(lines) == 1:
        return lines[0].text.count("[") + lines[0].text.count("(") != 1 or ";" in head
    return not size_in(lines[0]) or "[" in lines[0].text


def literals_in(document: Document, format: str | None) -> Iterator[Literal]:
    """The one that is most likely a board, and then each that follows it."""
    text = document.text
    if not _may_be_in(document.opening, format):
        return
    if text[:HEAD].lstrip().startswith(("{", "[")):
        limits.check_json(text)
        try:
            value = json.loads(text)
        except RecursionError:
            raise limits.too_deep() from None
        except ValueError:
            pass
        else:
            check_depth(text)
            yield Literal("", [value], 0, len(text))
            return
    narrow = narrowed(text)
    if matlab := re.fullmatch(_MATLAB, narrow):
        rows = [row.replace(",", " ").split() for row in re.split("[;\n]", matlab[1])]
        if len(rows := list(filter(None, rows))) > 1 and min(map(len, rows)) > 1:
            yield Literal("", [rows], 0, len(text))
            return
    if not re.search(r"(?m)^[ \t]*+(?!//)\S", narrow):  # all of it is commented out
        narrow = re.sub(r"(?m)^([ \t]*+)//", r"\1  ", narrow)
    at = _opening(narrow[:HEAD])
    if at is None and format == "json":
        at = 0
    parser = _Parser(document, narrow)
    while at is not None:
        yield (literal := parser.literal(at))
        found = re.compile(_OPENING).search(narrow, max(literal.end, at + 1))
        at = found and _begin(found)


def _begin(opening: re.Match[str]) -> int:
    return opening.start("flat" if opening["flat"] else 0)


def is_other(name: str) -> bool:
    return bool(re.search(_OTHER, name))


def _code_before(text: str, at: int) -> str:
    return text[max(at - GLANCE, 0) : at].rstrip().rpartition("\n")[2]


def _opening(head: str) -> int | None:
    """Where the board begins: past a program's settings, and its variables for other things."""
    passed = None
    for found in re.finditer(_OPENING, head):
        name, assigned, _ = _code_before(head, _begin(found)).partition("=")
        if assigned and (is_other(name) or re.compile(_SETTING).match(head, _begin(found))):
            passed = passed or found
        elif assigned or not passed:
            return _begin(found)
    above = head[: _begin(passed)].split("\n")[:-1] if passed else []
    drawn = sum(bool(line.strip("/ \t")) and not is_prose(line) for line in above) > 1
    return _begin(passed) if passed and not drawn else None


def _is_row(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(cell, int) or (isinstance(cell, str) and len(cell) == 1)
        for cell in value[:ITEMS_TRIED]
    )


def check_depth(text: str) -> None:
    beside = text.count("],[") + text.count("], [")  # which open no new level
    if text.count("[") + text.count("{") - beside > limits.MAX_NESTING:
        brackets = re.sub(STRING, "", text).encode(errors="replace")
        brackets = brackets.translate(bytes.maketrans(b"{}", b"[]"), _NOT_BRACKETS)
        for _ in range(limits.MAX_NESTING):
            brackets = brackets.replace(b"[]", b"")
        if brackets:
            raise limits.too_deep()


class _Parser:
    """Syntax is read from `narrow`, and strings from the same places of `text`."""

    def __init__(self, document: Document, narrow: str) -> None:
        self.document, self.text, self.narrow = document, document.text, narrow
        self.ticks = ticking(count())
        self.pattern, self.numbers = re.compile(_TOKEN), re.compile(_NUMBERS)
        self.maker = re.compile(_SPACE + _MAKER)
        self.token = self._token_at(0)

    def literal(self, at: int) -> Literal:
        code = _code_before(self.narrow, at)
        variables = re.findall(r"(\w++)(?:\[\w*+]|: [^=]*+|[ :]++)*+=", code)
        name = variables[-1] if variables else code.strip()
        try:
            values, begin, end = self._values(at)
        except BoardError as error:
            return Literal(name, error, at, self.token.start())
        if (declared := re.search(_DECLARED, code)) and _is_row(cells := values[0]) and cells:
            in_a_line = re.findall(NUMBER, self.narrow[at + 1 : end].lstrip().partition("\n")[0])
            rows, cols = (int(n) if re.fullmatch(NUMBER, n) else 0 for n in declared.groups())
            width = abs(cols) if rows * cols == len(cells) else len(in_a_line)
            if not 0 < width < len(cells):
                return Literal(name, values, begin, end)
            values = [[cells[left : left + width] for left in range(0, len(cells), width)]]
        return Literal(name, values, begin, end)

    def _values(self, begin: int) -> tuple[list[Any], int, int]:
        """What stands before the first one on its line, such as `int[][] maze =`, is code."""
        code, at = self.narrow[max(begin - GLANCE, 0) : begin].rpartition("\n")[2], begin
        again = re.compile(r"[ \t),;]*+\n\s*+" + re.sub(r"\b\d+", r"\\d+", re.escape(code.strip())))
        self.token = self._token_at(at)
        values: list[Any] = []
        quoted = bool(self.token["text"])
        while not values or (self.token["text"] if quoted else self.token["sign"] in _CLOSING):
            values.append(self._value(0))
            at = self.token.start()
            repeats = "(" in code or (code.strip() and _is_row(values[0]))
            if repeats and (call := again.match(self.narrow, at)):  # `rows.append(`, `rows[1] =`
                self.token = self._token_at(call.end())
            elif not self._take(","):
                self._take("+")
        values = [value.removesuffix("\n") for value in values] if quoted else values
        if self.token["sign"] in ("]", "}", ":") or self.token["text"] or self.token["number"]:
            raise self._fault(Message("nothing more"))
        return values, begin, at

    def _value(self, depth: int, *, listed: bool = False) -> Any:
        """A name stands for itself if it is a key, a letter, or `listed` as a cell would be."""
        token = self.token
        if token["sign"] in _CLOSING:
            return self._container(depth + 1)
        if maker := self.maker.match(self.narrow, token.start()):
            self.token = self._token_at(maker.end())
            called, made = self.token["sign"] == "(", self._container(depth + 1)
            return made[0] if called and len(made) == 1 else made
        if token["text"]:
            value: Any = self._string()
        elif number := token["number"]:
            value = int(number) if number.lstrip("-").isdigit() else float(number)
        elif token["word"] and token["word"].lower() in _WORDS:
            value = _WORDS[token["word"].lower()]
        elif token["word"] and (
            listed or len(token["word"]) == 1 or self._token_at(token.end())["sign"] == ":"
        ):
            value = token["word"]
        else:
            raise self._fault(Message("a value"))
        self.token = self._token_at(token.end())
        return value

    def _container(self, depth: int) -> Any:
        if depth > limits.MAX_NESTING:
            raise limits.too_deep()
        next(self.ticks)
        closing = _CLOSING[self.token["sign"]]
        row = self.numbers.match(self.narrow, self.token.end())
        if row and row[2] == closing:  # a row of numbers, at one stroke
            self.token = self._token_at(row.end())
            return list(map(int, row[1].replace(",", " ").split()))
        self.token = self._token_at(self.token.end())
        items: list[Any] = []
        pairs: dict[str, Any] = {}
        quoted = False  # among strings, a bare word is a slip
        while not self._take(closing):
            if self.token.lastgroup is None or self.token["sign"] in _CLOSING.values():
                raise self._fault(repr(closing))
            quoted = quoted or bool(self.token["text"])
            item = self._value(depth, listed=not quoted)
            if closing == "}" and not items and isinstance(item, str | int) and self._take(":"):
                pairs[str(item)] = self._value(depth)
            elif pairs:
                raise self._fault("':'")
            else:
                items.append(item)
            self._take(",")
        return pairs if closing == "}" and not items else items

    def _string(self) -> str:
        begin, end = self.token.span("text")
        inside = self.text[begin + 1 : end - 1]
        if "\\" not in inside:
            return inside
        try:
            return str(json.loads('"' + inside.replace("\\'", "'") + '"', strict=False))
        except ValueError:
            raise self._fault(Message("a string with valid escapes")) from None

    def _take(self, sign: str) -> bool:
        if taken := self.token["sign"] == sign:
            self.token = self._token_at(self.token.end())
        return taken

    def _token_at(self, at: int) -> re.Match[str]:
        token = self.pattern.match(self.narrow, at)
        assert token is not None
        return token

    def _fault(self, expected: str) -> BoardError:
        kind = self.token.lastgroup
        at = self.token.start(kind) if kind else self.token.start()
        fault = (
            unexpected(self.token[kind], expected)
            if kind
            else Message("the text is cut short; expected {expected}.", expected=expected)
        )
        newline = self.narrow.rfind("\n", 0, at)
        line = Line(self.document.first_line + self.narrow.count("\n", 0, at), "")
        return line.fault(at - newline - 1 + self.document.first_column * (newline < 0), fault)
