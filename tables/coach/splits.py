"""The value of a split, with and without resplits."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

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
    resplits = rules.max_hands - hands - 1 if card != ACE or rules.resplit_aces else 0
    if not resplits:
        return never

    # One hand's gain, times the chance that 0, 1, 2... given cards elsewhere match the pair.
    hand, cards = first, sum(shoe)
    any_card, no_pair = [first.any_card], [first.no_pair]
    for matches in range(1, 2 * resplits + 1):
        chance = prod(max(shoe[card - 1] - n, 0) / max(cards - n, 1) for n in range(matches))
        error = (max(matches, 2) / cards) ** 2 if before else matches / cards
        if chance * error > _NEGLIGIBLE:
            before, hand = hand, _split_hand(rules, card, upcard, without(shoe, [card] * matches))
        else:
            before, hand = hand, hand.following(before or hand)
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


def _split_hand(rules: Rules, card: int, upcard: int, shoe: Mix) -> SplitHand:
    outlook = Outlook(rules, (card,), upcard, shoe, one_card=takes_one_card(rules, card))
    return SplitHand.of(rules, card, outlook.gains(outlook.draws.by_size[1]))


def takes_one_card(rules: Rules, card: int) -> bool:
    """Whether a hand that starts with this split card may not be hit."""
    return rules.objection(Move.HIT, (card, 2), hands=2) is not None


@lru_cache(maxsize=256)
def _barred_after_split(rules: Rules, card: int) -> Floats:
    """By second card. Another split is not among the moves."""
    return barred([rules.moves_for((card, second), rules.max_hands) for second in VALUES])
