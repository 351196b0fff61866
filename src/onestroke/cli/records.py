"""A record as a line of JSON."""

from __future__ import annotations

import json
from typing import Any

from onestroke.base.messages import Message, translate

_to_json = json.JSONEncoder(check_circular=False).encode


def json_line(record: dict[str, Any], lang: str) -> str:
    """Chinese stays readable, but anything that could break a line or a terminal is escaped."""
    record = record if lang == "en" else translated(record, lang)
    line = _to_json(record)
    if "\\u" in line and (readable := json.dumps(record, ensure_ascii=False)).isprintable():
        return readable
    return line


def escaped(line: str) -> str:
    """The same JSON in ASCII, for a stream that is not UTF-8."""
    return line if line.isascii() else json.dumps(json.loads(line))


def translated(value: Any, lang: str) -> Any:
    if isinstance(value, dict):
        return {key: translated(item, lang) for key, item in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):  # cells hold no sentence
        return [translated(item, lang) for item in value]
    return translate(value, lang) if isinstance(value, Message) else value
