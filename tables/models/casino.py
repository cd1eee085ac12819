"""Casino practice: one stay at a live table of bots, with no help."""

from django.db import models
from django.urls import reverse

from tables.simulator import Ramp

from .live import LiveTable
from .session import Session


class CasinoPractice(models.Model):
    """Its rounds are numbered with those that were sat out, which its session does not have."""

    table = models.OneToOneField(LiveTable, models.CASCADE, related_name="+")
    session = models.OneToOneField(Session, models.CASCADE, related_name="casino_practice")
    rounds = models.PositiveSmallIntegerField(help_text="How many it lasts.")
    ramp = models.JSONField(help_text="As it was at the start.")

    sat_out = models.JSONField(default=list, help_text="Each has `round`, `unseen` and `bankroll`.")
    next_check = models.PositiveSmallIntegerField(help_text="It stops to ask after this round.")
    checks = models.JSONField(default=list, help_text="Each has `round`, `said` and `unseen`.")
    parts_passed = models.PositiveSmallIntegerField(null=True, help_text="Set once it is marked.")

    def __str__(self) -> str:
        return f"Casino practice {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("casino-report", args=[self.table.code])

    @property
    def rounds_dealt(self) -> int:
        return self.session.rounds_dealt + len(self.sat_out)

    @property
    def is_complete(self) -> bool:
        return self.rounds_dealt >= self.rounds

    @property
    def is_over(self) -> bool:
        """Once any open round has been played out."""
        return self.is_complete or not self.session.is_open

    @property
    def owes_count(self) -> bool:
        """Likewise. Somebody who is out of chips is not asked."""
        is_broke = self.session.bankroll < self.session.min_bet
        return self.rounds_dealt >= self.next_check and not is_broke

    def to_ramp(self) -> Ramp:
        return Ramp.from_stored(self.ramp)
