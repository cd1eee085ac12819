"""A shoe as the coach sees it: ten counts, aces to tens."""

from collections.abc import Iterable
from operator import mul

from tables.engine.rules import MAX_DECKS

Counts = tuple[int, ...]

ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)
MAX_CARDS = 52 * MAX_DECKS


def full_shoe(decks: int) -> Counts:
    return (4 * decks,) * 9 + (16 * decks,)


def without(shoe: Counts, cards: Iterable[int]) -> Counts:
    counts = list(shoe)
    for card in cards:
        counts[card - 1] -= 1
    return tuple(counts)


def pips(shoe: Counts) -> int:
    """The total of all these cards, with aces counting 1."""
    return sum(map(mul, VALUES, shoe))
