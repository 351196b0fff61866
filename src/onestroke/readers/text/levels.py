"""The boards of a text: its literals, its long strings, or levels typed one below another."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import partial
from itertools import chain, groupby, islice

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import BOARDS_TRIED, Found, Layout, Reader, attempt, failing
from onestroke.readers.text import plain, signs
from onestroke.readers.text.beside_code import TWO_PAIRS, is_surely_a_level, typed_grids
from onestroke.readers.text.document import Document
from onestroke.readers.text.formats import TextReader
from onestroke.readers.text.lines import (
    GLANCE,
    Line,
    cells_in,
    holds_grid,
    is_prose,
    lines_of,
    size_in,
    ticking,
)

_LONG_STRING = r"""(?sx)
    (?: \b (\w++) (?: :[ ]\w++ )? [ :]*+ = | [(\[,:] ) \s*+ [rf]?  # a variable's name, or an item
    ("{3} | '{3} | `(?!`)) (?: \\ (?=\n) )? (.*?) \2
"""
_SHORT_TITLE = (
    r"(?:[#;]+ |[#(\[])?(?:([0-9]+)|[A-D]|[A-Z][a-z]+)[.:)\]]?"  # such as `2.`, `B` or `Two`
)
_RULES = "-=~*"
_SIZE_LINE = 12  # characters
_TYPO_ROW = 1 / 3  # of its cells are usual ones, if a line is a row with a typo and no title

Part = tuple[str | None, Document]  # with its title


class _Gap(IntEnum):
    """A line that may lie between two levels. The higher, the more surely it parts them."""

    NONE = 0
    EMPTY_CELLS = 1
    SIZE = 2  # of the level below, as online judges give it
    EMPTY = 3
    TITLE = 4


def boards_in(document: Document, options: ReadOptions) -> list[Found]:
    if whole := plain.reader(document, options):
        return [(None, whole)]
    whole = TextReader(document)
    if options.format == "json" or any(sign in document.opening for sign in "[{(\"'`"):
        from onestroke.readers.text import json_packs

        literals, row_by_row, spans = json_packs.boards_in(document, options)
        if row_by_row:
            whole = literals[0][1]
        elif found := literals or _each(_long_strings(document), options):
            spans = spans or [string.span() for string in re.finditer(_LONG_STRING, document.text)]
            return _with_typed(found, document, spans, options)
    gaps = list(_gaps(document.lines, options))
    for gap in sorted(set(gaps) - {_Gap.NONE}, reverse=True):
        parts = _parts(document, gaps, gap)
        if len(first := list(islice(parts, BOARDS_TRIED))) < 2:
            continue
        apart = _are_levels(first, whole, options, gap)
        if apart or (options.format == "pack" and (apart is None or gap == _Gap.EMPTY)):
            every = [*first, *parts]
            return _each(every if options.format == "pack" else _doubting_halves(every), options)
        if apart is None:
            return [(None, partial(_noting, _pack_doubt(options), whole))]
    return [(None, whole)]


def _each(parts: Iterable[Part], options: ReadOptions) -> list[Found]:
    """A part may hold several boards in its turn. One that is broken spoils no other."""
    found: list[Found] = []
    for title, part in ticking(parts):
        try:
            (name, first), *others = boards_in(part, options)
        except BoardError as error:
            name, first, others = None, failing(error), []
        found += [(title or name, first), *others]
    return found


def _with_typed(
    found: list[Found], document: Document, code: Sequence[tuple[int, int]], options: ReadOptions
) -> list[Found]:
    """A grid that is typed beside the code is another level, or else a doubt."""
    grids = list(typed_grids(document, code))
    levels = [rows for rows in grids if options.format == "pack" or is_surely_a_level(rows)]
    if not levels:
        doubted = (rows for rows in grids if attempt(TextReader(_document_of(rows)), options))
        if rows := next(doubted, None):
            message = Message("The grid at line {line} may be another level.", line=rows[0].number)
            doubt = Doubt(message, ReadOptions() if options.format else ReadOptions("pack"))
            return [(title, partial(_noting, doubt, read)) for title, read in found]
        return found
    taken = {row.number for rows in levels for row in rows}
    lines = lines_of(document.text, document.first_line)
    rest = "\n".join("" if line.number in taken else line.text for line in lines)
    typed = _each(((None, _document_of(rows)) for rows in levels), options)
    coded = boards_in(Document(rest, None, document.remarks, document.first_line), options)
    top = document.first_line + document.text.count("\n", 0, code[0][0])
    above = sum(rows[0].number < top for rows in levels)
    return [*typed[:above], *coded, *typed[above:]]


def _document_of(rows: Sequence[Line]) -> Document:
    return Document("\n".join(row.text for row in rows), first_line=rows[0].number)


def _noting(doubt: Doubt, read: Reader, options: ReadOptions) -> Layout:
    return read(options).noting(doubt)


def _doubting_halves(parts: Sequence[Part]) -> Iterator[Part]:
    """Where levels have a start, an untitled one with none may be the rest of its neighbour."""
    texts = [part.text for _, part in ticking(parts)]
    starts = [sign for sign in (*signs.STARTS, "2") if max(t.count(sign) for t in texts) == 1]
    marked = [any(sign in text for sign in starts) for text in texts]
    doubts: dict[int, list[Doubt]] = defaultdict(list)
    for at in range(1, len(parts) if starts else 0):
        if parts[at][0] or (marked[at - 1] and marked[at]):
            continue
        above, below = parts[at - 1][1].body[-1], parts[at][1].body[0]
        if len(cells_in(above.text)) == len(cells_in(below.text)):
            message = Message(
                "The empty line {line} may lie inside one level. If it does, remove it;"
                " if not, put a title below it.",
                line=below.number - 1,
            )
            doubts[at - 1].append(Doubt(message))
            doubts[at].append(Doubt(message))
    for at, (title, part) in enumerate(parts):
        yield title, Document(part.text, None, (*part.remarks, *doubts[at]), part.first_line)


def _pack_doubt(options: ReadOptions) -> Doubt:
    if options.format:
        return Doubt(Message("If this is several levels, put a title above each."))
    return Doubt(Message("This may be several levels."), ReadOptions("pack"))


def _long_strings(document: Document) -> Iterator[Part]:
    """The strings of several lines that hold a grid, each under the name of its variable."""
    if not re.search("'''|\"\"\"|`", document.opening):
        return
    text, line, counted = document.text, document.first_line, 0
    code = re.sub(_LONG_STRING, lambda string: "\n" * string[0].count("\n"), text)
    skipped = [rest for rest in lines_of(code, line)[:GLANCE] if re.search(r"\w", rest.text)]
    for string in re.finditer(_LONG_STRING, text):
        line, counted = line + text.count("\n", counted, string.start(3)), string.start(3)
        if "\n" in string[3] and holds_grid(string[3]):
            yield string[1], Document(string[3], None, (*document.remarks, *skipped), line)


def _gaps(lines: Sequence[Line], options: ReadOptions) -> Iterator[_Gap]:
    texts, number = ["", *(line.text for line in lines), ""], 1
    drawn = {*"".join(text[:GLANCE] for text in texts[:GLANCE] if text.strip(_RULES))}
    for above, text, below in ticking(zip(texts, texts[1:], texts[2:], strict=False)):
        if len(text) > GLANCE:
            yield _Gap.NONE
        elif not text.strip(' \t,;"'):
            yield _Gap.EMPTY_CELLS if text.strip(" ") else _Gap.EMPTY
        elif _is_short_title(above, text, below, number):
            number += 1
            yield _Gap.TITLE
        elif len(text) > 2 and not text.strip(_RULES) and drawn.isdisjoint((text[0], "|")):
            yield _Gap.TITLE
        elif is_prose(text, options.blocked or "") or (len(text) > 2 and not text.strip(_RULES)):
            yield _Gap.NONE if _is_row(text, above) or _is_row(text, below) else _Gap.TITLE
        elif not above and text.isdigit() and _size(below):  # the number of levels
            yield _Gap.SIZE
        else:
            fits = (size := _size(text)) and len(cells_in(below)) in set(size) - {0, 1, 2}
            yield _Gap.SIZE if fits else _Gap.NONE


def _is_short_title(above: str, text: str, below: str, number: int) -> bool:
    """It is unlike the row below. Only the next of several numbers may lie right under a row."""
    found = re.fullmatch(_SHORT_TITLE, text)
    if not found or (len(text), text.count(" ")) == (len(below), below.count(" ")):
        return False
    return found[1] == str(number) and (number > 1 or not above) if found[1] else not above


def _size(text: str) -> tuple[int, int] | None:
    return size_in(Line(0, text)) if len(text) <= _SIZE_LINE else None


def _is_row(text: str, neighbour: str) -> bool:
    """Is a line of words or dashes a row, as `FHFH`, `-----` and `0,0,NaN,0` may be?"""
    if len(text) == len(neighbour) and text == text.upper() and text.isascii() and " " not in text:
        return True
    cells, usual = cells_in(text.removeprefix("# ")), cells_in(neighbour)
    alike = len(cells) == len(usual) > 2 and len(text.split()) == len(neighbour.split())
    return alike and sum(cell in (*usual, *".#01") for cell in cells) > _TYPO_ROW * len(cells)


def _parts(document: Document, gaps: Sequence[_Gap], least: _Gap) -> Iterator[Part]:
    """Cut wherever the lines between two rows hold such a gap, unless a size line is above it."""
    lines = document.lines
    runs = [list(run) for _, run in groupby(range(len(lines)), lambda at: bool(gaps[at]))]
    heading = runs.pop(0) if gaps[0] else []
    titled = any(gaps[at] == _Gap.TITLE for at in heading)
    legend = [lines[at] for at in heading if re.search(signs.LEGEND, lines[at].text)]

    def part(begin: int, end: int) -> Part:
        above = [lines[at] for at in heading if gaps[at] != _Gap.SIZE]
        counts = [lines[at] for at in heading if lines[at].text.isdigit()]
        title = _title(line for line in above if line not in legend)
        text = "\n".join("" if line in (title, *counts) else line.text for line in lines[begin:end])
        name = title and title.text.strip(' \t,;"#/*=-[]():.')
        return name, Document(text, None, (*document.remarks, *legend), lines[begin].number)

    begin = 0
    for rows, between in zip(runs[::2], runs[1:-1:2], strict=False):
        kinds = [gaps[at] for at in between]
        if max(kinds) < least or (rows == [begin + len(heading)] and size_in(lines[rows[0]])):
            continue
        cut = kinds.index(_Gap.EMPTY if _Gap.EMPTY in kinds else max(kinds))
        if titled and _Gap.TITLE in kinds and _Gap.TITLE not in kinds[cut:]:
            cut = kinds.index(_Gap.TITLE)  # or else it is a remark on the level above
        yield part(begin, between[cut])
        begin, heading = between[cut], between[cut:]
    if begin:
        yield part(begin, len(lines))


def _title(above: Iterable[Line]) -> Line | None:
    """Of the last paragraph above a level, the last line that numbers it, or else the first."""
    paragraphs = groupby(above, lambda line: bool(line.text.strip(' \t,;"-=~*')))
    lines = [[], *(list(lines) for worded, lines in paragraphs if worded)][-1]
    numbered = [line for line in lines if re.match(r"[^:=]*[0-9]", line.text)]
    return next(chain(reversed(numbered), lines), None)


def _are_levels(
    parts: Sequence[Part], whole: Reader, options: ReadOptions, gap: _Gap
) -> bool | None:
    """None if they make several boards as well as they make one."""
    tried = (attempt(read, options) for _, read in _each(parts, options))
    boards = list(filter(None, tried))
    marks = {(_has_start(board), bool(board.ends)) for board in boards}
    starts = sum(map(_has_start, boards))
    if not boards or (starts == 1 and marks >= {(True, False), (False, True)}):  # a maze's halves
        return False
    one = attempt(whole, options)
    if one is None and any(board.grid.rows == 1 and not _has_start(board) for board in boards):
        if starts > 1 < max(board.grid.rows for board in boards):
            raise BoardError(
                Message("A row stands alone between two levels. Remove the stray empty line.")
            )
        return False
    if one is None:
        return len(boards) > 1 or all(title or "S" in part.text for title, part in parts)
    if len(boards) < len(parts) or any(board.grid.rows == 1 for board in boards):
        return False
    drawn = [board.format in ("walls", "micromouse") for board in (one, *boards)]
    if any(drawn):  # two drawings never make one, nor has one two halves
        return not drawn[0]
    if all(map(_is_closed, boards)):
        return True
    spare = sum(board.grid.rows for board in boards) - one.grid.rows
    if spare > 0 and gap != _Gap.EMPTY_CELLS:  # rows that the one board leaves over
        return all(board.grid.rows * board.grid.cols > TWO_PAIRS for board in boards)
    if spare and len(parts) < BOARDS_TRIED:  # the lines between them are rows
        return None if gap != _Gap.EMPTY and all(board.grid.rows > 2 for board in boards) else False
    return True if len(boards) > 2 and not one.start else None


def _has_start(board: Layout) -> bool:
    return bool(board.start or board.checkpoints)


def _is_closed(board: Layout) -> bool:
    """A wall runs along its top and its bottom, with at most a door in each."""
    grid = board.grid
    doors = max(grid.cols - grid.row(row).count(0) for row in (0, grid.rows - 1))
    return doors < 2 < min(grid.rows, grid.cols)
