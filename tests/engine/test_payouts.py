import pytest

from tables.engine import TABLES, VEGAS, Outcome, dollars

from .helpers import deal, play, with_rules


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize(
    ("player", "moves", "outcome", "returned"),
    [
        ("T 9", "stand", Outcome.WIN, 20),
        ("T 8", "stand", Outcome.PUSH, 10),
        ("T 7", "stand", Outcome.LOSE, 0),
        ("T 7", "hit", Outcome.BUST, 0),
        ("A K", "", Outcome.BLACKJACK, 25),
    ],
)
def test_what_ten_dollars_returns_against_18(table, player, moves, outcome, returned):
    game = play(deal(table, player=player, dealer="T 8", draws="K"), moves)
    assert game.outcomes == [outcome]
    assert game.round.payout == dollars(returned)
    assert game.bankroll == dollars(990 + returned)


@pytest.mark.parametrize(
    ("pays", "bet", "cents"), [("3:2", 5, 750), ("3:2", 499, 74_850), ("6:5", 7, 840)]
)
def test_blackjack_is_paid_to_the_cent(pays, bet, cents):
    game = deal(with_rules(VEGAS, blackjack_pays=pays), bet=bet, player="A K", dealer="T 8")
    assert game.net == cents
