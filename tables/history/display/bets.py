"""Each bet beside the count that it was made at, and what that earned."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.db.models import Prefetch, prefetch_related_objects

from tables.models import Round, Session, Shoe
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count, ShoeCounter

from .steps import may_study

_COUNTED = ("decks", "order", "position", "swept", "server_seed", "client_seed", "retired_at")


class Bet(NamedTuple):
    """A settled round. Money is in cents."""

    number: int
    cents: int
    net: int
    skill: float
    shoe: Count | None  # None while it would help in ranked play

    @property
    def shift(self) -> float | None:
        return self.shoe.shift if self.shoe else None

    @property
    def earned(self) -> float:
        """On average, over the same bet off a full shoe."""
        return (self.shift or 0) * self.cents


class ResultParts(NamedTuple):
    """A session's result in cents. The four parts add up to it exactly."""

    edge: int
    betting: int
    decisions: int
    luck: int


def bets_of(session: Session) -> list[Bet]:
    rounds = session.rounds.filter(number__lte=session.rounds_played).order_by("number")
    rows = list(rounds.values_list("shoe", "shoe_position", "number", "bet", "net", "skill"))
    shoes = Shoe.objects.of_session(session).only(*_COUNTED)
    if session.ranked:
        shoes = shoes.exclude(retired_at=None)
    guide = guide_for(session.to_table().rules)
    counters = {shoe.pk: ShoeCounter(shoe, guide) for shoe in shoes.iterator()}
    return [
        Bet(number, cents, net, skill, counters[shoe].at(position) if shoe in counters else None)
        for shoe, position, number, cents, net, skill in rows
    ]


def parts_of(session: Session, bets: Sequence[Bet]) -> ResultParts:
    """A bet whose shift is not known yet stays in the luck."""
    edge, decisions = round(session.book.edge * session.wagered), round(session.skill_cents)
    betting = round(sum(bet.earned for bet in bets))
    return ResultParts(edge, betting, decisions, session.net - edge - betting - decisions)


def with_counts(rows: Sequence[Round]) -> list[tuple[Round, Count | None]]:
    """Rounds of any sessions, each with the count at its bet. This fetches sessions and shoes."""
    shoes = Shoe.objects.only("commitment", *_COUNTED)
    prefetch_related_objects(rows, "session", Prefetch("shoe", shoes))
    guide_of = cache(lambda session: guide_for(session.to_table().rules))
    counter_of = cache(lambda shoe, session: ShoeCounter(shoe, guide_of(session)))
    return [
        (row, counter_of(row.shoe, row.session).at(row.shoe_position) if may_study(row) else None)
        for row in rows
    ]
