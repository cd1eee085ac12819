"""The hand history."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from tables import engine
from tables.coach import Decision

from .player import Player
from .session import TABLE_NAMES, Session
from .shoe import Shoe


class RoundQuerySet(models.QuerySet["Round"]):
    def settled(self) -> "RoundQuerySet":
        return self.filter(settled_at__isnull=False)

    def released(self) -> "RoundQuerySet":
        """What a player may look back on. A match's rounds wait until they have finished it."""
        return self.settled().exclude(session__in=Session.objects.holding_grades())

    def beside(self, number: int) -> tuple[int | None, int | None]:
        """Of one session's rounds: the ids of those before and after this number."""
        ids = dict(self.filter(number__in=(number - 1, number + 1)).values_list("number", "pk"))
        return ids.get(number - 1), ids.get(number + 1)


class Round(models.Model):
    """Money is in cents. An open round's `record` holds the hole card, so it is secret."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="rounds", db_index=False)
    shoe = models.ForeignKey(Shoe, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField(help_text="Counted from 1 in each session.")
    shoe_position = models.PositiveSmallIntegerField(help_text="Cards dealt before this round.")
    turn = models.PositiveSmallIntegerField(null=True, help_text="In a live round, from 0.")

    # Copies of the session's, so that history and the skill board each read one index.
    player = models.ForeignKey(Player, models.CASCADE, related_name="rounds", db_index=False)
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    ranked = models.BooleanField()

    record = models.JSONField()
    decisions = models.JSONField(default=list)
    bet = models.BigIntegerField()

    # Filled in when the round settles.
    outcome = models.CharField(
        max_length=10,
        blank=True,
        choices=[(outcome.value, outcome.capitalize()) for outcome in engine.Outcome],
        help_text="After a split, win, push or lose by the net result.",
    )
    net = models.BigIntegerField(default=0)
    bankroll_after = models.BigIntegerField(default=0)
    skill = models.FloatField(default=0, help_text="In bets.")
    graded = models.PositiveSmallIntegerField("graded decisions", default=0)
    errors = models.PositiveSmallIntegerField(default=0)

    share_token = models.CharField(max_length=32, blank=True)
    dealt_at = models.DateTimeField(auto_now_add=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="rounds_numbered_once"),
            models.UniqueConstraint(
                fields=["session"], condition=Q(settled_at=None), name="one_open_round_per_session"
            ),
            models.UniqueConstraint(
                fields=["share_token"], condition=Q(share_token__gt=""), name="share_token_unique"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-id"], name="rounds_newest_first"),
            models.Index(fields=["player", "table", "-id", "ranked"], name="rounds_at_a_table"),
            models.Index(fields=["player", "outcome", "-id"], name="rounds_by_outcome"),
            models.Index(
                fields=["player", "-id"], condition=Q(errors__gt=0), name="rounds_with_errors"
            ),
            models.Index(
                fields=["player", "-id"], condition=Q(share_token__gt=""), name="rounds_shared"
            ),
            models.Index(fields=["dealt_at", "id"], name="rounds_by_date"),
        ]

    def __str__(self) -> str:
        return f"Round {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.pk])

    @property
    def is_settled(self) -> bool:
        return self.settled_at is not None

    def to_round(self) -> engine.Round:
        return engine.Round.from_record(self.record)

    @property
    def decision_bets(self) -> list[int]:
        """For each decision, the initial bet of its spot, which its values are counted in."""
        if "spots" not in self.record:
            return [self.bet] * len(self.decisions)
        return self.to_round().move_bets

    def to_decisions(self, rules: engine.Rules | None = None) -> list[Decision]:
        """One for each of the player's moves, in order. Giving the rules saves reading them."""
        rules = rules or self.session.to_table().rules
        return [Decision.from_record(rules, record) for record in self.decisions]
