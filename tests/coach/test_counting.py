import pytest

from tables.coach import hi_lo, running_count, true_count
from tables.engine import CLASSIC, BlackJackGame, Deck, Move, Seeds, dollars


def test_low_cards_count_up_and_tens_and_aces_down():
    assert [hi_lo(value) for value in range(1, 11)] == [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]


def test_the_running_count_takes_in_the_hole_card_only_once_shown():
    game = BlackJackGame(CLASSIC, Deck(1, Seeds("server", "client")))
    while not game.needs_shuffle:
        hole = game.deal(dollars(5)).dealer.cards[0]
        if game.in_round:
            shown = [card for card in game.deck.dealt if card != hole]
            assert running_count(game.unseen) == sum(hi_lo(card.value) for card in shown)
            game.play(Move.STAND)
        assert running_count(game.unseen) == sum(hi_lo(card.value) for card in game.deck.dealt)


@pytest.mark.parametrize(
    ("running", "cards", "true"), [(6, 156, 2), (5, 156, 1), (-1, 156, -1), (3, 26, 6), (0, 0, 0)]
)
def test_the_true_count_is_rounded_down(running, cards, true):
    assert true_count(running, cards) == true
