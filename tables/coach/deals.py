"""A whole round before it is dealt: every two-card hand against every upcard."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .cells import TWO_CARD_HANDS, Cell, cell_of
from .draws import ANY, BLACKJACK, TWENTY_ONE, Floats
from .outlook import MOVES, Outlook, barred
from .shoe import ACE, TEN, VALUES, Mix, without
from .splits import SplitHand, split_gain

Values = dict[Move, float]

_BLACKJACK = TWO_CARD_HANDS.index((ACE, TEN))
_ORDERS = np.array([len(set(hand)) for hand in TWO_CARD_HANDS])
# By card, then by the other card: the place of that hand in TWO_CARD_HANDS.
_PLACES = np.array([[TWO_CARD_HANDS.index((min(a, b), max(a, b))) for b in VALUES] for a in VALUES])

# A split's first estimate has one card too many in the shoe. On random shoes that moved it by
# less than half of this, divided by the number of cards.
_SPLIT_DOUBT = 12


class Deal(NamedTuple):
    hand: tuple[int, int]
    chance: float  # of this hand and upcard
    values: Values  # after any peek


class Opening:
    """The two-card hands against one upcard, in the order of TWO_CARD_HANDS.

    `shoe` still holds the upcard. Gains are weighted, as in `Outlook`. A split that is far from
    best is only estimated, unless `every_split` is asked for.
    """

    def __init__(self, rules: Rules, upcard: int, shoe: Mix, *, every_split: bool = False) -> None:
        self.rules, self.upcard, self.shoe = rules, upcard, without(shoe, [upcard])
        self.chance = shoe[upcard - 1] / sum(shoe)
        self._every_split = every_split
        outlook = Outlook(rules, (), upcard, self.shoe)
        rows = outlook.draws.by_size[2]
        self._chances, self._reach = outlook.chances[rows], outlook.reach[rows]
        self._gains = outlook.gains(rows)
        self._legal, not_legal = _first_moves(rules, upcard)
        self._unsplit = (self._gains + not_legal).max(axis=1)
        self._splits = {
            pair: self._price_split(card, self._unsplit[pair])
            for card, pair in zip(VALUES, _PLACES.diagonal().tolist(), strict=True)
            if Move.SPLIT in self._legal[pair] and self._reach[pair] > 0
        }

    def deals(self) -> Iterator[Deal]:
        """The value of every move, for each hand that has one. The shoe must hold them all."""
        values = (self._gains / self._reach[:, None]).tolist()
        chances = (self.chance * _ORDERS * self._chances[:, ANY]).tolist()
        for place, (hand, moves) in enumerate(zip(TWO_CARD_HANDS, self._legal, strict=True)):
            every = dict(zip(MOVES, values[place], strict=True))
            if place in self._splits:
                every[Move.SPLIT] = self._splits[place] / float(self._reach[place])
            if moves:
                yield Deal(hand, chances[place], {move: every[move] for move in moves})

    def edge(self) -> float:
        """The value of the round with best play, given the upcard."""
        best = self._unsplit.copy()
        for pair, gain in self._splits.items():
            best[pair] = max(best[pair], gain)
        best -= self._chances[:, ANY] - self._reach  # the bets that a peek takes

        endings = self._chances[_BLACKJACK]
        ties = endings[BLACKJACK] + self.rules.equal_totals_push * endings[TWENTY_ONE]
        best[_BLACKJACK] = (endings[ANY] - ties) * float(self.rules.blackjack_ratio)
        return float(best.dot(_ORDERS))

    def _price_split(self, card: int, unsplit: float) -> float:
        """The weighted gain of a split. `unsplit` is that of the pair's best other move."""
        cards, shoe = sum(self.shoe), without(self.shoe, (card, card))
        chance = float(self._chances[_PLACES[card - 1, card - 1], ANY])
        estimate = None
        if not self._every_split:
            # The hands that it makes are all here already, but for the pair's other card.
            gains = self._gains.take(_PLACES[card - 1], axis=0) * (cards / self.shoe[card - 1])
            estimate = SplitHand.of(self.rules, card, gains)
            if chance * (2 * estimate.any_card + _SPLIT_DOUBT / cards) < unsplit:
                return chance * 2 * estimate.any_card
        return chance * split_gain(self.rules, card, self.upcard, shoe, 1, estimate)


def deals_by_cell(openings: Iterable[Opening]) -> dict[Cell, list[Deal]]:
    cells = defaultdict(list)
    for opening in openings:
        for deal in opening.deals():
            cells[cell_of(deal.hand, opening.upcard)].append(deal)
    return cells


def average(deals: list[Deal]) -> Values:
    """Each move's value over the hands of one cell, by their chance."""
    chance = sum(deal.chance for deal in deals)
    return {
        move: sum(deal.chance / chance * deal.values[move] for deal in deals)
        for move in deals[0].values
    }


@lru_cache(maxsize=160)
def _first_moves(rules: Rules, upcard: int) -> tuple[list[list[Move]], Floats]:
    legal = [rules.moves_for(hand, upcard=upcard) for hand in TWO_CARD_HANDS]
    return legal, barred(legal)
