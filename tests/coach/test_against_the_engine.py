"""Deal every order of a tiny shoe through the real engine, and expect the solver's values."""

from collections import defaultdict
from statistics import fmean

import pytest

from tables.coach import Position, advise, build_book, shoe_edge, solve
from tables.engine import CLASSIC, DOWNTOWN, EUROPE, HOME1, VEGAS, Move, Phase
from tests.engine.helpers import deal, with_rules

from .helpers import counts, position

TABLES = {
    "classic": CLASSIC,
    "home": with_rules(HOME1, decks=2),
    "peek": with_rules(VEGAS, max_hands=2, insurance=False),
    "soft 17": with_rules(DOWNTOWN, max_hands=2, insurance=False, double_after_split=False),
    "no peek": with_rules(HOME1, equal_totals_push=False, double="9-11"),
    "peek and equal totals": with_rules(HOME1, dealer_peeks=True),
    "no hole card": with_rules(EUROPE, insurance=False, double="10-11"),
    "early surrender": with_rules(HOME1, surrender=True, no_surrender_against_ace=True),
    "hit split aces": with_rules(HOME1, hit_split_aces=True, equal_totals_push=False),
}
CHARLIES = [
    with_rules(TABLES["peek"], charlie=5),
    with_rules(TABLES["no hole card"], charlie=6),
    with_rules(HOME1, charlie=5),
    with_rules(HOME1, charlie=7),
]


def orders(unseen):
    """Each different order of these cards, all equally likely."""
    found = {()}
    for card in unseen.split():
        found = {
            (*order[:at], card, *order[at:]) for order in found for at in range(len(order) + 1)
        }
    return sorted(found)


def played(table, hand, upcard, order, moves=()):
    """The first card of the order is the hole card, if there is one."""
    holes = 0 if table.rules.no_hole_card else 1
    dealer, draws = " ".join([*order[:holes], upcard]), " ".join(order[holes:])
    game = deal(table, player=hand, dealer=dealer, draws=draws)
    for move in moves:
        game.play(move)
    return game


def first_hand_gain(table, hand, upcard, deals, moves):
    """What the first hand gains over these deals, played as well as its own cards allow."""
    gain, open_deals, legal = 0.0, defaultdict(list), {}
    for order in deals:
        game = played(table, hand, upcard, order, moves)
        first = game.round.hands[0]
        if game.in_round and game.round.active == 0:
            open_deals[first.values].append(order)
            legal[first.values] = game.legal_moves
            continue
        while game.in_round:
            game.play(Move.STAND)
        gain += (first.payout - first.bet) / game.round.bet
    for seen, alike in open_deals.items():
        gain += max(
            first_hand_gain(table, hand, upcard, alike, [*moves, move]) for move in legal[seen]
        )
    return gain


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize(
    ("hand", "upcard", "unseen"),
    [
        ("T 2", "T", "A 4 5 9 T"),
        ("6 4", "A", "A 6 6 T T"),
        ("A 6", "6", "A 4 T T T"),
        ("9 9", "T", "A 2 T T T T T"),
        ("A A", "A", "6 9 T T T T T T T"),
    ],
)
def test_every_deal_averages_to_the_solvers_value(table, hand, upcard, unseen):
    assert_agreement(table, hand, upcard, unseen)


@pytest.mark.parametrize("table", CHARLIES)
@pytest.mark.parametrize(
    ("hand", "upcard", "unseen"),
    [
        ("2 3", "T", "A 2 2 2 T T"),
        ("A 2", "A", "A A 6 T T T"),  # to a soft 21 that may not be hit
        ("2 4", "A", "2 3 T T T"),  # to a Charlie of 21, against a blackjack
        ("2 2", "9", "2 2 2 T T T T T T"),
    ],
)
def test_with_a_charlie_rule_too(table, hand, upcard, unseen):
    assert_agreement(table, hand, upcard, unseen)


@pytest.mark.parametrize("pays", ["7:5", "1:1"])
@pytest.mark.parametrize("name", ["peek", "no hole card", "early surrender"])
def test_every_deal_of_a_whole_round_averages_to_the_edge(name, pays):
    table = with_rules(TABLES[name], max_hands=1, blackjack_pays=pays)
    unseen, dealt = "A 6 9 T T T", defaultdict(list)
    for first, second, upcard, *order in orders(unseen):
        dealt[f"{first} {second}", upcard].append(order)
    gain = sum(first_hand_gain(table, *shown, deals, []) for shown, deals in dealt.items())
    assert shoe_edge(table.rules, counts(unseen)) == pytest.approx(gain / len(orders(unseen)))


def assert_agreement(table, hand, upcard, unseen):
    deals = [order for order in orders(unseen) if played(table, hand, upcard, order).in_round]
    game = played(table, hand, upcard, deals[0])
    values = {
        move: first_hand_gain(table, hand, upcard, deals, [move]) / len(deals)
        for move in game.legal_moves
    }
    if Move.SPLIT in values:
        values[Move.SPLIT] *= 2
    odds = solve(Position.of(game))
    assert not odds.approximate
    assert odds.values == pytest.approx(values, abs=1e-12)


@pytest.mark.parametrize("max_hands", [3, 4])
@pytest.mark.parametrize("upcard", ["6", "T"])
def test_always_resplitting_aces_averages_to_the_solvers_value(max_hands, upcard):
    table = with_rules(VEGAS, resplit_aces=True, max_hands=max_hands)
    unseen, gains = "A A A A 7 T T T T T", []
    for order in orders(unseen):
        game = played(table, "A A", upcard, order)
        if game.in_round:
            while game.in_round:
                game.play(Move.SPLIT)
            gains.append(game.net / game.round.bet)
    odds = solve(position(table, "A A", upcard, unseen=unseen))
    assert odds.values[Move.SPLIT] == pytest.approx(fmean(gains), abs=1e-12)


@pytest.mark.parametrize(("table", "then"), [(VEGAS, []), (EUROPE, [Move.STAND])])
def test_insurance_averages_to_the_solvers_value(table, then):
    moves = [Move.INSURE, *then]
    games = [played(table, "T 9", "A", order, moves) for order in orders("7 8 9 T T")]
    gain = fmean((game.round.insurance_payout - game.round.insurance) / 1000 for game in games)
    assert solve(position(table, "T 9", "A", unseen="7 8 9 T T")).insurance == pytest.approx(gain)


@pytest.mark.parametrize("upcard", ["7", "A"])
def test_the_coach_is_told_the_same_whatever_the_hole_card_and_the_order(upcard):
    games = [played(VEGAS, "T 6", upcard, order) for order in orders("A 2 5 9 T")]
    assert all((game.round.phase is Phase.INSURANCE) == (upcard == "A") for game in games)
    assert {Position.of(game) for game in games} == {
        position(VEGAS, "T 6", upcard, unseen="A 2 5 9 T")
    }
    first, *others = (advise(game, build_book(VEGAS.rules)) for game in games)
    assert all(other == first for other in others)
