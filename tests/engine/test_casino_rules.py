"""What the reference rounds cannot show: the steps, the counts and the words."""

import pytest

from tables.engine import (
    EUROPE,
    VEGAS,
    BlackJackGame,
    Deck,
    Event,
    Move,
    Round,
    Seeds,
    describe_result,
    describe_rules,
    dollars,
)

from .helpers import deal, play, with_rules

CHARLIE = with_rules(VEGAS, charlie=5)


def test_with_no_hole_card_every_card_dealt_is_seen():
    game = deal(EUROPE, player="T 6", dealer="9", draws="8")
    assert (game.round.upcard.value, game.round.face_down) == (9, [])
    assert game.unseen == (0, 0, 0, 0, 0, 0, 0, 1, 0, 0)
    stored = Round.from_record(game.play(Move.STAND).to_record())
    assert stored.upcard.value == 9
    assert [step.action for step in stored.steps if step.hand is None] == [Event.DEALER] * 2


@pytest.mark.parametrize(
    ("changes", "player", "offered"),
    [
        ({}, "A K", True),
        ({}, "T K", False),
        ({"blackjack_pays": "6:5"}, "A K", False),
        ({"equal_totals_push": True}, "A K", False),
    ],
)
def test_insurance_is_even_money_only_where_it_locks_in_the_bet(changes, player, offered):
    assert (
        deal(with_rules(EUROPE, **changes), player=player, dealer="A").offers_even_money is offered
    )


@pytest.mark.parametrize(
    ("table", "cards", "moves", "words"),
    [
        (
            EUROPE,
            ("A K", "A", "5"),
            "insure",
            "You took even money on your blackjack. You win $10.",
        ),
        (EUROPE, ("T 6", "9", "K"), "hit", "You bust with 26. You lose $10."),
        (
            CHARLIE,
            ("2 3", "T T", "2 2 3"),
            "hit hit hit",
            "Charlie! Five cards without a bust. You win $10.",
        ),
        (
            CHARLIE,
            ("2 2", "6 T", "3 3 3 4 T 8 K"),
            "split hit hit hit hit hit",
            "You win with a Charlie, bust on 30. You break even.",
        ),
    ],
)
def test_a_result_says_only_what_happened(table, cards, moves, words):
    player, dealer, draws = cards
    game = play(deal(table, player=player, dealer=dealer, draws=draws), moves)
    assert describe_result(game.round) == words


def test_a_continuous_shuffler_brings_a_new_shoe_after_every_round():
    game = BlackJackGame(with_rules(VEGAS, reshuffle_at="0"), Deck(6, Seeds("server", "client")))
    assert not game.needs_shuffle
    game.deal(dollars(5))
    while game.in_round:
        game.play(game.legal_moves[-1])
    assert game.needs_shuffle


def test_each_casino_rule_is_stated():
    changes = {"surrender": True, "no_surrender_against_ace": True, "hit_split_aces": True}
    table = with_rules(EUROPE, charlie=6, double="10-11", reshuffle_at="0", **changes)
    assert describe_rules(table.rules) == [
        "Six decks, shuffled after every round",
        "Blackjack pays 3:2",
        "Dealer stands on all 17s",
        "Dealer does not peek",
        "Dealer takes no second card until you have played",
        "Charlie: 6 cards without a bust win, unless the dealer has blackjack",
        "Double on hard 10 or 11, also after a split",
        "Split a pair once",
        "Split aces play on",
        "Early surrender (not against an ace) and insurance offered",
    ]
