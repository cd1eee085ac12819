import pytest

from tables.engine import VEGAS, IllegalMove, Move, Outcome, dollars, format_cards

from .helpers import deal, play, ranks, with_rules

RESPLIT_ACES = with_rules(VEGAS, resplit_aces=True)


def hands(game):
    return [ranks(hand) for hand in game.round.hands]


@pytest.mark.parametrize(("player", "allowed"), [("8 8", True), ("K T", True), ("9 T", False)])
def test_a_pair_is_two_cards_of_equal_value(player, allowed):
    assert (Move.SPLIT in deal(VEGAS, player=player, dealer="T 8").legal_moves) is allowed


def test_no_split_after_a_hit():
    with pytest.raises(IllegalMove, match="only two cards of equal value"):
        play(deal(VEGAS, player="4 4", dealer="T 8", draws="4"), "hit split")


def test_each_hand_gets_its_next_card_when_its_turn_comes():
    game = play(deal(VEGAS, player="8 8", dealer="T 8", draws="2 9 3"), "split")
    assert (hands(game), game.bankroll) == (["8 2", "8"], dollars(980))
    assert hands(play(game, "hit stand")) == ["8 2 9", "8 3"]


def test_the_second_card_starts_a_hand_directly_to_the_right():
    game = play(deal(VEGAS, player="8S 8H", dealer="T 8", draws="8D 2C"), "split split")
    assert [format_cards(hand.cards) for hand in game.round.hands] == ["8S 2C", "8D", "8H"]


@pytest.mark.parametrize("most", [1, 2, 3, 4])
def test_splitting_stops_at_the_tables_number_of_hands(most):
    game = deal(with_rules(VEGAS, max_hands=most), player="8 8", dealer="T 8", draws="8 8 8")
    play(game, "split " * (most - 1))
    with pytest.raises(IllegalMove, match=f"no splitting|{most} hands at most"):
        game.play(Move.SPLIT)


def test_a_split_needs_the_chips():
    game = play(deal(VEGAS, bankroll=20, player="8 8", dealer="T 8", draws="8"), "split")
    with pytest.raises(IllegalMove, match=r"another \$10 to split"):
        game.play(Move.SPLIT)


def test_21_after_a_split_is_not_blackjack():
    game = play(deal(VEGAS, player="A A", dealer="T 6", draws="K 9 4"), "split")
    assert game.outcomes == [Outcome.WIN, Outcome.PUSH]
    assert game.net == dollars(10)


def test_a_split_ten_that_draws_an_ace_ties_a_drawn_21():
    game = play(deal(VEGAS, player="K K", dealer="T 6", draws="A A 5"), "split")
    assert game.outcomes == [Outcome.PUSH, Outcome.PUSH]


def test_split_aces_take_one_card_each_even_another_ace():
    game = play(deal(VEGAS, player="A A", dealer="T 8", draws="A 2"), "split")
    assert (hands(game), game.in_round) == (["A A", "A 2"], False)


def test_an_ace_drawn_to_another_split_card_plays_on():
    game = play(deal(VEGAS, player="5 5", dealer="T 8", draws="A"), "split")
    assert game.legal_moves == [Move.HIT, Move.STAND, Move.DOUBLE]


@pytest.mark.parametrize(
    ("move", "result"), [("split", ["A 9", "A 8", "A 7"]), ("stand", ["A A", "A 9"])]
)
def test_with_resplit_aces_a_second_ace_is_split_or_stood_on(move, result):
    game = play(deal(RESPLIT_ACES, player="A A", dealer="T 8", draws="A 9 8 7"), "split")
    assert game.legal_moves == [Move.STAND, Move.SPLIT]
    assert (hands(play(game, move)), game.in_round) == (result, False)


@pytest.mark.parametrize(
    ("table", "bankroll"), [(RESPLIT_ACES, 20), (with_rules(RESPLIT_ACES, max_hands=2), 1000)]
)
def test_a_second_ace_that_cannot_be_split_stands_by_itself(table, bankroll):
    game = deal(table, bankroll=bankroll, player="A A", dealer="T 8", draws="A 9")
    assert play(game, "split").outcomes == [Outcome.LOSE, Outcome.WIN]
