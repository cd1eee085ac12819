import pytest

from tables.engine import CLASSIC, HOME1, VEGAS, Event, Outcome, dollars

from .helpers import deal, play, ranks, with_rules

NO_PEEK = with_rules(VEGAS, dealer_peeks=False, surrender=False, insurance=False)


@pytest.mark.parametrize("table", [VEGAS, NO_PEEK, CLASSIC, HOME1])
def test_two_blackjacks_push(table):
    assert deal(table, player="A K", dealer="A Q").outcomes == [Outcome.PUSH]


def test_casino_blackjack_beats_the_dealers_drawn_21():
    table = with_rules(VEGAS, dealer_always_plays=True)
    game = deal(table, player="A K", dealer="T 6", draws="5")
    assert (game.round.dealer.total, game.net) == (21, dollars(15))


@pytest.mark.parametrize(("table", "outcome"), [(NO_PEEK, Outcome.LOSE), (HOME1, Outcome.PUSH)])
def test_a_drawn_21_against_the_dealers_blackjack(table, outcome):
    assert play(deal(table, player="7 7", dealer="A K", draws="7"), "hit").outcomes == [outcome]


@pytest.mark.parametrize(("draw", "net"), [("4", 15), ("5", 0), ("6", 15)])
def test_where_equal_totals_push_blackjack_is_paid_unless_the_dealer_reaches_21(draw, net):
    game = deal(HOME1, player="A K", dealer="T 6", draws=draw)
    assert (ranks(game.round.dealer), game.net) == (f"T 6 {draw}", dollars(net))


def test_a_three_card_21_wins_even_money():
    assert play(deal(VEGAS, player="7 7", dealer="T 8", draws="7"), "hit").net == dollars(10)


@pytest.mark.parametrize(("dealer", "moves"), [("A K", ""), ("K A", "decline")])
def test_the_peek_ends_the_round_on_a_dealer_blackjack(dealer, moves):
    assert play(deal(VEGAS, player="6 5", dealer=dealer), moves).outcomes == [Outcome.LOSE]


@pytest.mark.parametrize(("table", "upcard"), [(VEGAS, "9"), (NO_PEEK, "K"), (HOME1, "A")])
def test_a_peek_needs_the_rule_and_an_ace_or_ten(table, upcard):
    round = deal(table, player="6 5", dealer=f"5 {upcard}").round
    assert Event.PEEK not in [step.action for step in round.steps]


def test_without_the_peek_doubled_and_split_bets_are_at_risk():
    game = play(deal(NO_PEEK, player="8 8", dealer="A K", draws="3 9 T"), "split double stand")
    assert game.net == dollars(-30)
