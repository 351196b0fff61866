"""The two ways in which a call can end without an answer."""


class _SpokenError(Exception):
    @property
    def message(self) -> str:
        """One line for a person, which `messages.translate` can put into Chinese."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class BoardError(_SpokenError, ValueError):
    """The input is no valid board, or does not fit the question asked of it."""


class GaveUp(_SpokenError):
    """Time, attempts or memory ran out. Nothing is known: the board may still have a solution."""
