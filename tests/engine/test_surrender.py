import pytest

from tables.engine import DOWNTOWN, VEGAS, IllegalMove, Outcome

from .helpers import deal, play, with_rules


def test_half_the_bet_comes_back_to_the_cent():
    game = play(deal(VEGAS, bet=15, player="T 6", dealer="9 T"), "surrender")
    assert (game.outcomes, game.bankroll) == ([Outcome.SURRENDER], 99_250)


def test_a_surrender_stands_though_the_dealer_then_busts():
    table = with_rules(VEGAS, dealer_always_plays=True)
    assert play(deal(table, player="T 6", dealer="6 T", draws="K"), "surrender").net == -500


@pytest.mark.parametrize("first", ["hit", "split"])
def test_only_the_first_two_cards_may_be_surrendered(first):
    game = play(deal(VEGAS, player="8 8", dealer="9 T", draws="2"), first)
    with pytest.raises(IllegalMove, match="only your first two cards"):
        play(game, "surrender")


def test_surrender_is_up_to_the_table():
    with pytest.raises(IllegalMove, match="no surrender"):
        play(deal(DOWNTOWN, player="T 6", dealer="9 T"), "surrender")
