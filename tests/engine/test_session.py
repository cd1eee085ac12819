import pytest

from tables.engine import VEGAS, Score

from .helpers import deal, play


def test_the_score_counts_each_split_hand():
    game = deal(VEGAS, player="8 8", dealer="T 8", draws="8 A T 9")
    assert play(game, "split split stand stand stand").score == Score(wins=1, losses=1, ties=1)


@pytest.mark.parametrize(
    ("player", "moves", "score"),
    [
        ("A K", "", Score(wins=1)),
        ("T 6", "hit", Score(losses=1)),
        ("T 6", "surrender", Score(losses=1)),
    ],
)
def test_blackjack_is_a_win_and_a_bust_or_surrender_is_a_loss(player, moves, score):
    assert play(deal(VEGAS, player=player, dealer="T 8", draws="K"), moves).score == score


@pytest.mark.parametrize(("bankroll", "broke"), [(15, False), (14, True)])
def test_a_player_who_cannot_meet_the_minimum_is_broke(bankroll, broke):
    game = deal(VEGAS, bankroll=bankroll, player="T 7", dealer="T 8")
    assert not game.is_broke
    assert play(game, "stand").is_broke is broke
