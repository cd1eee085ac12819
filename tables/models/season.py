"""A club's seasons, their nights, and what each member scored."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from .club import Club, Member
from .match import Match
from .result import Result


class Season(models.Model):
    """Its table is worked out from its scores, which stop changing when it ends."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    best_nights = models.PositiveSmallIntegerField(null=True, help_text="Empty counts them all.")
    ended_at = models.DateTimeField(null=True)

    class Meta:
        get_latest_by = "number"
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="season_numbers_differ"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(ended_at=None), name="one_season_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("club-season", args=[self.club.token, self.number])


class NightQuerySet(models.QuerySet["Night"]):
    def unscored(self) -> "NightQuerySet":
        return self.filter(season=None)

    def to_score(self) -> "NightQuerySet":
        return self.unscored().filter(match__placed_at__isnull=False)

    def counted(self) -> "NightQuerySet":
        """Those that gave points, the oldest first."""
        return self.filter(finishers__gt=0).order_by("match__closes_at", "pk")


class Night(models.Model):
    """What a club adds to one of its matches."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="night", primary_key=True)
    waited_for_start = models.BooleanField(default=False, help_text="So will a repeat of it.")
    season = models.ForeignKey(
        Season, models.CASCADE, related_name="nights", null=True, help_text="Set with its points."
    )
    finishers = models.PositiveIntegerField(default=0)

    objects = NightQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Night {self.pk}"


class Score(models.Model):
    """Whose a result is. The result's player cannot say, since a place may change hands."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="scores", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores")
    result = models.OneToOneField(Result, models.CASCADE, related_name="score_in_club")
    points = models.FloatField(default=0, help_text="0 for a night left unfinished.")
    is_win = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "member"], name="one_score_a_night")
        ]

    def __str__(self) -> str:
        return f"Score {self.pk}"
