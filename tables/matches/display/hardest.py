"""The decisions that most people got wrong, to step through on a big screen."""

from collections import Counter
from typing import NamedTuple

from tables.coach import Decision
from tables.engine import Move
from tables.felt.laying import lay_out_before
from tables.felt.pieces import Felt
from tables.models import Match, Round

from .comparing import decisions_of, finished_rounds

MOST_HANDS = 10


class Fork(NamedTuple):
    """A decision that was the same for all who came to it."""

    number: int  # of the round
    after: tuple[Move, ...]


class Choice(NamedTuple):
    move: Move
    takers: int
    cost: float
    is_book: bool
    is_best: bool


class HardHand(NamedTuple):
    number: int
    felt: Felt
    label: str
    faced: int
    wrong: int
    choices: list[Choice]


def hardest_forks(match: Match) -> list[Fork]:
    """By how many erred there, and then by what it cost them."""
    wrong: Counter[Fork] = Counter()
    cost: dict[Fork, float] = {}
    for row in finished_rounds(match).filter(errors__gt=0).only("number", "decisions"):
        decisions = decisions_of(match, row)
        for index, decision in enumerate(decisions):
            if decision.is_error:
                fork = Fork(row.number, tuple(made.move for made in decisions[:index]))
                wrong[fork] += 1
                cost[fork] = cost.get(fork, 0) + decision.cost
    return sorted(wrong, key=lambda fork: (-wrong[fork], -cost[fork], fork))[:MOST_HANDS]


def hard_hand(match: Match, fork: Fork) -> HardHand:
    index = len(fork.after)
    made: list[tuple[Round, Decision]] = []
    for row in finished_rounds(match).filter(number=fork.number).order_by("pk"):
        decisions = decisions_of(match, row)
        if len(decisions) > index and tuple(d.move for d in decisions[:index]) == fork.after:
            made.append((row, decisions[index]))

    # Somebody who was short of chips had fewer moves to choose from.
    row, fullest = max(made, key=lambda pair: len(pair[1].values))
    takers = Counter(decision.move for _, decision in made)
    costs = {decision.move: decision.cost for _, decision in made}
    choices = [
        Choice(move, takers[move], costs.get(move, 0), move is fullest.book, move is fullest.best)
        for move in Move
        if move in fullest.values
    ]
    wrong = sum(decision.is_error for _, decision in made)
    felt = lay_out_before(row.to_round(), index)
    return HardHand(fork.number, felt, fullest.position.label, len(made), wrong, choices)
