"""`onestroke serve` on a free port of loopback, as a user starts and stops it."""

import re
import signal
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from time import monotonic, sleep

import httpx
import psutil


def eventually(condition, seconds=30):
    deadline = monotonic() + seconds
    while not (found := condition()):
        assert monotonic() < deadline, "it never came true"
        sleep(0.05)
    return found


class Server:
    def __init__(self, *options):
        command = ["onestroke", "serve", "--port", "0", "--no-browser", "--lang", "en", *options]
        self._errors = TemporaryFile("w+")  # noqa: SIM115
        self.process = psutil.Popen(
            [sys.executable, "-m", *command],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
        )
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.errors
            self.said += line
        self.address, self.token = re.search(r"(http://\S+)/(?:\?token=(\S+))?", self.said).groups()
        self.client = self.new_client()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.interrupt()

    def new_client(self):
        return httpx.Client(base_url=self.address, timeout=90, trust_env=False)

    def interrupt(self):
        """Ctrl-C, which a terminal sends to every process of the command. Gives the exit status."""
        if self.process.poll() is None:
            self._each(lambda process: process.send_signal(signal.SIGINT))
        return self.process.wait(30)

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def busy(self):
        """The server's processes that are working all the time, or waiting for a core."""

        def running():
            sleep(0.02)
            return set(self._each(lambda process: process.status() == "running" and process))

        return set.intersection(*(running() for _ in range(5))) - {False, self.process}

    def memory(self):
        """Resident bytes, of the server and all its workers."""
        return sum(self._each(lambda process: process.memory_info().rss))

    def _each(self, do):
        found = []
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                found.append(do(process))
        return found
