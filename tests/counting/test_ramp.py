from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach import build_book, build_guide
from tables.coach.ramp import USUAL_RAMP
from tables.coach.shoe import shoe_without
from tables.counting.services.ramps import save_ramp
from tables.engine import TABLES, Stakes, Table, dollars
from tables.engine.rules import CONTINUOUS
from tables.templatetags.blackjack import percent
from tests.helpers import play_stacked, sit, stack, words
from tests.play.at_the_table import click

TYPED = {"at_0": "5", "at_1": " $10", "at_2": "15.00", "at_3": "25", "at_4": "50", "at_5": "1,000"}


def at_a_true_count_of_3(player, practice=True):
    sit(player, "downtown", practice=practice)
    play_stacked(player, "2S 6H 3S 5H 4S 5S 6D", "hit", "hit", "stand")


@pytest.mark.parametrize(
    ("count", "bankroll", "bet"),
    [(-7, 1000, 8), (0, 1000, 8), (2, 1000, 20), (9, 1000, 45), (4, 27.5, 27)],
)
def test_a_ramp_keeps_within_the_limits_and_the_bankroll(count, bankroll, bet):
    stakes = Stakes(dollars(1000), dollars(8), dollars(45))
    assert USUAL_RAMP.bet_at(count, stakes, int(bankroll * 100)) == dollars(bet)


def test_a_ramp_is_saved_as_people_type_it_and_can_be_dropped(as_alice, alice):
    assert 'value="1000"' in as_alice.post("/train/ramp/", TYPED, follow=True).text
    alice.refresh_from_db()
    assert alice.to_ramp().bets == tuple(map(dollars, (5, 10, 15, 25, 50, 1000)))
    as_alice.post("/train/ramp/", {"forget": "1"})
    alice.refresh_from_db()
    assert alice.to_ramp() is None


@pytest.mark.parametrize(
    ("typed", "why"),
    [("", "Enter an amount"), ("7.50", "whole dollars"), ("0", "from $1"), ("x", "not an amount")],
)
def test_a_bad_bet_is_named_and_the_rest_are_kept(as_alice, alice, typed, why):
    page = as_alice.post("/train/ramp/", TYPED | {"at_3": typed}).text
    assert why in page
    assert 'value="1,000"' in page
    alice.refresh_from_db()
    assert alice.ramp is None


def test_the_coach_estimates_the_edge_before_the_bet(as_alice, alice):
    at_a_true_count_of_3(alice)
    rules, unseen = TABLES["downtown"].rules, shoe_without(2, [2, 6, 3, 5, 4, 5, 6])
    edge = build_book(rules).edge + build_guide(rules).shift(unseen)
    assert f"Estimated edge +{percent(edge, 2)}" in words(as_alice.get("/table/"))
    save_ramp(alice, USUAL_RAMP)
    assert "Your ramp says $30" in words(as_alice.get("/table/"))
    stack(alice, "TS 9H 6S TH")
    assert "Estimated edge" not in words(click(as_alice, alice, "deal", bet="30"))


@pytest.mark.parametrize("cards", ["TS 9H 6S TH", "AS 9H KS TH"], ids=["open", "blackjack"])
@pytest.mark.parametrize(
    ("practice", "bet", "told"), [(True, 5, True), (True, 30, False), (False, 5, False)]
)
def test_practice_says_when_a_bet_is_off_the_ramp(as_alice, alice, cards, practice, bet, told):
    save_ramp(alice, USUAL_RAMP)
    at_a_true_count_of_3(alice, practice)
    stack(alice, cards)
    text = words(click(as_alice, alice, "deal", bet=bet))
    assert ("Off your ramp" in text) == told
    assert ("you bet $5 at a true count of +3, where it says $30." in text) == told


def test_a_ramp_costs_a_move_no_query(as_alice, alice):
    def queries():
        stack(alice, "TS 9H QS TH" if alice.ramp else "TD 9D QD TC")
        with CaptureQueriesContext(connection) as made:
            click(as_alice, alice, "deal", bet="7")
            click(as_alice, alice, "stand")
        return len(made)

    at_a_true_count_of_3(alice)
    as_alice.get("/table/")
    without = queries()
    save_ramp(alice, USUAL_RAMP)
    assert queries() == without


def test_a_continuous_shuffler_has_no_ramp(as_alice, alice):
    save_ramp(alice, USUAL_RAMP)
    rules = replace(TABLES["classic"].rules, reshuffle_at=CONTINUOUS)
    sit(alice, Table("custom", "Custom table", rules), practice=True)
    for page in (as_alice.get("/table/"), click(as_alice, alice, "deal", bet="50")):
        assert "Running count" in page.text
        assert "ramp" not in words(page)
