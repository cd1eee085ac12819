"""Errors, kept apart from their rounds for the review, the heat map and the drills."""

from django.db import models
from django.utils import timezone

from tables.coach import Decision
from tables.engine import Rules

from .book import StoredBook
from .player import Player
from .round import Round
from .session import TABLE_NAMES


class Mistake(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes")
    round = models.ForeignKey(Round, models.CASCADE, related_name="mistakes", null=True)
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    book = models.ForeignKey(StoredBook, models.PROTECT, related_name="+", db_index=False)
    cell = models.CharField(max_length=16, blank=True, help_text="Empty for insurance.")
    decision = models.JSONField()
    cost = models.FloatField(help_text="In bets.")
    cost_cents = models.FloatField(default=0)
    streak = models.PositiveSmallIntegerField(default=0, help_text="Right answers in a row since.")
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="Empty once learned.")

    def __str__(self) -> str:
        return f"Mistake {self.pk}"

    def to_decision(self) -> Decision:
        return Decision.from_record(Rules(**self.book.rules), self.decision)
