import json

import pytest

from tables.coach import Position
from tables.engine import CLASSIC, VEGAS, IllegalMove, Malformed
from tests.engine.helpers import deal, play

from .helpers import position

FULL = (24,) * 9 + (96,)


def test_a_full_shoe_loses_the_hand_the_upcard_and_the_cards_seen():
    assert position(CLASSIC, "T 6", "K", seen="A A 6").unseen == (2, 4, 4, 4, 4, 2, 4, 4, 4, 14)


@pytest.mark.parametrize(
    ("table", "seen", "why"),
    [
        (CLASSIC, "A A", "One deck holds only 4 aces, and this position needs 5"),
        (CLASSIC, "K" * 17, "only 16 tens and face cards"),
        (VEGAS, "7" * 25, "6 decks hold only 24 cards of rank 7"),
        (CLASSIC, "A" + "23456789TJQK" * 4, "not even the dealer's hole card"),
    ],
)
def test_more_cards_than_the_shoe_holds_are_refused(table, seen, why):
    with pytest.raises(Malformed, match=why):
        position(table, "A A", "A", seen=seen)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"hand": [10]}, "at least two cards"),
        ({"hand": [10, 11]}, '"11" is not a card value'),
        ({"upcard": True}, "not a card value"),
        ({"unseen": FULL[:9]}, "ten counts"),
        ({"unseen": (-1, *FULL[1:])}, "from 0 up"),
        ({"unseen": (0.5, *FULL[1:])}, "whole numbers"),
        ({"unseen": (50,) * 10}, "than 8 decks hold"),
        ({"hands": 0}, "from 1 up"),
        ({"hands": 5}, "4 hands at most"),
        ({"hand": [1, 2, 3], "hands": 2}, "Split aces take one card"),
    ],
)
def test_a_malformed_position_names_the_cause(change, why):
    with pytest.raises(Malformed, match=why):
        Position.from_dict(VEGAS.rules, position(VEGAS, "T 6", "7").to_dict() | change)


def test_a_position_survives_json():
    split = position(VEGAS, "8 3", "A", seen="8 T", hands=2)
    assert Position.from_dict(VEGAS.rules, json.loads(json.dumps(split.to_dict()))) == split


def test_the_cards_seen_are_those_neither_unseen_nor_on_show():
    assert position(VEGAS, "T 6", "K", seen="Q 6 A 6").seen == (1, 6, 6, 10)


def test_a_games_position_is_that_of_the_hand_in_turn():
    game = play(deal(VEGAS, player="8 8", dealer="T 6", draws="9 3 5 5"), "split stand")
    assert Position.of(game) == position(VEGAS, "8 3", "6", unseen="T 5 5", hands=2)


def test_a_settled_round_has_no_position():
    with pytest.raises(IllegalMove):
        Position.of(play(deal(VEGAS, player="T 9", dealer="T 7"), "stand"))


@pytest.mark.parametrize(
    ("hand", "upcard", "label"),
    [
        ("T 6", "7", "16 against a 7"),
        ("A 7", "A", "soft 18 against an ace"),
        ("8 8", "K", "a pair of 8s against a 10"),
        ("A A", "8", "a pair of aces against an 8"),
        ("A K", "A", "blackjack against an ace"),
    ],
)
def test_a_position_is_named_as_players_say_it(hand, upcard, label):
    assert position(VEGAS, hand, upcard).label == label
