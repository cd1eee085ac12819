"""Errors, kept apart from their rounds for the review, the heat map and the drills."""

from django.db import models
from django.db.models import Max, Q
from django.utils import timezone

from tables.coach import Decision
from tables.engine import Rules

from .book import StoredBook
from .player import Player
from .round import Round
from .session import TABLE_NAMES

RIGHT_TO_LEARN = 3


class MistakeQuerySet(models.QuerySet["Mistake"]):
    def revealed(self) -> "MistakeQuerySet":
        """Leave out those from a live ranked shoe, since a drill shows the unseen cards."""
        return self.filter(
            Q(round=None) | Q(round__ranked=False) | Q(round__shoe__retired_at__isnull=False)
        )

    def queue(self) -> "MistakeQuerySet":
        """Of one player's mistakes, those still to learn. The latest stands for its repeats."""
        repeats = self.revealed().filter(due_at__isnull=False).values("book", "cell")
        latest = repeats.annotate(latest=Max("pk")).values("latest")
        return Mistake.objects.filter(pk__in=latest).order_by("due_at", "pk")

    def due(self) -> "MistakeQuerySet":
        return self.filter(due_at__lte=timezone.now())


class Mistake(models.Model):
    """One made in a drill has no round. Mistakes with the same book and cell are repeats."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes", db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="mistakes", null=True)
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    book = models.ForeignKey(StoredBook, models.PROTECT, related_name="+", db_index=False)
    cell = models.CharField(max_length=16, blank=True, help_text="Empty for insurance.")
    decision = models.JSONField()
    cost = models.FloatField(help_text="In bets.")
    cost_cents = models.FloatField(default=0)
    streak = models.PositiveSmallIntegerField(default=0, help_text="Right answers in a row since.")
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="Empty once learned.")

    objects = MistakeQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["player", "book", "cell"], name="mistake_repeats")]

    def __str__(self) -> str:
        return f"Mistake {self.pk}"

    def to_decision(self) -> Decision:
        return Decision.from_record(Rules(**self.book.rules), self.decision)
