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
    """The sets of cards on which the dealer stands, the hole card included, but for blackjack.

    A set is its stem, the cards that are not aces, plus aces. There is a column for each stem.
    """

    counts: Ints  # by value, then column
    aces: Ints  # by total, then column: how many aces bring the stem to that total
    sizes: Ints  # likewise: the cards in the set
    orders: Floats  # likewise: in how many orders the dealer can draw it, which may be none


@dataclass(frozen=True)
class Stems:
    """The player's stems of one size. Each is its parent, of the size before, plus one card."""

    span: slice  # their place among the stems of all sizes
    parents: Ints
    added: Ints  # an index into ADDITIONS
    most_aces: int  # that any of them has room for
    roomy: int  # they go up by pips, so this many at the start have room for more than FEW_ACES


FEW_ACES = 3
# A stem's last card, as the index of its value and how many of that value came before it.
ADDITIONS = [(value - 1, held) for value in VALUES[1:] for held in range(21 // value)]


@dataclass(frozen=True)
class PlayerDraws:
    """One row for each set of cards that the player can draw. Row 0 is no card at all."""

    rows: dict[Cards, int]
    by_size: list[slice]  # the rows with no card, one card, two cards and so on
    children: Ints  # by row, then value: the row after one more card, or -1 for a bust
    pips: Ints
    sizes: Ints
    aces: Ints
    tens: Ints
    stem: Ints  # its place among the stems of all sizes
    stems: list[Stems]  # by size


@cache  # 20 entries at most
def dealer_draws(upcard: int, hits_soft_17: bool) -> DealerDraws:
    standing = _standing_sets(upcard, hits_soft_17)
    # One stem can reach a total both soft and hard, so each way has its own column.
    places = {cards: (_stem(cards), best_total((upcard, *cards))[1]) for cards in [(), *standing]}
    columns = {place: column for column, place in enumerate(dict.fromkeys(places.values()))}
    counts = np.array([[stem.count(value) for stem, _ in columns] for value in VALUES])
    shape = len(DEALER_TOTALS), len(columns)
    aces, orders = np.zeros(shape, np.intp), np.zeros(shape)
    for cards, ways in standing.items():
        at = DEALER_TOTALS.index(best_total((upcard, *cards))[0]), columns[places[cards]]
        aces[at], orders[at] = cards.count(ACE), ways
    return DealerDraws(counts, aces, aces + counts.sum(axis=0), orders)


def _standing_sets(upcard: int, hits_soft_17: bool) -> Counter[Cards]:
    """In how many orders the dealer can draw each."""
    standing: Counter[Cards] = Counter()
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
                elif cards or total < 21:
                    standing[more] += orders
    return standing


@cache  # an entry for each room up to 21, and small ones for Charlies and split aces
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
    ace_free = [sorted((it for it in of_size if ACE not in it), key=sum) for of_size in sets]
    ace_free = [of_size for of_size in ace_free if of_size]
    stems = {cards: index for index, cards in enumerate(chain(*ace_free))}
    spans = _spans(ace_free)
    return PlayerDraws(
        rows=rows,
        by_size=_spans(sets),
        children=children,
        pips=np.array([sum(cards) for cards in rows]),
        sizes=np.array([len(cards) for cards in rows]),
        aces=np.array([cards.count(ACE) for cards in rows]),
        tens=np.array([cards.count(TEN) for cards in rows]),
        stem=np.array([stems[_stem(cards)] for cards in rows]),
        stems=[
            Stems(
                span=spans[size],
                parents=np.array([stems[it[:-1]] - spans[size - 1].start for it in of_size if it]),
                added=np.array([_last_added(it) for it in of_size if it]),
                most_aces=min(room - sum(of_size[0]), most_cards - size),
                roomy=sum(room - sum(it) > FEW_ACES for it in of_size),
            )
            for size, of_size in enumerate(ace_free)
        ],
    )


def _stem(cards: Cards) -> Cards:
    return cards[cards.count(ACE) :]


def _last_added(stem: Cards) -> int:
    return ADDITIONS.index((stem[-1] - 1, stem.count(stem[-1]) - 1))


def _extensions(cards: Cards, room: int) -> list[Cards]:
    """The set with one more card, no lower than its highest, so that each set is made once."""
    lowest, highest = max(cards, default=ACE), min(room - sum(cards), TEN)
    return [(*cards, value) for value in range(lowest, highest + 1)]


def _spans(groups: Sequence[Sized]) -> list[slice]:
    """Where each group lies once they are laid end to end."""
    return [slice(*ends) for ends in pairwise(accumulate(map(len, groups), initial=0))]
