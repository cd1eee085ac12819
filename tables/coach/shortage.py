"""Whether the unseen cards could run out before a round is decided.

Hands end on totals, so this compares pips, not numbers of cards: fourteen cards that include
a few tens outlast any hand.
"""

from tables.engine import Move

from .position import Position
from .shoe import ACE, TEN, VALUES, Counts, pips
from .splits import takes_one_card

_ONE_SUIT = (1,) * 9 + (4,)


def hand_could_run_out(position: Position) -> bool:
    """Whether this hand alone, and the dealer after it, could need more cards than there are."""
    return pips(position.unseen) < _pips_needed(sum(position.hand), position.upcard)


def round_could_run_out(position: Position) -> bool:
    """The same, with every other hand of a split still to be played."""
    rules, card = position.rules, position.hand[0]
    can_split = rules.objection(Move.SPLIT, position.hand, position.hands) is None
    hands = position.hands + can_split
    if hands == 1:
        return hand_could_run_out(position)

    resplits = 0
    if card != ACE or rules.resplit_aces:
        resplits = min(rules.max_hands - hands, position.unseen[card - 1])
    # A split ace may take one card only. Any other hand may hit 20 and draw a ten.
    longest = ACE + TEN if takes_one_card(rules, card) else 20 + TEN
    others = (hands - 1) * (longest - card) + resplits * longest
    start = card if can_split else sum(position.hand)
    return pips(position.unseen) < others + _pips_needed(start, position.upcard)


def deal_could_run_out(shoe: Counts, hands: int = 1) -> bool:
    """Whether a round that is not yet dealt could, with so many hands played."""
    return pips(shoe) < (hands - 1) * (20 + TEN) + max(up + _pips_needed(0, up) for up in VALUES)


def topped_up(shoe: Counts) -> Counts:
    """With one more of each rank, which is enough for any hand and the dealer."""
    return tuple(count + more for count, more in zip(shoe, _ONE_SUIT, strict=True))


def _pips_needed(start: int, upcard: int) -> int:
    # The player may draw up to 21 (after a bust the dealer's cards no longer matter), and the
    # dealer up to 17. The hole card, which the player cannot draw, may be a ten.
    return 21 - start + max(17 - upcard, TEN)
