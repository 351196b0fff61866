"""Someone at the page, with a mouse or a finger."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from onestroke import Board
from tests.web.running import eventually

EXAMPLES = Path(__file__).parents[2] / "examples"
LIT = (255, 183, 28)
TILE = (255, 255, 255)
HARD = "...#../....../..#.../....S./.#..../.#...#"  # its first hint rests on links and a cross

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
POINTS = """async (cells) => {
  const { camera, canvas } = await import("./js/stage/stage.js");
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const { x, y } = canvas.getBoundingClientRect();
  const [left, top] = camera.toBoard([0, 0]);
  const { scale } = camera;
  const along = (cells) => (cells + 0.5) * scale;
  return cells.map(([row, col]) => ({ x: x + along(col - left), y: y + along(row - top) }));
}"""
SAY = """async (text) => (await import("./js/verdict.js")).showNotes([text])"""
_PIXEL = """({ x, y }) => {
  const canvas = document.querySelector("#board");
  const box = canvas.getBoundingClientRect();
  return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
}"""
_BOARD = """async () => {
  const [{ state }, { toJson }] = [await import("./js/store.js"), await import("./js/board.js")];
  return JSON.stringify(toJson(state.board), (_, value) => value ?? undefined);
}"""
SHELVED = """async () => {
  const { loadShelf, shelved } = await import("./js/shelf.js");
  await loadShelf(); // which waits its turn behind the writes
  const outcome = (request) => new Promise((done) => (request.onsuccess = done));
  const work = shelved(history.state?.key);
  if (!work) return true;
  const database = (await outcome(indexedDB.open("onestroke"))).target.result;
  const works = database.transaction("works").objectStore("works");
  const { target } = await outcome(works.get(work.key));
  database.close();
  return target.result?.revision === work.revision;
}"""
_HAND_OVER = """([kind, name, bytes]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([Uint8Array.from(bytes)], name));
  else data.setData("text/plain", new TextDecoder().decode(Uint8Array.from(bytes)));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""


def link(rows, **fields):
    """A link of version 1 to a board of `.#SE` and digits, with `/` between its rows."""
    marks = rows.replace("/", "")
    bits = "".join("0" if mark == "#" else "1" for mark in marks) + "0" * (-len(marks) % 6)

    def cells(wanted):
        found = sorted((mark, at) for at, mark in enumerate(marks) if mark in wanted)
        return ".".join(str(at) for _, at in found)

    board = {
        "size": f"{rows.count('/') + 1}x{len(rows.split('/')[0])}",
        "free": "".join(_DIGITS[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6)),
        "start": cells("S"),
        "ends": cells("E"),
        "numbers": cells("123456789"),
    }
    return "#v=1&" + urlencode({name: value for name, value in (board | fields).items() if value})


def parsed(rows):
    return Board.parse(rows.replace("/", "\n"))


def find_chromium():
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return os.environ.get("ONESTROKE_CHROMIUM") or next(on_path, None)


class Player:
    def __init__(self, page, address, touch):
        self.page, self.address, self.touch, self.faults = page, address, touch, []
        self._browser = page.context.new_cdp_session(page)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.faults.append(str(error)))

    def _hear(self, line):
        is_refusal = line.text.startswith("Failed to load") and re.search(
            "/api/|/logo|/manifest", line.location["url"]
        )
        if line.type == "error" and not is_refusal:
            self.faults.append(line.text)

    def open(self, fragment=""):
        self.page.goto(f"{self.address}/{fragment}")
        self.page.wait_for_selector("body[data-view]")
        return self

    def forget(self):
        """Leave the page, and drop all that the browser has kept of it."""
        self.page.unroute_all()
        self.page.context.set_offline(False)
        self.page.evaluate("() => { try { sessionStorage.clear(); } catch {} }")
        self.page.goto("about:blank")
        kept = {"origin": self.address, "storageTypes": "local_storage,indexeddb"}
        self._browser.send("Storage.clearDataForOrigin", kept)

    def stored(self):
        """No person leaves within the moment that the browser takes to store a board."""
        eventually(lambda: self.page.evaluate(SHELVED))

    def reload(self):
        self.stored()
        self.page.reload()
        self.page.wait_for_selector("body[data-view]")

    def pick(self, path):
        self.page.set_input_files("#file", path)

    def paste(self, rows):
        self.hand_over("paste", rows.replace("/", "\n").encode())

    def tap(self, *cells):
        for cell in cells:
            self.drag(cell)

    def hold(self, route):
        """Leave the next request to a route unanswered."""
        held = []
        self.page.route(f"**/api/{route}?*", lambda request: held.append(request), times=1)
        return held

    def kept_link(self):
        self.press("Keep")
        found = "#" + self.page.input_value("#link").partition("#")[2]
        self.press("Close")
        return found

    def unfold(self):
        """Bring out the controls that a small screen keeps behind More."""
        if self.page.locator("#more[aria-expanded=false]").is_visible():
            self.press("More")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def hints(self, *steps):
        """Press Hint once for each step, and wait for its words."""
        for words in steps:
            self.press("Hint")
            self.reads(words)

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).click()

    def keys(self, names):
        for name in names.split():
            self.page.keyboard.press(name)

    def hand_over(self, kind, data, name=None):
        """Paste or drop a file or, with no name, text."""
        self.page.evaluate(_HAND_OVER, [kind, name, list(data)])

    def points(self, *cells):
        return self.page.evaluate(POINTS, [list(cell) for cell in cells])

    def drag(self, *cells):
        """Press on the first cell, pass the others and let go. One cell makes a tap."""
        first, *rest = self.points(*cells)
        if self.touch:
            self.fingers([first], *([point] for point in rest))
            return
        self.page.mouse.move(**first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(**point)
        self.page.mouse.up()

    def fingers(self, first, *rest):
        events = [("touchStart", first), *(("touchMove", at) for at in rest), ("touchEnd", [])]
        for kind, points in events:
            self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def colour(self, cell):
        return tuple(self.page.evaluate(_PIXEL, self.points(cell)[0])[:3])

    def reads(self, *texts, busy=False):
        """Wait for a verdict. What is said on the way to one counts only if `busy`."""
        tone = "[data-tone=busy]" if busy else ":not([data-tone=busy])"
        for text in texts:
            expect(self.page.locator(f"[role=status]{tone}")).to_contain_text(text)

    def notices(self, text):
        """Wait for a notice, and take it away. One that has faded meanwhile counts too."""
        notice = self.page.locator("[role=alert]")
        expect(notice).to_contain_text(text)
        notice.evaluate("notice => notice.replaceChildren()")

    def download(self, kind):
        with self.page.expect_download() as download:
            self.press(kind)
        return download.value.suggested_filename, download.value.path().read_bytes()

    @property
    def notes(self):
        return self.page.locator("#notes")

    @property
    def board(self):
        return Board.parse(self.page.evaluate(_BOARD))
