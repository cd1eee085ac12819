from playwright.sync_api import expect

from tables.counting.services import casino
from tables.engine import VEGAS
from tests.browser.helpers import PHONE, assert_accessible, button
from tests.helpers import stack_shoe


def test_casino_practice_is_played_by_touch_to_its_report_card(open_page, alice):
    room = casino.start(alice, VEGAS, rounds=1, pace=0)
    stack_shoe(room.shoe, "8H 8D TH 8C 8S 9H 9D 9C 9S TD JD 8H")
    # A press aborts any poll that is under way, which htmx logs.
    page = open_page(alice, expect_errors=True, viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(room.table.get_absolute_url())
    button(page, "Bet").tap()
    page.locator("#stand").focus()
    page.keyboard.press("s")
    for _ in range(3):
        button(page, "Count down").click()
    assert_accessible(page)
    page.keyboard.press("Shift")
    button(page, "Check").tap()
    expect(page.locator("#word")).to_have_text("Right: the count is −3.")
    page.keyboard.press("Shift")
    button(page, "Report card").tap()
    expect(page.get_by_text("You passed the casino test.")).to_be_visible()
    assert_accessible(page)
