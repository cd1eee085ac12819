"""A season's table and its nights, in the same few queries at any size."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tables.models import Match, Member, Score, Season


class Line(NamedTuple):
    member: Member
    place: int
    moved: int | None  # places gained by the latest night, or None for a newcomer to the table
    points: float
    by_night: Mapping[int, float]
    wins: int
    latest: float  # the points of the latest night, whether or not they count

    @property
    def nights(self) -> int:
        return len(self.by_night)

    @property
    def dropped(self) -> int:
        return max(-(self.moved or 0), 0)


class PastNight(NamedTuple):
    match: Match
    name: str
    finishers: int
    winners: list[Member]


@dataclass(frozen=True)
class SeasonTable:
    season: Season
    lines: list[Line]
    nights: list[PastNight]  # the oldest first

    @property
    def leaders(self) -> list[Line]:
        """Once the season has ended, its champions."""
        return [line for line in self.lines if line.place == 1]

    def first(self, count: int, viewer: Member | None = None) -> list[Line]:
        """And the viewer's own line, however far down it is."""
        return self.lines[:count] + [line for line in self.lines[count:] if line.member == viewer]


def season_table(season: Season) -> SeasonTable:
    nights = list(season.nights.counted().select_related("match"))
    members = season.club.members.in_bulk()
    points: dict[int, dict[int, float]] = defaultdict(dict)  # by member, and then by night
    wins: dict[int, int] = defaultdict(int)
    winners: dict[int, list[Member]] = defaultdict(list)
    scores = Score.objects.filter(night__in=[night.pk for night in nights], points__gt=0)
    for member, night, won, is_win in scores.values_list("member", "night", "points", "is_win"):
        points[member][night] = won
        if is_win:
            wins[member] += 1
            winners[night].append(members[member])

    latest = nights[-1].pk if nights else 0
    totals = _totals(points, season.best_nights)
    places, before = _places(totals), _places(_totals(points, season.best_nights, without=latest))
    lines = [
        Line(
            members[pk],
            place,
            before[pk] - place if pk in before else None,
            totals[pk],
            points[pk],
            wins[pk],
            points[pk].get(latest, 0),
        )
        for pk, place in places.items()
    ]
    lines.sort(key=lambda line: (line.place, -line.wins, line.member.number))
    past = [
        PastNight(it.match, short_name(it.match, season.club.name), it.finishers, winners[it.pk])
        for it in nights
    ]
    return SeasonTable(season, lines, past)


def short_name(match: Match, club_name: str) -> str:
    """On the club's own pages, "Night 3 at Aces" is "Night 3"."""
    return match.name.removesuffix(f" at {club_name}")


def _totals(
    points: Mapping[int, Mapping[int, float]], best_nights: int | None, without: int = 0
) -> dict[int, float]:
    totals = {}
    for member, by_night in points.items():
        if won := [won for night, won in by_night.items() if night != without]:
            totals[member] = sum(sorted(won, reverse=True)[:best_nights])
    return totals


def _places(totals: Mapping[int, float]) -> dict[int, int]:
    """Equal points share a place."""
    first_with: dict[float, int] = {}
    for place, total in enumerate(sorted(totals.values(), reverse=True), start=1):
        first_with.setdefault(total, place)
    return {member: first_with[total] for member, total in totals.items()}
