"""The two ways in which a call can end without an answer, and the one warning."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any


class _Error(Exception):
    @property
    def message(self) -> str:
        """One line for a person, which `messages.translate` can put into Chinese."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class BoardError(_Error, ValueError):
    """The input is no valid board, or does not fit the question asked of it.

    Its `doubts`, each a `Doubt`, name any options that would make the input readable.
    """

    def __init__(self, *args: object, doubts: Iterable[Any] = ()) -> None:
        super().__init__(*args)
        self.doubts = tuple(doubts)


class GaveUp(_Error):
    """Time, attempts or memory ran out. Nothing is known: the board may still have a solution."""


class DoubtWarning(UserWarning):
    """The board may have been misread, and then the value would be another. See its `doubt`."""

    def __init__(self, doubt: Any) -> None:
        super().__init__(doubt)
        self.doubt = doubt

    def __str__(self) -> str:
        return str(self.doubt.message)
