"""Each bet beside the count that it was made at, and what that earned."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from django.db.models import Prefetch, prefetch_related_objects

from tables.coach.side_bets import full_shoe_value
from tables.engine.round import ROUND_FORMAT
from tables.models import Round, Session, Shoe
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count, ShoeCounter
from tables.web.visibility import may_study

_COUNTED = (
    *("decks", "order", "shared_order", "position", "swept"),
    *("server_seed", "client_seed", "retired_at"),
)


class SideBets(NamedTuple):
    """Those of one round or of many, in cents."""

    staked: int = 0
    net: int = 0
    expected: float = 0  # off a full shoe

    @classmethod
    def together(cls, parts: Iterable["SideBets"]) -> "SideBets":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def cost(self) -> float:
        return -self.expected


class CountedBet(NamedTuple):
    """A settled round. Money is in cents."""

    number: int
    cents: int  # on all of its spots
    net: int
    skill_cents: float
    shoe: Count | None  # None while it would help in ranked play
    side_bets: SideBets = SideBets()

    @property
    def shift(self) -> float | None:
        return self.shoe.shift if self.shoe else None

    @property
    def earned(self) -> float:
        """On average, over the same bet off a full shoe."""
        return (self.shift or 0) * self.cents


class ResultParts(NamedTuple):
    """A session's result in cents. The parts add up to it exactly."""

    edge: int
    betting: int
    decisions: int
    luck: int
    side_bets: int = 0


def bets_of(session: Session) -> list[CountedBet]:
    rounds = session.rounds.filter(number__lte=session.rounds_played).order_by("number")
    rows = list(rounds.values_list("shoe", "shoe_position", "number", "bet", "net", "skill"))
    shoes = Shoe.objects.of_session(session).only(*_COUNTED)
    if session.ranked:
        shoes = shoes.exclude(retired_at=None)
    rules = session.to_table().rules
    guide = guide_for(rules)
    counters = {shoe.pk: ShoeCounter(shoe, guide) for shoe in shoes.iterator()}
    spread = rounds.filter(record__format=ROUND_FORMAT)
    spread = spread.only("session", "number", "record", "decisions")
    by_spot = {row.number: _by_spot(row, rules.decks) for row in spread.iterator()}
    bets = []
    for shoe, position, number, cents, net, skill in rows:
        count = counters[shoe].at(position) if shoe in counters else None
        skill_cents, side_bets = by_spot.get(number, (skill * cents, SideBets()))
        bets.append(CountedBet(number, cents, net, skill_cents, count, side_bets))
    return bets


def _by_spot(row: Round, decks: int) -> tuple[float, SideBets]:
    """What the decisions were worth and how the side bets went, which only the record tells."""
    round = row.to_round()
    skills = zip(row.decisions, round.move_bets, strict=True)
    return sum(made["skill"] * bet for made, bet in skills), SideBets.together(
        SideBets(side.bet, side.net, side.bet * full_shoe_value(side.kind, decks))
        for side in round.side_bets
    )


def parts_of(session: Session, bets: Sequence[CountedBet]) -> ResultParts:
    """A bet whose shift is not known yet stays in the luck."""
    edge, decisions = round(session.book.edge * session.wagered), round(session.skill_cents)
    betting = round(sum(bet.earned for bet in bets))
    side_bets = sum(bet.side_bets.net for bet in bets)
    luck = session.net - edge - betting - decisions - side_bets
    return ResultParts(edge, betting, decisions, luck, side_bets)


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
