"""Captions: text made safe, measured and wrapped in one way for every format."""

import re
from unicodedata import category, east_asian_width, normalize

from onestroke.render.palette import INK, MUTED
from onestroke.render.scene import Text

LINE_HEIGHT = 1.45
_MOST_LINES = 8
_MOST_LETTERS = 600
_WORD = re.compile(r" *(?:\(\d+, \d+\)|[!-ԯ]{1,16}|.)[,.，。：；、）]?")  # a cell stays whole


def printable(text: str) -> str:
    """`text` with a space for each character that XML or a font must not be given."""
    letters = normalize("NFC", text)  # macOS writes the Ü of a file's name as two
    return "".join(" " if category(c) in ("Cc", "Cs", "Cn", "Zl", "Zp") else c for c in letters)


def wrap(text: str, room: float, most: int = _MOST_LINES) -> list[str]:
    """Break `text` into `most` lines or fewer, each about `room` ems wide at most.

    >>> wrap("第一关 has no solution", 7, most=2)
    ['第一关 has no', 'solution']
    """
    lines = [""]
    for word in _WORD.findall(printable(text[:_MOST_LETTERS])):
        if lines[-1] and ems(lines[-1] + word) > room:
            lines.append("")
        lines[-1] = (lines[-1] + word).lstrip()
    if len(lines) > most:
        lines[most - 1 :] = [lines[most - 1] + "…"]
    return [line for line in lines if line]


def caption(title: str, words: str, width: float, top: float, size: float) -> list[Text]:
    """A bold title over a paragraph, centred in a column that begins at `top`."""
    room = width / size - 2
    lines = [(line, INK, True) for line in wrap(title, room * 0.93, most=2)]
    lines += [(line, MUTED, False) for line in wrap(words, room)]
    return [
        Text(line, width / 2, top + size * (1 + LINE_HEIGHT * number), size, colour, bold)
        for number, (line, colour, bold) in enumerate(lines)
    ]


def ems(text: str) -> float:
    return sum(
        1 if east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.53
        for letter in text
    )
