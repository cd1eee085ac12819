import random

import pytest

from tables.coach import advise, build_book
from tables.engine import (
    CLASSIC,
    HOME1,
    PACK,
    VEGAS,
    BlackJackGame,
    Deck,
    IllegalMove,
    Move,
    Seeds,
    dollars,
)
from tests.engine.helpers import deal, play

from .helpers import advice

INSURANCE = [Move.INSURE, Move.DECLINE]


def test_advice_leaves_out_the_moves_that_the_player_cannot_afford():
    game = deal(VEGAS, player="6 5", dealer="T 6", draws="T T T 9 8", bankroll=15)
    given = advise(game, build_book(VEGAS.rules))
    assert list(given.values) == game.legal_moves
    assert (given.best, given.book) == (Move.HIT, Move.HIT)
    with pytest.raises(IllegalMove, match="cannot double"):
        given.grade(Move.DOUBLE)


def test_insuring_a_shoe_rich_in_tens_beats_the_book():
    game = deal(VEGAS, player="A K", dealer="5 A", draws="T T 4")
    given = advise(game, build_book(VEGAS.rules))
    assert given.values == {Move.INSURE: 0.25, Move.DECLINE: 0}
    assert (given.best, given.book, given.odds) == (Move.INSURE, Move.DECLINE, None)
    assert given.grade(Move.INSURE).skill == 0.25
    assert given.grade(Move.DECLINE).skill == 0


def test_a_decision_after_a_refill_is_not_graded():
    game = deal(CLASSIC, player="2 3", dealer="4 5")
    last = [PACK.index(card) for card in game.round.cards]
    order = [number for number in range(52) if number not in last] + last
    game.deck = Deck(1, Seeds("server", "client"), order, position=52, swept=48)
    given = advise(play(game, "hit"), build_book(CLASSIC.rules))
    assert game.deck.refilled
    assert not given.odds.approximate
    assert given.grade(Move.STAND).grade is None


@pytest.mark.parametrize("table", [CLASSIC, HOME1], ids=lambda table: table.slug)
def test_single_deck_play_is_graded_down_to_the_cut_card(table):
    chance, book, decisions = random.Random(1), build_book(table.rules), []
    game = BlackJackGame(table, Deck(1, Seeds("server", "client")), bankroll=dollars(100_000))
    while len(decisions) < 1000:
        if game.needs_shuffle:
            game.shuffle(Seeds("server", str(chance.random())))
        game.deal(dollars(5))
        while game.in_round:
            given = advise(game, book)
            assert given.grade(given.best).skill >= 0
            decisions.append(given.grade(given.book))
            game.play(given.book)
    assert min(sum(decision.position.unseen) for decision in decisions) <= 14
    assert all(decision.grade and decision.skill == 0 for decision in decisions)


@pytest.mark.parametrize(
    ("hand", "upcard", "reason"),
    [
        ("T 3", "4", "busts you 39% of the time, while standing wins whenever the dealer busts"),
        ("T 8", "7", "busts you 77% of the time, while standing wins 63% of hands and ties 14%."),
        ("A 8", "7", "Standing wins 77% of hands and ties 8%. On a $10 bet, standing wins $6.16"),
        ("T 6", "7", "worth its 61% risk of busting, as standing wins only when the dealer busts"),
        ("5 3", "6", "again. On a $10 bet, hitting wins $1.23 on average, and doubling wins $1.03"),
        ("A 7", "9", "you. On a $10 bet, hitting loses $0.98 on average, and standing loses $1.83"),
        ("6 5", "6", "dealer busts 42% of the time. On a $10 bet, doubling wins $6.83"),
        (
            "8 8",
            "6",
            "8. On a $10 bet, splitting wins $4.06 on average, and standing loses $1.57",
        ),
        ("T 6", "T", "Even hitting, the best way to play on, loses 53.5% of the bet on average"),
    ],
)
def test_the_reason_gives_the_figures_behind_the_best_move(hand, upcard, reason):
    assert reason in advice(VEGAS, hand, upcard).reason


def test_a_hand_with_one_move_is_told_so():
    assert "the only move" in advice(VEGAS, "A 5", "7", hands=2).reason


def test_a_rare_bust_is_not_rounded_to_never():
    assert "under 1% risk" in advice(CLASSIC, "T 2", "7", unseen="6:200 T").reason


@pytest.mark.parametrize(
    ("unseen", "verdict"),
    [("T 5 6 7", "1 of the 4 unseen cards, fewer"), ("T 5 6", "exactly"), ("T T 5", "more than")],
)
def test_the_reason_for_insurance_compares_the_tens_with_one_in_three(unseen, verdict):
    assert verdict in advice(VEGAS, "T 9", "A", legal=INSURANCE, unseen=unseen).reason


def test_a_reason_is_told_on_the_bet_in_play():
    advised = advice(VEGAS, "6 5", "6")
    doubling = advised.values[Move.DOUBLE]
    assert f"On a $10 bet, doubling wins ${10 * doubling:.2f}" in advised.reason
    assert f"On a $25 bet, doubling wins ${25 * doubling:.2f}" in advised.reason_on(2500)
