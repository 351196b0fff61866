"""Replies, with every sentence in the language that was asked for."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from onestroke.base.messages import LANGUAGES, Message, translate

ALL_LANGUAGES = "all"
"""What the page asks for: each sentence in every language, with no tip on the command."""


class Reply(NamedTuple):
    content: bytes
    status_code: int = 200
    media_type: str = "application/json"


UNHEARD = Reply(b"", 499)
"""For a client that has gone."""


def language(query: Mapping[str, str]) -> str:
    return query["lang"] if query.get("lang") in (*LANGUAGES, ALL_LANGUAGES) else "en"


def reply(found: Mapping[str, Any], lang: str, status: int = 200) -> Reply:
    return Reply(json.dumps(_said(found, lang), separators=(",", ":")).encode(), status)


def refusal(message: str, lang: str, status: int = 400) -> Reply:
    return reply({"status": "error", "error": message}, lang, status)


def misshapen(error: Mapping[str, Any], lang: str) -> Reply:
    """The refusal for one of pydantic's errors."""
    place = ".".join(map(str, error["loc"])) or "body"
    fault = Message("Bad request at {place}: {cause}.", place=place, cause=error["msg"])
    return refusal(fault, lang)


def unknown(message: str, lang: str) -> Reply:
    return reply({"status": "unknown", "message": message}, lang)


def _said(value: Any, lang: str) -> Any:
    if isinstance(value, dict):
        return {key: _said(item, lang) for key, item in value.items()}
    if isinstance(value, list | tuple) and value and isinstance(value[0], str | dict):
        return [_said(item, lang) for item in value]  # long lists of cells hold no sentence
    if isinstance(value, Message) and lang == ALL_LANGUAGES:
        return {each: translate(value, each, tips=False) for each in LANGUAGES}
    return translate(value, lang) if isinstance(value, Message) else value
