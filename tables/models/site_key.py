"""The secret key, kept with the logins that it signs so that any copy of the database has both."""

from django.db import models


class SiteKey(models.Model):
    """One row, or none while the host sets the key in the environment."""

    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
