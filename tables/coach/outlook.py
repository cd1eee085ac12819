"""Standing, hitting and doubling, for every hand that can grow from some first cards."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .chances import joint_chances
from .draws import ANY, BLACKJACK, DEALER_TOTALS, Cards, Floats, Ints, PlayerDraws, player_draws
from .shoe import ACE, VALUES, Mix

MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER)  # the columns of `Outlook.gains`
_EACH_CARD = np.ones(len(VALUES))  # a product with this is a sum, and quicker than sum()


class Outlook:
    """The prospects of `start` and of each hand it can become, by row of `draws`.

    Figures are weighted: multiplied by `reach`, the chance of drawing the row's cards in one
    given order with no blackjack found by a peek. That makes a hit the plain sum of the rows it
    leads to, and lets the peek shift the player's own draws at no extra cost.
    """

    def __init__(
        self, rules: Rules, start: Cards, upcard: int, shoe: Mix, *, one_card: bool = False
    ) -> None:
        room = 21 - sum(start)
        to_charlie = rules.charlie and rules.charlie - len(start)
        self.draws, payouts, self._children = _hands(
            room,
            most_cards=1 if one_card else min(to_charlie or room, room),
            has_ace=ACE in start,
            to_charlie=to_charlie,
            blackjack_ties_21=rules.equal_totals_push and not rules.dealer_peeks,
        )
        self.chances = joint_chances(shoe, self.draws, upcard, rules.dealer_hits_soft_17)
        self.reach = self.chances[:, ANY] - rules.dealer_peeks * self.chances[:, BLACKJACK]

        # What comes back on a bet of 1. The extra last row is where a bust leads.
        self._stand = np.zeros(len(payouts) + 1)
        np.einsum("ij,ij->i", self.chances, payouts, out=self._stand[:-1])
        self._best = best = self._stand.copy()
        for rows in reversed(self.draws.by_size[1:-1]):
            stand = best[rows]
            np.maximum(stand, best.take(self._children[rows]).dot(_EACH_CARD), out=stand)

    def gains(self, rows: slice | Ints) -> Floats:
        """By row, the weighted gain of each of MOVES, with best play afterwards."""
        reach, children = self.reach[rows], self._children[rows]
        hit = self._best.take(children).dot(_EACH_CARD) - reach
        double = 2 * (self._stand.take(children).dot(_EACH_CARD) - reach)
        return np.array([hit, self._stand[rows] - reach, double, -reach / 2]).T


class _Hands(NamedTuple):
    draws: PlayerDraws
    payouts: Floats  # by row and dealer's ending
    children: Ints  # as in `draws`, but none for a 21, which may not be hit


@lru_cache(maxsize=128)
def _hands(
    room: int, most_cards: int, has_ace: bool, to_charlie: int, blackjack_ties_21: bool
) -> _Hands:
    draws = player_draws(room, most_cards)
    totals = draws.pips + 21 - room
    totals[(totals <= 11) & (has_ace | (draws.aces > 0))] += 10

    # Start from a win, and take off ties and losses.
    payouts = np.zeros((len(totals), ANY + 1))
    payouts[:, ANY] = 2
    payouts[:, :BLACKJACK] = np.sign(totals[:, None] - np.array(DEALER_TOTALS)) - 1
    if to_charlie:
        payouts[draws.sizes == to_charlie, :BLACKJACK] = 0
    payouts[:, BLACKJACK] = np.where((totals == 21) & blackjack_ties_21, -1, -2)
    return _Hands(draws, payouts, np.where(totals[:, None] == 21, -1, draws.children))


def barred(legal: list[list[Move]]) -> Floats:
    """To add to rows of gains, so that a move that is not legal is never the best.

    A hand with no move to make stands.
    """
    return np.array(
        [[0 if move in (moves or [Move.STAND]) else -np.inf for move in MOVES] for moves in legal]
    )
