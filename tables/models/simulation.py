"""A simulated game. It serves every ramp, so it is run once and kept while it is used."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from tables.coach import Index
from tables.engine import Rules
from tables.simulator import Game, Tally

from .book import key_of

# A game is simulated only while some page still shows it.
WATCHED_FOR = timedelta(seconds=20)


class SimulationQuerySet(models.QuerySet["Simulation"]):
    def owed(self) -> "SimulationQuerySet":
        return self.filter(is_finished=False, wanted_at__gt=timezone.now() - WATCHED_FOR)


class Simulation(models.Model):
    key = models.CharField(primary_key=True, max_length=80)
    game = models.JSONField()
    indices = models.JSONField(default=list, help_text="Those that the player used.")
    tally = models.JSONField(null=True, help_text="Null until the first figures.")
    rounds = models.PositiveBigIntegerField(default=0)
    is_finished = models.BooleanField(default=False)
    wanted_at = models.DateTimeField(help_text="When a page last showed it, roughly.")
    asked_by = models.CharField(max_length=64, blank=True, help_text="A network, while it waits.")

    objects = SimulationQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["wanted_at"], condition=models.Q(is_finished=False), name="simulations_owed"
            )
        ]

    def __str__(self) -> str:
        return f"Simulation {self.key[:8]}"

    @classmethod
    def of(cls, game: Game) -> "Simulation":
        """Not yet saved."""
        key = f"{key_of(game.rules)[:48]}:{game.indices}:{game.others}:{game.two_hands_from}"
        described = vars(game) | {"rules": game.rules.to_dict()}
        return cls(key=key, game=described, wanted_at=timezone.now())

    def to_game(self) -> Game:
        return Game(**self.game | {"rules": Rules(**self.game["rules"])})

    def to_tally(self) -> Tally | None:
        return Tally.from_dict(self.tally) if self.tally else None

    def to_indices(self) -> list[Index]:
        return [Index.from_dict(index) for index in self.indices]
