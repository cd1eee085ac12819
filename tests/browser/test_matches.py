import re
from datetime import timedelta
from itertools import pairwise

from django.utils import timezone
from playwright.sync_api import expect

from tables.matches.services import playing
from tables.models import Entry, Match
from tests.browser.helpers import PHONE, assert_accessible, button, press_again
from tests.helpers import make_player
from tests.matches.helpers import enter, new_match, open_a_hand, records_of

ROUNDS = 5


def play_through(page, press):
    """Until the results are offered. `press` gets the button that deals or stands, and its key."""
    revision = page.locator("[name=revision]")
    while True:
        offered = page.locator("#ended, #deal, #decline, #stand")
        expect(offered).to_be_visible()
        name, before = offered.get_attribute("id"), revision.input_value()
        press(offered, {"decline": "n", "stand": "s"}.get(name, "Enter"))
        if name == "ended":
            return
        expect(revision).not_to_have_value(before)


def test_an_organiser_and_three_entrants_go_from_link_to_podium(open_page, alice):
    organiser = open_page(alice, timezone_id="Asia/Tokyo", locale="en-GB")
    organiser.goto("/matches/")
    assert_accessible(organiser)
    organiser.get_by_role("link", name="Make a match").click()
    organiser.get_by_label("Name", exact=True).fill("Club night")
    organiser.get_by_label("Counting").check()
    expect(organiser.locator("[name=table]")).to_have_value("downtown")
    organiser.get_by_label("Hard hands").check()
    organiser.get_by_label("Rounds").fill(str(ROUNDS))
    organiser.get_by_label("Starts").select_option("later")
    assert_accessible(organiser)
    button(organiser, "Make the match").click()
    link = organiser.get_by_label("Link", exact=True).input_value()
    organiser.get_by_role("link", name="Big screen").click()

    guest = open_page(viewport=PHONE, has_touch=True, is_mobile=True)
    guest.goto(link)
    assert_accessible(guest)
    guest.get_by_label("Nickname").fill("Zoë")
    button(guest, "Join").tap()
    bob = open_page(make_player("Bob"), permissions=["clipboard-read", "clipboard-write"])
    bob.goto("/matches/")
    bob.get_by_label("Have a code?").fill(organiser.locator(".code").inner_text().lower())
    bob.keyboard.press("Enter")
    button(bob, "Join").press("Enter")
    expect(bob.get_by_text("has not started yet")).to_be_visible()
    expect(organiser.locator(".arrivals li")).to_have_text(["Bob", "Zoë"])
    assert_accessible(organiser)

    button(organiser, "Start").click()
    for page in (guest, bob):
        expect(page).to_have_url(re.compile("/table/$"))
    closes = Match.objects.get(day=None).closes_at
    expect(organiser.locator("time")).to_contain_text(f"{(closes.hour + 9) % 24}:{closes:%M}")
    assert_accessible(guest)
    cy = open_page(make_player("Cy"))
    cy.goto(link)
    button(cy, "Join").click()
    cy.locator("#client_seed").evaluate("field => field.value = 'club night'")  # the same cards
    button(cy, "Deal").click()
    expect(cy.get_by_label("Your hand").get_by_role("img")).to_have_count(2)

    play_through(guest, lambda offered, key: offered.tap())
    play_through(bob, lambda offered, key: press_again(bob, key))
    play_through(cy, lambda offered, key: press_again(cy, key.replace("s", "h")))
    zoe, same, other = (Entry.objects.get(name=name) for name in ("Zoë", "Bob", "Cy"))
    assert records_of(zoe) == records_of(same) != records_of(other)
    assert (zoe.session.net, zoe.session.skill) == (same.session.net, same.session.skill)

    quicker_first = [it.name for it in sorted((zoe, same), key=lambda it: it.result.seconds)]
    for page in (guest, organiser):
        expect(page.locator(".podium bdi")).to_have_text([*quicker_first, "Cy"])
        expect(page.locator(".podium .chip")).to_have_text(["Place 1", "Place 2", "Place 3"])
        expect(page.locator(".standings .chips").first).to_contain_text("$")
        assert_accessible(page)
    bob.evaluate("navigator.clipboard.writeText = undefined")  # as on plain HTTP
    button(bob, "Copy result").press("Enter")
    expect(button(bob, "Copied")).to_be_focused()
    assert bob.evaluate("navigator.clipboard.readText()").startswith("Blackjack: Club night\n")

    erred = other.session.rounds.filter(errors__gt=0).earliest("number").number
    guest.locator(".grid a").nth(erred - 1).tap()
    expect(guest.locator(".takers").first).to_contain_text(re.compile("You.*Bob", re.S))
    expect(guest.locator(".takers").last).to_contain_text("Cy")
    assert_accessible(guest)

    organiser.get_by_text("Close and review").click()
    button(organiser, "Yes, close it").click()
    organiser.get_by_role("link", name="Hardest hands").click()
    expect(organiser.get_by_text("got it wrong")).to_be_visible()
    organiser.keyboard.press("ArrowRight")
    expect(organiser.locator(".quiz .wrong").first).to_be_visible()
    assert_accessible(organiser)
    for page in ("roster/", "seeds/"):
        organiser.goto(link + page)
        assert_accessible(organiser)


def test_a_visitor_counts_through_a_quick_match_on_a_phone(open_page, seeded_shoes):
    page = open_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto("/matches/")
    button(page, "Counting match").tap()
    page.locator("#client_seed").evaluate("field => field.value = 'club night'")
    turned_up = page.get_by_role("group", name="Turned-up cards").get_by_role("img")
    most = 0

    def count_and_tap(offered, key):
        nonlocal most
        if key == "Enter" and turned_up.count() > most:
            most = turned_up.count()
            boxes = [card.bounding_box() for card in turned_up.all()]
            assert all(box["width"] >= 32 for box in boxes)
            assert all(a["x"] + a["width"] <= b["x"] for a, b in pairwise(boxes))
            assert_accessible(page)
        offered.tap()

    play_through(page, count_and_tap)
    assert most == 8
    expect(page.get_by_text("Counting rating")).to_be_visible()
    expect(button(page, "Play again")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("link", name="Review bets").tap()
    expect(page.locator(".bets tbody tr")).to_have_count(12)
    assert_accessible(page)


def test_a_tap_meant_for_stand_does_not_deal_once_the_clock_has_ended_the_hand(open_page, alice):
    entry = enter(new_match(alice, clock=60), alice)
    open_a_hand(entry)
    page = open_page(alice)
    page.clock.set_fixed_time(now := timezone.now())
    page.goto(entry.match.table_url)
    page.evaluate("sent = 0; addEventListener('submit', () => sent++, true)")
    while (seat := playing.seat_in(entry)).game.in_round:
        playing.stand_for(entry, seat)
    page.evaluate("htmx.ajax('GET', location.pathname, '#table')")  # as its timer would
    button(page, "Deal").click()
    assert page.evaluate("sent") == 0
    page.clock.set_fixed_time(now + timedelta(seconds=1))
    button(page, "Deal").click()
    assert page.evaluate("sent") == 1
