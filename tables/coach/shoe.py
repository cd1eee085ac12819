"""A shoe as the coach sees it: ten counts, aces to tens."""

from collections.abc import Iterable, Sequence
from operator import mul
from typing import TypeVar

from tables.engine.errors import Malformed, quoted
from tables.engine.rules import MAX_DECKS

Counts = tuple[int, ...]
Mix = tuple[float, ...]  # counts that need not be whole, as in the average of many shoes
Number = TypeVar("Number", int, float)

ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)
MAX_CARDS = 52 * MAX_DECKS


def full_shoe(decks: int) -> Counts:
    return (4 * decks,) * 9 + (16 * decks,)


def without(shoe: tuple[Number, ...], cards: Iterable[int]) -> tuple[Number, ...]:
    counts = list(shoe)
    for card in cards:
        counts[card - 1] -= 1
    return tuple(counts)


def pips(shoe: Counts) -> int:
    """The total of all these cards, with aces counting 1."""
    return sum(map(mul, VALUES, shoe))


def shoe_without(decks: int, seen: Sequence[int]) -> Counts:
    """A full shoe less these cards, which it must hold."""
    require_in_shoe(decks, seen)
    return without(full_shoe(decks), seen)


def require_in_shoe(decks: int, seen: Sequence[int], unseen: Counts = (0,) * 10) -> None:
    """Refuse more cards of a value, seen and unseen together, than the decks hold."""
    for value, left, held in zip(VALUES, unseen, full_shoe(decks), strict=True):
        if (count := left + seen.count(value)) > held:
            shoe = "One deck holds" if decks == 1 else f"{decks} decks hold"
            cards = {ACE: "aces", TEN: "tens and face cards"}.get(value, f"cards of rank {value}")
            raise Malformed(f"{shoe} only {held} {cards}, and this position needs {count}.")


def check_unseen(unseen: Counts) -> None:
    if len(unseen) != len(VALUES):
        raise Malformed(f"unseen must be ten counts, aces to tens, not {len(unseen)}.")
    for count in unseen:
        if type(count) is not int or count < 0:
            raise Malformed(f"unseen must be whole numbers from 0 up, not {quoted(count)}.")
    if not any(unseen):
        raise Malformed("No card is left unseen, not even the dealer's hole card.")
    if sum(unseen) > MAX_CARDS:
        raise Malformed(f"That is more unseen cards than {MAX_DECKS} decks hold.")
