from functools import cache, partial

import pytest

from tests.web.player import Player, find_chromium
from tests.web.running import Server

USUAL = {"locale": "en", "reduced_motion": "reduce", "service_workers": "block"}
SCREENS = {
    "desktop": {"viewport": {"width": 1180, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        yield server
    assert server.errors == ""


@pytest.fixture
def address(server):
    return server.address


@pytest.fixture
def client(server):
    return server.client


@pytest.fixture(scope="module")
def browser():
    path = find_chromium()
    if not path:
        pytest.skip("needs Chromium on PATH, or its path in ONESTROKE_CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as found:
        yield found


def new_player(browser, address, screen, **options):
    context = browser.new_context(base_url=address, **USUAL | SCREENS[screen] | options)
    return Player(context.new_page(), address, touch=screen == "phone")


@pytest.fixture
def visit(browser, address):
    """Makes players with browsers of their own. None may log an error, as an outside load does."""
    players = []

    def visit(screen="desktop", **options):
        players.append(new_player(browser, address, screen, **options))
        return players[-1]

    yield visit
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []


@pytest.fixture(scope="module")
def regulars(browser, server):
    """A player for each screen, whom tests share, as a new one costs twice the CPU."""
    return cache(partial(new_player, browser, server.address))


def lent(player):
    yield player
    player.forget()
    faults, player.faults = player.faults, []
    assert faults == []


@pytest.fixture
def desk(regulars):
    yield from lent(regulars("desktop"))


@pytest.fixture
def phone(regulars):
    yield from lent(regulars("phone"))


@pytest.fixture(params=SCREENS)
def player(request, regulars):
    yield from lent(regulars(request.param))
