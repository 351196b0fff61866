"""Sentences for people, and the catalogue that puts them into Chinese.

Code writes English: `Message("{cell} is blocked.", cell=(0, 1))`. Files in `locale/zh/` map each
such template to its translation. `{n:move/moves}` gives "1 move" or "2 moves".
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from typing import Self

LANGUAGES = ("en", "zh")


class Message(str):
    """English text that remembers its template, so that it can be said in another language."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        self = super().__new__(cls, _fill(template, values, "en"))
        self.template, self.values = template, values
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), dict(self.values)

    def with_tip(self, tip: Message) -> Message:
        """This, and then advice on the command's options, which the page leaves out.

        >>> said = Message("The maze has no end.").with_tip(Message("Give --end."))
        >>> said, translate(said, "en", tips=False)
        ('The maze has no end. Give --end.', 'The maze has no end.')
        """
        return _WithTip("{first} {second}", first=self, second=tip)


class _WithTip(Message):
    pass


def translate(text: str, lang: str, *, tips: bool = True) -> str:
    """Say a `Message` in `lang`. Any other text stays as it is.

    >>> translate(Message("The board has no free cell."), "zh")
    '棋盘上没有空白格。'
    """
    if not isinstance(text, Message) or (lang == "en" and tips):
        return str(text)
    template = "{first}" if isinstance(text, _WithTip) and not tips else text.template
    return _fill(catalogue(lang).get(template, template), text.values, lang, tips)


def sentences(*parts: str) -> str:
    """Sentences one after another, still fit to translate."""
    first, *rest = [part for part in parts if part] or [""]
    return Message("{first} {second}", first=first, second=sentences(*rest)) if rest else first


@cache
def catalogue(lang: str) -> dict[str, str]:
    """Every template that has a translation into `lang`."""
    from importlib.resources import files

    folder = files("onestroke") / "locale" / lang
    parts = sorted(folder.iterdir(), key=str) if folder.is_dir() else []
    return {key: text for part in parts for key, text in json.loads(part.read_bytes()).items()}


def _fill(template: str, values: Mapping[str, object], lang: str, tips: bool = True) -> str:
    return template.format_map({name: _Value(value, lang, tips) for name, value in values.items()})


class _Value:
    def __init__(self, value: object, lang: str, tips: bool) -> None:
        self.value = translate(value, lang, tips=tips) if isinstance(value, Message) else value

    def __format__(self, spec: str) -> str:
        if "/" in spec:
            one, many = spec.split("/")
            return f"{self.value:,} {one if self.value == 1 else many}"
        return format(self.value, spec)
