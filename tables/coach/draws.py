"""Every set of cards that the player or the dealer can draw. No shoe is involved yet."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tables.engine.hand import best_total

from .shoe import VALUES

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Cards = tuple[int, ...]  # in ascending order, since the order drawn changes no chance

# How the dealer can end. A bust is whatever the others leave of ANY.
DEALER_TOTALS = range(17, 22)
TWENTY_ONE, BLACKJACK, ANY = 4, 5, 6


@dataclass(frozen=True)
class DealerDraws:
    """One column for each set of cards on which the dealer stands, the hole card included."""

    counts: Ints  # by value
    sizes: Ints
    orders: Floats  # by ending: in how many orders the dealer can draw the set


@dataclass(frozen=True)
class Level:
    """The player's sets of one size. Each is a set of the level before, plus one card."""

    rows: slice
    parents: Ints  # counted from the start of the level before
    steps: Ints  # the added card, as an index into PlayerDraws.step_values
    children: Ints  # by value: the row after one more card, or -1 for a bust


@dataclass(frozen=True)
class PlayerDraws:
    """One row for each set of cards that the player can draw. Row 0 is no card at all."""

    rows: dict[Cards, int]
    levels: tuple[Level, ...]
    children: Ints
    pips: Ints
    has_ace: NDArray[np.bool_]
    # A step is a card such as "the third 2": its value, and how many of those came before it.
    step_values: Ints
    step_repeats: Ints


@cache  # 20 entries at most
def dealer_draws(upcard: int, hits_soft_17: bool) -> DealerDraws:
    endings: Counter[tuple[Cards, int]] = Counter({((), ANY): 1})
    drawing: Counter[Cards] = Counter({(): 1})
    while drawing:
        drawn, drawing = drawing, Counter()
        for cards, orders in drawn.items():
            for value in VALUES:
                total, soft = best_total((upcard, *cards, value))
                if total > 21:
                    break
                more = _plus(cards, value)
                if total < 17 or (total == 17 and soft and hits_soft_17):
                    drawing[more] += orders
                else:
                    endings[more, BLACKJACK if total == 21 and not cards else total - 17] += orders
    by_ending = np.zeros((ANY + 1, len(endings)))
    for column, ((_, ending), orders) in enumerate(endings.items()):
        by_ending[ending, column] = orders
    counts = np.array([[cards.count(value) for cards, _ in endings] for value in VALUES])
    return DealerDraws(counts, counts.sum(axis=0), by_ending)


@cache  # one entry for each room from 1 to 21, and one for split aces
def player_draws(room: int, one_card: bool = False) -> PlayerDraws:
    """The sets that total `room` or less, with aces counting 1."""
    by_size = _sets_by_size(room, 1 if one_card else room)
    rows = {cards: row for row, cards in enumerate(cards for sets in by_size for cards in sets)}
    children = np.full((len(rows), len(VALUES)), -1)
    steps: dict[tuple[int, int], int] = {}
    for cards, row in rows.items():
        for index, value in enumerate(cards):
            if value not in cards[:index]:
                children[rows[cards[:index] + cards[index + 1 :]], value - 1] = row

    levels = [Level(slice(0, 1), np.zeros(0, np.intp), np.zeros(0, np.intp), children[:1])]
    for sets in by_size[1:]:
        before = levels[-1].rows
        span = slice(before.stop, before.stop + len(sets))
        parents = [rows[cards[:-1]] - before.start for cards in sets]
        added = [(cards[-1], cards.count(cards[-1]) - 1) for cards in sets]
        indexes = [steps.setdefault(step, len(steps)) for step in added]
        levels.append(Level(span, np.array(parents), np.array(indexes), children[span]))
    step_values, step_repeats = np.array(list(steps)).T
    return PlayerDraws(
        rows=rows,
        levels=tuple(levels),
        children=children,
        pips=np.array([sum(cards) for cards in rows]),
        has_ace=np.array([1 in cards for cards in rows]),
        step_values=step_values,
        step_repeats=step_repeats,
    )


def _sets_by_size(room: int, most_cards: int) -> list[list[Cards]]:
    by_size: list[list[Cards]] = [[()]]
    for _ in range(most_cards):
        by_size.append(
            [
                (*cards, value)
                for cards in by_size[-1]
                for value in range(max(cards, default=1), min(room - sum(cards), 10) + 1)
            ]
        )
    return by_size


def _plus(cards: Cards, value: int) -> Cards:
    return tuple(sorted((*cards, value)))
