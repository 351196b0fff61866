import re
from html.parser import HTMLParser
from pathlib import Path

import onestroke.web
from onestroke.messages import catalogue

STATIC = Path(onestroke.web.__file__).parent / "static"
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


def test_scripts_write_no_markup():
    assert re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", SCRIPTS) == []


def test_the_page_names_no_outside_address():
    text = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.*"))
    assert set(re.findall(r"https?://[^\"')\s]+", text)) == {"http://www.w3.org/2000/svg"}
