"""The value of a split, with and without resplits."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .draws import Floats
from .outlook import Outlook, barred
from .shoe import ACE, VALUES, Mix, without

# One card fewer moves a hand's value by about 1 / (cards in the shoe), and bends its trend by
# the square of that. When that error, times the chance that it matters, is below this, the hand
# is not priced again but taken from the trend.
_NEGLIGIBLE = 2e-5


class SplitHand(NamedTuple):
    """The weighted gain of one hand of a split that is not split again."""

    any_card: float
    no_pair: float  # the part that comes from second cards of another value

    @classmethod
    def of(cls, rules: Rules, card: int, gains: Floats) -> "SplitHand":
        """`gains` has a row for each second card."""
        best = (gains + _barred_after_split(rules, card)).max(axis=1).tolist()
        return cls(sum(best), sum(best) - best[card - 1])

    def following(self, before: "SplitHand") -> "SplitHand":
        """The next hand on the straight line from `before` through this one."""
        return SplitHand(2 * self.any_card - before.any_card, 2 * self.no_pair - before.no_pair)


def split_gain(
    rules: Rules, card: int, upcard: int, shoe: Mix, hands: int, before: SplitHand | None = None
) -> float:
    """The weighted gain of splitting one of `hands` hands: never or always resplitting.

    `before` is the hand with one more such card in the shoe. If known, it starts the trend.
    """
    first = _split_hand(rules, card, upcard, shoe)
    never = 2 * first.any_card
    resplits = resplits_left(rules, card, hands + 1)
    if not resplits:
        return never

    # One hand's gain, times the chance that 0, 1, 2... given cards elsewhere match the pair.
    hand, chance, cards = first, 1.0, sum(shoe)
    any_card, no_pair = [first.any_card], [first.no_pair]
    for matches in range(1, 2 * resplits + 1):
        chance *= max(shoe[card - 1] + 1 - matches, 0) / max(cards + 1 - matches, 1)
        error = (max(matches, 2) / cards) ** 2 if before else matches / cards
        if chance * error > _NEGLIGIBLE:
            before, hand = hand, _split_hand(rules, card, upcard, without(shoe, [card] * matches))
        else:
            before, hand = hand, hand.following(before or hand)
        any_card.append(chance * hand.any_card)
        no_pair.append(chance * hand.no_pair)

    shares = _shares(resplits, waiting=2, matches=0, misses=0)
    return max(never, float(np.vdot(shares, [any_card, no_pair])))


@cache  # a few dozen entries
def _shares(resplits: int, waiting: int, matches: int, misses: int) -> Floats:
    """How often each figure counts in always resplitting: by field of SplitHand, then matches.

    Second cards go to the waiting hands, and each match is split while that is allowed.
    """
    if waiting and matches < resplits:
        matched = _shares(resplits, waiting + 1, matches + 1, misses)
        return matched + _shares(resplits, waiting - 1, matches, misses + 1)
    shares = np.zeros((2, 2 * resplits + 1))
    if waiting:
        shares[0] = waiting * _beside(resplits, matches, misses)
    if misses:
        shares[1] = misses * _beside(resplits, matches, misses - 1)
    return shares


def _beside(resplits: int, matches: int, misses: int) -> Floats:
    """A hand where so many other second cards match the pair, and so many do not."""
    if not misses:
        alone: Floats = np.eye(2 * resplits + 1)[matches]
        return alone
    # A miss is any card at all, less a match.
    return _beside(resplits, matches, misses - 1) - _beside(resplits, matches + 1, misses - 1)


def _split_hand(rules: Rules, card: int, upcard: int, shoe: Mix) -> SplitHand:
    outlook = Outlook(rules, (card,), upcard, shoe, one_card=takes_one_card(rules, card))
    return SplitHand.of(rules, card, outlook.gains(outlook.draws.by_size[1]))


def resplits_left(rules: Rules, card: int, hands: int) -> int:
    """How often this card may be split again, once there are so many hands."""
    return rules.max_hands - hands if card != ACE or rules.resplit_aces else 0


def takes_one_card(rules: Rules, card: int) -> bool:
    """Whether a hand that starts with this split card may not be hit."""
    return rules.objection(Move.HIT, (card, 2), hands=2) is not None


@lru_cache(maxsize=256)
def _barred_after_split(rules: Rules, card: int) -> Floats:
    """By second card. Another split is not among the moves."""
    return barred([rules.moves_for((card, second), rules.max_hands) for second in VALUES])
