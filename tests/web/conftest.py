import pytest

from tests.web.player import Player, find_chromium
from tests.web.running import Server

SCREENS = {
    "desktop": {"viewport": {"width": 1180, "height": 720}},
    "phone": {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True},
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


@pytest.fixture
def visit(browser, address):
    """Opens the page. When the test ends, no visit may have logged an error or left the server."""
    players = []

    def visit(screen="desktop", **options):
        options = {"locale": "en", "reduced_motion": "reduce", **SCREENS[screen], **options}
        page = browser.new_context(base_url=address, **options).new_page()
        players.append(Player(page, address, touch=screen == "phone"))
        return players[-1]

    yield visit
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []


@pytest.fixture(params=SCREENS)
def player(request, visit):
    return visit(request.param)
