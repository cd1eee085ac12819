"""What every kind of drill provides."""

from abc import ABC, abstractmethod
from random import Random, SystemRandom
from typing import Any

from django.http import HttpResponse, QueryDict

from tables.models import Drill
from tables.web.guards import PlayerRequest


class DrillKind(ABC):
    """Its page is `templates/drills/KIND.html`. Bad input raises a `BlackjackError`."""

    # The system's randomness has no seed, so no question can be worked out ahead.
    rng: Random = SystemRandom()

    @abstractmethod
    def ask(self, request: PlayerRequest, drill: Drill) -> HttpResponse | None:
        """Leave the drill with an open question, or return the page to show in its place.

        An open question stays until it is answered, or the options change.
        """

    @abstractmethod
    def read(self, drill: Drill, posted: QueryDict) -> Any:
        """The posted answer, as `Drill.answer` stores it."""

    @abstractmethod
    def score(self, drill: Drill, answer: Any) -> None:
        """Judge and store an answer to the open question."""

    @abstractmethod
    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        """What the page shows. `refused` is an answer that could not be read."""
