"""A server for everyone, and one that asks for its token. All of it runs on loopback."""

import mimetypes
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

import onestroke.web
from onestroke import BoardError
from onestroke.web import allowances, limits, serve
from onestroke.web.app import create_app
from onestroke.web.jobs import Jobs
from tests.web.crowd import SMALL
from tests.web.proxy import NGINX, flooded, hosted
from tests.web.running import Server

PUBLIC = "https://puzzles.example"


@pytest.mark.skipif(not NGINX, reason="needs nginx and openssl")
def test_the_manuals_proxy_logs_nobody_and_only_the_flooder_is_refused():
    with hosted("/puzzles/") as client, client(1) as player:
        assert player.get("").text.startswith("<!doctype html>")
        assert player.post("api/read", content=bytes(17_000_000)).status_code == 413
        assert player.post("api/read?name=me.png", content=bytes(19_000_000)).status_code == 413
        tally, _ = flooded(client, players=10, seconds=2)
    assert set(tally) == {("player", 200), ("flooder", 200), ("flooder", 429)}


def test_a_public_server_takes_its_own_name_and_believes_only_its_proxy():
    with Server("--public", PUBLIC, "--host", "127.0.0.1", "--proxy", "127.0.0.2") as server:
        assert not server.token

        def statuses(source, headers):
            transport = httpx.HTTPTransport(local_address=source)
            with httpx.Client(base_url=server.address, transport=transport) as client:
                return [client.post("/api/x", headers=each).status_code for each in headers]

        ours = {"Host": "puzzles.example", "Origin": PUBLIC}
        others = [ours | {"Origin": "https://other.example"}, {"Host": "other.example"}]
        assert statuses("127.0.0.1", [ours, *others]) == [404, 403, 403]
        assert server.client.get("/health", headers=others[1]).json() == {"status": "ok"}
        shared = server.client.post("/share", headers={"Origin": "null"})
        assert (shared.status_code, shared.headers["location"]) == (303, "./#shared")

        many = [{"X-Forwarded-For": f"127.0.3.{n % 200}"} for n in range(400)]
        assert 429 not in statuses("127.0.0.2", many)
        assert 429 in statuses("127.0.0.3", many)


def test_an_allowance_runs_out_and_refills(monkeypatch):
    now = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(allowances, "monotonic", lambda: now.seconds)
    allowance = allowances.Allowance()
    with allowance.spent_on(SimpleNamespace(state=SimpleNamespace(seconds=32))):
        assert allowance.wait() == 0
    assert allowance.wait() == pytest.approx(10)
    now.seconds = 10.1
    for _ in range(limits.CLIENT_REQUESTS):
        assert allowance.wait() == 0
        with allowance.spent_on(SimpleNamespace(state=None)):
            pass
    assert allowance.wait() == pytest.approx(0.1)
    now.seconds, allowance.running = 100, limits.CLIENT_JOBS
    assert allowance.wait() == 1


def test_a_private_server_limits_nobody(client):
    assert {client.post("/api/solve", json=SMALL).status_code for _ in range(150)} == {200}


@pytest.mark.parametrize(
    "given", [{"public": "example.org"}, {"public": "https://a:b"}, {"proxies": ["*"]}]
)
def test_a_mistyped_address_is_refused(given):
    with pytest.raises(BoardError, match=r"not (example\.org|https://a:b|\*)"):
        serve(port=0, **{"public": PUBLIC} | given)


@pytest.mark.parametrize(("locale", "words"), [("en", "needs a token"), ("zh-CN", "需要口令")])
def test_a_browser_without_the_token_is_asked_for_it_and_keeps_its_board(browser, locale, words):
    link = "#v=1&size=4x4&free=T_c&start=1"
    with Server("--host", "127.0.0.1") as server, browser.new_context(locale=locale) as context:
        page = context.new_page()
        page.goto(f"{server.address}/{link}")
        assert words in page.inner_text("h1")
        for pasted in "wrong", f" {server.address}/?token={server.token} ":
            page.fill("input", pasted)
            with page.expect_navigation(wait_until="commit"):
                page.click("button")
        page.wait_for_selector("canvas")
        assert "size=4x4&free=T_c&start=1" in page.url and "token" not in page.url

        page.wait_for_selector("[data-tone=good]#verdict")
        context.clear_cookies()  # as when the server is started again, with a new token
        page.click("#to-edit")
        page.wait_for_selector("input#token")
        assert "size=4x4&free=T_c&start=1" in page.url


def test_files_keep_their_types_whatever_the_registry_says():
    static = Path(onestroke.web.__file__).with_name("static")
    suffixes = {path.suffix for path in static.rglob("*.*")}
    for suffix in suffixes:
        mimetypes.add_type("text/plain", suffix)
    create_app(Jobs(bool))
    assert "text/plain" not in {mimetypes.guess_type(f"a{suffix}")[0] for suffix in suffixes}
