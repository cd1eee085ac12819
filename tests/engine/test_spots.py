"""Several spots from one bankroll, and side bets."""

import copy
import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given

from tables.coach import Position
from tables.engine import (
    CLASSIC,
    HOME6,
    PACK,
    VEGAS,
    Bet,
    BlackJackGame,
    Deck,
    IllegalBet,
    IllegalMove,
    Move,
    Round,
    SharedGame,
    SideBet,
    Stakes,
    describe_result,
    dollars,
)
from tables.engine.checking import Mismatch, check_round, check_shared_round
from tables.engine.wording import describe_missed_insurance

from .helpers import cards, play, with_rules
from .test_random_play import new_seeds, players, quick, tables

PAIRS, THREE = SideBet


def bet(amount, pairs=0, three=0, circle=""):
    sides = {PAIRS: dollars(pairs), THREE: dollars(three)}
    return Bet(dollars(amount), {kind: cents for kind, cents in sides.items() if cents}, circle)


def dealt(codes, *bets, bankroll=1000, table=VEGAS):
    game = BlackJackGame(table, Deck.stacked(cards(codes)), bankroll=dollars(bankroll))
    game.deal(*bets)
    return game


@pytest.mark.parametrize(
    ("kind", "codes", "pays"),
    [
        (PAIRS, "8S 8S 2D", 25),
        (PAIRS, "8S 8C 2D", 12),
        (PAIRS, "8H 8D 2D", 12),
        (PAIRS, "8S 8D 2D", 6),
        (PAIRS, "KS QS KS", None),
        (THREE, "2H 9H KH", 9),
        (THREE, "7S 7D 7H", 9),
        (THREE, "3S AD 2H", 9),
        (THREE, "AS QD KH", 9),
        (THREE, "KS AD 2H", None),
        (THREE, "TS JD KH", None),
        (THREE, "7S 7D 8H", None),
    ],
)
def test_the_pay_tables(kind, codes, pays):
    prize = kind.prize_for(*cards(codes))
    assert (prize and prize.pays) == pays


@pytest.mark.parametrize(
    ("dealer", "moves", "hand_net"),
    [("9 9", "stand", 0), ("9 9", "hit", -10), ("9 9", "surrender", -5), ("A K", "", -10)],
)
def test_a_side_bet_pays_whatever_then_happens_to_the_hand(dealer, moves, hand_net):
    hole, up = dealer.split()
    game = play(dealt(f"9H {hole} 9C {up} K", bet(10, pairs=5)), moves)
    assert game.bankroll - dollars(1000) == game.net == dollars(30 + hand_net)


def test_what_a_side_bet_wins_can_pay_for_a_split():
    game = dealt("8H 9 8C 9 2", bet(10, pairs=2), bankroll=12)
    assert game.bankroll == dollars(14)
    assert Move.SPLIT in game.legal_moves


def test_each_spot_splits_up_to_the_limit_by_itself_and_sees_every_card():
    game = dealt("8 9 T 8 9 7 2 3 4", bet(10), bet(20), table=with_rules(VEGAS, max_hands=2))
    play(game, "split stand stand")
    assert Move.SURRENDER in game.legal_moves
    assert Position.of(game).hands == 1
    assert game.unseen == (0, 0, 0, 1, 0, 0, 0, 0, 0, 1)
    play(game, "split")
    assert [hand.bet for hand in game.round.hands] == [1000, 1000, 2000, 2000]
    assert game.round.move_bets == [1000, 1000, 1000, 2000]


def test_insurance_passes_over_a_spot_that_the_chips_left_cannot_insure():
    game = dealt("T T T 9 9 9 9 A", bet(10), bet(100), bet(10), bankroll=130)
    play(game, "insure insure")
    assert [spot.insurance for spot in game.round.spots] == [500, 0, 500]
    assert (game.round.active, game.bankroll) == (0, 0)
    note = "Insurance costs $50, and you had too few chips for it."
    assert describe_missed_insurance(game.round, game.rules) == note


@pytest.mark.parametrize(
    ("table", "bets", "cause"),
    [
        (VEGAS, [bet(5)] * 4, "3 hands at most"),
        (CLASSIC, [bet(5)] * 2, "one hand at most"),
        (HOME6, [bet(5, pairs=1)], "no side bets"),
        (with_rules(VEGAS, decks=1), [bet(5, pairs=1)], "2 decks or more"),
        (with_rules(VEGAS, decks=1), [bet(5)] * 3, "2 hands at most"),
        (VEGAS, [bet(5), bet(4)], r"Spot 2: The minimum bet is \$5"),
        (VEGAS, [bet(0, pairs=1)], "needs a bet on its hand"),
        (VEGAS, [bet(5, pairs=6)], r"Perfect Pairs takes \$1 to \$5"),
        (VEGAS, [bet(200, three=101)], r"21\+3 takes \$1 to \$100"),
        (VEGAS, [Bet(500, {PAIRS: 150})], "whole dollars"),
        (VEGAS, [bet(200), bet(100, 5, circle="right")], r"Right circle: You are \$5 short"),
    ],
)
def test_a_refused_bet_names_its_cause_and_takes_nothing(table, bets, cause):
    game = BlackJackGame(table, Deck(table.rules.decks), bankroll=dollars(300))
    with pytest.raises(IllegalBet, match=cause):
        game.deal(*bets)
    assert (game.bankroll, game.round, game.deck.position) == (dollars(300), None, 0)


def test_several_spots_need_the_cards_that_as_many_seats_would():
    game = BlackJackGame(with_rules(VEGAS, decks=2, reshuffle_at="7/8"), Deck(2, position=85))
    with pytest.raises(IllegalMove, match="Too few cards are left for 3 hands"):
        game.deal(500, 500, 500)
    assert len(game.deal(500, 500).spots) == 2


def test_format_2_adds_the_spots():
    game = play(dealt("8H T 9 8C 9 9", bet(10, 5, circle="left"), bet(5)), "stand stand")
    record = game.round.to_record()
    assert (record["format"], record["bet_cents"]) == (2, 1500)
    assert [hand["spot"] for hand in record["hands"]] == [0, 1]
    uninsured = {"insurance_cents": 0, "insurance_payout_cents": 0}
    pair = {"name": "pairs", "bet_cents": 500, "prize": "mixed pair", "payout_cents": 3500}
    assert record["spots"] == [
        {"circle": "left", "bet_cents": 1000, **uninsured, "side_bets": [pair]},
        {"circle": "", "bet_cents": 500, **uninsured, "side_bets": []},
    ]
    record["spots"][0]["side_bets"][0]["payout_cents"] = 13000
    with pytest.raises(Mismatch, match=r"side_bets\[0\].payout_cents is recorded as 13000"):
        check_round(VEGAS, Deck.stacked(game.round.cards), record, bankroll=dollars(100))


def test_a_seat_at_a_shared_table_takes_side_bets():
    order = cards("8H T 9 8C 9 9")
    game = SharedGame(VEGAS, Deck.stacked(order), [dollars(100)] * 2)
    record = game.deal([bet(10, pairs=5), dollars(10)]).to_record()
    assert [seat.bankroll for seat in game.seats] == [dollars(120), dollars(90)]
    assert check_shared_round(VEGAS, Deck.stacked(order), record, [10000] * 2) == game.round


@pytest.mark.parametrize(
    ("codes", "bets", "moves", "sentence"),
    [
        (
            "9H 9 9C 9",
            [bet(10, pairs=5, three=1)],
            "stand",
            "Dealer stood on 18 against your 18. Push: your $10 comes back. Perfect Pairs wins "
            "$30: mixed pair. 21+3 wins $9: three of a kind. In all you win $39.",
        ),
        (
            "A T K K 9 A",
            [bet(10), bet(20)],
            "insure insure",
            "Dealer has blackjack. You take even money, lose on 19. Insurance pays $20. "
            "In all you win $10.",
        ),
        (
            "A T 9 K 9 9",
            [bet(10, pairs=1), bet(20, pairs=2)],
            "stand",
            "Dealer stood on 18. You win with blackjack, win on 19. Side bets lose $3. "
            "In all you win $32.",
        ),
    ],
)
def test_a_result_covers_every_wager(codes, bets, moves, sentence):
    assert describe_result(play(dealt(codes, *bets), moves).round) == sentence


def random_bets(table, player):
    amounts = [player.randint(5, 15) for _ in range(player.randint(1, table.max_spots))]
    most = 5 if table.side_bets else 0
    return [bet(amount, player.randint(0, most), player.randint(0, most)) for amount in amounts]


@quick
@given(tables(), players)
def test_chips_and_cards_are_conserved_with_a_bankroll_that_is_often_too_small(table, player):
    table = replace(table, stakes=Stakes())
    deck = Deck(table.rules.decks, new_seeds(player))
    for _ in range(8):
        bets = random_bets(table, player)
        total = sum(each.total for each in bets)
        chips = total + dollars(player.randint(-3, 15))
        if table.rules.needs_shuffle(deck.position, len(bets)):
            deck.shuffle(new_seeds(player))
        game, before = BlackJackGame(table, deck, bankroll=chips), copy.deepcopy(deck)
        if chips < total:
            with pytest.raises(IllegalBet):
                game.deal(*bets)
            assert (game.bankroll, deck) == (chips, before)
            continue
        round = game.deal(*bets)
        while game.in_round:
            assert game.bankroll == chips + round.net >= 0
            stored = Round.from_record(json.loads(json.dumps(round.to_record())))
            assert stored == round
            game = BlackJackGame(table, deck, bankroll=game.bankroll, round=stored)
            eager = [Move.SPLIT] * 8 if Move.SPLIT in game.legal_moves else []
            round = game.play(player.choice(game.legal_moves + eager))
        assert game.bankroll == chips + sum(map(round.net_on, range(len(bets)))) >= 0
        assert [spot.placed for spot in round.spots] == bets
        held = [card for hand in (round.dealer, *round.hands) for card in hand.cards]
        assert Counter(held + deck.shoe + deck.discards) == Counter(PACK * table.rules.decks)
        assert check_round(table, before, round.to_record(), bankroll=chips) == round
