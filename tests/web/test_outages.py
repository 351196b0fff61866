"""The page when its server is away, frozen or full."""

import pytest
from playwright.sync_api import expect

from tests.web.player import link

API = "**/api/*"


@pytest.fixture
def patient(visit):
    """A player whose clock the test moves."""
    desk = visit()
    desk.page.clock.install()
    return desk.open()


def test_every_view_recovers_by_itself(patient):
    page = patient.page
    tasks = [
        (lambda: patient.open(link("S../#..")), "4 moves"),
        (lambda: patient.press("Edit"), "2 solutions"),
        (lambda: (patient.press("Play"), patient.press("Hint")), "Where to look"),
        (lambda: patient.press("Watch"), "Attempt 1 of"),
        (lambda: patient.paste("S..."), "3 moves"),
    ]
    failures = [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="<html>")]
    for turn, (begin, outcome) in enumerate(tasks):
        page.route(API, failures[turn % 2])
        begin()
        expect(page.get_by_role("alert")).to_be_visible()
        patient.notices("The server does not answer. The page will try again")
        page.unroute(API)
        page.clock.fast_forward(5000)
        patient.reads(outcome)
        expect(page.locator("#notice")).to_have_attribute("hidden", "")


def test_a_frozen_server_is_given_up_on_and_asked_again(patient):
    patient.reads("Solved")
    patient.hold("solve")
    with patient.page.expect_request("**/api/solve?*"):
        patient.open(link("S../#.."))
    with patient.page.expect_event("requestfailed"):
        patient.page.clock.fast_forward(26_000)
    patient.reads("4 moves")


def test_a_429_is_explained_and_waited_out(patient):
    patient.reads("Solved")
    full = {"status": 429, "headers": {"Retry-After": "90"}, "json": {"error": "Too many."}}
    patient.page.route(API, lambda route: route.fulfill(**full), times=1)
    patient.open(link("S../#.."))
    patient.notices("Too many. The page will try again by itself.")
    patient.page.clock.fast_forward(10_000)
    patient.points((0, 0))
    patient.reads("Solving", busy=True)
    patient.page.clock.fast_forward(80_000)
    patient.reads("4 moves")


def test_the_notice_goes_with_the_question_that_waited(patient):
    patient.open(link("S../#..", view="play")).reads("1 of 5")
    patient.page.route(API, lambda route: route.abort())
    patient.press("Hint")
    expect(patient.page.get_by_role("alert")).to_be_visible()
    patient.keys("ArrowRight")
    expect(patient.page.locator("#notice")).to_be_hidden()


def test_the_chinese_comes_even_if_its_first_request_fails(visit):
    desk = visit(locale="zh-CN")
    desk.page.route("**/api/messages?*", lambda route: route.abort(), times=1)
    desk.open().reads("解出来了")
    expect(desk.page.locator("#to-solve")).to_have_text("求解")
