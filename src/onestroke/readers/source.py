"""An open file or stream, and the entries that it is split into."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from io import SEEK_END, BytesIO, FileIO
from itertools import chain
from pathlib import Path
from stat import S_ISREG
from typing import Any, BinaryIO, NamedTuple, TypeVar

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Reading, ReadOptions
from onestroke.readers import rivals
from onestroke.readers.decoding import decoded
from onestroke.readers.layout import Found
from onestroke.readers.text.lines import cleaned

T = TypeVar("T")
BLOCK = 1 << 16
Loader = Callable[..., Reading]  # its last argument is the id for a board that has none


class Entry(NamedTuple):
    """A board that is not parsed until it is needed, perhaps in another process."""

    id: str
    loader: Loader
    piece: tuple[Any, ...] = ()  # apart from the loader, so that a batch pickles one loader

    def load(self) -> Reading:
        return self.loader(*self.piece, self.id)


def numbered(loaders: Sequence[Loader], name: str) -> Iterator[Entry]:
    for number, loader in enumerate(loaders, 1):
        yield Entry(f"{name}:{number}" if len(loaders) > 1 else name, loader)


def entries_of(found: Sequence[Found], options: ReadOptions, name: str) -> Iterator[Entry]:
    """In a pack, a title that no other board has is the id."""
    titles = Counter(title for title, _ in found)
    readers = rivals.agreeing([read for _, read in found], options)
    loaders = [partial(rivals.load, read, options) for read in readers]
    for (title, _), entry in zip(found, numbered(loaders, name), strict=True):
        yield entry._replace(id=title) if title and titles[title] == 1 < len(found) else entry


def only(boards: Sequence[T]) -> T:
    if len(boards) > 1:
        raise BoardError(Message("There are several boards here. Read a pack with read_pack."))
    return boards[0]


class Source:
    """Readers tell a file by its `head`. The one that takes it reads it `whole` or by blocks."""

    def __init__(
        self,
        file: BinaryIO,
        name: str,
        path: Path | None,
        options: ReadOptions,
        picture: bytes | None = None,
    ) -> None:
        self.file, self.name, self.path, self.options = file, name, path, options
        self.picture = picture  # of a ROS map that has no folder
        self.suffix = Path(name).suffix.lower()
        self.head = file.read(BLOCK)

    @cached_property
    def opening(self) -> str:
        return cleaned(next(decoded([self.head], self.options.encoding)))

    def texts(self) -> Iterator[str]:
        return decoded(self._blocks(), self.options.encoding)

    @cached_property
    def whole(self) -> bytes:
        """Its size is checked first, if it has one."""
        if len(self.head) == BLOCK and _has_size(self.file):
            begin = self.file.tell() - BLOCK
            limits.check_bytes(size := self.file.seek(0, SEEK_END) - begin)
            if size > 0:  # those of /proc claim none
                self.file.seek(begin)
                return self.file.read(size)
        blocks, size = [], 0
        for block in self._blocks():
            blocks.append(block)
            limits.check_bytes(size := size + len(block))
        return b"".join(blocks)

    def _blocks(self) -> Iterator[bytes]:
        return chain([self.head], iter(partial(self.file.read, BLOCK), b""))


def _has_size(file: BinaryIO) -> bool:
    """`seekable` does not tell: on Windows it is true of a pipe."""
    return isinstance(file, BytesIO) or (
        isinstance(getattr(file, "raw", file), FileIO) and S_ISREG(os.fstat(file.fileno()).st_mode)
    )
