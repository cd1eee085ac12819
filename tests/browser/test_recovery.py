"""A page that has fallen behind catches up by itself."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tables.matches.services import playing
from tests.browser.helpers import PHONE, button, press_again
from tests.browser.test_doorbell import HIDE
from tests.helpers import PASSWORD, play_stacked, sit
from tests.hosting.processes import RELEASES, Install, announced_port
from tests.matches.helpers import enter, new_match, open_a_hand

PLAN = {"table": "vegas", "format": "any", "rounds": 20, "bets": "flat", "clock": 10}
PLAN |= {"start": "now", "minutes": 60}


@pytest.fixture
def install(tmp_path):
    with ExitStack() as cleanup:
        install = Install(tmp_path, cleanup)
        install.restore(RELEASES[-1])
        yield install


def post(page, address, **form):
    token = next(it["value"] for it in page.context.cookies() if "csrf" in it["name"])
    return page.request.post(address, form=form | {"csrfmiddlewaretoken": token}).url


def deal_until_a_decision(page):
    revision = page.locator("[name=revision]")
    while not page.locator("#stand").count():
        before = revision.input_value()
        press_again(page, "n" if page.locator("#decline").count() else "Enter")
        expect(revision).not_to_have_value(before)


def test_after_a_restart_the_clock_starts_again_in_view_and_a_close_is_heard(browser, install):
    server = install.serve()
    port = announced_port(server)
    context = browser.new_context(base_url=f"http://127.0.0.1:{port}", reduced_motion="reduce")
    page = install.cleanup.enter_context(context).new_page()
    page.goto("/signup/")
    post(page, "/signup/", username="Restarted", password=PASSWORD)
    link = post(page, "/matches/new/", **PLAN)
    page.goto(post(page, f"{link}join/"))
    deal_until_a_decision(page)
    revision = page.locator("[name=revision]").input_value()

    server.terminate()
    server.wait()
    expect(page.get_by_role("timer")).to_have_text("0")
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    announced_port(install.start("serve", "--port", port, "--workers", 1))
    expect(page.get_by_role("timer")).not_to_have_text("0")
    expect(page.locator("#trouble")).to_be_hidden()
    assert page.locator("[name=revision]").input_value() == revision
    with page.expect_response(lambda it: it.request.method == "POST"):
        button(page, "Stand").click()
    expect(page.locator("#result")).to_be_visible()
    assert "ran out" not in page.locator("#word").inner_text()

    post(page, f"{link}close/")
    expect(page.locator("#word")).to_have_text("The match has closed.")


def sleep(page, asleep):
    page.context.set_offline(asleep)
    page.evaluate(HIDE, asleep)


def test_a_phone_that_wakes_in_mid_hand_shows_the_hand_as_it_now_is(open_page, alice):
    page = open_page(alice, viewport=PHONE, has_touch=True, is_mobile=True, expect_errors=True)
    entry = enter(new_match(alice, clock=60), alice)
    open_a_hand(entry)
    page.goto(entry.match.table_url)
    sleep(page, True)
    while (seat := playing.seat_in(entry)).game.in_round:
        playing.stand_for(entry, seat)
    sleep(page, False)
    expect(page.locator("#word")).to_contain_text("Time ran out")

    sit(alice)
    play_stacked(alice, "KS 9D QH 9C")
    page.goto("/table/")
    sleep(page, True)
    with page.expect_response(lambda it: it.status == 204):
        sleep(page, False)
    button(page, "Stand").tap()
    expect(page.locator("#result")).to_contain_text("You win")


def test_a_press_whose_answer_was_lost_is_shown_and_a_typed_bet_outlasts_a_failure(
    open_page, alice
):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C")
    page = open_page(alice, expect_errors=True)
    page.goto("/table/")
    page.route("/table/", lambda route: route.fetch() and route.abort(), times=1)
    button(page, "Stand").click()
    expect(page.locator("#result")).to_contain_text("You win")
    expect(page.locator("#trouble")).to_be_hidden()

    page.locator("#bet").fill("35")
    page.route("/table/", lambda route: route.abort(), times=1)
    with page.expect_response(lambda it: it.status == 204):
        page.locator("#bet").press("Enter")
    expect(page.locator("#trouble")).to_contain_text("Try again")
    expect(page.locator("#bet")).to_have_value("35")
