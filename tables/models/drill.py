"""Where a player stands in one drill."""

from typing import Any

from django.db import models
from django.urls import reverse

from .book import StoredBook
from .player import Player
from .session import TABLE_NAMES, AtTable


class Drill(AtTable):
    """The latest question and the score so far. Each new question replaces the last."""

    class Kind(models.TextChoices):
        MISTAKES = "mistakes", "Your mistakes"
        STRATEGY = "strategy", "Basic strategy"
        COUNTING = "counting", "Counting"
        DAILY = "daily", "The daily ten"
        TRAY = "tray", "The discard tray"
        INDEX = "index", "Index plays"

    player = models.ForeignKey(Player, models.CASCADE, related_name="drills", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    revision = models.PositiveIntegerField(default=0)

    options = models.JSONField(default=dict, help_text="What the question was made for.")
    question = models.JSONField(default=dict)
    answer = models.JSONField(null=True, help_text="A move, or numbers. Empty until given.")
    schedule = models.JSONField(default=dict, help_text="When each index play comes back.")
    # Counting and the tray are done at no table.
    table = models.CharField(max_length=16, choices=TABLE_NAMES, blank=True)
    book = models.ForeignKey(
        StoredBook, models.PROTECT, related_name="+", null=True, db_index=False
    )

    answered = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    run = models.PositiveIntegerField(default=0, help_text="Right answers in a row.")
    best_run = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_row_per_drill")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, for player {self.player_id}"

    def get_absolute_url(self) -> str:
        return reverse(f"drill-{self.kind}")

    @property
    def is_open(self) -> bool:
        return bool(self.question) and self.answer is None

    @property
    def ticket(self) -> str:
        """Sent back with an answer. It is good for one question, once."""
        return f"{self.pk}.{self.revision}"

    @property
    def accuracy(self) -> float:
        return self.right / self.answered if self.answered else 0

    def was_answered_with(self, ticket: str) -> bool:
        return self.answer is not None and ticket == f"{self.pk}.{self.revision - 1}"

    def awaits(self, options: dict[str, Any]) -> bool:
        """Whether a question made for these options is still to be answered."""
        return self.is_open and self.options == options
