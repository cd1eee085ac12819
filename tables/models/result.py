"""A finished line of a match's standings. It outlives its entry and its player."""

import math
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from django.db import models
from django.db.models import Q

from .match import Entry, Match
from .player import Player

SCORE_PLACES = 9  # Scores this close are equal.
ErrorCounts = list[tuple[str, int]]  # errors in words, and how often each was made
SHUT_OUT = Q(player__hidden_by_staff=True) | Q(player__is_active=False)


class ResultQuerySet(models.QuerySet["Result"]):
    def of_people(self) -> "ResultQuerySet":
        return self.filter(house="")

    def contending(self, match: Match) -> "ResultQuerySet":
        """Those that take a place. Today's match is public, so staff can keep a player out."""
        scored = self.filter(match=match).exclude(score=None)
        if not match.is_rated:
            scored = scored.of_people()
        return scored.exclude(SHUT_OUT) if match.day else scored


class Result(models.Model):
    """Stored when an entry ends, or for a house player once the cards are fixed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    entry = models.OneToOneField(Entry, models.SET_NULL, related_name="result", null=True)
    player = models.ForeignKey(Player, models.SET_NULL, related_name="results", null=True)
    house = models.CharField(max_length=16, blank=True, help_text="Empty for a person.")
    name = models.CharField(max_length=150, blank=True, help_text="Empty once it is taken off.")

    played = models.PositiveSmallIntegerField()
    score = models.FloatField(null=True, help_text="In bets, or cents in a counting match.")
    graded = models.PositiveSmallIntegerField("graded decisions")
    errors = models.PositiveSmallIntegerField()
    chips = models.BigIntegerField()
    seconds = models.FloatField(null=True, help_text="From deal to settling, over all rounds.")
    finished_at = models.DateTimeField()

    place = models.PositiveIntegerField(null=True, help_text="Set by the close, for good.")
    plays = models.JSONField(null=True, help_text="A house player's bet and moves in each round.")
    costliest_errors = models.JSONField(null=True, help_text="The roster's, stored at the close.")

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match", "house"], condition=~Q(house=""), name="one_line_a_house_player"
            ),
        ]
        indexes = [models.Index(fields=["match"], condition=Q(place=1), name="winners")]

    def __str__(self) -> str:
        return f"Result {self.pk}"


class Scored(Protocol):
    @property
    def played(self) -> int: ...
    @property
    def score(self) -> float | None: ...
    @property
    def seconds(self) -> float | None: ...
    @property
    def chips(self) -> int | None: ...


Line = TypeVar("Line", bound=Scored)


def in_places(match: Match, lines: Iterable[Line]) -> Iterator[tuple[int, Line]]:
    """The best first: by rounds played, by score, and then by time. Equals share a place."""

    def rank(line: Line) -> tuple[float, ...]:
        # A house player has no time, so a person who equals one stands above it.
        time = math.inf if line.seconds is None else line.seconds
        tie_break = time if match.time_breaks_ties else -(line.chips or 0)
        return -line.played, -(line.score or 0), tie_break

    place, above = 0, None
    for number, line in enumerate(sorted(lines, key=rank), start=1):
        if rank(line) != above:
            place, above = number, rank(line)
        yield place, line
