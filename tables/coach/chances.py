"""The chance of each player's draw together with each dealer's ending, for one shoe."""

import numpy as np

from .draws import (
    ADDITIONS,
    ANY,
    BLACKJACK,
    DEALER_TOTALS,
    FEW_ACES,
    Floats,
    PlayerDraws,
    dealer_draws,
)
from .shoe import ACE, TEN, VALUES, Mix

_TAKEN = np.arange(22)[:, None] + np.arange(14)  # by the player's cards, then the dealer's
_GONE = np.arange(-1.0, _TAKEN.max())
_EACH_VALUE = np.arange(len(VALUES))[:, None] * len(_GONE)  # where its row of `ordered` starts
_ADDED, _HELD = np.array(ADDITIONS).T


def joint_chances(shoe: Mix, player: PlayerDraws, upcard: int, hits_soft_17: bool) -> Floats:
    """By player's set and dealer's ending: the chance of both, with the set in one given order.

    Who draws first changes no chance, so the dealer does. `ways` counts the ways to draw each of
    the dealer's stems and then each of the player's. Both sides' aces join only in the matrix
    product, which keeps `ways` to a tenth of the size.
    """
    dealer, most_cards = dealer_draws(upcard, hits_soft_17), len(player.by_size) - 1
    counts, totals = np.array([*shoe, sum(shoe)], float), len(DEALER_TOTALS)
    ordered = _ordered(counts)
    aces_ordered = ordered[ACE - 1]
    # Where the shoe lacks the cards, the ways are zero already: any finite factor will do.
    per_deal = 1 / np.maximum(ordered[-1], 1)

    # Each is by the player's cards, then the dealer's total and stem.
    taken = _TAKEN[: most_cards + 1]
    ace_ways = aces_ordered.take(taken).take(dealer.aces, axis=1)
    ace_ways *= dealer.orders
    per_both = per_deal.take(taken).take(dealer.sizes, axis=1)

    ways = ordered.take(dealer.counts + _EACH_VALUE).prod(axis=0, keepdims=True)
    last_card = (counts[_ADDED] - _HELD)[:, None] - dealer.counts.take(_ADDED, axis=0)
    alone = np.empty(player.stems[-1].span.stop)  # the ways before the dealer draws
    joint = np.empty((len(alone), (most_cards + 1) * totals))
    for size, stems in enumerate(player.stems):
        if size:
            ways = ways.take(stems.parents, axis=0)
            ways *= last_card.take(stems.added, axis=0)
        aces = stems.most_aces + 1
        weights = (ace_ways[:aces] * per_both[size : size + aces]).reshape(aces * totals, -1)
        # Most stems have room for only a few aces, and need only the first weights.
        out, roomy, few = joint[stems.span, : len(weights)], stems.roomy, (FEW_ACES + 1) * totals
        np.matmul(ways[:roomy], weights.T, out=out[:roomy])
        np.matmul(ways[roomy:], weights[:few].T, out=out[roomy:, :few])
        alone[stems.span] = ways[:, 0]

    chances = np.zeros((len(player.stem), ANY + 1))
    by_set = player.stem * (most_cards + 1) + player.aces
    chances[:, :totals] = joint.reshape(-1, totals).take(by_set, axis=0)
    drawn = alone.take(player.stem) * aces_ordered.take(player.aces)
    chances[:, ANY] = drawn * per_deal.take(player.sizes)
    if upcard in (ACE, TEN):
        holes = counts[TEN - 1] - player.tens if upcard == ACE else counts[ACE - 1] - player.aces
        chances[:, BLACKJACK] = drawn * holes * per_deal.take(player.sizes + 1)
    return chances


def _ordered(counts: Floats) -> Floats:
    """For each count of cards: the ways to draw 0, 1, 2 and so on of them, one by one."""
    factors = counts[:, None] - _GONE
    factors[:, 0] = 1
    return factors.cumprod(axis=1)
