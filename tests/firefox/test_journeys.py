"""The main journeys, with their animations on. tests/browser has the details, in Chromium."""

from marionette_driver.keys import Keys

from tables.models import Entry, Player
from tests.helpers import PASSWORD, stack
from tests.live.helpers import Party
from tests.matches.helpers import enter, new_match, play


def test_a_guest_splits_by_mouse_and_keyboard_signs_up_and_reviews(window):
    window.open("/")
    window.click("Play as guest")
    window.sees("Deal", "#deal")
    stack(Player.objects.get(), "8S TD 8H 7C 3S 9H KD")
    window.click("$25 chip")
    window.play("deal")
    window.play("split")
    window.play("double")
    window.sees("18", "#table")
    window.press("s")
    window.sees("$1,075", "#score")

    window.open("/signup/")
    window.type("[name=username]", "Newcomer")
    window.type("[name=password]", PASSWORD + Keys.ENTER)
    window.sees("Newcomer", "header")
    window.open(Player.objects.get().rounds.get().get_absolute_url())
    window.click("Replay")
    window.sees("You are dealt 16", "#caption")


def test_a_visitor_reads_the_chart_asks_the_odds_and_drills(window):
    window.open("/strategy/")
    window.find("a[href*='cell=hard-11-6']").click()
    window.sees("Double", "#cell")

    window.open("/odds/")
    window.type("[name=hand]", "T 6")
    window.type("[name=upcard]", "T" + Keys.ENTER)
    window.sees("−$5.35")

    window.open("/train/strategy/?cell=hard-11-6")
    window.click("Start as a guest")
    window.sees("Stand", ".answers")
    window.press("s")
    window.sees("Blunder", "main")


def test_a_guest_follows_a_link_into_a_match_and_reaches_the_standings(window, alice):
    match = new_match(alice)
    play(enter(match, alice))
    window.open(match.get_absolute_url())
    window.type("[name=nickname]", "Dee" + Keys.ENTER)
    window.wait_for("#deal")
    play(Entry.objects.get(name="Dee"), rounds=match.rounds - 1)
    window.firefox.refresh()
    while (name := window.find("#ended, #deal, #decline, #stand").get_attribute("id")) != "ended":
        window.play(name)
    window.click("ended")
    window.sees("Dee", "#standings")
    assert Entry.objects.get(name="Dee").session.rounds.settled().count() == match.rounds


def test_a_guest_sits_at_a_live_table_and_sees_a_friend_move(window, alice):
    party = Party(alice, clock=0)
    window.open(party.url)
    window.click("Sit down")
    window.type("[name=nickname]", "Dee" + Keys.ENTER)
    window.sees("Bet", "#deal")
    party.stack("KS KH 8D QS QH TC")
    window.play("deal")
    party.bet(alice)
    window.play("stand")
    window.until(lambda: "Alice’s turn" in window.firefox.title, "Alice's turn")
    party.move(alice, "stand")
    window.sees("$1,005", "#score")
