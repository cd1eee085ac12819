"""The chance of each player's draw together with each dealer's ending, for one shoe."""

import numpy as np

from .draws import DealerDraws, Floats, PlayerDraws
from .shoe import ACE, MAX_CARDS, VALUES, Counts

_EACH_VALUE = np.arange(len(VALUES))[:, None]
_TAKEN = np.arange(36)[:, None]  # more cards than the player and the dealer can draw between them

# _ORDERED[k, n] is the number of ways to draw k of n cards, one by one. A short shoe is topped
# up before it gets here, so n has room for a further pack.
_ORDERED = np.ones((len(_TAKEN), MAX_CARDS + 52))
_ORDERED[1:] = np.maximum(np.arange(MAX_CARDS + 52.0) - _TAKEN[:-1], 0).cumprod(axis=0)


def joint_chances(shoe: Counts, player: PlayerDraws, dealer: DealerDraws) -> Floats:
    """By player's set and dealer's ending: the chance of both, with the set in one given order.

    Who draws first changes no chance, so the dealer does. The arrays below have a column for
    each of the dealer's sets, and count the ways to draw from what that set leaves. The player's
    aces join only in the last matrix product, which saves four rows in five before it.
    """
    stems, most_cards = player.stems, len(player.by_size) - 1
    counts = np.array(shoe)
    left = counts[:, None] - dealer.counts

    ways = left.astype(float).take(stems.added, axis=0)
    ways -= stems.repeats
    ways[0] = dealer.orders * _ORDERED[:, counts][dealer.counts, _EACH_VALUE].prod(axis=0)
    for of_size in stems.by_size[1:]:
        ways[of_size] *= ways.take(stems.parents[of_size], axis=0)

    # Where the shoe lacks the cards, `ways` is zero already: any finite factor will do.
    ace_ways = _ORDERED[: most_cards + 1].take(left[ACE - 1], axis=1, mode="clip")
    per_deal = 1 / np.maximum(_ORDERED[:, sum(shoe)], 1)
    per_deal = per_deal.take(_TAKEN[: most_cards + 1] + dealer.sizes)

    joint = np.empty((len(dealer.endings), len(ways), most_cards + 1))
    for size, of_size in enumerate(stems.by_size):
        # No card of a stem is below 2, so each takes the room of two aces or more.
        aces = max(most_cards - 2 * size, 0) + 1
        stem_ways, weights = ways[of_size], (ace_ways[:aces] * per_deal[size : size + aces]).T
        for sets, chances in zip(dealer.endings, joint[:, of_size, :aces], strict=True):
            np.matmul(stem_ways[:, sets], weights[sets], out=chances)
    return joint[:, player.stem, player.aces].T
