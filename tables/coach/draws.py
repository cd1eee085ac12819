"""Every set of cards that the player or the dealer can draw. No shoe is involved yet."""

from collections import Counter
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import NDArray

from tables.engine.hand import best_total

from .shoe import ACE, TEN, VALUES

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Cards = tuple[int, ...]  # in ascending order, since the order drawn changes no chance

# The dealer's endings are numbered 0 to 4 for totals of 17 to 21, then BLACKJACK. ANY is the
# empty set, which every ending starts with. A bust is whatever the others leave of ANY.
DEALER_TOTALS = range(17, 22)
TWENTY_ONE, BLACKJACK, ANY = 4, 5, 6


@dataclass(frozen=True)
class DealerDraws:
    """One column for each set of cards on which the dealer stands, the hole card included."""

    endings: list[slice]  # the columns of each ending
    counts: Ints  # by value, then column
    sizes: Ints
    orders: Floats  # in how many orders the dealer can draw the set


@dataclass(frozen=True)
class Stems:
    """The player's sets that hold no ace. Any other set is one of these, its stem, plus aces.

    A stem is its parent plus one card. Stem 0 is empty, and its own parent.
    """

    by_size: list[slice]
    parents: Ints
    added: Ints  # the index of that card's value
    repeats: Floats  # how many of that value the parent holds, as a column


@dataclass(frozen=True)
class PlayerDraws:
    """One row for each set of cards that the player can draw. Row 0 is no card at all."""

    rows: dict[Cards, int]
    by_size: list[slice]  # the rows with no card, one card, two cards and so on
    children: Ints  # by row, then value: the row after one more card, or -1 for a bust
    pips: Ints
    aces: Ints
    stem: Ints  # an index into `stems`
    stems: Stems


@cache  # 20 entries at most
def dealer_draws(upcard: int, hits_soft_17: bool) -> DealerDraws:
    endings: list[Counter[Cards]] = [Counter() for _ in range(ANY)] + [Counter({(): 1})]
    drawing: Counter[Cards] = Counter({(): 1})
    while drawing:
        drawn, drawing = drawing, Counter()
        for cards, orders in drawn.items():
            for value in VALUES:
                total, soft = best_total((upcard, *cards, value))
                if total > 21:
                    break
                more = tuple(sorted((*cards, value)))
                if total < 17 or (total == 17 and soft and hits_soft_17):
                    drawing[more] += orders
                else:
                    endings[BLACKJACK if total == 21 and not cards else total - 17][more] += orders
    counts = np.array([[cards.count(value) for cards in chain(*endings)] for value in VALUES])
    return DealerDraws(
        endings=_spans(endings),
        counts=counts,
        sizes=counts.sum(axis=0),
        orders=np.array([orders for ending in endings for orders in ending.values()], dtype=float),
    )


@cache  # one entry for each room from 1 to 21, and one for split aces
def player_draws(room: int, most_cards: int) -> PlayerDraws:
    """The sets that total `room` or less, with aces counting 1."""
    sets: list[list[Cards]] = [[()]]
    for _ in range(most_cards):
        sets.append([more for cards in sets[-1] for more in _extensions(cards, room)])
    rows = {cards: row for row, cards in enumerate(chain(*sets))}
    children = np.full((len(rows), len(VALUES)), -1)
    for cards, row in rows.items():
        for value in set(cards):
            index = cards.index(value)
            children[rows[cards[:index] + cards[index + 1 :]], value - 1] = row
    ace_free = [[cards for cards in of_size if ACE not in cards] for of_size in sets]
    stems = {cards: index for index, cards in enumerate(chain(*ace_free))}
    return PlayerDraws(
        rows=rows,
        by_size=_spans(sets),
        children=children,
        pips=np.array([sum(cards) for cards in rows]),
        aces=np.array([cards.count(ACE) for cards in rows]),
        stem=np.array([stems[cards[cards.count(ACE) :]] for cards in rows]),
        stems=Stems(
            by_size=_spans([of_size for of_size in ace_free if of_size]),
            parents=np.array([stems[cards[:-1]] for cards in stems]),
            added=np.array([max(cards, default=ACE) - 1 for cards in stems]),
            repeats=np.array(
                [[cards[:-1].count(max(cards, default=ACE))] for cards in stems], float
            ),
        ),
    )


def _extensions(cards: Cards, room: int) -> list[Cards]:
    """The set with one more card, no lower than its highest, so that each set is made once."""
    lowest, highest = max(cards, default=ACE), min(room - sum(cards), TEN)
    return [(*cards, value) for value in range(lowest, highest + 1)]


def _spans(groups: Sequence[Sized]) -> list[slice]:
    """Where each group lies once they are laid end to end."""
    return [slice(*ends) for ends in pairwise(accumulate(map(len, groups), initial=0))]
