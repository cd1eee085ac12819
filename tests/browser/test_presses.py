"""Two presses, through a real round trip of 200 ms."""

import time

import pytest
from django.core.signals import request_started
from playwright.sync_api import expect

from tables.models import Player, Round
from tables.play.services.seats import seat_of
from tests.browser.helpers import button, stop_the_clock
from tests.helpers import PASSWORD, play_stacked, sit

ROUND_TRIP = 0.2
either_way = pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])


@pytest.fixture(autouse=True)
def _far_away():
    def delay(environ, **kwargs):
        if not environ["PATH_INFO"].startswith("/static/"):
            time.sleep(ROUND_TRIP)

    request_started.connect(delay)
    yield
    request_started.disconnect(delay)


def click_twice(page, name, apart):
    button(page, name).hover()
    box = button(page, name).bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    devtools = page.context.new_cdp_session(page)
    for pause in (apart, 0):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "button": "left", "clickCount": 1, **spot}
            devtools.send("Input.dispatchMouseEvent", click)
        time.sleep(pause)


def expect_after_two_clicks(page, text):
    """`serve` waits for a first press that is still under way. The tests' server asks to reload."""
    result = page.get_by_text(text).filter(visible=True).first
    expect(result.or_(page.get_by_role("heading", name="Still working"))).to_be_visible()
    for _ in range(20):
        if not result.is_visible():
            page.reload()
    expect(result).to_be_visible()


@either_way
def test_a_guest_plays_signs_up_and_leaves_pressing_everything_twice(open_page, alice, scripts):
    sit(alice)  # so that the table's book is built, as it is when a real server starts
    page = open_page(java_script_enabled=scripts)
    page.goto("/")
    click_twice(page, "Play as guest", 0.1)
    expect_after_two_clicks(page, "Place your bet")
    guest = Player.objects.get(is_guest=True)

    page.goto("/signup/")
    page.get_by_label("User name").fill("Bob")
    page.locator("[name=password]").fill(PASSWORD)
    click_twice(page, "Sign up", 0.3)
    expect_after_two_clicks(page, "Bob")
    expect(page.get_by_role("banner")).to_contain_text("Bob")
    assert Player.objects.get(username="Bob") == guest

    page.goto("/account/delete/")
    page.locator("[name=password]").fill(PASSWORD)
    click_twice(page, "Delete my account", 0.1)
    expect_after_two_clicks(page, "Your account is deleted")


def test_enter_twice_stands_one_hand_of_a_split(open_page, alice):
    sit(alice)
    play_stacked(alice, "8S TD 8H 7C 3S 9H KD", "split")
    page = open_page(alice)
    page.goto("/table/")
    stop_the_clock(page)
    for key in ("Enter", "s"):
        button(page, "Stand").focus()
        with page.expect_response("**/table/"):
            page.keyboard.press(key)
        expect(page.locator(".htmx-request")).to_have_count(0)
        page.clock.run_for(500)
        sent = []
        page.on("request", sent.append)
        page.keyboard.press(key)
        page.clock.run_for(200)
        assert (sent, page.locator(".htmx-request").count()) == ([], 0)
    assert Round.objects.get().to_round().moves == ["split", "stand", "stand"]


def test_the_pressed_spot_is_dead_for_a_moment_on_the_next_page_too(open_page, alice):
    page = open_page(alice)
    page.clock.install(time=0)
    page.goto("/logout/")
    page.clock.pause_at(60)
    box = page.get_by_role("main").get_by_role("button", name="Log out").bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    with page.expect_navigation():
        page.mouse.click(*spot)
    under_the_pointer = "spot => document.elementFromPoint(...spot).id"
    assert page.evaluate(under_the_pointer, spot) == "shield"
    page.clock.run_for(700)
    assert page.evaluate(under_the_pointer, spot) != "shield"


def test_without_scripts_a_new_page_lets_the_second_click_pass(open_page, alice):
    sit(alice)
    play_stacked(alice, "2S TD 3H 7C 2D 2H")
    page = open_page(alice, java_script_enabled=False)
    page.goto("/table/")
    button(page, "Hit").hover()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})  # Holds the next page young.
    with page.expect_navigation():
        page.mouse.down(), page.mouse.up()
    expect(button(page, "Hit")).to_have_css("pointer-events", "none")
    page.mouse.down(), page.mouse.up()
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    button(page, "Stand").click()
    expect(page.locator("#result")).to_be_visible()
    assert seat_of(alice).game.round.moves == ["hit", "stand"]


def test_a_slow_press_shows_a_sign_until_it_is_answered(open_page, alice):
    sit(alice)
    page, held = open_page(alice), []
    page.goto("/table/")
    stop_the_clock(page)
    page.route("**/table/", lambda route: held.append(route))
    with page.expect_request("**/table/"):
        button(page, "Deal").click()
    page.clock.run_for(450)
    expect(page.locator("#busy")).to_be_empty()
    page.clock.run_for(100)
    expect(page.locator("#busy")).to_have_text("Working…")
    held[0].continue_()
    expect(page.locator("#busy")).to_be_empty()
