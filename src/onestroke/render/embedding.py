"""A font of just the letters that a PDF needs, from this machine's fonts.

ReportLab embeds only TrueType outlines, and most Chinese fonts have PostScript ones.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from io import BytesIO
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from PIL.ImageFont import FreeTypeFont
from reportlab.pdfbase import pdfmetrics, ttfonts

_EM = 1000


def register(letters: Sequence[tuple[str, FreeTypeFont]]) -> str:
    """Give ReportLab a font of these letters, each as the font beside it draws it. Its name."""
    codes = {ord(letter): f"u{ord(letter):04X}" for letter, _ in letters}
    glyphs, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": _EM}
    for letter, source in letters:
        glyphs[codes[ord(letter)]], widths[codes[ord(letter)]] = _glyph(letter, source)
    name = "Caption-" + sha256(ascii(list(codes)).encode()).hexdigest()[:12]
    font, file = FontBuilder(_EM), BytesIO()
    font.updateHead(created=0, modified=0)  # so that the same pages give the same bytes
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(codes)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({key: (widths[key], glyph.xMin) for key, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=880, descent=-120)
    font.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    font.setupPost()
    font.save(file)
    pdfmetrics.registerFont(ttfonts.TTFont(name, BytesIO(file.getvalue())))
    return name


def _glyph(letter: str, source: FreeTypeFont) -> tuple[Any, int]:
    names, glyphs, scale = _opened(source)
    original = glyphs[names.get(ord(letter), ".notdef")]
    outline, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
    original.draw(outline)
    outline.replay(TransformPen(Cu2QuPen(pen, max_err=1), (scale, 0, 0, scale, 0, 0)))
    return pen.glyph(), round(original.width * scale)


@cache
def _opened(source: FreeTypeFont) -> tuple[dict[int, str], Any, float]:
    font = TTFont(source.path, fontNumber=source.index, lazy=True)
    return font.getBestCmap(), font.getGlyphSet(), _EM / font["head"].unitsPerEm
