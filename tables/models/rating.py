"""A player's Strategy and Counting ratings, and each match's change to them."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.coach.house import HOUSE_PLAYERS
from tables.engine.match_deals import MatchFormat

from .player import Player
from .result import Result

RATING_NAMES = {MatchFormat.HARD.value: "Strategy", MatchFormat.COUNTING.value: "Counting"}
FIRST_RATING = 1000
PROVISIONAL_MATCHES = 5
MAX_IDLE = timedelta(days=30)
# Each title, and the rating from which it is held.
TITLES = {2200: "Master", 1950: "Expert", 1750: "Strong", 1500: "Steady", 1200: "Improving"}


class RatingQuerySet(models.QuerySet["Rating"]):
    def board(self, format: str) -> "RatingQuerySet":
        return self.filter(
            format=format,
            listed=True,
            matches__gte=PROVISIONAL_MATCHES,
            last_match_at__gte=timezone.now() - MAX_IDLE,
        ).order_by("-score", "id")


class Rating(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    format = models.CharField(max_length=8, choices=RATING_NAMES)
    start = models.IntegerField(default=FIRST_RATING, help_text="Before the first rated match.")
    score = models.IntegerField("rating", default=FIRST_RATING)
    best = models.IntegerField(null=True, help_text="The highest that a match has left it.")
    matches = models.PositiveIntegerField(default=0)
    last_match_at = models.DateTimeField(null=True)
    listed = models.BooleanField(help_text="A copy of the player's, so a board needs no join.")

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "format"], name="one_rating_each")]
        indexes = [
            models.Index(
                fields=["format", "-score", "id", "matches", "last_match_at"],
                condition=Q(listed=True, matches__gte=PROVISIONAL_MATCHES),
                name="rating_board",
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} rating of player {self.player_id}"

    @property
    def name(self) -> str:
        return RATING_NAMES[self.format]

    @property
    def title(self) -> str:
        return next((title for least, title in TITLES.items() if self.score >= least), "Beginner")

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES

    @property
    def matches_to_qualify(self) -> int:
        """For a place on the board."""
        is_idle = self.last_match_at is None or self.last_match_at < timezone.now() - MAX_IDLE
        return max(PROVISIONAL_MATCHES - self.matches, int(is_idle))

    def count(self, points: Mapping[str, float]) -> None:
        """Move by one match, given the points won against each house player, by name."""
        self.matches += 1
        surprise = sum(
            points[house.name] - 1 / (1 + 10 ** ((house.rating - self.score) / 400))
            for house in HOUSE_PLAYERS[MatchFormat(self.format)]
        )
        self.score += round(max(32, 200 / self.matches) * surprise)
        self.best = self.score if self.best is None else max(self.best, self.score)


class RatingChange(models.Model):
    """It keeps the points, so `audit` can work a rating out after a match has been deleted."""

    rating = models.ForeignKey(
        Rating,
        models.CASCADE,
        related_name="changes",
        null=True,
        db_index=False,
        help_text="Empty if a guest played the match, and then logged in to an account.",
    )
    result = models.OneToOneField(Result, models.SET_NULL, related_name="rating_change", null=True)
    number = models.PositiveIntegerField(help_text="Of the rating's matches, from 1.")
    points = models.JSONField(help_text="1, 0.5 or 0 against each house player, by name.")
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rating", "number"], name="one_change_a_match")
        ]

    def __str__(self) -> str:
        return f"Change {self.number} of rating {self.rating_id}"

    @property
    def gain(self) -> int:
        return self.after - self.before
