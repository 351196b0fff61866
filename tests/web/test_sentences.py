import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import onestroke.web
from onestroke.base.messages import catalogue

STATIC = Path(onestroke.web.__file__).parent / "static"
OPTION = r"--[a-z]|\{options\}"
SCRIPTS = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))


class Sentences(HTMLParser):
    """The texts and labels of a page, but for those in an element marked translate="no"."""

    def __init__(self, html):
        super().__init__()
        self.found, self.untranslated = set(), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found |= {value for name, value in attrs if name in ("aria-label", "title")}
        if ("translate", "no") in attrs:
            self.untranslated = tag

    def handle_endtag(self, tag):
        if tag == self.untranslated:
            self.untranslated = None

    def handle_data(self, data):
        if not self.untranslated and re.search("[A-Za-z]", data):
            self.found.add(" ".join(data.split()))


def sentences():
    in_scripts = set(re.findall(r'\bt\(\s*"([^"]+)"', SCRIPTS))
    return in_scripts | Sentences((STATIC / "index.html").read_text("utf-8")).found


def test_every_sentence_of_the_page_has_a_translation():
    assert {"Solved", "Hint", "Zoom in"} <= sentences()
    assert sorted(sentences() - set(catalogue("zh"))) == []


def test_no_sentence_about_a_file_or_a_board_names_an_option_but_in_a_tip():
    """The page has buttons for options, and leaves tips out."""
    flagged, tips = set(), set()
    for folder in "readers", "model":
        for path in (STATIC.parents[1] / folder).rglob("*.py"):
            for call in ast.walk(ast.parse(path.read_bytes())):
                match call:
                    case ast.Call(ast.Attribute(attr="with_tip"), [ast.Call(args=[text])]):
                        tips.add(text.value)
                    case ast.Call(ast.Name("Message"), [text]) if re.search(OPTION, text.value):
                        flagged.add(text.value)
    assert len(tips) > 10
    assert sorted(flagged - tips) == []


def test_scripts_write_no_markup():
    assert re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", SCRIPTS) == []


def test_the_page_names_no_outside_address():
    text = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.*") if path.suffix != ".png")
    assert set(re.findall(r"https?://[^\"')\s]+", text)) == {"http://www.w3.org/2000/svg"}
