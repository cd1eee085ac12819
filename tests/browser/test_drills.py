from random import Random

import pytest
from playwright.sync_api import expect

from tables.drills.kinds.base import DrillKind
from tables.drills.kinds.daily import DailyDrill
from tables.drills.services import answering
from tables.models import Drill
from tests.browser.helpers import (
    PHONE,
    assert_accessible,
    both_sizes,
    button,
    press_again,
    stop_the_clock,
)
from tests.drills.helpers import best, cards_of, hand_of
from tests.helpers import make_player


@pytest.fixture
def player(transactional_db, monkeypatch):
    monkeypatch.setattr(DrillKind, "rng", Random(1))
    return make_player("Alice")


def places(page):
    """Where the buttons are. All of them must be on the first screen."""
    boxes = [each.bounding_box() for each in page.locator(".answers > .button:visible").all()]
    assert boxes
    assert page.evaluate("scrollY") == 0
    assert all(box["y"] + box["height"] <= page.viewport_size["height"] for box in boxes)
    return boxes


@both_sizes
def test_a_visitor_misses_a_hand_by_keyboard_and_meets_it_again(open_page, player, viewport):
    page = open_page(viewport=viewport)
    page.goto("/train/strategy/?cell=hard-11-6")
    assert_accessible(page)
    button(page, "Start as a guest").click()
    page.wait_for_url("**/strategy/*")
    before = places(page)
    if viewport is PHONE:  # As at the table, Hit and Stand are below the other moves.
        hit, stand, *others = (box["y"] for box in before)
        assert hit == stand > max(others)

    page.keyboard.press("s")
    expect(page.locator("#announcer")).to_contain_text("Blunder. The book says double.")
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    assert places(page) == before
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_be_focused()

    page.goto("/train/mistakes/")
    page.keyboard.press("d")
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    assert places(page) == before
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Nothing is due now")).to_be_focused()
    assert_accessible(page)


@both_sizes
def test_the_daily_ten_end_in_their_results(open_page, player, viewport):
    for _ in range(9):
        drill = answering.drill_of(player, Drill.Kind.DAILY)
        DailyDrill().ask_next(drill, player.attempts.current())
        DailyDrill().score(drill, hand_of(drill).moves[0])
    page = open_page(player, viewport=viewport, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/train/")
    assert_accessible(page)
    page.get_by_role("link", name="Finish your ten").click()
    assert_accessible(page)
    page.locator("[name=move]:enabled").first.click()
    page.get_by_role("link", name="Results").click()
    expect(page.locator(".results tbody tr")).to_have_count(10)
    assert_accessible(page)
    button(page, "Copy result").click()
    expect(page.locator("#announcer")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    right = player.attempts.get().right
    assert (copied.count("🟩"), copied.count("⬛")) == (right, 10 - right)


@both_sizes
def test_cards_go_by_at_the_chosen_pace_and_then_the_count_is_given(open_page, player, viewport):
    page = open_page(player, viewport=viewport, has_touch=viewport is PHONE)
    page.goto("/train/counting/?pace=30&counts=both")
    assert_accessible(page)
    stop_the_clock(page)
    question, showing = cards_of(player.drills.get()), page.locator("#parade .card:visible")
    expect(showing).to_have_count(0)

    button(page, "Start").click()
    first = showing.bounding_box()
    page.clock.run_for(2000)
    button(page, "Pause").click()
    page.clock.run_for(9000)
    expect(showing).to_have_attribute("aria-label", question.cards[1].name)
    assert abs(showing.bounding_box()["x"] - first["x"]) > 20
    button(page, "Go on").click()
    page.clock.run_for(11 * 2000)
    expect(showing).to_have_count(0)
    page.clock.resume()

    for label, count in zip(("Running count", "True count"), question.count(), strict=True):
        if viewport is PHONE:
            for _ in range(abs(count)):
                button(page, f"{label} {'up' if count > 0 else 'down'}").tap()
        else:
            page.keyboard.type(f"{count}\n")
    if viewport is PHONE:
        button(page, "Check").tap()
    expect(page.locator("#announcer")).to_contain_text("Both right")
    assert places(page)
    assert_accessible(page)


def test_counting_works_without_javascript(open_page, player):
    page = open_page(player, java_script_enabled=False)
    page.goto("/train/counting/?counts=both")
    expect(page.locator("#parade .card:visible")).to_have_count(13)
    count = cards_of(player.drills.get()).count()
    page.fill("[name=running]", str(count.running))
    page.fill("[name=true]", str(count.true))
    button(page, "Check").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#prompt")).to_contain_text("Same shoe")


def test_on_a_phone_typing_replaces_the_0_and_check_twice_keeps_the_verdict(open_page, player):
    page = open_page(player, viewport=PHONE, has_touch=True)
    page.goto("/train/counting/?pace=0&counts=both")
    page.tap("[name=running]")
    page.keyboard.type("-2")
    check = button(page, "Check").bounding_box()
    page.touchscreen.tap(check["x"] + check["width"] - 5, check["y"] + 5)
    expect(page.get_by_role("link", name="Next")).to_be_visible()
    assert player.drills.get().answer == [-2, 0]
    assert button(page, "Check").bounding_box() == check
    expect(button(page, "Check")).to_be_disabled()


def test_the_tray_is_answered_by_keyboard_and_enter_twice_keeps_the_verdict(open_page, player):
    page = open_page(player)
    page.clock.set_fixed_time(0)
    page.goto("/train/tray/")
    assert_accessible(page)
    drill = player.drills.get()
    page.keyboard.type("{left}\n{true}\n".format(**best(drill)))
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    page.keyboard.press("Enter")
    assert_accessible(page)
    expect(page.locator(".call")).to_contain_text("Both right")
    press_again(page, "Enter")
    expect(page.locator("#prompt")).to_be_focused()


@pytest.mark.parametrize(
    ("width", "height", "font"), [(320, 568, 24), (568, 320, 16)], ids=["large text", "sideways"]
)
def test_questions_and_verdicts_fit_a_small_screen(open_page, player, width, height, font):
    page = open_page(player, viewport={"width": width, "height": height}, has_touch=True)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    spills = """() => {
        const felt = document.querySelector(".felt").getBoundingClientRect();
        const parts = [...document.querySelectorAll(".felt :is(.card, .call, .tray)")];
        return document.documentElement.scrollWidth > innerWidth || parts.some((part) => {
            const box = part.getBoundingClientRect();
            if (!box.height) return false;
            return box.top < felt.top || box.bottom > felt.bottom || box.right > felt.right;
        });
    }"""
    for drill in ("tray/", "counting/?pace=0&cards=39&counts=both", "daily/", "index/"):
        page.goto(f"/train/{drill}")
        before = places(page)
        assert not page.evaluate(spills), drill
        for field in page.locator(".stepper input").all():
            field.fill("2")
        # The last page's tap may still be guarded, and Playwright would scroll to get around it.
        expect(page.locator("#shield")).to_be_hidden()
        page.locator(".answers > .button:enabled").first.tap()
        expect(page.get_by_role("link", name="Next")).to_be_visible()
        assert places(page) == before
        assert not page.evaluate(spills), drill
    assert_accessible(page)
