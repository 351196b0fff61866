"""What the drivers of Firefox and WebKit share. Each has `call(function, argument)` and `act`."""

from tests.web.player import POINTS
from tests.web.running import eventually

_CENTRE = """(selector) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""


class Driver:
    def _press_along(self, points):
        whole = ({axis: round(at) for axis, at in point.items()} for point in points)
        first, *rest = ({"type": "pointerMove", **point} for point in whole)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act({"type": "pointer", "id": "pointer", "actions": [first, down, *rest, up]})

    def click(self, selector):
        self._press_along([self.call(_CENTRE, selector)])

    def drag(self, *cells):
        self._press_along(self.call(POINTS, cells))

    def keys(self, text):
        presses = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "key", "actions": presses})

    def reads(self, *texts):
        said = "() => document.querySelector('#verdict:not([data-tone=busy])')?.textContent ?? ''"
        eventually(lambda: all(text in self.call(said) for text in texts))
