"""The boards of winnings: one indexed row per player, table and period."""

from datetime import UTC, datetime

from django.db import models
from django.db.models import Q

from .player import Player
from .session import TABLE_NAMES, Session

ALL_TIME = "all"


def month_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m}"


class WinningsQuerySet(models.QuerySet["WinningsStanding"]):
    def board(self, table: str, period: str) -> "WinningsQuerySet":
        return self.filter(table=table, period=period, listed=True).order_by("-score", "id")


class WinningsStanding(models.Model):
    """A player's best finished ranked session. Of equal ones, the first."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="winnings", db_index=False)
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    period = models.CharField(max_length=7, help_text='"all", or a UTC month such as 2026-12.')
    session = models.ForeignKey(Session, models.CASCADE, related_name="+")
    score = models.BigIntegerField(help_text="The session's result, in cents.")
    listed = models.BooleanField(help_text="A copy of the player's, so a board needs no join.")

    objects = WinningsQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "table", "period"], name="one_best_session")
        ]
        indexes = [
            models.Index(
                fields=["table", "period", "-score", "id"],
                condition=Q(listed=True),
                name="winnings_board",
            )
        ]

    def __str__(self) -> str:
        return f"Winnings of player {self.player_id} at {self.table}, {self.period}"

    @property
    def average_bet(self) -> float:
        """Of the session's initial bets, in cents."""
        return self.session.wagered / (self.session.rounds_played or 1)
