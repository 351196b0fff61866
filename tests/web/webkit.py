"""The system's WebKitGTK, which has Safari's engine, driven by WebDriver on a screen of its own."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress

import httpx

from tests.web.drivers import Driver
from tests.web.running import eventually

_NOTE_FAULTS = """() => {
  window.faults = [];
  console.error = (error) => faults.push(`${error}`);
  addEventListener("error", ({ message }) => faults.push(message));
}"""


def find_webkit():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


class WebKit(Driver):
    downloads = None  # its browser would ask where to put them

    def __init__(self, folder):
        self.faults, self._session = [], None
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        self._screen = subprocess.Popen(["Xvfb", "-displayfd", "1"], **quiet)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        display = ":" + self._screen.stdout.readline().strip()
        self._driver = subprocess.Popen(
            [find_webkit(), f"--port={port}"],
            env=os.environ | {"DISPLAY": display, "HOME": str(folder), "LANG": "en_US.UTF-8"},
            stderr=subprocess.DEVNULL,
        )
        self._client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False
        )

    def start(self):
        def is_up():
            with suppress(httpx.TransportError):
                return self._client.get("status")

        eventually(is_up)
        found = self._client.post("session", json={"capabilities": {}}).json()["value"]
        assert "sessionId" in found, found
        self._session = f"session/{found['sessionId']}"

    def close(self):
        if self._session:
            self._collect_faults()
            self._client.delete(self._session)
        self._client.close()
        for process in self._driver, self._screen:
            process.terminate()
            process.communicate(timeout=60)

    def _send(self, command, **body):
        reply = self._client.post(f"{self._session}/{command}", json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def call(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self._send("execute/sync", script=script, args=[argument])

    def _collect_faults(self):
        self.faults += self.call("() => window.faults?.splice(0) ?? []")

    def _navigate(self, command, **body):
        self._collect_faults()
        self._send(command, **body)
        self.call(_NOTE_FAULTS)

    def open(self, address):
        self._navigate("url", url=address)

    def reload(self):
        self._navigate("refresh")

    def back(self):
        self.call("() => history.back()")

    def pick(self, path):
        (field,) = self._send("element", using="css selector", value="#file").values()
        self._send(f"element/{field}/value", text=str(path))

    def act(self, source):
        self._send("actions", actions=[source])
