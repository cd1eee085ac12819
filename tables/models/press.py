"""The latest form that each page sent, kept for a few seconds in case it is sent again."""

from django.db import models


class Press(models.Model):
    page = models.CharField(primary_key=True, max_length=64, help_text="Hash of its CSRF token.")
    form = models.CharField(max_length=64, help_text="Hash of the address and the fields.")
    browser = models.CharField(max_length=64, help_text="Hash of the CSRF cookie.")
    location = models.TextField(blank=True, help_text="Where it led. Empty until it is done.")
    notices = models.JSONField(default=list, help_text="The cookies that carry its messages.")
    logged_in = models.BigIntegerField(null=True, help_text="The player, if it logged one in.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Press {self.page[:8]}"
