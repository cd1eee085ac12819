import pytest

from tables.engine import VEGAS, Deck, Move, SharedGame, dollars
from tables.felt.laying import lay_out, lay_out_shared
from tables.felt.narration import narrate
from tables.felt.pieces import FeltSeat
from tests.engine.helpers import cards, deal

SEATS = [FeltSeat("Ann"), FeltSeat(vacant=True), FeltSeat("Bob", mine=True)]


@pytest.fixture
def game():
    """Ann has 8 8 and Bob 10 9, against a 7 with a king in the hole."""
    game = SharedGame(VEGAS, Deck.stacked(cards("8S TD KC 8H 9D 7C 3S 2S")), [dollars(100)] * 2)
    game.deal([dollars(10), dollars(20)])
    return game


def beats_of(spot):
    return [placed.dealt for placed in spot.cards]


def test_every_seats_cards_come_in_deal_order(game):
    felt = lay_out_shared(game.round, SEATS, [0, 2], since=0)
    ann, vacant, bob = felt.seats
    assert [beats_of(spot) for spot in (*ann.hands, *bob.hands)] == [[1, 4], [2, 5]]
    assert beats_of(felt.dealer) == [3, 6]
    assert (vacant.hands, felt.dealer.cards[0].card) == ([], None)
    assert narrate(felt).endswith("Dealer: 7 of clubs. Total 7. Ann to play.")


def test_only_the_seat_to_play_has_an_active_hand(game):
    game.play(0, Move.SPLIT)
    ann, _, bob = lay_out_shared(game.round, SEATS, [0, 2]).seats
    assert (ann.turn, bob.turn) == (True, False)
    assert [(spot.total, spot.active) for spot in ann.hands] == [("11", True), ("8", False)]
    game.play(0, Move.STAND), game.play(0, Move.STAND)
    ann, _, bob = lay_out_shared(game.round, SEATS, [0, 2]).seats
    assert (ann.turn, bob.turn, [spot.active for spot in ann.hands]) == (False, True, [False] * 2)


def test_the_result_is_the_viewers_and_a_watcher_has_none(game):
    game.play(0, Move.STAND), game.play(1, Move.STAND)
    felt = lay_out_shared(game.round, SEATS, [0, 2])
    assert [seat.net for seat in felt.seats] == [-1000, None, 2000]
    assert felt.result.endswith("You win $20.")
    watched = lay_out_shared(game.round, [FeltSeat("Ann")], [0, None])
    assert (watched.settled, watched.result, watched.hands) == (True, "", [])


def test_hidden_totals_are_not_read_out_either(game):
    felt = lay_out_shared(game.round, SEATS, [0, 2], since=0)
    felt.hide_totals()
    assert "You: 10 of diamonds, 9 of diamonds. Dealer: 7 of clubs." in narrate(felt)
    assert {placed.total for placed in felt.hands[0].cards} == {""}


def test_the_peek_takes_a_beat_and_a_double_adds_a_stack():
    game = deal(VEGAS, player="6 5", dealer="7 K", draws="9")
    assert lay_out(game.round, since=0).dealer.cards[0].peeked == 5
    game.play(Move.DOUBLE)
    assert lay_out(game.round).hands[0].stacks == [dollars(10)] * 2


def test_a_bust_is_marked_while_the_others_play_on():
    game = SharedGame(VEGAS, Deck.stacked(cards("TS TD KC 6H 9D 7C 9S")), [dollars(100)] * 2)
    game.deal([dollars(10), dollars(20)])
    ann, _, bob = lay_out_shared(game.play(0, Move.HIT), SEATS, [0, 2]).seats
    assert [seat.hands[0].outcome_label for seat in (ann, bob)] == ["Bust", ""]
    assert (bob.turn, ann.net) == (True, None)
