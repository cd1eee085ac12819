"""Whether the unseen cards could run out before a round is decided.

Hands end on totals, so this compares pips, not numbers of cards: fourteen cards that include
a few tens outlast any hand.
"""

from tables.engine import Move

from .position import Position
from .shoe import ACE, TEN, VALUES, Counts, pips
from .splits import resplits_left, takes_one_card

_ONE_SUIT = (1,) * 9 + (4,)


def hand_could_run_out(position: Position) -> bool:
    """Whether this hand alone, and the dealer after it, could need more cards than there are."""
    return pips(position.unseen) < _pips_needed(sum(position.hand), position.upcard)


def split_hand_could_run_out(position: Position) -> bool:
    """The same for one hand of a split, once two cards are set aside for each resplit."""
    rules, card = position.rules, position.hand[0]
    resplits = resplits_left(rules, card, position.hands + 1)
    aside = card * min(2 * resplits, position.unseen[card - 1])
    return pips(position.unseen) < aside + _pips_needed(card, position.upcard)


def round_could_run_out(position: Position) -> bool:
    """Whether the cards could run out, with every other hand of a split still to be played."""
    rules, card = position.rules, position.hand[0]
    can_split = rules.objection(Move.SPLIT, position.hand, position.hands) is None
    hands = position.hands + can_split
    if hands == 1:
        return hand_could_run_out(position)

    resplits = min(resplits_left(rules, card, hands), position.unseen[card - 1])
    # A split ace may take one card only. Any other hand may hit 20 and draw a ten.
    longest = ACE + TEN if takes_one_card(rules, card) else 20 + TEN
    others = (hands - 1) * (longest - card) + resplits * longest
    start = card if can_split else sum(position.hand)
    return pips(position.unseen) < others + _pips_needed(start, position.upcard)


def deal_could_run_out(shoe: Counts, hands: int) -> bool:
    """Whether they could run out in a round not yet dealt, with so many hands played."""
    return pips(shoe) < (hands - 1) * (20 + TEN) + _pips_to_deal()


def too_few_to_solve(shoe: Counts, hands: int) -> bool:
    """Whether even one hand of that round could use them up, with a split pair's set aside."""
    aside = max(2 * hands - 3, 0)  # the pair's other card, and two for each resplit
    pairs = max(value * min(shoe[value - 1] - 1, aside) for value in VALUES)
    return pips(shoe) < pairs + _pips_to_deal()


def topped_up(shoe: Counts) -> Counts:
    """With one more of each rank, which is enough for any hand and the dealer."""
    return tuple(count + more for count, more in zip(shoe, _ONE_SUIT, strict=True))


def _pips_to_deal() -> int:
    return max(upcard + _pips_needed(0, upcard) for upcard in VALUES)


def _pips_needed(start: int, upcard: int) -> int:
    # The player may draw up to 21 (after a bust the dealer's cards no longer matter), and the
    # dealer up to 17. The hole card, which the player cannot draw, may be a ten.
    return 21 - start + max(17 - upcard, TEN)
