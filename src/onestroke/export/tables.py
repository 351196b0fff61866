"""Rows as a CSV file."""

from __future__ import annotations

import csv
from collections.abc import Iterable
from io import StringIO

from onestroke.answers.answer import Record


class Table:
    """The first row's keys are the header. Text that a spreadsheet would run is marked as text."""

    def __init__(self, rows: Iterable[Record] = ()) -> None:
        self._text = StringIO()
        self.add(rows)

    def add(self, rows: Iterable[Record]) -> None:
        writer = csv.writer(self._text)
        for row in rows:
            writer.writerows([] if self._text.tell() else [row])
            writer.writerow(map(_as_text, row.values()))

    def encoded(self) -> bytes:
        text = self._text.getvalue()  # without a byte order mark, Excel garbles all but ASCII
        return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")


def _as_text(value: object) -> object:
    runs = isinstance(value, str) and value.startswith(tuple("=+-@\t\r"))
    return f"'{value}" if runs else value
