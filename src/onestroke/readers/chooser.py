"""Telling what kind of file this is, and splitting it into its boards."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from onestroke.base import limits
from onestroke.model.reading import ReadOptions
from onestroke.readers.layout import Found
from onestroke.readers.source import Entry, Source, entries_of
from onestroke.readers.text import plain
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import GLANCE

_BARE = b".#SE0123456789, \r\n"  # no picture, sheet or JSON is written in these alone
_FOR_TEXT = {"format", "blocked", "job", "encoding", "start", "ends"}


def split(source: Source) -> Iterator[Entry]:
    options = source.options
    if source.head.translate(None, _BARE) or options.given().keys() - _FOR_TEXT:
        for splitter in _splitters():
            if found := splitter(source):
                return found
    if source.suffix == ".map" and b"+---+" in source.head and not options.format:
        options = options._replace(format="micromouse")  # as its simulator names the files
    return entries_of(boards_in(source.whole, options), options, source.name)


def _splitters() -> tuple[Callable[[Source], Iterator[Entry] | None], ...]:
    """Each gives None for a file that is not its own. A small typed board need not import them."""
    from onestroke.readers import foreign, packs, plans
    from onestroke.readers.pictures import files
    from onestroke.readers.text import movingai

    return (
        plans.split,
        files.split,
        foreign.refuse,
        _split_workbook,
        movingai.split_scenarios,
        packs.split,
    )


def _split_workbook(source: Source) -> Iterator[Entry] | None:
    if not source.head.startswith(b"PK\3\4"):
        return None
    from onestroke.readers import sheets

    return sheets.split(source)


def _is_one_grid(lines: list[str]) -> bool:
    """Bare rows of one shape, perhaps under their size, or the three-line form."""
    is_bare = all(line.strip(" ,") and not line.strip(_BARE.decode()) for line in lines)
    return is_bare and (len(lines) <= 3 or len({(len(n), n.count(" ")) for n in lines[1:]}) == 1)


def boards_in(data: str | bytes, options: ReadOptions) -> list[Found]:
    """The boards of an array or a text that is read whole."""
    if isinstance(data, bytes):
        if data.startswith(b"\x93NUMPY"):
            from onestroke.readers import arrays

            return [(None, arrays.reader(data))]
        limits.check_text(data)
    document = Document(data, options.encoding)
    if reader := plain.reader(document, options):
        return [(None, reader)]
    if len(data) < GLANCE and _is_one_grid(document.text.splitlines()):
        from onestroke.readers.text.formats import TextReader

        return [(None, TextReader(document))]
    from onestroke.readers.text import levels

    return levels.boards_in(document, options)
