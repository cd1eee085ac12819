"""Card effects and indices, kept because they take a dozen passes of the solver."""

from django.db import models


class StoredGuide(models.Model):
    key = models.CharField(primary_key=True, max_length=64, help_text="Hash of rules and edition.")
    edges = models.JSONField(default=list, help_text="The work so far: one for each card value.")
    record = models.JSONField(null=True, help_text="Null until the work is done.")
    started_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Count guide {self.key[:8]}"
