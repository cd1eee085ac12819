import re

import pytest

from tables.engine import Rules, dollars
from tables.models import Session
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tests.helpers import make_player, play_stacked, sit, words

CUSTOM = {
    "table": "custom",
    "decks": 1,
    "blackjack_pays": "6:5",
    "double": "9-11",
    "max_hands": 1,
    "charlie": 0,
    "reshuffle_at": "1/2",
    "bankroll": "$2,000",
    "min_bet": "10",
    "max_bet": " 1,000 ",
}


def test_a_visitor_sees_what_the_site_is(client, db):
    text = words(client.get("/"))
    assert "Play as guest" in text
    assert "Chips are play money and have no value." in text


def test_the_lobby_gives_each_table_its_rules_and_edge(as_alice):
    text = words(as_alice.get("/"))
    assert text.index("Vegas") < text.index("Downtown") < text.index("Classic") < text.index("Home")
    assert "Dealer hits soft 17" in text
    assert "House edge 0.33%" in text


@pytest.mark.parametrize(
    ("choice", "table", "mode"),
    [
        ({}, "vegas", "Ranked"),
        ({"table": "home6"}, "home6", "Ranked"),
        ({"table": "classic", "practice": "1"}, "classic", "Practice"),
        (CUSTOM, "custom", "Unranked"),
    ],
)
def test_sitting_down_fixes_the_table_and_the_mode(as_alice, choice, table, mode):
    assert as_alice.post("/sit/", choice).url == "/table/"
    session = Session.objects.get()
    assert (session.table, session.mode) == (table, mode)


def test_playing_again_keeps_a_custom_tables_terms(alice, as_alice):
    as_alice.post("/sit/", CUSTOM)
    actions.cash_out(seat_of(alice))
    as_alice.post("/sit/", {"again": Session.objects.get().pk})
    terms = seat_of(alice).session.to_table()
    assert (terms.rules.blackjack_pays, terms.rules.reshuffle_at) == ("6:5", "1/2")
    assert (terms.stakes.bankroll, terms.stakes.max_bet) == (dollars(2000), dollars(1000))


def test_playing_again_is_at_that_sessions_table_whatever_another_tab_has_played(alice, as_alice):
    actions.cash_out(sit(alice, "classic"))
    summary = as_alice.get("/table/").text
    actions.cash_out(sit(alice, "downtown"))
    as_alice.post("/sit/", {"again": re.search(r'name="again" value="(\d+)"', summary)[1]})
    assert seat_of(alice).session.table == "classic"


def test_playing_again_takes_saved_rules_as_they_now_are(alice, as_alice):
    as_alice.post("/sit/", CUSTOM | {"name": "Local"})
    actions.cash_out(seat := seat_of(alice))
    alice.saved_rules.update(min_bet=dollars(25))
    as_alice.post("/sit/", {"again": seat.session.pk})
    assert seat_of(alice).session.min_bet == dollars(25)


@pytest.mark.parametrize("session", ["", "x", "9" * 30, "somebody else's"])
def test_playing_again_needs_a_session_of_ones_own(as_alice, session):
    others = sit(make_player("Bob")).session.pk
    page = as_alice.post("/sit/", {"again": others if " " in session else session}, follow=True)
    assert "not in your history" in words(page)
    assert Session.objects.count() == 1


def test_a_custom_table_with_the_vegas_rules_is_still_unranked(as_alice):
    rules = {name: value for name, value in Rules().to_dict().items() if value}
    as_alice.post("/sit/", CUSTOM | rules | {"bankroll": 1000, "min_bet": 5, "max_bet": 500})
    assert not Session.objects.get().ranked


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"no_hole_card": "on", "dealer_peeks": "on"}, "no hole card cannot peek"),
        ({"bankroll": "5"}, "must cover the minimum bet"),
        ({"bankroll": "2,000,000"}, "up to $1,000,000"),
        ({"max_bet": "5"}, "cannot be below the minimum"),
        ({"min_bet": "lots"}, "is not an amount"),
        ({"decks": "9"}, "not one of the available choices"),
    ],
)
def test_a_bad_custom_table_is_explained_and_the_form_is_kept(as_alice, change, cause):
    response = as_alice.post("/sit/", CUSTOM | change)
    assert cause in words(response)
    assert 'value="6:5" checked' in response.text
    assert not Session.objects.exists()


def test_an_unknown_table_is_named(as_alice):
    assert "no table called" in words(as_alice.post("/sit/", {"table": "reno"}, follow=True))


def test_sitting_at_the_same_table_resumes(alice, as_alice):
    sit(alice)
    revision = play_stacked(alice, "KS 9D 6H 7C").revision
    assert as_alice.post("/sit/", {"table": "vegas"}).url == "/table/"
    assert seat_of(alice).revision == revision


def test_an_unplayed_seat_is_left_without_a_question(alice, as_alice):
    sit(alice)
    as_alice.post("/sit/", {"table": "classic"})
    assert seat_of(alice).session.table == "classic"


def test_moving_tables_asks_before_it_cashes_out(alice, as_alice):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C", "stand")
    question = as_alice.post("/sit/", {"table": "classic"}, follow=True)
    assert seat_of(alice).session.table == "vegas"
    as_alice.post("/sit/", dict(question.context["choice"]))
    assert seat_of(alice).session.table == "classic"
    assert alice.winnings.get(period="all").score == dollars(10)


@pytest.mark.parametrize("choice", [{"table": "classic", "practice": "1"}, CUSTOM])
def test_back_after_moving_tables_sends_no_form_again(alice, as_alice, choice):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C", "stand")
    question = as_alice.post("/sit/", choice).url
    as_alice.post("/sit/", dict(as_alice.get(question).context["choice"]))
    moved = seat_of(alice).session
    assert (moved.table, moved.practice) == (choice["table"], "practice" in choice)
    assert as_alice.get(question).url == "/"


def test_moving_tables_never_undoes_a_round(alice, as_alice):
    sit(alice)
    revision = play_stacked(alice, "KS 9D 6H 7C").revision
    assert "Finish it" in words(as_alice.post("/sit/", {"table": "classic"}, follow=True))
    as_alice.post("/sit/", {"table": "classic", "leave": revision})
    assert seat_of(alice).revision == revision
