from tables.engine import CLASSIC, HOME1, VEGAS, Move, Outcome, dollars

from .helpers import deal, play, ranks


def test_a_hit_below_21_leaves_the_hand_open():
    game = play(deal(VEGAS, player="5 5", dealer="T 8", draws="T"), "hit")
    assert game.legal_moves == [Move.HIT, Move.STAND]


def test_21_ends_the_hand_by_itself():
    game = play(deal(VEGAS, player="T 6", dealer="T 8", draws="5"), "hit")
    assert game.outcomes == [Outcome.WIN]


def test_soft_21_ends_the_hand_too():
    game = play(deal(VEGAS, player="A 5", dealer="T 8", draws="5"), "hit")
    assert game.outcomes == [Outcome.WIN]


def test_a_bust_ends_the_hand_and_loses_the_bet():
    game = play(deal(VEGAS, player="T 6", dealer="T 8", draws="6"), "hit")
    assert (game.outcomes, game.bankroll) == ([Outcome.BUST], dollars(990))


def test_a_player_may_stand_on_any_total():
    game = play(deal(HOME1, player="2 3", dealer="T 8"), "stand")
    assert ranks(game.round.hand) == "2 3"
    assert game.outcomes == [Outcome.LOSE]


def test_classic_offers_only_hit_and_stand():
    assert deal(CLASSIC, player="5 5", dealer="6 A").legal_moves == [Move.HIT, Move.STAND]
