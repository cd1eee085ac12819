"""The user model."""

import unicodedata
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower


class PlayerManager(UserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        # Both sides go through the database's LOWER: `iexact` would miss the index.
        name = unicodedata.normalize("NFKC", name)
        return self.alias(lower=Lower("username")).filter(lower=Lower(models.Value(name)))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    is_guest = models.BooleanField(default=False)
    on_leaderboards = models.BooleanField("show me on the leaderboards", default=True)
    hidden_by_staff = models.BooleanField(
        default=False, help_text="Keeps this player off every leaderboard."
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="player_name_unique_in_any_case",
                violation_error_message="That name is taken.",
            )
        ]

    @property
    def is_listed(self) -> bool:
        return self.on_leaderboards and not self.hidden_by_staff

    @property
    def display_name(self) -> str:
        return "Guest" if self.is_guest else self.username
