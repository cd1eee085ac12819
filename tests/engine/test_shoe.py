import hmac

import pytest

from tables.engine import (
    CLASSIC,
    DOWNTOWN,
    HOME6,
    PACK,
    VEGAS,
    BlackJackGame,
    Deck,
    Event,
    IllegalMove,
    OutOfCards,
    Seeds,
    dollars,
)

from .helpers import DEEP_CUT, deal, nearly_empty_deck, play

SEEDS = Seeds("server", "client")


def places(deck):
    return len(deck.shoe), len(deck.in_play), len(deck.discards)


def test_cards_go_from_the_shoe_to_the_table_to_the_discards():
    deck = Deck(2, SEEDS)
    drawn = [deck.draw() for _ in range(5)]
    assert (places(deck), deck.in_play) == ((99, 5, 0), drawn)
    deck.sweep()
    assert (places(deck), deck.discards) == ((99, 0, 5), drawn)
    deck.shuffle(SEEDS)
    assert places(deck) == (104, 0, 0)


@pytest.mark.parametrize(
    ("table", "dealt"), [(CLASSIC, 35), (DOWNTOWN, 70), (HOME6, 208), (VEGAS, 234)]
)
def test_the_cut_card_comes_out_at_the_tables_share(table, dealt):
    packs = table.rules.decks
    assert not BlackJackGame(table, Deck(packs, SEEDS, position=dealt - 1)).needs_shuffle
    game = BlackJackGame(table, Deck(packs, SEEDS, position=dealt))
    with pytest.raises(IllegalMove, match="Shuffle before the next deal"):
        game.deal(dollars(10))
    game.shuffle(SEEDS)
    assert not game.needs_shuffle


def test_no_shuffle_interrupts_a_round_even_past_the_cut_card():
    game = BlackJackGame(DEEP_CUT, nearly_empty_deck())
    game.deal(dollars(10))
    assert not game.needs_shuffle
    with pytest.raises(IllegalMove, match="Finish this hand first"):
        game.shuffle(SEEDS)


def test_an_emptied_shoe_is_refilled_from_the_discards_in_the_published_order():
    deck = nearly_empty_deck()
    discards, last_cards = deck.order[:41], deck.shoe
    game = BlackJackGame(DEEP_CUT, deck)
    game.deal(dollars(10))
    round = play(game, "hit " * 6).round

    discards.sort(key=lambda number: hmac.digest(b"server", b"client:1:%d" % number, "sha256"))
    assert deck.in_play + deck.shoe == last_cards + [PACK[number] for number in discards]
    assert deck.discards == []
    refill = [step.action for step in round.steps].index(Event.REFILL)
    assert round.steps[refill + 1].card == PACK[discards[0]]
    assert game.needs_shuffle


def test_the_hole_card_is_unseen_until_it_is_turned():
    game = deal(VEGAS, player="T 9", dealer="8 9", draws="A K")
    assert game.unseen == (1, 0, 0, 0, 0, 0, 0, 1, 0, 1)
    assert play(game, "stand").unseen == (1, 0, 0, 0, 0, 0, 0, 0, 0, 1)


def test_a_stacked_deck_is_never_refilled():
    with pytest.raises(OutOfCards, match="ran out"):
        play(deal(VEGAS, player="T 9", dealer="T 6"), "stand")
