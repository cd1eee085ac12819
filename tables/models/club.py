"""A club and its members. Their nights and seasons are in `season`."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse

from .live import LiveTable
from .player import Player

CLUB_CODE_LENGTH = 8  # Longer than a match's, since it lasts.
LONGEST_CLUB_NAME = 60
FORMER_MEMBER = "Former member"


class Weekday(models.IntegerChoices):
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)


class Club(models.Model):
    name = models.CharField(max_length=LONGEST_CLUB_NAME)
    token = models.CharField(max_length=32, unique=True, help_text="The link's secret part.")
    code = models.CharField(max_length=CLUB_CODE_LENGTH, unique=True)
    founder = models.ForeignKey(Player, models.SET_NULL, related_name="clubs_made", null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)
    live_table = models.ForeignKey(LiveTable, models.SET_NULL, related_name="+", null=True)

    weekday = models.PositiveSmallIntegerField(choices=Weekday, null=True)
    time = models.TimeField(null=True, help_text="Of the weekly night, by the zone's clocks.")
    zone = models.CharField(max_length=64, blank=True)
    next_night_at = models.DateTimeField(
        null=True, db_index=True, help_text="Of the next weekly night that is still to be made."
    )

    def __str__(self) -> str:
        return f"Club {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.token])

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:4]} {self.code[4:]}"

    @property
    def zone_city(self) -> str:
        return self.zone.rpartition("/")[2].replace("_", " ")

    @property
    def open_table(self) -> LiveTable | None:
        return self.live_table if self.live_table and not self.live_table.closed_at else None

    def member_for(self, player: Player | None) -> "Member | None":
        """Their place, even if they have left it or been removed."""
        own = self.members.exclude(status=Member.Status.MERGED)
        return own.filter(player=player).first() if player else None

    def weekly_time_after(self, moment: datetime) -> datetime | None:
        """Counted in days on the zone's calendar, so it holds when the clocks change."""
        if self.weekday is None or self.time is None:
            return None
        zone = ZoneInfo(self.zone)
        today = moment.astimezone(zone).date()
        ahead = (self.weekday - today.weekday()) % 7
        days = (today + timedelta(ahead), today + timedelta(ahead + 7))
        times = (datetime.combine(day, self.time, zone).astimezone(UTC) for day in days)
        return next(time for time in times if time > moment)


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(status=Member.Status.ACTIVE)

    def organisers(self) -> "MemberQuerySet":
        return self.active().filter(is_organiser=True)


class Member(models.Model):
    """A place in a club. It outlives its player, and is never deleted, so its number lasts."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"
        MERGED = "merged"  # into another place of the same player's

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, related_name="memberships", null=True)
    number = models.PositiveIntegerField(help_text="In order of joining, from 1.")
    name = models.CharField(max_length=150, blank=True, help_text="Empty once it is taken off.")
    folded_name = models.CharField(max_length=450, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="member_numbers_differ"),
            models.UniqueConstraint(
                fields=["club", "player"], condition=~Q(status="merged"), name="one_place_a_club"
            ),
            models.UniqueConstraint(
                fields=["club", "folded_name"], condition=~Q(name=""), name="member_names_differ"
            ),
        ]

    def __str__(self) -> str:
        return f"Member {self.pk}"

    @property
    def display_name(self) -> str:
        return self.name or FORMER_MEMBER

    @property
    def is_active(self) -> bool:
        return self.status == Member.Status.ACTIVE

    @property
    def is_removed(self) -> bool:
        return self.status == Member.Status.REMOVED

    @property
    def is_guest(self) -> bool:
        return self.player is not None and self.player.is_guest
