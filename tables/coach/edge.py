"""The player's edge for the next round: exactly, or at a glance from each card's effect."""

from collections.abc import Callable
from functools import lru_cache
from operator import mul

from tables.engine import Malformed, Rules

from .deals import Opening
from .shoe import VALUES, Counts, check_unseen, full_shoe, without
from .shortage import deal_could_run_out, too_few_to_solve, topped_up

FIRST_CARDS = 4
Effects = tuple[float, ...]  # aces to tens


def shoe_edge(rules: Rules, unseen: Counts) -> float:
    """The value of the next round before it is dealt, in initial bets, with best play.

    Insurance is a bet of its own, and is left out.
    """
    check_unseen(unseen)
    if sum(unseen) < FIRST_CARDS:
        raise Malformed(f"A round needs at least {FIRST_CARDS} unseen cards.")
    shoe = topped_up(unseen) if too_few_to_solve(unseen, rules.max_hands) else unseen
    openings = (Opening(rules, upcard, shoe) for upcard in VALUES if shoe[upcard - 1])
    return sum(opening.chance * opening.edge() for opening in openings)


def edge_is_approximate(rules: Rules, unseen: Counts) -> bool:
    """Whether the unseen cards could run out within the next round."""
    return deal_could_run_out(unseen, rules.max_hands)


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
