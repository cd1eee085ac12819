"""The player's edge for the next round, from any shoe."""

from tables.engine import Malformed, Rules

from .deals import Opening
from .shoe import VALUES, Counts, check_unseen
from .shortage import deal_could_run_out, too_few_to_solve, topped_up

FIRST_CARDS = 4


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
