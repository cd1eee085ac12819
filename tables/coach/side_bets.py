"""What a side bet is worth, exactly, for any unseen cards."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import comb, prod

from tables.engine import PACK, Card, Malformed, SideBet
from tables.engine.cards import RANKS, SUITS
from tables.engine.side_bets import (
    COLOURED_PAIR,
    FLUSH,
    MIXED_PAIR,
    PERFECT_PAIR,
    STRAIGHT,
    STRAIGHTS,
    THREE_OF_A_KIND,
    Prize,
)

_Copies = dict[str, list[int]]  # of each rank, in the order of SUITS


def side_bet_value(bet: SideBet, unseen: Mapping[Card, int]) -> float:
    """The average gain on a bet of 1, given the copies of each card that are unseen."""
    return sum(odds * (prize.pays + 1) for prize, odds in prize_chances(bet, unseen).items()) - 1


@cache
def full_shoe_value(bet: SideBet, decks: int) -> float:
    return side_bet_value(bet, Counter(PACK * decks))


def prize_chances(bet: SideBet, unseen: Mapping[Card, int]) -> dict[Prize, float]:
    copies = {rank: [0] * len(SUITS) for rank in RANKS}
    for card, count in unseen.items():
        copies[card.rank][SUITS.index(card.suit)] = count
    cards, ways = (2, _pairs(copies)) if bet == SideBet.PAIRS else (3, _three_cards(copies))
    if not (deals := comb(sum(unseen.values()), cards)):
        raise Malformed(f"{SideBet(bet).label} needs {cards} unseen cards or more.")
    return {prize: count / deals for prize, count in ways.items()}


def _pairs(copies: _Copies) -> dict[Prize, int]:
    ways = dict.fromkeys(SideBet.PAIRS.pay_table, 0)
    for spades, hearts, diamonds, clubs in copies.values():
        ways[PERFECT_PAIR] += sum(comb(count, 2) for count in (spades, hearts, diamonds, clubs))
        ways[COLOURED_PAIR] += spades * clubs + hearts * diamonds
        ways[MIXED_PAIR] += (spades + clubs) * (hearts + diamonds)
    return ways


def _three_cards(copies: _Copies) -> dict[Prize, int]:
    """Three cards of a suit count as a flush only if they make nothing else."""
    flushes = 0
    for suit in range(len(SUITS)):
        suited = {rank: counts[suit] for rank, counts in copies.items()}
        flushes += comb(sum(suited.values()), 3) - _trips(suited) - _straights(suited)
    ranks = {rank: sum(counts) for rank, counts in copies.items()}
    return {THREE_OF_A_KIND: _trips(ranks), STRAIGHT: _straights(ranks), FLUSH: flushes}


def _trips(ranks: Mapping[str, int]) -> int:
    return sum(comb(count, 3) for count in ranks.values())


def _straights(ranks: Mapping[str, int]) -> int:
    return sum(prod(ranks[rank] for rank in straight) for straight in STRAIGHTS)
