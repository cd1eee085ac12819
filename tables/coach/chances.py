"""The chance of each player's draw together with each dealer's ending, for one shoe."""

import numpy as np

from .draws import ADDITIONS, ANY, BLACKJACK, DEALER_TOTALS, Floats, PlayerDraws, dealer_draws
from .shoe import ACE, TEN, VALUES, Mix

_EACH_VALUE = np.arange(len(VALUES))[:, None]
_PLAYER_TAKES = np.arange(22)[:, None]
_DEALER_TAKES = np.arange(14)
_ADDED, _HELD = np.array(ADDITIONS).T


def joint_chances(shoe: Mix, player: PlayerDraws, upcard: int, hits_soft_17: bool) -> Floats:
    """By player's set and dealer's ending: the chance of both, with the set in one given order.

    Who draws first changes no chance, so the dealer does. `ways` counts the ways to draw each of
    the dealer's stems and then each of the player's. Both sides' aces join only in the matrix
    product, which keeps the arrays before it to a tenth of the size.
    """
    dealer, most_cards = dealer_draws(upcard, hits_soft_17), len(player.by_size) - 1
    counts, cards, totals = np.array(shoe, float), sum(shoe), len(DEALER_TOTALS)
    taken = _PLAYER_TAKES[: most_cards + 1] + _DEALER_TAKES

    # Each is by the player's cards, then the dealer's total and stem.
    aces_ordered = _ordered(counts[ACE - 1], taken.max())
    ace_ways = aces_ordered.take(taken).take(dealer.aces, axis=1)
    ace_ways *= dealer.orders
    # Where the shoe lacks the cards, the ways are zero already: any finite factor will do.
    per_deal = 1 / np.maximum(_ordered(np.float64(cards), taken.max()), 1)
    per_both = per_deal.take(taken).take(dealer.sizes, axis=1)

    ways = _ordered(counts, len(_DEALER_TAKES))[_EACH_VALUE, dealer.counts].prod(0, keepdims=True)
    last_card = (counts[_ADDED] - _HELD)[:, None] - dealer.counts.take(_ADDED, axis=0)
    alone = np.empty(player.stems[-1].span.stop)  # the ways before the dealer draws
    joint = np.empty((len(alone), (most_cards + 1) * totals))
    for size, stems in enumerate(player.stems):
        if size:
            ways = ways.take(stems.parents, axis=0)
            ways *= last_card.take(stems.added, axis=0)
        aces = stems.most_aces + 1
        weights = (ace_ways[:aces] * per_both[size : size + aces]).reshape(aces * totals, -1)
        np.matmul(ways, weights.T, out=joint[stems.span, : aces * totals])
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


def _ordered(cards: Floats | np.float64, most: int) -> Floats:
    """The ways to draw 0, 1 and so on up to `most` of so many cards, one by one."""
    factors = cards[..., None] - np.arange(-1.0, most)
    factors[..., 0] = 1
    return factors.cumprod(axis=-1)
