"""The system's Firefox, driven by WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import shutil
import subprocess

from websockets.sync.client import connect

from tests.web.drivers import Driver
from tests.web.running import eventually


def find_firefox():
    return shutil.which("firefox") or shutil.which("firefox-esr")


class Firefox(Driver):
    def __init__(self, folder):
        self.downloads, self.faults, self._sent = folder / "downloads", [], 0
        preferences = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "intl.accept_languages": "en",
        }
        self.downloads.mkdir()
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
        (folder / "user.js").write_text("".join(lines), "utf-8")
        options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", folder]
        self._log = folder / "log"
        with self._log.open("w") as log:
            self._process = subprocess.Popen([find_firefox(), *options], stdout=log, stderr=log)

    def start(self):
        address = eventually(lambda: re.search(r"(ws://\S+)\n", self._log.read_text("utf-8")), 120)
        self._socket = connect(f"{address[1]}/session", proxy=None).__enter__()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def close(self):
        self._process.terminate()
        self._process.wait(60)

    def _send(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(120))).get("id") != self._sent:
            if reply["params"]["level"] == "error":
                self.faults.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _script(self, expression):
        target = {"context": self._tab}
        found = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert found["type"] == "success", found
        return found["result"]

    def call(self, function, argument=None):
        called = f"Promise.resolve(({function})({json.dumps(argument)}))"
        return json.loads(self._script(f"{called}.then((x) => JSON.stringify(x ?? null))")["value"])

    def open(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")

    def back(self):
        self._send("browsingContext.traverseHistory", context=self._tab, delta=-1)

    def pick(self, path):
        field = self._script("document.querySelector('#file')")
        self._send("input.setFiles", context=self._tab, element=field, files=[str(path)])

    def act(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])
