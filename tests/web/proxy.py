"""The manual's nginx recipe in front of a public server, both on loopback, and a crowd for them."""

import re
import shutil
import socket
import ssl
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import httpx

from tests.web.crowd import HARD, SMALL
from tests.web.running import Server, eventually

NGINX = shutil.which("openssl") and (shutil.which("nginx") or shutil.which("/usr/sbin/nginx"))
MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
CERTIFY = (
    "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost"
    " -addext subjectAltName=IP:127.0.0.1 -out puzzles.pem -keyout puzzles.key"
)


@contextmanager
def hosted(path="/"):
    """Gives a function that makes client number `n`, who comes from an address of its own.

    Round the recipe, nginx logs all that it can. Nothing of a client may reach those logs.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    origin = f"https://127.0.0.1:{port}"
    with Server("--public", origin + path) as server, TemporaryDirectory() as folder:
        subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
        trust = ssl.create_default_context(cafile=f"{folder}/puzzles.pem")
        recipe = (
            re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
            .replace("443", f"127.0.0.1:{port}")
            .replace("/etc/ssl", folder)
            .replace("http://127.0.0.1:8642", server.address)
            .replace("location /", f"location {path}")
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        top = "daemon off; pid pid; error_log errors info; events {}"
        whole = f"{top} http {{ access_log accesses; {scratch} {recipe} }}"
        Path(folder, "conf").write_text(whole)

        def client(n):
            transport = httpx.HTTPTransport(verify=trust, local_address=f"127.0.1.{n}")
            options = {"headers": {"Origin": origin}, "timeout": 90, "trust_env": False}
            return httpx.Client(base_url=origin + path, transport=transport, **options)

        def is_up():
            with suppress(httpx.TransportError), client(1) as visitor:
                return visitor.get("health").is_success

        with subprocess.Popen([NGINX, "-p", folder, "-c", "conf", "-e", "errors"]) as nginx:
            try:
                eventually(is_up)
                yield client
            finally:
                nginx.terminate()
        assert Path(folder, "accesses").read_text() == ""
        assert re.findall(r".*127\.0\.1\..*", Path(folder, "errors").read_text()) == []
    assert server.errors == ""


def flooded(client, players, seconds):
    """Each player solves a small board about once a second, while one client floods on 8 lines.

    Gives a tally of (who, HTTP status), and the time of each small solve.
    """
    end, seen = perf_counter() + seconds, set()

    def play(n):
        rng, found = Random(n), []
        with client(n) as player:
            while sleep(rng.uniform(0.2, 1.8)) or not found or perf_counter() < end:
                began = perf_counter()
                status = player.post("api/solve", json=SMALL).status_code
                found.append((status, perf_counter() - began))
        return found

    def flood(line):
        route, body = ("api/count?timeout=3", HARD) if line % 2 else ("api/solve", SMALL)
        found = []
        with client(250) as flooder:
            while len(found) < 1000 * seconds and (perf_counter() < end or len(seen) < 2):
                forged = {"X-Forwarded-For": f"127.0.2.{len(found) % 250}"}
                found.append(flooder.post(route, json=body, headers=forged).status_code)
                seen.add(found[-1])  # a slow machine may need longer to be both served and refused
        return found

    with ThreadPoolExecutor(players + 8) as threads:
        floods, plays = threads.map(flood, range(8)), threads.map(play, range(1, players + 1))
        solves = [each for found in plays for each in found]
        tally = Counter(("flooder", status) for found in floods for status in found)
    return tally + Counter(("player", status) for status, _ in solves), [s for _, s in solves]
