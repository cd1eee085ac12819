"""One sitting at one table."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from tables.engine import TABLES, Rules, Stakes, Table, describe_rules
from tables.engine.match_deals import MatchFormat

from .book import StoredBook
from .player import Player

CUSTOM = "custom"
TABLE_NAMES = {slug: table.name for slug, table in TABLES.items()} | {CUSTOM: "Custom table"}
LONGEST_TABLE_NAME = 40


def accuracy_of(errors: int, graded: int) -> float:
    """The share of decisions without error."""
    return 1 - errors / graded if graded else 1


class AtTable(models.Model):
    """For a row with a `table`, which is "custom" for saved rules too."""

    saved_name = models.CharField(
        max_length=LONGEST_TABLE_NAME,
        blank=True,
        default="",
        db_default="",
        help_text="What the saved rules were called at the time.",
    )
    table: Any

    class Meta:
        abstract = True

    @staticmethod
    def naming(table: Table) -> dict[str, str]:
        is_saved = table.slug == CUSTOM and table.name not in TABLE_NAMES.values()
        return {"table": table.slug, "saved_name": table.name if is_saved else ""}

    @property
    def table_name(self) -> str:
        return self.saved_name or TABLE_NAMES.get(self.table, "")


class TableTerms(AtTable):
    """The rules and stakes that something is played under. `table` is only their slug."""

    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    rules = models.JSONField(help_text="In full, so a change to a named table cannot alter them.")
    book = models.ForeignKey(StoredBook, models.PROTECT, related_name="+", db_index=False)
    starting_bankroll = models.BigIntegerField()
    min_bet = models.BigIntegerField()
    max_bet = models.BigIntegerField()

    class Meta:
        abstract = True

    @staticmethod
    def fields_for(table: Table, book: StoredBook) -> dict[str, Any]:
        return {
            **AtTable.naming(table),
            "rules": table.rules.to_dict(),
            "book": book,
            "starting_bankroll": table.stakes.bankroll,
            "min_bet": table.stakes.min_bet,
            "max_bet": table.stakes.max_bet,
        }

    def to_table(self) -> Table:
        stakes = Stakes(self.starting_bankroll, self.min_bet, self.max_bet)
        return Table(self.table, self.table_name, Rules(**self.rules), stakes)


class SessionQuerySet(models.QuerySet["Session"]):
    def holding_grades(self) -> "SessionQuerySet":
        return self.filter(kind=Session.Kind.MATCH, ended_at=None)

    def released(self) -> "SessionQuerySet":
        """What a player may look back on: all but the matches that they have yet to finish."""
        return self.exclude(kind=Session.Kind.MATCH, ended_at=None)

    def played(self) -> "SessionQuerySet":
        """The released ones that have a round to show."""
        return self.released().filter(rounds_played__gt=0)


class Session(TableTerms):
    """Money is in cents. The counters cover settled rounds."""

    class Kind(models.TextChoices):
        SOLO = "solo"
        MATCH = "match"
        LIVE = "live"

    player = models.ForeignKey(Player, models.CASCADE, related_name="sessions")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.SOLO, db_default=Kind.SOLO)
    practice = models.BooleanField(default=False)
    ranked = models.BooleanField(default=False)
    # Copies of its match's, which it may outlive.
    match_format = models.CharField(max_length=8, blank=True, default="", db_default="")
    hard_cells = models.JSONField(null=True)

    bankroll = models.BigIntegerField(help_text="Chips on the felt are not counted.")
    revision = models.PositiveIntegerField(default=0)
    hinted_revision = models.PositiveIntegerField(null=True, help_text="Of the latest hint.")
    rounds_dealt = models.PositiveIntegerField(default=0)

    rounds_played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    ties = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    biggest_win = models.BigIntegerField(default=0)
    wagered = models.BigIntegerField(default=0, help_text="The sum of the initial bets.")
    graded = models.PositiveIntegerField("graded decisions", default=0)
    errors = models.PositiveIntegerField(default=0)
    skill = models.FloatField(default=0, help_text="In bets.")
    skill_cents = models.FloatField(default=0, help_text="Each round's skill times its bet.")

    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = SessionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(bankroll__gte=0), name="bankroll_not_negative"),
            models.UniqueConstraint(
                fields=["player"],
                condition=Q(ended_at=None, kind="solo"),
                name="one_open_solo_session",
            ),
        ]
        indexes = [
            models.Index(fields=["started_at", "id"], name="sessions_by_date"),
            models.Index(fields=["kind"], condition=Q(ended_at=None), name="open_sessions"),
            models.Index(
                fields=["player", "kind"], condition=Q(ended_at=None), name="players_open_sessions"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.ended_at is None

    @property
    def match_name(self) -> str:
        """Empty outside a match, or once its match is gone. A list prefetches `entry__match`."""
        entry = getattr(self, "entry", None) if self.kind == self.Kind.MATCH else None
        return entry.match.name if entry else ""

    @property
    def rules_in_words(self) -> list[str]:
        describe = MatchFormat(self.match_format).describe if self.match_format else describe_rules
        return describe(self.to_table().rules)

    @property
    def has_hint(self) -> bool:
        """Whether the player has asked for a hint on the decision now open."""
        return self.hinted_revision == self.revision

    @property
    def began_as_guest(self) -> bool:
        """Nothing else leaves a named table unranked, outside practice."""
        return self.mode == "Unranked" and self.table != CUSTOM

    @property
    def hands_played(self) -> int:
        """More than the rounds, after a split. Wins, losses and ties count these."""
        return self.wins + self.losses + self.ties

    @property
    def accuracy(self) -> float:
        return accuracy_of(self.errors, self.graded)

    @property
    def went_broke(self) -> bool:
        return not self.is_open and self.bankroll < self.min_bet

    @property
    def state(self) -> str:
        if self.is_open:
            return "In play"
        if self.went_broke:
            return "Out of chips"
        return "Finished" if self.kind == self.Kind.MATCH else "Cashed out"

    @property
    def mode(self) -> str:
        if self.kind != self.Kind.SOLO:
            return self.get_kind_display()
        return "Ranked" if self.ranked else "Practice" if self.practice else "Unranked"
