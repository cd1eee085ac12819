"""The chance of each player's draw together with each dealer's ending, for one shoe."""

import numpy as np

from .draws import DealerDraws, Floats, PlayerDraws
from .shoe import Counts

_EACH_VALUE = np.arange(10)[:, None]
_TAKEN = np.arange(22.0)


def joint_chances(shoe: Counts, player: PlayerDraws, dealer: DealerDraws) -> Floats:
    """By player's set and dealer's ending: the chance of both, with the set in one given order.

    Who draws first changes no chance, so the dealer does. The player's set then grows a card
    at a time, from what each of the dealer's sets leaves.
    """
    counts = np.array(shoe, dtype=float)
    ways = _falling(counts[:, None] - _TAKEN)[_EACH_VALUE, dealer.counts].prod(axis=0)
    # Once the shoe is used up the ways are zero already, and any divisor will do.
    deals = _falling(np.maximum(sum(shoe) - np.arange(44.0), 1))
    left = counts[:, None] - dealer.counts
    step_ways = left[player.step_values - 1] - player.step_repeats[:, None]

    joint = np.empty((len(player.rows), len(dealer.orders)))
    ways = ways[None, :]
    for size, level in enumerate(player.levels):
        if size:
            ways = ways.take(level.parents, axis=0)
            ways *= step_ways.take(level.steps, axis=0)
        joint[level.rows] = ways @ (dealer.orders / deals[dealer.sizes + size]).T
    return joint


def _falling(factors: Floats) -> Floats:
    """The products of the first 0, 1, 2 and so on factors along the last axis."""
    products = np.ones_like(factors)
    np.cumprod(factors[..., :-1], axis=-1, out=products[..., 1:])
    return products
