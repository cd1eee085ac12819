"""The staff's log. Django's own would lose a colleague's entries along with their account."""

from django.db import models
from django.utils import timezone

from .player import Player


class StaffAction(models.Model):
    """Both names are kept as text. A player who deletes themselves takes their entries along."""

    by = models.CharField(max_length=150)
    to = models.CharField(max_length=255)
    player = models.ForeignKey(Player, models.CASCADE, related_name="staff_actions", null=True)
    change = models.TextField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Staff action {self.pk}"
