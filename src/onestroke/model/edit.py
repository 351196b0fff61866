"""One change to a level, as `repair` proposes it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Literal

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.base.records import given
from onestroke.model.grid import Cell

EditKind = Literal["hole", "wall", "start", "number"]

EDIT_KINDS: dict[str, EditKind] = {
    "holes": "hole",
    "walls": "wall",
    "start": "start",
    "numbers": "number",
}
"""By the names that the option `edits` gives them."""


def edit_kinds(names: str | None) -> frozenset[EditKind] | None:
    """From names with commas between.

    >>> sorted(edit_kinds("holes, start"))
    ['hole', 'start']
    """
    if names is None:
        return None
    words = re.findall(r"[^\s,，、]+", names.lower()) or [""]
    for word in words:
        if word not in EDIT_KINDS:
            raise BoardError(
                Message(
                    "The edits are holes, walls, start and numbers, not {word}.", word=repr(word)
                )
            )
    return frozenset(EDIT_KINDS[word] for word in words)


@dataclass(frozen=True)
class Edit:
    """A hole, wall or number that is `added` or taken away, or the start moved to its one cell."""

    kind: EditKind
    cells: tuple[Cell, ...]
    added: bool = True
    number: int | None = None  # as the new board counts, or the old one if it is taken away

    @property
    def message(self) -> str:
        cell, other = self.cells[0], self.cells[-1]
        if self.kind == "start":
            return Message("Start at {cell}.", cell=cell)
        if self.kind == "hole" and self.added:
            return Message("Block {cell}.", cell=cell)
        if self.kind == "hole":
            return Message("Unblock {cell}.", cell=cell)
        if self.kind == "wall" and self.added:
            return Message("Put a wall between {a} and {b}.", a=cell, b=other)
        if self.kind == "wall":
            return Message("Take away the wall between {a} and {b}.", a=cell, b=other)
        if self.added:
            return Message("Put a new number {n} on {cell}.", n=self.number, cell=cell)
        return Message("Take number {n} off {cell}.", n=self.number, cell=cell)

    def to_dict(self) -> dict[str, Any]:
        found = {"kind": self.kind, "cells": [list(cell) for cell in self.cells]}
        return found | given(added=self.added, number=self.number, message=self.message)
