import pytest

from tables.engine import HOME6, VEGAS, IllegalMove, Move, dollars

from .helpers import deal, play, with_rules


@pytest.mark.parametrize("hole", ["K", "5"])
@pytest.mark.parametrize("player", ["T 6", "A K"])
def test_an_ace_showing_brings_the_offer_before_anything_else(player, hole):
    game = deal(VEGAS, player=player, dealer=f"{hole} A")
    assert game.legal_moves == [Move.INSURE, Move.DECLINE]
    with pytest.raises(IllegalMove, match="Decide on insurance first"):
        game.play(Move.STAND)


@pytest.mark.parametrize(
    ("table", "dealer"),
    [(VEGAS, "5 K"), (HOME6, "5 A"), (with_rules(VEGAS, insurance=False), "5 A")],
)
def test_there_is_no_offer_without_the_rule_and_an_ace(table, dealer):
    with pytest.raises(IllegalMove, match="not on offer"):
        play(deal(table, player="T 6", dealer=dealer), "insure")


@pytest.mark.parametrize(("bankroll", "offered"), [(15, True), (14, False)])
def test_the_offer_needs_chips_for_half_the_bet(bankroll, offered):
    game = deal(VEGAS, bankroll=bankroll, player="T 6", dealer="5 A")
    assert (Move.INSURE in game.legal_moves) is offered


def test_insurance_costs_half_the_bet_and_pays_2_to_1():
    game = play(deal(VEGAS, bet=5, player="T 6", dealer="K A"), "insure")
    assert (game.round.insurance, game.round.insurance_payout) == (250, 750)
    assert game.bankroll == dollars(1000)


def test_insurance_does_not_cover_a_drawn_21():
    game = play(deal(VEGAS, player="T T", dealer="5 A", draws="5"), "insure stand")
    assert game.net == dollars(-15)


@pytest.mark.parametrize("hole", ["K", "5"])
def test_an_insured_blackjack_wins_even_money_either_way(hole):
    assert play(deal(VEGAS, player="A K", dealer=f"{hole} A"), "insure").net == dollars(10)


def test_an_insured_hand_may_still_surrender():
    assert play(deal(VEGAS, player="T 6", dealer="5 A"), "insure surrender").net == dollars(-10)


def test_insurance_is_offered_once():
    with pytest.raises(IllegalMove, match="not on offer"):
        play(deal(VEGAS, player="T 6", dealer="5 A"), "decline insure")
