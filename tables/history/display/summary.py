"""A session in review: its bankroll against the expected one, and its costliest errors."""

import math
from typing import Any

from django.db.models import F, Max, Sum

from tables.models import Mistake, Session
from tables.web.graph import Graph, Point, graph_of

from .errors import costliest_errors

_MOST_POINTS = 300


def summary_context(session: Session) -> dict[str, Any]:
    """What history/summary.html draws."""
    return {
        "session": session,
        "closing_bankroll": session.starting_bankroll + session.net,
        "accuracy": 1 - session.errors / (session.graded or 1),
        "graph": bankroll_graph(session),
        "costliest": costliest_errors(Mistake.objects.filter(round__session=session)),
    }


def bankroll_graph(session: Session) -> Graph | None:
    """In a long session each point stands for a stretch of rounds."""
    if not session.rounds_played:
        return None
    stride = math.ceil(session.rounds_played / _MOST_POINTS)
    stretches = (
        session.rounds.filter(number__lte=session.rounds_played)
        .values(stretch=(F("number") - 1) / stride)
        .annotate(
            last=Max("number"),
            won=Sum("net"),
            wagered=Sum("bet"),
            decided=Sum(F("skill") * F("bet")),
        )
        .order_by("stretch")
    )
    start = Point(0, session.starting_bankroll / 100)
    actual, expected = [start], [start]
    for stretch in stretches:
        due = session.book.edge * stretch["wagered"] + stretch["decided"]
        actual.append(Point(stretch["last"], actual[-1].y + stretch["won"] / 100))
        expected.append(Point(stretch["last"], expected[-1].y + due / 100))
    return graph_of(
        {"expected": expected, "actual": actual}, first_round=0, baseline=start.y, label=_dollars
    )


def _dollars(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"
