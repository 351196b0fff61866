"""Someone at the page, with a mouse or a finger."""

import os
import shutil

from playwright.sync_api import expect

from onestroke import Board

_POINTS = """async (cells) => {
  const { camera, canvas } = await import("./js/stage/stage.js");
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const { x, y } = canvas.getBoundingClientRect();
  const [left, top] = camera.toBoard([0, 0]);
  const { scale } = camera;
  const along = (cells) => (cells + 0.5) * scale;
  return cells.map(([row, col]) => ({ x: x + along(col - left), y: y + along(row - top) }));
}"""
_PIXEL = """({ x, y }) => {
  const canvas = document.querySelector("canvas");
  const box = canvas.getBoundingClientRect();
  return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
}"""
_BOARD = """async () => {
  const [{ state }, { toJson }] = [await import("./js/store.js"), await import("./js/board.js")];
  return JSON.stringify(toJson(state.board), (_, value) => value ?? undefined);
}"""
_HAND_OVER = """([kind, name, bytes]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([Uint8Array.from(bytes)], name));
  else data.setData("text/plain", new TextDecoder().decode(Uint8Array.from(bytes)));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""


def find_chromium():
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return os.environ.get("ONESTROKE_CHROMIUM") or next(on_path, None)


class Player:
    def __init__(self, page, address, touch):
        self.page, self.touch, self.faults = page, touch, []
        self._browser = page.context.new_cdp_session(page)
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        ours = (address, "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(ours) or self.faults.append(sent.url))

    def open(self, fragment=""):
        self.page.goto(f"/{fragment}")
        self.page.wait_for_selector("body[data-view]")
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def keys(self, names):
        for name in names.split():
            self.page.keyboard.press(name)

    def hand_over(self, kind, data, name=None):
        """Paste or drop a file or, with no name, text."""
        self.page.evaluate(_HAND_OVER, [kind, name, list(data)])

    def points(self, *cells):
        return self.page.evaluate(_POINTS, [list(cell) for cell in cells])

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

    def reads(self, *texts):
        for text in texts:
            expect(self.page.get_by_role("status")).to_contain_text(text)

    def download(self, kind):
        with self.page.expect_download() as download:
            self.press(kind)
        return download.value.suggested_filename, download.value.path().read_bytes()

    @property
    def board(self):
        return Board.parse(self.page.evaluate(_BOARD))
