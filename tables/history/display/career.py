"""A player's whole record: totals, skill over time, and where their errors fall."""

import math
from collections import defaultdict
from datetime import datetime
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, Sum
from django.urls import reverse

from tables.coach import Cell
from tables.coach.counting import signed_count
from tables.engine import TABLES
from tables.models import CUSTOM, Player
from tables.models.book import BOOK_PREFIX
from tables.models.session import accuracy_of
from tables.reports.graph import Graph, Point, graph_of
from tables.strategy.chart import Chart, heat_map

_SUMMED = ("rounds_played", "wins", "losses", "ties", "graded", "errors", "skill")
_TREND_ROUNDS = 5000
_TREND_POINTS = 25
_SHORTEST_STRETCH = 10
_LOW_ACCURACY = 80  # Its axis reaches down at least this far.


class Trend(NamedTuple):
    accuracy: Graph
    latest_accuracy: float
    graph: Graph  # of skill, in bets against the book per 100 rounds
    latest: float
    stretch: int  # the rounds behind each point
    since: datetime


class Errors(NamedTuple):
    chart: Chart
    playing: int
    insuring: int


def totals_of(player: Player) -> dict[str, Any] | None:
    named = ~Q(table=CUSTOM)  # A custom table's stakes could dwarf all the rest.
    totals = player.sessions.played().aggregate(
        sessions=Count("pk"),
        result=Sum("net", filter=named, default=0),
        biggest_win=Max("biggest_win", filter=named, default=0),
        **{name: Sum(name) for name in _SUMMED},
    )
    if not totals["sessions"]:
        return None
    return totals | {
        "hands_played": totals["wins"] + totals["losses"] + totals["ties"],
        "accuracy": accuracy_of(totals["errors"], totals["graded"]),
        "skill_rate": 100 * totals["skill"] / totals["rounds_played"],
    }


def skill_trend(player: Player, rounds_played: int, *, ranked_only: bool = False) -> Trend:
    """Accuracy and skill, in equal stretches that end at the latest round."""
    latest = player.rounds.released().order_by("-pk")
    if ranked_only:
        latest = latest.filter(ranked=True)
    rows = latest.values_list("pk", "skill", "errors", "graded")[
        : min(rounds_played, _TREND_ROUNDS)
    ]
    ids, skills, errors, graded = zip(*rows, strict=True)
    stretch = _SHORTEST_STRETCH * math.ceil(len(skills) / _TREND_POINTS / _SHORTEST_STRETCH)
    stretch = min(stretch, len(skills))
    skill, accuracy = [], []
    for back in reversed(range(0, len(skills) - stretch + 1, stretch)):
        number, part = rounds_played - back, slice(back, back + stretch)
        skill.append(Point(number, 100 * fmean(skills[part])))
        accuracy.append(Point(number, 100 * accuracy_of(sum(errors[part]), sum(graded[part]))))
    covered = len(skill) * stretch
    draw = partial(graph_of, first_round=rounds_played - covered)
    return Trend(
        draw({"actual": accuracy}, baseline=_LOW_ACCURACY, label="{}%".format),
        accuracy[-1].y / 100,
        draw({"actual": skill}, baseline=0, label=signed_count),
        skill[-1].y,
        stretch,
        player.rounds.values_list("dealt_at", flat=True).get(pk=ids[covered - 1]),
    )


def errors_of(player: Player, table: str) -> Errors:
    """Errors in play, not in drills, at one table or at all. Each square starts its drill."""
    mistakes = player.mistakes.exclude(round=None)
    if table:
        mistakes = mistakes.filter(table=table)
    counts: dict[str, int] = defaultdict(int)
    costs: dict[str, float] = defaultdict(float)
    latest: dict[str, tuple[str, int]] = {}  # the table and the id of each cell's latest error
    sums = mistakes.values_list("cell", "table").annotate(Count("pk"), Sum("cost"), last=Max("pk"))
    for key, slug, count, cost, last in sums.order_by("last"):
        counts[key] += count
        costs[key] += cost
        latest[key] = slug, last
    custom = [last for slug, last in latest.values() if slug not in TABLES]
    books = dict(player.mistakes.filter(pk__in=custom).values_list("pk", "book"))

    def drill(cell: Cell) -> str:
        """Under the rules of the latest error. A custom table's are kept with the mistake."""
        slug, mistake = latest[cell.key]
        choice = slug if slug in TABLES else BOOK_PREFIX + books[mistake]
        url = reverse("drill-strategy", query={"table": choice, "cell": cell.key})
        return url if cell.is_printed else ""

    insuring = counts.pop("", 0)
    return Errors(heat_map(counts, costs, link=drill), sum(counts.values()), insuring)
