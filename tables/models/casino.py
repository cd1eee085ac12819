"""Casino practice: one stay at a live table of bots, with no help."""

from django.db import models
from django.urls import reverse

from tables.coach.ramp import Ramp

from .live import LiveTable
from .session import Session
from .shoe import Shoe


class CasinoPractice(models.Model):
    table = models.OneToOneField(LiveTable, models.CASCADE, related_name="+")
    session = models.OneToOneField(Session, models.CASCADE, related_name="casino_practice")
    rounds = models.PositiveSmallIntegerField(help_text="How many it lasts.")
    ramp = models.JSONField(help_text="As it was at the start.")

    next_check = models.PositiveSmallIntegerField(help_text="It stops to ask after this round.")
    checks = models.JSONField(default=list, help_text="Each has `round`, `said` and `unseen`.")
    parts_passed = models.PositiveSmallIntegerField(null=True, help_text="Set once it is marked.")

    def __str__(self) -> str:
        return f"Casino practice {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("casino-report", args=[self.table.code])

    @property
    def is_complete(self) -> bool:
        return self.session.rounds_played >= self.rounds

    @property
    def is_over(self) -> bool:
        return self.is_complete or not self.session.is_open

    def asks_about(self, shoe: Shoe) -> bool:
        """Whether it waits for the running count. After a shuffle, it waits a round longer."""
        session = self.session
        is_due = session.rounds_dealt == session.rounds_played >= self.next_check
        return is_due and session.is_open and not shoe.is_fresh

    def to_ramp(self) -> Ramp:
        return Ramp(tuple(self.ramp))
