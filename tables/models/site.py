"""The site's own rows. They are in the database so that every worker shares them."""

from django.db import models


class Allowance(models.Model):
    """A rate limit's counter."""

    key = models.CharField(primary_key=True, max_length=128, help_text="Action, client, period.")
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class SentForm(models.Model):
    """The latest form that a page sent, kept for a few seconds in case it is sent again."""

    page = models.CharField(primary_key=True, max_length=64, help_text="Hash of its CSRF token.")
    form = models.CharField(max_length=64, help_text="Hash of the address and the fields.")
    browser = models.CharField(max_length=64, help_text="Hash of the CSRF cookie.")
    location = models.TextField(blank=True, help_text="Where it led. Empty until it is done.")
    notices = models.JSONField(default=list, help_text="The cookies that carry its messages.")
    logged_in = models.BigIntegerField(null=True, help_text="The player, if it logged one in.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Form {self.page[:8]}"


class Ring(models.Model):
    """One of the doorbell's latest rings on SQLite, which has no NOTIFY."""

    channel = models.CharField(max_length=100)  # with its revision, if it has one

    def __str__(self) -> str:
        return self.channel


class SiteKey(models.Model):
    """The secret key, kept with the logins that it signs so that any copy of the database has both.

    There is one row, or none while the host sets the key in the environment.
    """

    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
