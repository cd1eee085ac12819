import copy

import pytest

from tables.engine import (
    VEGAS,
    BlackJackGame,
    Deck,
    IllegalBet,
    IllegalMove,
    Move,
    dollars,
    format_cards,
)

from .helpers import cards, deal


@pytest.mark.parametrize(
    ("cents", "cause"),
    [
        (0, "more than zero"),
        (-1000, "more than zero"),
        (1050, "whole dollars"),
        (400, r"minimum bet is \$5"),
        (50_100, r"maximum bet is \$500"),
        (10_100, r"only \$100\.50"),
    ],
)
def test_a_bad_bet_names_its_cause_and_deals_nothing(cents, cause):
    game = BlackJackGame(VEGAS, Deck(6), bankroll=10_050)
    with pytest.raises(IllegalBet, match=cause):
        game.deal(cents)
    assert (game.bankroll, game.round, game.deck.dealt) == (10_050, None, [])


@pytest.mark.parametrize(("bet", "left"), [(5, 495), (500, 0)])
def test_the_limits_and_the_whole_bankroll_may_be_bet(bet, left):
    game = deal(VEGAS, bet=bet, bankroll=500, player="T 6", dealer="9 9")
    assert game.bankroll == dollars(left)


def test_the_deal_goes_player_hole_player_upcard():
    round = BlackJackGame(VEGAS, Deck.stacked(cards("2 3 4 5"))).deal(dollars(10))
    assert format_cards(round.hand.cards) == "2S 4S"
    assert format_cards(round.dealer.cards) == "3S 5S"
    assert str(round.upcard) == "5S"


@pytest.mark.parametrize("move", Move)
def test_the_bet_comes_before_any_move(move):
    game = BlackJackGame(VEGAS, Deck(6))
    assert game.legal_moves == []
    with pytest.raises(IllegalMove, match="Place a bet first"):
        game.play(move)


def test_there_is_no_second_deal_in_mid_hand():
    game = deal(VEGAS, player="T 6", dealer="9 9", draws="2 3 4 5")
    before = copy.deepcopy(vars(game))
    with pytest.raises(IllegalMove, match="Finish this hand first"):
        game.deal(dollars(10))
    assert vars(game) == before
