from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach import build_book, build_guide
from tables.coach.shoe import shoe_without
from tables.engine import DOWNTOWN, TABLES, Table
from tables.engine.rules import CONTINUOUS
from tables.simulator import Ramp
from tables.templatetags.blackjack import percent
from tests.helpers import play_stacked, sit, stack, words
from tests.planner.helpers import save_ramp
from tests.play.at_the_table import click


def at_a_true_count_of_3(player, practice=True):
    sit(player, "downtown", practice=practice)
    play_stacked(player, "2S 6H 3S 5H 4S 5S 6D", "hit", "hit", "stand")


def test_the_coach_estimates_the_edge_before_the_bet(as_alice, alice):
    at_a_true_count_of_3(alice)
    rules, unseen = TABLES["downtown"].rules, shoe_without(2, [2, 6, 3, 5, 4, 5, 6])
    edge = build_book(rules).edge + build_guide(rules).shift(unseen)
    assert f"Estimated edge +{percent(edge, 2)}" in words(as_alice.get("/table/"))
    save_ramp(alice, DOWNTOWN)
    assert "Your ramp says $30" in words(as_alice.get("/table/"))
    stack(alice, "TS 9H 6S TH")
    assert "Estimated edge" not in words(click(as_alice, alice, "deal", bet="30"))


@pytest.mark.parametrize("cards", ["TS 9H 6S TH", "AS 9H KS TH"], ids=["open", "blackjack"])
@pytest.mark.parametrize(
    ("practice", "bet", "told"), [(True, 5, True), (True, 30, False), (False, 5, False)]
)
def test_practice_says_when_a_bet_is_off_the_ramp(as_alice, alice, cards, practice, bet, told):
    save_ramp(alice, DOWNTOWN)
    at_a_true_count_of_3(alice, practice)
    stack(alice, cards)
    text = words(click(as_alice, alice, "deal", bet=bet))
    assert ("Off your ramp" in text) == told
    assert ("you bet $5 at a true count of +3, where it says $30." in text) == told


def test_a_ramp_costs_a_move_no_query(as_alice, alice):
    def queries():
        stack(alice, "TS 9H QS TH" if alice.ramps else "TD 9D QD TC")
        with CaptureQueriesContext(connection) as made:
            click(as_alice, alice, "deal", bet="7")
            click(as_alice, alice, "stand")
        return len(made)

    at_a_true_count_of_3(alice)
    as_alice.get("/table/")
    without = queries()
    save_ramp(alice, DOWNTOWN)
    assert queries() == without


def test_a_continuous_shuffler_has_no_ramp(as_alice, alice):
    rules = replace(TABLES["classic"].rules, reshuffle_at=CONTINUOUS)
    save_ramp(alice, table := Table("custom", "Custom table", rules))
    sit(alice, table, practice=True)
    for page in (as_alice.get("/table/"), click(as_alice, alice, "deal", bet="50")):
        assert "Running count" in page.text
        assert "ramp" not in words(page)


@pytest.mark.parametrize(
    ("ramp", "says", "bets", "told"),
    [
        (Ramp.of({0: 2000}, two_hands_from=2), "2 × $20", {"bet": 20, "bet-left": 20}, False),
        (Ramp.of({0: 2000}, two_hands_from=2), "2 × $20", {"bet": 40}, True),
        (Ramp.of({0: 0, 5: 2000}), "to sit out", {"bet": 5}, False),
        (Ramp.of({0: 0, 5: 2000}), "to sit out", {"bet": 20}, True),
    ],
)
def test_the_coach_knows_two_hands_and_sitting_out(as_alice, alice, ramp, says, bets, told):
    save_ramp(alice, DOWNTOWN, ramp)
    at_a_true_count_of_3(alice)
    assert f"Your ramp says {says}" in words(as_alice.get("/table/"))
    stack(alice, "TS 9S 9H 7S 8S 8H")
    assert ("Off your ramp" in click(as_alice, alice, "deal", **bets).text) == told
