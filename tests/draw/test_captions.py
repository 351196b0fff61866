"""No caption shows a missing glyph, whichever fonts the machine has."""

import json
import shutil
import string
import subprocess
from io import BytesIO

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from onestroke import Board, draw, solve
from onestroke.base.messages import catalogue
from onestroke.render import fonts
from onestroke.render.lettering import printable
from onestroke.render.palette import INK
from onestroke.render.scene import Scene, Text
from onestroke.render.to_image import Painter
from onestroke.render.to_pdf import to_pdf

DROID, NOTO = "DroidSansFallbackFull.ttf", "NotoSansCJK-Regular.ttc"
COMB = solve(Board.parse(json.dumps({"id": "Übung", "grid": [".#.#.#.#.#.", "..........."]})))
poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")


@pytest.fixture(params=[None, DROID, NOTO])
def only_font(request, monkeypatch):
    """A machine with this font, and no other."""
    if request.param and not fonts._installed(request.param):
        pytest.skip(f"needs {request.param}")
    monkeypatch.setattr(fonts, "_FALLBACKS", [request.param] if request.param else [])
    fonts.font_for.cache_clear()
    yield request.param
    fonts.font_for.cache_clear()


def letters_of(font):
    file = BytesIO(font.font_bytes) if font is fonts.built_in() else font.path
    with TTFont(file, fontNumber=font.index) as opened:
        return set(map(chr, opened.getBestCmap()))


def test_each_run_is_in_a_font_whose_own_table_has_it(only_font):
    words = printable(string.printable + "U\u0308…×·√😀\ufe0f\u200d한" + "第一关，答案。")
    runs = fonts.runs(words, fonts.font_for)
    tables = {font: letters_of(font) for font in {font for font, _ in runs}}
    assert all(set(run) <= tables[font] for font, run in runs)
    written = "".join(run for _, run in runs)
    assert "Ü…×·" in written and ("第一关，答案。" in written) == bool(only_font)


def test_a_chinese_font_writes_every_sentence(only_font):
    letters = set(printable("".join(catalogue("zh").values())))
    missing = {letter for letter in letters if letter >= "\u3000" and not fonts.font_for(letter)}
    assert bool(missing) != bool(only_font), missing


@pytest.mark.parametrize("kind", ["png", "gif", "pdf"])
def test_with_no_chinese_font_captions_are_english(only_font, kind):
    same = draw.render(COMB, kind, lang="zh") == draw.render(COMB, kind, lang="en")
    assert same != bool(only_font)


def poppler_on(pdf, *command):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


@poppler
@pytest.mark.parametrize("only_font", [DROID, NOTO], indirect=True)
def test_a_pdf_embeds_its_chinese_and_it_looks_as_in_a_png(only_font):
    scene = Scene(400, 120, [Text("第一关答案", 200, 80, 64, INK)])
    pdf = to_pdf([scene])
    assert "第一关答案" in poppler_on(pdf, "pdftotext", "-", "-").decode()
    assert b"/FontFile2" in pdf
    printed = Image.open(BytesIO(poppler_on(pdf, "pdftoppm", "-r", "72", "-png", "-")))
    ours, theirs = (np.asarray(im.convert("L")) < 128 for im in (Painter().paint(scene), printed))
    assert (ours & theirs).sum() > 0.5 * (ours | theirs).sum()
