"""A text, and the views of it that readers take. Each is made when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.readers.decoding import check_decoded, decoded
from onestroke.readers.layout import Remark
from onestroke.readers.text.lines import (
    HEAD,
    Line,
    cleaned,
    lines_of,
    plainly,
    unfolded,
    without_prose,
)


class Document:
    """`remarks` come from taking it out of its file, where it begins at that line and column."""

    def __init__(
        self,
        data: str | bytes,
        encoding: str | None = None,
        remarks: Sequence[Remark] = (),
        first_line: int = 1,
        first_column: int = 0,
    ) -> None:
        self.data, self.encoding, self.remarks = data, encoding, remarks
        self.first_line, self.first_column = first_line, first_column

    @cached_property
    def text(self) -> str:
        data = self.data
        text = data if isinstance(data, str) else "".join(decoded([data], self.encoding))
        check_decoded(text := cleaned(text), self.first_line)
        return text

    @cached_property
    def opening(self) -> str:
        return plainly(self.text[:HEAD])

    @cached_property
    def lines(self) -> list[Line]:
        text = unfolded(plainly(self.text))
        limits.check_lines(text.count("\n"))
        lines = lines_of(text, self.first_line)
        if not any(line.text.strip() for line in lines):
            raise BoardError(Message("The input is empty."))
        return lines

    @cached_property
    def body(self) -> list[Line]:
        """The lines that are not empty, without the words above and below them."""
        return without_prose(self.lines) or self.lines

    @property
    def beside_body(self) -> list[Line]:
        inside = range(self.body[0].number, self.body[-1].number + 1)
        return [line for line in self.lines if line.number not in inside]
