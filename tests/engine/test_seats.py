"""Several seats at one shoe."""

import copy
import hashlib
import json
from collections import Counter

import pytest
from hypothesis import given

from tables.engine import (
    PACK,
    TABLES,
    VEGAS,
    BlackJackGame,
    Deck,
    Event,
    IllegalBet,
    IllegalMove,
    Malformed,
    Move,
    Rules,
    SharedGame,
    SharedRound,
    dollars,
    shared_client_seed,
)
from tables.engine.checking import check_shared_round

from .helpers import cards, with_rules
from .test_random_play import new_seeds, players, quick, tables

TEN = dollars(10)


def dealt(codes, seats=2):
    game = SharedGame(VEGAS, Deck.stacked(cards(codes)), [dollars(100)] * seats)
    game.deal([TEN] * seats)
    return game


def test_seats_play_in_turn_and_a_move_out_of_turn_changes_nothing():
    game = dealt("T 9 8 6 7 T 2")
    before = game.round.to_record()
    for seat, cause in [(1, "not your turn"), (2, "no hand"), (-2, "no hand")]:
        with pytest.raises(IllegalMove, match=cause):
            game.play(seat, Move.HIT)
    assert (game.round.to_record(), game.to_act) == (before, [0])
    game.play(0, Move.STAND)
    assert game.to_act == [1]
    with pytest.raises(IllegalMove, match="not your turn"):
        game.play(0, Move.HIT)


def test_the_turn_passes_to_each_seat_from_left_to_right():
    game = dealt("T 9 8 7 8 6 7 8 9 T", seats=4)
    for seat in range(4):
        assert game.to_act == [seat]
        game.play(seat, Move.STAND)
    assert game.round.settled


def test_every_seat_decides_on_insurance_in_any_order_before_the_peek():
    game = dealt("T 9 K 6 7 A")
    assert game.to_act == [0, 1]
    round = game.play(1, Move.INSURE)
    assert Event.PEEK not in [step.action for _, step in round.steps]
    game.play(0, Move.DECLINE)
    assert [seat.net for seat in game.seats] == [-TEN, 0]


def test_every_card_shown_at_any_seat_is_seen():
    game = dealt("2 3 9 4 5 T 7")
    assert {seat.unseen for seat in game.seats} == {(0, 0, 0, 0, 0, 0, 1, 0, 1, 0)}


def test_one_bad_bet_takes_nobodys_chips():
    game = SharedGame(VEGAS, Deck(6), [TEN, TEN])
    with pytest.raises(IllegalBet):
        game.deal([TEN, 2 * TEN])
    assert ([seat.bankroll for seat in game.seats], game.deck.position) == ([TEN, TEN], 0)


def test_a_table_has_only_the_seats_that_its_cards_allow():
    assert {table.rules.max_seats for table in TABLES.values()} == {5}
    with pytest.raises(Malformed, match="1 to 2 seats"):
        SharedGame(with_rules(VEGAS, decks=1), Deck(1), [TEN] * 3)


@pytest.mark.parametrize(("seats", "most_dealt"), [(1, 41), (2, 34), (5, 16)])
def test_several_seats_need_six_cards_each_and_six_for_the_dealer(seats, most_dealt):
    rules = Rules(decks=1, max_hands=1, reshuffle_at="4/5")
    assert not rules.needs_shuffle(most_dealt, seats)
    assert rules.needs_shuffle(most_dealt + 1, seats)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 3}, "format 3, from a newer release"), ({"dealer": "1X"}, "is not a card")],
)
def test_a_record_that_cannot_be_checked_is_refused_for_its_real_cause(change, cause):
    record = dealt("T 9 8 6 7 T 2").round.to_record()
    record["seats"][0] |= change
    with pytest.raises(Malformed, match=cause):
        check_shared_round(VEGAS, Deck(6), record, [TEN, TEN])


def test_a_shared_shoe_is_seeded_by_everyone_in_seat_order():
    assert shared_client_seed(["b", "a"]) == hashlib.sha256(b"b\na").hexdigest()


@quick
@given(tables(), players)
def test_cards_and_chips_are_conserved_through_a_store_after_every_move(table, player):
    deck = Deck(table.rules.decks, new_seeds(player))
    for _ in range(5):
        seats = player.randint(1, table.rules.max_seats)
        if table.rules.needs_shuffle(deck.position, seats):
            deck.shuffle(new_seeds(player))
        game = SharedGame(table, deck, [dollars(30)] * seats)
        round = game.deal([TEN] * seats)
        while game.to_act:
            stored = SharedRound.from_record(json.loads(json.dumps(round.to_record())))
            assert stored == round
            game = SharedGame(table, deck, [seat.bankroll for seat in game.seats], stored)
            index = player.choice(game.to_act)
            round = game.play(index, player.choice(game.seats[index].legal_moves))
        assert round.settled
        assert [step.card for _, step in round.steps if step.card] == deck.in_play
        hands = [round.dealer, *(hand for seat in round.seats for hand in seat.hands)]
        held = [card for hand in hands for card in hand.cards]
        assert Counter(held + deck.shoe + deck.discards) == Counter(PACK * table.rules.decks)
        assert all(seat.bankroll == dollars(30) + seat.net >= 0 for seat in game.seats)


@quick
@given(tables(), players)
def test_one_seat_is_exactly_the_solo_round(table, player):
    solo = BlackJackGame(table, Deck(table.rules.decks, new_seeds(player)))
    shared = SharedGame(table, copy.deepcopy(solo.deck), [solo.bankroll])
    solo.deal(TEN)
    shared.deal([TEN])
    while solo.in_round:
        solo.play(move := player.choice(solo.legal_moves))
        shared.play(0, move)
    assert shared.round.seats == [solo.round]
