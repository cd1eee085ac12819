"""A custom table that a player keeps under a name."""

import secrets

from django.db import models
from django.urls import reverse

from tables.engine import Rules, Stakes, Table

from .player import Player
from .session import CUSTOM, LONGEST_TABLE_NAME

SAVED_PREFIX = "saved-"


def new_rules_token() -> str:
    return secrets.token_hex(8)


class SavedRulesQuerySet(models.QuerySet["SavedRules"]):
    def linked(self, token: str) -> "SavedRules | None":
        """Whoever holds the token may use the rules."""
        if not (token.isascii() and token.isalnum()):
            return None
        return self.filter(token=token.lower(), player__is_active=True).first()


class SavedRules(models.Model):
    """Nothing refers to one: whatever is played under these rules keeps a copy."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="saved_rules", db_index=False)
    token = models.CharField(max_length=16, unique=True, default=new_rules_token)
    name = models.CharField(max_length=LONGEST_TABLE_NAME)
    based_on = models.CharField(max_length=16, help_text="The named table that they started from.")
    rules = models.JSONField()
    bankroll = models.BigIntegerField()
    min_bet = models.BigIntegerField()
    max_bet = models.BigIntegerField()

    objects = SavedRulesQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "saved rules"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="rules_named_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("saved-rules", args=[self.token])

    @property
    def choice(self) -> str:
        """What stands for these rules in any `table` field or parameter."""
        return SAVED_PREFIX + self.token

    def to_table(self) -> Table:
        stakes = Stakes(self.bankroll, self.min_bet, self.max_bet)
        return Table(CUSTOM, self.name, Rules(**self.rules), stakes)
