"""A session in review: its bankroll against the expected one, its bets and its worst errors."""

import math
from collections.abc import Sequence
from typing import Any

from tables.models import Mistake, Session
from tables.reports.graph import Graph, Point, graph_of, scatter_of
from tables.strategy.count_guides import progress_of

from .bets import CountedBet, SideBets, bets_of, parts_of
from .errors import costliest_errors

_MOST_POINTS = 300
_TENTHS_OF_A_PERCENT = 1000  # An axis has whole numbers.


def summary_context(session: Session) -> dict[str, Any]:
    """What history/summary.html draws."""
    bets = bets_of(session)
    awaits_guide = any(bet.shoe and bet.shift is None for bet in bets)
    return {
        "session": session,
        "closing_bankroll": session.starting_bankroll + session.net,
        "parts": parts_of(session, bets),
        "side_bets": SideBets.together(bet.side_bets for bet in bets),
        "working": progress_of(session.to_table().rules) if awaits_guide else None,
        "holds_bets": any(bet.shoe is None for bet in bets),
        "graph": bankroll_graph(session, bets),
        "bet_plot": bet_plot(session, bets),
        "costliest": costliest_errors(Mistake.objects.filter(round__session=session)),
    }


def bankroll_graph(session: Session, bets: Sequence[CountedBet]) -> Graph | None:
    """In a long session each point stands for a stretch of rounds."""
    if not bets:
        return None
    stride, edge = math.ceil(len(bets) / _MOST_POINTS), session.book.edge
    start = Point(0, session.starting_bankroll / 100)
    actual, expected = [start], [start]
    for first in range(0, len(bets), stride):
        stretch = bets[first : first + stride]
        won = sum(bet.net for bet in stretch)
        due = sum(
            edge * bet.cents + bet.skill_cents + bet.earned + bet.side_bets.expected
            for bet in stretch
        )
        actual.append(Point(stretch[-1].number, actual[-1].y + won / 100))
        expected.append(Point(stretch[-1].number, expected[-1].y + due / 100))
    return graph_of(
        {"expected": expected, "actual": actual}, first_round=0, baseline=start.y, label=_dollars
    )


def bet_plot(session: Session, bets: Sequence[CountedBet]) -> Graph | None:
    """Bets against the estimated edge. A flat bet is worth drawing only for one with a ramp."""
    edge = session.book.edge
    points = [
        Point((edge + shift) * _TENTHS_OF_A_PERCENT, bet.cents / 100)
        for bet in bets
        if (shift := bet.shift) is not None
    ]
    is_flat = len({point.y for point in points}) < 2
    has_ramp = session.player.ramp_for(session.to_table().rules)
    if len({point.x for point in points}) < 2 or (is_flat and not has_ramp):
        return None
    return scatter_of(points, across_label=_percent, up_label=_dollars)


def _dollars(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"


def _percent(tenths: int) -> str:
    return f"{tenths / 10:+g}%".replace("-", "−") if tenths else "0"
