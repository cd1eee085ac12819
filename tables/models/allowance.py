"""Rate-limit counters. They live in the database so that every worker shares them."""

from django.db import models


class Allowance(models.Model):
    key = models.CharField(primary_key=True, max_length=128, help_text="Action, client, period.")
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
