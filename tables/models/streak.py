"""The streak: days in a row, in UTC, with a finished match or drill."""

from django.db import models

from .daily import ONE_DAY
from .player import Player


class StreakDay(models.Model):
    """Only a player's latest few are kept."""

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
