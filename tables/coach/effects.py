"""What each card does to the edge, and so what a dealt shoe is worth, at a glance."""

from collections.abc import Callable
from functools import lru_cache
from operator import mul

from tables.engine import Rules

from .edge import shoe_edge
from .shoe import VALUES, Counts, full_shoe, without

Effects = tuple[float, ...]  # aces to tens


def find_effects(rules: Rules, on_progress: Callable[[int], object] = lambda done: None) -> Effects:
    """From the edge with each card taken out in turn. The full shoe's own edge cancels out."""
    shoe, edges = full_shoe(rules.decks), []
    for value in VALUES:
        edges.append(shoe_edge(rules, without(shoe, [value])))
        on_progress(len(edges))
    mean: float = sum(map(mul, shoe, edges)) / sum(shoe)
    return tuple(edge - mean for edge in edges)


effects_of = lru_cache(maxsize=64)(find_effects)


def shift_of(effects: Effects, decks: int, unseen: Counts) -> float:
    """An estimate of how much better than a full shoe these cards are for a book player."""
    shoe, left = full_shoe(decks), sum(unseen)
    cards = zip(effects, shoe, unseen, strict=True)
    seen = sum(effect * (held - count) for effect, held, count in cards)
    return (sum(shoe) - 1) / left * seen if left else 0.0
