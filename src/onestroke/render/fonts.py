"""Which of this machine's fonts each letter of a caption is written in, so that none is a box."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import TypeVar
from unicodedata import category

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

Font = TypeVar("Font")

_NOTO = "NotoSansCJK-Regular.ttc"
_NOTO_SIMPLIFIED = 2  # its place in that collection
_FALLBACKS = (  # Pillow finds each by its file's name, in the system's folders
    "DejaVuSans.ttf",
    "arial.ttf",
    "Arial.ttf",
    _NOTO,
    "NotoSansCJKsc-Regular.otf",
    "NotoSansSC-Regular.otf",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "DroidSansFallbackFull.ttf",
    "DroidSansFallback.ttf",
    "msyh.ttc",
    "simhei.ttf",
    "simsun.ttc",
    "PingFang.ttc",
    "Hiragino Sans GB.ttc",
    "Arial Unicode.ttf",
)
_SIZE = 16
_NO_LETTER = "\uffff"


def writes_chinese() -> bool:
    return font_for("棋") is not None


def runs(words: str, choose: Callable[[str], Font | None]) -> list[tuple[Font, str]]:
    """`words` in pieces, each with the font that `choose` gives. Where it gives none, "?"."""
    letters = (letter if choose(letter) else "?" for letter in words if not _is_unseen(letter))
    return [(font, "".join(run)) for font, run in groupby(letters, choose) if font]


@lru_cache(maxsize=4096)
def font_for(letter: str) -> FreeTypeFont | None:
    """The first font that draws `letter` as something other than its sign for a missing one."""
    if letter.isascii():
        return built_in()
    return next((f for f in _fallbacks() if _looks(f, letter) != _looks(f, _NO_LETTER)), None)


@cache
def built_in() -> FreeTypeFont:
    """Pillow's own font is the same everywhere, but has little beyond ASCII."""
    font = ImageFont.load_default(_SIZE)
    assert isinstance(font, FreeTypeFont)
    return font


def _is_unseen(letter: str) -> bool:
    """Joiners, marks of direction, and those that choose a letter's variant."""
    return category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def _fallbacks() -> Iterator[FreeTypeFont]:
    western = str(files("reportlab") / "fonts" / "Vera.ttf")  # which every machine therefore has
    return filter(None, map(_installed, (western, *_FALLBACKS)))


@cache
def _installed(name: str) -> FreeTypeFont | None:
    with suppress(OSError):
        index = _NOTO_SIMPLIFIED if name == _NOTO else 0
        return ImageFont.truetype(name, _SIZE, index, layout_engine=ImageFont.Layout.BASIC)
    return None


def _looks(font: FreeTypeFont, letter: str) -> tuple[float, bytes]:
    """Pillow cannot say whether a font has a letter, and would print a box for it."""
    return font.getlength(letter), bytes(font.getmask(letter))
