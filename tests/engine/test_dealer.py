import pytest

from tables.engine import CLASSIC, DOWNTOWN, HOME1, VEGAS, Event, Outcome

from .helpers import deal, play, ranks, with_rules


@pytest.mark.parametrize(
    ("table", "start", "draws", "end"),
    [
        pytest.param(VEGAS, "T 6", "A 2", "T 6 A", id="draws on 16"),
        pytest.param(VEGAS, "T 7", "2", "T 7", id="stands on hard 17"),
        pytest.param(VEGAS, "2 3", "2 3 2 4 5 2", "2 3 2 3 2 4 5", id="keeps drawing"),
        pytest.param(VEGAS, "A 6", "2", "A 6", id="stands on soft 17"),
        pytest.param(VEGAS, "A 5", "T 2 2", "A 5 T 2", id="draws when soft 16 turns hard"),
        pytest.param(DOWNTOWN, "A 6", "2 2", "A 6 2", id="hits soft 17"),
        pytest.param(DOWNTOWN, "A 2", "4 3 2", "A 2 4 3", id="hits a three-card soft 17"),
        pytest.param(DOWNTOWN, "A 6", "T 2", "A 6 T", id="stands when soft 17 turns hard"),
        pytest.param(DOWNTOWN, "A 7", "2", "A 7", id="never hits soft 18"),
        pytest.param(DOWNTOWN, "T 7", "2", "T 7", id="never hits hard 17"),
    ],
)
def test_the_dealer_draws_to_17(table, start, draws, end):
    game = play(deal(table, player="T T", dealer=start, draws=draws), "stand")
    assert ranks(game.round.dealer) == end


def test_the_dealer_draws_even_when_ahead():
    game = play(deal(VEGAS, player="T 2", dealer="T 6", draws="K"), "stand")
    assert game.outcomes == [Outcome.WIN]


@pytest.mark.parametrize(
    ("player", "draws", "moves"),
    [
        pytest.param("T 6", "K 5", "hit", id="bust"),
        pytest.param("T 6", "5", "surrender", id="surrender"),
        pytest.param("A K", "5", "", id="blackjack"),
        pytest.param("8 8", "7 K 7 K 5", "split hit hit", id="every split hand bust"),
    ],
)
def test_with_no_hand_to_beat_the_dealer_draws_only_where_the_table_says(player, draws, moves):
    for always, dealer in ((False, "T 6"), (True, "T 6 5")):
        table = with_rules(VEGAS, dealer_always_plays=always)
        round = play(deal(table, player=player, dealer="T 6", draws=draws), moves).round
        assert ranks(round.dealer) == dealer
        assert Event.REVEAL in [step.action for step in round.steps]


def test_one_live_split_hand_makes_the_dealer_play():
    game = play(deal(HOME1, player="8 8", dealer="T 6", draws="T 7 K 4"), "split stand hit")
    assert game.outcomes == [Outcome.LOSE, Outcome.BUST]


def test_a_bust_loses_even_if_the_dealer_then_busts():
    game = play(deal(CLASSIC, player="T 6", dealer="T 6", draws="K K"), "hit")
    assert game.round.dealer.is_bust
    assert (game.outcomes, game.net) == ([Outcome.BUST], -1000)
