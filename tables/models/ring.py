"""The doorbell's latest rings on SQLite, which has no NOTIFY. Every worker reads the new rows."""

from django.db import models


class Ring(models.Model):
    channel = models.CharField(max_length=100)  # with its revision, if it has one

    def __str__(self) -> str:
        return self.channel
