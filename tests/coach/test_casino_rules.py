from dataclasses import replace

import pytest

from tables.coach import advise_on, build_book, shoe_edge, solve
from tables.coach.charlie import long_hands_that_hit
from tables.coach.shoe import full_shoe
from tables.engine import VEGAS, IllegalMove, Malformed, Move, Rules
from tests.engine.helpers import reference, with_rules

from .helpers import advice, position, reference_position

EIGHT_DECKS = Rules(decks=8, max_hands=2, surrender=False)
NO_PEEK = replace(EIGHT_DECKS, dealer_peeks=False)
CHARLIE = with_rules(VEGAS, charlie=5)


@pytest.mark.parametrize(
    "line", reference("casino_odds.jsonl"), ids="{0[hand]} v {0[upcard]}".format
)
def test_values_match_the_reference(line):
    assert solve(reference_position(line)).values == pytest.approx(line["values"], abs=1e-8)


@pytest.mark.parametrize(
    ("start", "change", "percent"),
    [
        (EIGHT_DECKS, {"dealer_peeks": False}, -0.110),
        (EIGHT_DECKS, {"dealer_peeks": False, "no_hole_card": True}, -0.110),
        (NO_PEEK, {"surrender": True, "no_surrender_against_ace": True}, 0.254),
        (NO_PEEK, {"surrender": True}, 0.643),
        (EIGHT_DECKS, {"hit_split_aces": True}, 0.190),
        (EIGHT_DECKS, {"charlie": 5}, 1.525),
        (EIGHT_DECKS, {"charlie": 6}, 0.149),
    ],
)
def test_each_rule_moves_the_edge_as_the_reference_says(start, change, percent):
    before, after = (shoe_edge(it, full_shoe(8)) for it in (start, start.with_changes(change)))
    assert 100 * (after - before) == pytest.approx(percent, abs=0.002)


def test_the_coach_hits_for_a_charlie_where_the_book_stands():
    advised = advice(CHARLIE, "A 2 3 4", "6")
    assert (advised.book, advised.best) == (Move.STAND, Move.HIT)
    assert advised.values[Move.HIT] == pytest.approx(1)
    assert "makes a Charlie" in advised.reason


def test_a_charlie_has_no_move_and_no_hand_is_longer():
    with pytest.raises(Malformed, match="5 cards is a Charlie"):
        solve(position(CHARLIE, "2 2 2 3 3", "6"))
    with pytest.raises(Malformed, match="stops at 5 cards"):
        position(CHARLIE, "2 2 2 3 3 3", "6")


def test_the_long_hands_that_the_chart_gets_wrong_are_listed():
    assert long_hands_that_hit(VEGAS.rules) == {}
    listed = long_hands_that_hit(CHARLIE.rules)
    assert listed.keys() == {3, 4}
    assert "hard 13–15 against 2–6;" in listed[4]
    assert listed[4].endswith("soft 19–20 against any card")


def test_surrender_against_an_ace_is_neither_valued_nor_in_the_book_where_it_is_barred():
    table = with_rules(VEGAS, no_surrender_against_ace=True)
    book = build_book(table.rules)
    assert book.chart()["hard"]["16"] == "SSSSSHHRRH"
    with pytest.raises(IllegalMove, match="against an ace"):
        advise_on(position(table, "T 6", "A"), book).grade(Move.SURRENDER)
