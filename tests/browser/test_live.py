"""Three people and a bot at one table."""

import re

from playwright.sync_api import expect

from tables.models import LiveTable, Round
from tests.browser.helpers import PHONE, assert_accessible, button, press_again
from tests.helpers import make_player, stack_shoe


def hurry(*pages):
    """The test server has no streams, so a page would take two seconds to poll."""
    for page in pages:
        page.dispatch_event("[data-doorbell]", "ring")


def test_three_people_and_a_bot_play_a_round_and_one_drops_out(open_page, alice):
    host, bob = open_page(alice), open_page(make_player("Bob"), expect_errors=True)
    guest = open_page(viewport=PHONE, reduced_motion="no-preference")

    host.goto("/live/new/")
    assert_accessible(host)
    host.get_by_label("Time for each decision").select_option("0")
    button(host, "Open the table").click()
    button(host, "Invite friends").click()
    link = host.get_by_label("Link", exact=True).input_value()
    assert_accessible(host)
    host.keyboard.press("Escape")

    bob.goto("/live/")
    assert_accessible(bob)
    button(bob, "Find a seat").click()
    expect(bob).to_have_url(link)
    guest.goto(link)
    button(guest, "Sit down").click()
    guest.get_by_label("Nickname").fill("Dee")
    guest.keyboard.press("Enter")
    expect(button(guest, "Bet")).to_be_visible()

    # Another player's press redraws the table, and spoils neither a bet nor the keyboard's place.
    button(guest, "$25 chip").focus()
    press_again(guest, "Enter")
    host.get_by_text("Seats", exact=True).click()
    button(host, "Add a bot").click()
    expect(guest.locator(".nameplate", has_text="Ada")).to_contain_text("bot")
    expect(button(guest, "$25 chip")).to_be_focused()
    expect(guest.locator("#bet")).to_have_value("25")
    expect(button(host, "Remove Ada")).to_be_visible()
    host.keyboard.press("Escape")

    # In the order of the seats: Ada, Bob, Alice and Dee.
    LiveTable.objects.update(bot_pace=0)
    stack_shoe(LiveTable.objects.get().shoe, "TS 5S KS 9S 8D TH 6H QH 8H TC 2C 7C")
    host.locator("#bet").press("Enter")
    button(bob, "Bet").click()
    button(guest, "Bet").press("Enter")
    hurry(host, bob)
    button(bob, "Hit").click()
    expect(bob.locator(".mine .total")).to_have_text("13")

    bob.context.set_offline(True)
    hurry(bob, host)
    expect(bob.locator("#trouble")).to_be_visible()
    expect(host).to_have_title(re.compile("Bob’s turn"))
    bob.close()
    bob.context.set_offline(False)
    bob = bob.context.new_page()
    bob.goto(link)
    expect(bob.locator(".mine .total")).to_have_text("13")
    expect(bob).to_have_title(re.compile("Your turn"))
    bob.keyboard.press("h")
    expect(bob.locator(".mine .total")).to_have_text("20")
    bob.keyboard.press("s")

    expect(host.locator("#announcer")).to_contain_text("Your turn.")
    press_again(host, "s")
    expect(button(guest, "Stand")).to_be_visible()
    assert_accessible(guest)
    own, other = (guest.locator(f".seat{it} .slot").first for it in (".mine", ":not(.mine)"))
    assert own.bounding_box()["width"] > 1.3 * other.bounding_box()["width"]
    press_again(guest, "s")

    expect(guest.locator("#score")).to_contain_text("$975")
    hurry(host, bob)
    for page in (host, bob):
        expect(page.locator("#score")).to_contain_text("$1,005")
    assert_accessible(host)
    assert Round.objects.settled().count() == 3
