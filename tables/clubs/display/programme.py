"""What is on at a club now, and what comes next."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from tables.models import Club, Entry, Match, Member, Night, Player

from .season import short_name

SOON = timedelta(hours=1)
CLUBS_AT_HOME = 3


class Fixture(NamedTuple):
    """A night that has no points yet."""

    match: Match
    name: str
    entry: Entry | None  # the viewer's

    @property
    def is_on(self) -> bool:
        """Whether it is time to go in: it is open, or people are gathering for it."""
        starts_at = self.match.starts_at
        return not self.match.is_closed and (starts_at is None or starts_at < timezone.now() + SOON)

    @property
    def status(self) -> str:
        if self.match.is_closed:
            return "Counting the points"
        if self.match.is_open:
            return "On now"
        return "Up next" if self.is_on else "Next night"

    @property
    def action(self) -> str:
        """What the viewer's button says. Empty if they have nothing to do."""
        if self.match.is_closed or (self.entry and not self.entry.session.is_open):
            return ""
        if self.match.is_waiting:
            return "" if self.entry else "Join"
        return "Play on" if self.entry and self.entry.session.rounds_dealt else "Play"


@dataclass(frozen=True)
class Programme:
    club: Club
    fixtures: list[Fixture]  # what is on first, and then the soonest

    @property
    def on_now(self) -> Fixture | None:
        return next((fixture for fixture in self.fixtures if fixture.is_on), None)

    @property
    def is_counting(self) -> bool:
        """Whether a night has closed, and its points are about to come."""
        return any(fixture.match.is_closed for fixture in self.fixtures)

    @property
    def next_at(self) -> datetime | None:
        times = [it.match.starts_at for it in self.fixtures if it.match.is_waiting]
        return min(filter(None, [*times, self.club.next_night_at]), default=None)

    @property
    def version(self) -> str:
        """It changes when a page that shows the programme should be drawn again."""
        nights = (f"{it.match.pk}{it.match.state[0]}{it.is_on:d}" for it in self.fixtures)
        return ".".join([*nights, str(self.club.open_table and self.club.live_table_id)])


def programmes_of(clubs: list[Club], player: Player | None) -> list[Programme]:
    fixtures: dict[int | None, list[Fixture]] = {club.pk: [] for club in clubs}
    nights = Night.objects.unscored().filter(match__club__in=fixtures).select_related("match")
    matches = [it.match for it in nights.order_by(F("match__starts_at").asc(nulls_first=True))]
    entries = player.entries.filter(match__in=matches).select_related("session") if player else []
    own = {entry.match_id: entry for entry in sorted(entries, key=lambda it: not it.removed)}
    names = {club.pk: club.name for club in clubs}
    for match in matches:
        name = short_name(match, names[match.club_id or 0])
        fixtures[match.club_id].append(Fixture(match, name, own.get(match.pk)))
    return [Programme(club, sorted(fixtures[club.pk], key=_urgency)) for club in clubs]


def own_programmes(player: Player) -> list[Programme]:
    """Of the player's clubs: those with a night on, then the soonest, and closed ones last."""
    places = Member.objects.active().filter(player=player).select_related("club__live_table")
    clubs = [member.club for member in places.order_by("pk")]
    programmes = programmes_of(clubs, player) if clubs else []
    return sorted(
        programmes,
        key=lambda it: (it.club.closed_at is not None, not it.on_now, not it.next_at, it.next_at),
    )


def programmes_at_home(player: Player) -> list[Programme]:
    """Those where something is on, or else just the first."""
    running = [it for it in own_programmes(player) if not it.club.closed_at]
    return [it for it in running if it.on_now or it.club.open_table][:CLUBS_AT_HOME] or running[:1]


def _urgency(fixture: Fixture) -> tuple[bool, ...]:
    is_done = fixture.entry is not None and not fixture.entry.session.is_open
    return not fixture.is_on, is_done, not fixture.match.is_open
