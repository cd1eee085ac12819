"""Errors, kept apart from their rounds for the review, the heat map and the drills."""

from django.db import models
from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from tables.coach import Decision
from tables.engine import Rules

from .book import StoredBook
from .player import Player
from .round import Round
from .session import TABLE_NAMES, AtTable, Session

RIGHT_TO_LEARN = 3

# A drill shows the unseen cards, so these wait for the shuffle.
_IN_A_LIVE_RANKED_SHOE = Q(round__ranked=True, round__shoe__retired_at=None)


class MistakeQuerySet(models.QuerySet["Mistake"]):
    def revealed(self) -> "MistakeQuerySet":
        return self.filter(Q(round=None) | ~_IN_A_LIVE_RANKED_SHOE)

    def queue_of(self, player: Player) -> "MistakeQuerySet":
        """The revealed ones that are still to learn. The latest stands for its repeats."""
        held = self.held_back_from(player).values("pk")
        to_learn = player.mistakes.filter(due_at__isnull=False).exclude(pk__in=held)
        latest = to_learn.values("book", "cell").annotate(latest=Max("pk")).values("latest")
        return self.filter(pk__in=latest).order_by("due_at", "pk")

    def held_back_from(self, player: Player) -> "MistakeQuerySet":
        """Found from the open session, so that the database need not read every mistake's round."""
        seat = player.sessions.filter(kind=Session.Kind.SOLO, ended_at=None)
        return self.filter(_IN_A_LIVE_RANKED_SHOE, round__shoe__session__in=seat)

    def learned(self) -> "MistakeQuerySet":
        again = self.filter(book=OuterRef("book"), cell=OuterRef("cell"), pk__gt=OuterRef("pk"))
        done = self.filter(due_at=None).values("pk")  # which an index has, unlike the streak
        return Mistake.objects.filter(~Exists(again.revealed()), pk__in=done, streak=RIGHT_TO_LEARN)

    def due(self) -> "MistakeQuerySet":
        return self.filter(due_at__lte=timezone.now())


class Mistake(AtTable):
    """One made in a drill has no round. Mistakes with the same book and cell are repeats."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes", db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="mistakes", null=True)
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    book = models.ForeignKey(StoredBook, models.PROTECT, related_name="+", db_index=False)
    cell = models.CharField(max_length=16, blank=True, help_text="Empty for insurance.")
    decision = models.JSONField()
    cost = models.FloatField(help_text="In bets.")
    cost_cents = models.FloatField(default=0)
    streak = models.PositiveSmallIntegerField(default=0, help_text="Right answers in a row since.")
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="Empty once learned.")

    objects = MistakeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["player", "book", "cell", "due_at"], name="mistakes_to_learn"),
            models.Index(fields=["player", "-cost_cents", "id"], name="costliest_mistakes"),
            # Holds all that the heat map reads.
            models.Index(
                fields=["player", "cell", "table", "cost", "round"], name="mistakes_by_cell"
            ),
        ]

    def __str__(self) -> str:
        return f"Mistake {self.pk}"

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    def to_decision(self) -> Decision:
        return Decision.from_record(Rules(**self.book.rules), self.decision)
