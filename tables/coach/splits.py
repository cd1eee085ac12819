"""The value of a split, with and without resplits."""

from functools import lru_cache
from math import perm
from typing import NamedTuple

from tables.engine import Move, Rules

from .outlook import Outlook
from .shoe import ACE, VALUES, Counts, without

# One card fewer moves a hand's value by about 1 / (cards in the shoe), and bends its trend by
# the square of that. When that error, times the chance that it matters, is below this, the hand
# is not priced again but taken from the trend.
_NEGLIGIBLE = 2e-5


class _SplitHand(NamedTuple):
    """The weighted gain of one hand of a split that is not split again."""

    any_card: float
    no_pair: float  # the part that comes from second cards of another value

    def following(self, before: "_SplitHand") -> "_SplitHand":
        """The next hand on the straight line from `before` through this one."""
        return _SplitHand(2 * self.any_card - before.any_card, 2 * self.no_pair - before.no_pair)


def split_gain(rules: Rules, card: int, upcard: int, shoe: Counts, hands: int) -> float:
    """The weighted gain of splitting one of `hands` hands: never or always resplitting."""
    first = _split_hand(rules, card, upcard, shoe)
    never = 2 * first.any_card
    resplits = rules.max_hands - hands - 1 if card != ACE or rules.resplit_aces else 0
    if not resplits:
        return never

    # One hand's gain, times the chance that 0, 1, 2... given cards elsewhere match the pair.
    before = hand = first
    any_card, no_pair = [first.any_card], [first.no_pair]
    for matches in range(1, 2 * resplits + 1):
        chance = perm(shoe[card - 1], matches) / max(perm(sum(shoe), matches), 1)
        if chance * (matches / sum(shoe)) ** min(matches, 2) > _NEGLIGIBLE:
            before, hand = hand, _split_hand(rules, card, upcard, without(shoe, [card] * matches))
        else:
            before, hand = hand, hand.following(before)
        any_card.append(chance * hand.any_card)
        no_pair.append(chance * hand.no_pair)

    def always(waiting: int, matches: int, misses: int) -> float:
        """Deal second cards to the waiting hands, splitting each match while that is allowed."""
        if waiting and matches < resplits:
            matched = always(waiting + 1, matches + 1, misses)
            return matched + always(waiting - 1, matches, misses + 1)
        gain = waiting * _beside(any_card, matches, misses) if waiting else 0.0
        return gain + (misses * _beside(no_pair, matches, misses - 1) if misses else 0.0)

    return max(never, always(2, 0, 0))


def _beside(gains: list[float], matches: int, misses: int) -> float:
    """A hand's gain where so many other second cards match the pair, and so many do not."""
    if not misses:
        return gains[matches]
    # A miss is any card at all, less a match.
    return _beside(gains, matches, misses - 1) - _beside(gains, matches + 1, misses - 1)


def _split_hand(rules: Rules, card: int, upcard: int, shoe: Counts) -> _SplitHand:
    outlook = Outlook(rules, (card,), upcard, shoe, one_card=card == ACE)
    best = []
    for second, moves in zip(VALUES, _moves_after_split(rules, card), strict=True):
        gains = outlook.gains(outlook.draws.rows[second,])
        best.append(max(gains[move] for move in moves))
    return _SplitHand(sum(best), sum(best) - best[card - 1])


@lru_cache(maxsize=256)
def _moves_after_split(rules: Rules, card: int) -> list[list[Move]]:
    """By second card: the moves other than another split. A 21 can only stand."""
    return [rules.moves_for((card, second), rules.max_hands) or [Move.STAND] for second in VALUES]
