"""Files and text to `Reading`s. Each reader is a pure function of its input and the options.

`chooser` tells what kind of file it has, and splits it into boards. A board's reader gives a
`layout.Layout`, and `rivals` calls it again with the options of each doubt.
"""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.files import open_input
from onestroke.base.messages import Message
from onestroke.model.reading import Reading, ReadOptions
from onestroke.readers import chooser, rivals
from onestroke.readers.decoding import check_encoding
from onestroke.readers.source import BLOCK, Entry, Source, only
from onestroke.readers.text.lines import narrowed, shown
from onestroke.readers.writing import write

if TYPE_CHECKING:
    from collections.abc import Generator

__all__ = [
    "FORMATS",
    "Entry",
    "entries",
    "parse",
    "read_one",
    "write",
]

FORMATS = (
    *("text", "json", "three-line", "matrix", "rows", "zip", "costs", "walls", "micromouse"),
    *("mms", "movingai", "wall-bits", "path-rows", "path-width", "pack"),
)
_DEFAULTS = ReadOptions()


def parse(text: str | bytes, options: ReadOptions = _DEFAULTS) -> Reading:
    """One board in any text format. See `Board.parse`."""
    if not isinstance(text, str | bytes):
        raise BoardError(Message("A board is parsed from text, not {value}.", value=shown(text)))
    limits.check_bytes(len(text))
    options = _checked(options)
    if isinstance(text, str) and text.startswith('{"') and len(text) < BLOCK:
        from onestroke.readers.text.json_boards import own_form

        if reading := own_form(text, options, None):
            return reading
    return rivals.load(only(chooser.boards_in(text, options))[1], options, None)


def read_one(path: str | os.PathLike[str], options: ReadOptions) -> Reading:
    """The one board of a file."""
    with closing(entries(path, options)) as found:
        return only(list(islice(found, 2))).load()


def entries(
    source: str | os.PathLike[str] | BinaryIO,
    options: ReadOptions = _DEFAULTS,
    name: str | None = None,
    picture: bytes | None = None,
) -> Generator[Entry, None, None]:
    """The boards of a file or a stream, not yet parsed. There is at least one, or it raises.

    `picture` is that of a ROS map whose YAML comes as a stream.
    """
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    name = name or (path.name if path else "stdin")
    entry = None
    try:
        with _opened(source) as file:
            for entry in chooser.split(Source(file, name, path, _checked(options), picture)):
                yield entry
    except OSError as error:
        cause = _CAUSES.get(type(error)) or error.strerror or str(error)
        raise BoardError(
            Message("Cannot read {path}: {cause}.", path=path or name, cause=cause)
        ) from None
    if entry is None:
        raise BoardError(Message("{name} holds no board.", name=name))


_CAUSES: dict[type, str] = {
    FileNotFoundError: Message("there is no such file"),
    IsADirectoryError: Message("it is a folder"),
    PermissionError: Message("permission is denied"),
}


def _opened(source: str | os.PathLike[str] | BinaryIO) -> AbstractContextManager[BinaryIO]:
    if not isinstance(source, str | os.PathLike):
        return nullcontext(source)
    if "\0" in os.fspath(source):
        raise FileNotFoundError
    return open_input(source)


def _checked(options: ReadOptions) -> ReadOptions:
    for given, known in ((options.format, FORMATS), (options.job, ("stroke", "maze"))):
        if given is not None and given not in known:
            raise BoardError(
                Message("{given} is none of: {known}.", given=shown(given), known=", ".join(known))
            )
    if options.encoding is not None:
        check_encoding(options.encoding)
    blocked = options.blocked
    return options if blocked is None else options._replace(blocked=narrowed(str(blocked)))
