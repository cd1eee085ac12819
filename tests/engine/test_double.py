import pytest

from tables.engine import CLASSIC, VEGAS, IllegalMove, Move, dollars

from .helpers import deal, play, ranks, with_rules


@pytest.mark.parametrize(("draw", "net"), [("9", 20), ("7", 0), ("2", -20)])
def test_a_double_is_one_more_bet_and_exactly_one_more_card(draw, net):
    game = play(deal(VEGAS, player="6 5", dealer="T 8", draws=f"{draw} 5"), "double")
    assert ranks(game.round.hand) == f"6 5 {draw}"
    assert game.bankroll == dollars(1000 + net)


def test_hard_20_may_double_and_bust():
    assert play(deal(VEGAS, player="K Q", dealer="T 8", draws="2"), "double").net == dollars(-20)


def test_a_double_may_go_past_the_maximum_bet():
    game = play(deal(VEGAS, bet=500, player="6 5", dealer="T 8", draws="T"), "double")
    assert game.net == dollars(1000)


@pytest.mark.parametrize(
    ("player", "allowed"),
    [("5 3", False), ("5 4", True), ("5 5", True), ("6 5", True), ("7 5", False), ("A 8", False)],
)
def test_9_to_11_means_hard_totals(player, allowed):
    game = deal(with_rules(VEGAS, double="9-11"), player=player, dealer="T 8")
    assert (Move.DOUBLE in game.legal_moves) is allowed


def test_no_double_after_a_hit():
    with pytest.raises(IllegalMove, match="two cards only"):
        play(deal(VEGAS, player="2 3", dealer="T 8", draws="6"), "hit double")


def test_no_double_at_classic():
    with pytest.raises(IllegalMove, match="no doubling"):
        play(deal(CLASSIC, player="6 5", dealer="T 8"), "double")


@pytest.mark.parametrize("allowed", [True, False])
def test_doubling_after_a_split_is_up_to_the_table(allowed):
    table = with_rules(VEGAS, double_after_split=allowed)
    game = play(deal(table, player="8 8", dealer="T 8", draws="3"), "split")
    assert (Move.DOUBLE in game.legal_moves) is allowed


def test_a_double_needs_the_chips():
    assert Move.DOUBLE in deal(VEGAS, bankroll=20, player="6 5", dealer="T 8").legal_moves
    with pytest.raises(IllegalMove, match=r"another \$10 to double"):
        play(deal(VEGAS, bankroll=19, player="6 5", dealer="T 8"), "double")
