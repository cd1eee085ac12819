"""The leaderboards: one indexed row per player, table and period."""

from datetime import UTC, datetime, timedelta

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Abs
from django.utils import timezone

from .player import Player
from .round import Round
from .session import TABLE_NAMES, Session, accuracy_of

ALL_TIME = "all"
SKILL_WINDOW = 500
SKILL_MIN_ROUNDS = 100
SKILL_MAX_IDLE = timedelta(days=30)

# Skill is summed in whole billionths of a bet, so an error that leaves the window leaves no trace.
SKILL_UNIT = 10**9

# A short run can be lucky, and a player can try again under other names. So a score is discounted
# by its own size plus this handicap, times the share of the window that is still unplayed.
# tests/boards/test_provisional.py simulates the effect.
SKILL_HANDICAP = 3.75
_UNPLAYED = (SKILL_WINDOW - F("rounds")) / float(SKILL_WINDOW)
_RATING = F("score") - _UNPLAYED * (Abs("score") + SKILL_HANDICAP)


def month_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m}"


class WinningsQuerySet(models.QuerySet["WinningsStanding"]):
    def board(self, table: str, period: str) -> "WinningsQuerySet":
        return self.filter(table=table, period=period, listed=True).order_by("-score", "id")


class WinningsStanding(models.Model):
    """A player's best finished ranked session. Of equal ones, the first."""

    RANKED_BY = "score"

    player = models.ForeignKey(Player, models.CASCADE, related_name="winnings", db_index=False)
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    period = models.CharField(max_length=7, help_text='"all", or a UTC month such as 2026-12.')
    session = models.ForeignKey(Session, models.CASCADE, related_name="+")
    score = models.BigIntegerField(help_text="The session's result, in cents.")
    listed = models.BooleanField(help_text="A copy of the player's, so a board needs no join.")

    objects = WinningsQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "table", "period"], name="one_best_session")
        ]
        indexes = [
            models.Index(
                fields=["table", "period", "-score", "id"],
                condition=Q(listed=True),
                name="winnings_board",
            )
        ]

    def __str__(self) -> str:
        return f"Winnings of player {self.player_id} at {self.table}, {self.period}"

    @property
    def average_bet(self) -> float:
        """Of the session's initial bets, in cents."""
        return self.session.wagered / (self.session.rounds_played or 1)


class SkillQuerySet(models.QuerySet["SkillStanding"]):
    def board(self, table: str) -> "SkillQuerySet":
        return self.filter(
            table=table,
            listed=True,
            rounds__gte=SKILL_MIN_ROUNDS,
            last_round_at__gte=timezone.now() - SKILL_MAX_IDLE,
        ).order_by("-rating", "id")


class SkillStanding(models.Model):
    """Running sums over a player's latest settled ranked rounds at one table."""

    RANKED_BY = "rating"

    player = models.ForeignKey(Player, models.CASCADE, related_name="skills", db_index=False)
    table = models.CharField(max_length=16, choices=TABLE_NAMES)
    rounds = models.PositiveSmallIntegerField(default=0)
    graded = models.PositiveIntegerField("graded decisions", default=0)
    errors = models.PositiveIntegerField(default=0)
    skill = models.BigIntegerField(default=0, help_text="In billionths of a bet.")
    score = models.FloatField(default=0, help_text="Bets against the book per 100 rounds.")
    rating = models.GeneratedField(
        expression=_RATING,
        output_field=models.FloatField(),
        db_persist=True,
        help_text="The score, discounted while the place is provisional.",
    )
    last_round_at = models.DateTimeField(default=timezone.now)
    listed = models.BooleanField(help_text="A copy of the player's, so a board needs no join.")

    objects = SkillQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="one_skill_row")]
        indexes = [
            models.Index(
                fields=["table", "-rating", "id", "rounds", "last_round_at"],
                condition=Q(listed=True, rounds__gte=SKILL_MIN_ROUNDS),
                name="skill_board",
            )
        ]

    def __str__(self) -> str:
        return f"Skill of player {self.player_id} at {self.table}"

    @property
    def accuracy(self) -> float:
        return accuracy_of(self.errors, self.graded)

    @property
    def is_provisional(self) -> bool:
        return self.rounds < SKILL_WINDOW

    @property
    def rounds_to_qualify(self) -> int:
        idle = self.last_round_at < timezone.now() - SKILL_MAX_IDLE
        return max(SKILL_MIN_ROUNDS - self.rounds, int(idle))

    def count(self, round: Round, times: int = 1) -> None:
        """Add a round to the sums, or with `times=-1` take it out."""
        self.rounds += times
        self.graded += times * round.graded
        self.errors += times * round.errors
        self.skill += times * int(round.skill * SKILL_UNIT)
        self.score = 100 * self.skill / (self.rounds * SKILL_UNIT)
