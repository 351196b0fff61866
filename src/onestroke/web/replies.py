"""JSON replies, with every sentence in the language that was asked for."""

import json
from typing import Any

from fastapi import HTTPException, Response
from starlette.requests import HTTPConnection

from onestroke.messages import LANGUAGES, translate


class Refusal(HTTPException):
    """A request that is not served: an HTTP status, and a `Message` that says why."""


def language(request: HTTPConnection) -> str:
    asked = request.query_params.get("lang", "")
    return asked if asked in LANGUAGES else "en"


def reply(request: HTTPConnection, found: dict[str, Any], status: int = 200) -> Response:
    body = json.dumps(_said(found, language(request)), separators=(",", ":"))
    return Response(body, status, media_type="application/json")


def refuse(request: HTTPConnection, status: int, message: str) -> Response:
    return reply(request, {"status": "error", "error": message}, status)


def _said(value: Any, lang: str) -> Any:
    if isinstance(value, dict):
        return {key: _said(item, lang) for key, item in value.items()}
    if isinstance(value, list | tuple) and value and isinstance(value[0], str | dict):
        return [_said(item, lang) for item in value]  # long lists of cells hold no sentence
    return translate(value, lang) if isinstance(value, str) else value
