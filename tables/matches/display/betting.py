"""A counting match's review: the shoe at each bet, and what everybody bet on it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db import models

from tables.engine.cards import PACK
from tables.models import Entry, Match
from tables.strategy.counts import Count

from .comparing import finished_rounds, plays_of_the_house


class BetLine(NamedTuple):
    """One round. Money is in cents."""

    number: int
    shoe: Count
    is_fresh: bool
    edge: float
    best: int  # the bet that wins most on average
    own: int | None
    others: list[tuple[int, int]]  # each bet, and how many other people made it
    house: list[tuple[int, list[str]]]  # each bet, and who made it

    @property
    def cost(self) -> float:
        """Of the viewer's bet, beside the best."""
        return 0 if self.own is None else (self.best - self.own) * self.edge


def bet_lines(match: Match, viewer: Entry | None, rounds_shown: int) -> list[BetLine]:
    rounds = finished_rounds(match, viewer)
    own = dict(viewer.session.rounds.values_list("number", "bet")) if viewer else {}
    others: dict[int, Counter[int]] = defaultdict(Counter)
    theirs = rounds.exclude(session=viewer.session_id) if viewer else rounds
    for number, bet, people in theirs.values_list("number", "bet").annotate(models.Count("pk")):
        others[number][bet] = people
    house = plays_of_the_house(match)
    size = match.to_table().rules.decks * len(PACK)

    lines = []
    shown = match.seeds.filter(number__lte=rounds_shown).exclude(edge=None).order_by("number")
    for number, unseen, edge in shown.values_list("number", "unseen", "edge"):
        assert unseen is not None
        assert edge is not None
        count, bets = Count(tuple(unseen)), sorted({play.bet for play in house[number]})
        lines.append(
            BetLine(
                number,
                count,
                is_fresh=count.cards == size,
                edge=edge,
                best=match.max_bet if edge > 0 else match.min_bet,
                own=own.get(number),
                others=sorted(others[number].items()),
                house=[(bet, [it.name for it in house[number] if it.bet == bet]) for bet in bets],
            )
        )
    return lines
