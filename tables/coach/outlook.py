"""Standing, hitting and doubling, for every hand that can grow from some first cards."""

from functools import cache

import numpy as np

from tables.engine import Move, Rules

from .chances import joint_chances
from .draws import ANY, BLACKJACK, DEALER_TOTALS, Cards, Floats, dealer_draws, player_draws
from .shoe import ACE, VALUES, Counts

_EACH_CARD = np.ones(len(VALUES))  # a product with this is a sum, and quicker than sum()


class Outlook:
    """The prospects of `start` and of each hand it can become, by row of `draws`.

    Figures are weighted: multiplied by `reach`, the chance of drawing the row's cards in one
    given order with no blackjack found by a peek. That makes a hit the plain sum of the rows it
    leads to, and lets the peek shift the player's own draws at no extra cost.
    """

    def __init__(
        self, rules: Rules, start: Cards, upcard: int, shoe: Counts, *, one_card: bool = False
    ) -> None:
        room = 21 - sum(start)
        self.draws = draws = player_draws(room, 1 if one_card else room)
        self.chances = joint_chances(shoe, draws, dealer_draws(upcard, rules.dealer_hits_soft_17))
        self.reach = self.chances[:, ANY] - rules.dealer_peeks * self.chances[:, BLACKJACK]

        totals = draws.pips + sum(start)
        totals[(totals <= 11) & (draws.aces + start.count(ACE) > 0)] += 10
        payouts = _payouts(blackjack_ties_21=rules.equal_totals_push and not rules.dealer_peeks)

        # What comes back on a bet of 1. The extra last row is where a bust leads.
        self._stand = np.zeros(len(totals) + 1)
        np.vecdot(self.chances, payouts.take(totals, axis=0), out=self._stand[:-1])
        self._best = best = self._stand.copy()
        for rows in reversed(draws.by_size[1:-1]):
            stand = best[rows]
            np.maximum(stand, best.take(draws.children[rows]).dot(_EACH_CARD), out=stand)

    def gains(self, row: int) -> dict[Move, float]:
        """The weighted gain of each move, with best play afterwards."""
        reach, children = float(self.reach[row]), self.draws.children[row]
        return {
            Move.HIT: sum(self._best.take(children).tolist()) - reach,
            Move.STAND: float(self._stand[row]) - reach,
            Move.DOUBLE: 2 * (sum(self._stand.take(children).tolist()) - reach),
            Move.SURRENDER: -reach / 2,
        }


@cache
def _payouts(blackjack_ties_21: bool) -> Floats:
    """By player's total and dealer's ending: start from a win, and take off ties and losses."""
    payouts = np.zeros((22, ANY + 1))
    payouts[:, ANY] = 2
    payouts[:, :BLACKJACK] = np.sign(np.arange(22)[:, None] - np.array(DEALER_TOTALS)) - 1
    payouts[:, BLACKJACK] = -2
    if blackjack_ties_21:
        payouts[21, BLACKJACK] = -1
    return payouts
