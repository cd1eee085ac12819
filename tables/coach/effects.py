"""What each card does to the edge, and so what a dealt shoe is worth, at a glance."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from tables.engine import Rules

from .edge import shoe_edge
from .shoe import VALUES, Counts, full_shoe, without

Effects = tuple[float, ...]  # aces to tens


@lru_cache(maxsize=64)
def effects_of(rules: Rules) -> Effects:
    edges = [shoe_edge(rules, shoe) for shoe in shoes_less_one_card(rules.decks)]
    return effects_from(rules.decks, edges)


def shoes_less_one_card(decks: int) -> list[Counts]:
    return [without(full_shoe(decks), [value]) for value in VALUES]


def effects_from(decks: int, edges: Sequence[float]) -> Effects:
    """From the edges of `shoes_less_one_card`. The full shoe's own edge cancels out."""
    shoe = full_shoe(decks)
    mean: float = sum(map(mul, shoe, edges)) / sum(shoe)
    return tuple(edge - mean for edge in edges)


def shift_of(effects: Effects, decks: int, unseen: Counts) -> float:
    """An estimate of how much better than a full shoe these cards are for a book player."""
    shoe, left = full_shoe(decks), sum(unseen)
    cards = zip(effects, shoe, unseen, strict=True)
    seen = sum(effect * (held - count) for effect, held, count in cards)
    return (sum(shoe) - 1) / left * seen if left else 0.0
