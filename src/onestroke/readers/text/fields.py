"""Taking typed values from a JSON object, with faults that name the key."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.readers.text.lines import GLANCE, NUMBER, fault_at, shown, unexpected

Object = Mapping[str, Any]
_ALIKE = 0.75  # as difflib measures it: "wall" is a slip for "walls", but "level" none for "loop"


def wrong(key: str, value: object, expected: str) -> BoardError:
    return fault_in(key, unexpected(value, expected))


def fault_in(key: str, fault: str) -> BoardError:
    return fault_at(Message('In "{key}"', key=key), fault)


def missing(found: Object, key: str) -> BoardError:
    fault = Message('The key "{key}" is missing.', key=key)
    for other in found:
        if other != key and nearly(other, (key,)):
            fault = Message("{fault} Is it misspelt as {other}?", fault=fault, other=shown(other))
            break
    return BoardError(fault)


@lru_cache(256)
def nearly(key: str, known: tuple[str, ...]) -> str | None:
    """The known key that `key` is a slip for."""
    from difflib import get_close_matches

    key = key[:GLANCE].lower().strip()
    shuffled = [name for name in known if sorted(name.lower()) == sorted(key)]
    return next(iter(shuffled or get_close_matches(key, known, 1, _ALIKE)), None)


def integer(value: object, key: str) -> int:
    if isinstance(value, str) and re.fullmatch(NUMBER, value):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise wrong(key, value, Message("a whole number"))
    return value


def items(found: Object, key: str) -> list[Any]:
    value = found.get(key)
    if value is not None and not isinstance(value, list):
        raise wrong(key, value, Message("a list"))
    return value or []


def cell(value: object, key: str, *, x_first: bool = False) -> Cell:
    """A pair, or an object that names its axes."""
    if isinstance(value, dict):
        for row, col in (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x")):
            if row in value and col in value:
                return integer(value[row], key), integer(value[col], key)
    if not isinstance(value, list) or len(value) != 2:
        raise wrong(key, value, "[x, y]" if x_first else "[row, col]")
    one, other = (integer(number, key) for number in value)
    return (other, one) if x_first else (one, other)


def cells(found: Object, key: str, *, x_first: bool = False) -> list[Cell]:
    """One cell, a list of them, or none."""
    value = found.get(key)
    if value is None:
        return []
    several = isinstance(value, list) and all(isinstance(item, list | dict) for item in value)
    return [cell(item, key, x_first=x_first) for item in (value if several else [value])]


def first_key(found: Object, keys: Iterable[str]) -> str | None:
    return next((key for key in keys if found.get(key) is not None), None)
