"""Words and maps as one stream or file can take them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from onestroke.answers import words
from onestroke.base.messages import Message, translate
from onestroke.render.figure import Figure
from onestroke.render.terminal import Screen, render
from onestroke.render.terminal_marks import sketch

_PLAIN = {ord(sign): plain for sign, plain in zip("×–—‘’“”√²", "x--''\"\"v2", strict=True)}
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"


class OutputStyle(NamedTuple):
    """A language, and what the screen can show. Workers are sent one."""

    lang: str = "en"
    screen: Screen = Screen()

    def say(self, text: str) -> str:
        """One line, in which a user's own text cannot steer the terminal."""
        line = translate(text, self.lang)
        if not line.isprintable():
            line = re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], line)
        return line.translate(_PLAIN) if self.screen.ascii else line

    def prose(self, text: str) -> str:
        """The same, broken between words at the edge of a terminal. Chinese may break anywhere."""
        line, size = self.say(text), self.screen.size
        if not (size and len(line) > size[1] and self.screen.cursor and self.lang == "en"):
            return line
        from textwrap import fill

        return fill(line, size[1], break_long_words=False, break_on_hyphens=False)

    def tell(self, story: Iterable[words.Line], *, wrap: bool = False, advise: bool = False) -> str:
        """Sentences and maps. With `advise`, a map that does not fit says how else to get it."""
        say, lines, fits = self.prose if wrap else self.say, [], True
        for line in story:
            if isinstance(line, str):
                lines.append(say(line))
            elif isinstance(line, words.Tip):
                lines.append(say(line.text))
            elif isinstance(line, words.Spelt):
                lines.extend(map(say, line.lines if fits else ()))
            elif fits := self.screen.fits(line.puzzle, spaced=line.is_pencilled):
                lines.append(render(sketch(line), self.screen))
            elif advise:
                lines.append(say(_too_large(line)))
        return "\n".join(lines)


def _too_large(figure: Figure) -> str:
    size = {"rows": figure.puzzle.rows, "cols": figure.puzzle.cols}
    if figure.path:
        return Message(
            "The {rows}×{cols} map is too large to print. "
            "Get the path with --json, -o path.txt or -o path.png.",
            **size,
        )
    return Message(
        "The {rows}×{cols} map is too large to print. Save it with -o map.txt or -o map.png.",
        **size,
    )
