"""The daily ten, with each player's attempt at it, and their streak of days in a row."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from .book import StoredBook
from .player import Player
from .session import TABLE_NAMES

DAILY_SIZE = 10
ONE_DAY = timedelta(days=1)


class DailyPosition(models.Model):
    day = models.DateField(help_text="In UTC.")
    number = models.PositiveSmallIntegerField(help_text="Counted from 1 each day.")
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    book = models.ForeignKey(StoredBook, models.PROTECT, related_name="+", db_index=False)
    question = models.JSONField()
    answered = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_ten_a_day")]

    def __str__(self) -> str:
        return f"Position {self.number} of {self.day}"

    @property
    def share_right(self) -> float:
        return self.right / self.answered if self.answered else 0


class AttemptQuerySet(models.QuerySet["DailyAttempt"]):
    def finished(self) -> "AttemptQuerySet":
        return self.filter(**{f"moves__{DAILY_SIZE - 1}__isnull": False})

    def recent(self) -> "AttemptQuerySet":
        """Yesterday's and today's, in that order."""
        return self.filter(day__gte=timezone.localdate() - ONE_DAY).order_by("day")

    def current(self) -> "DailyAttempt":
        """Of one player's attempts: yesterday's if unfinished, or else today's, saved or not."""
        today = timezone.localdate()
        for attempt in self.recent():
            if attempt.day == today or not attempt.is_finished:
                return attempt
        return DailyAttempt(day=today)


class DailyAttempt(models.Model):
    """It begins with its first answer."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    day = models.DateField(db_index=True)
    moves = models.JSONField(default=list)
    right = models.PositiveSmallIntegerField(default=0)
    lost = models.FloatField(default=0, help_text="In bets, against the best moves.")

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_attempt_a_day")]

    def __str__(self) -> str:
        return f"Attempt of player {self.player_id} on {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily-result", args=[self.day.isoformat()])

    @property
    def is_finished(self) -> bool:
        return len(self.moves) == DAILY_SIZE


class StreakDay(models.Model):
    """A day, in UTC, with a finished match or drill. Only a player's latest few are kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="streak_days", db_index=False)
    day = models.DateField()
    streak = models.PositiveIntegerField(help_text="Days in a row, up to and with this one.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_streak_day")]

    def __str__(self) -> str:
        return f"Streak of player {self.player_id} on {self.day}"


def streak_of(player: Player) -> int:
    """It stands while the next day can still count, as it can until its daily ten expires."""
    unbroken = player.streak_days.filter(day__gte=player.attempts.current().day - ONE_DAY)
    return unbroken.order_by("day").values_list("streak", flat=True).last() or 0
