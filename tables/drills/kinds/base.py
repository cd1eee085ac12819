"""What every kind of drill provides, and how a link to one gives custom rules."""

from abc import ABC, abstractmethod
from random import Random, SystemRandom
from typing import Any

from django.http import HttpResponse, QueryDict

from tables.drills.services.rules import choice_of, last_custom_choice
from tables.engine import Malformed, Move
from tables.models import CUSTOM, Drill
from tables.picker.table_choice import TableChoice
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest
from tables.web.responses import go_to


class DrillKind(ABC):
    """Its page is `templates/drills/KIND.html`. Bad input raises a `BlackjackError`."""

    # The system's randomness has no seed, so no question can be worked out ahead.
    rng: Random = SystemRandom()

    @abstractmethod
    def ask(self, request: PlayerRequest, drill: Drill) -> HttpResponse | None:
        """Leave the drill with an open question, or return the page to show in its place.

        An open question stays until it is answered, or the options change.
        """

    def read(self, drill: Drill, posted: QueryDict) -> Any:
        """The posted answer, as `Drill.answer` stores it. Most drills ask for a move."""
        return Move.parse(posted.get("move", "")).value

    @abstractmethod
    def score(self, drill: Drill, answer: Any) -> None:
        """Judge and store an answer to the open question."""

    @abstractmethod
    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        """What the page shows. `refused` is an answer that could not be read."""


def leave_for_custom_rules(request: PlayerRequest) -> HttpResponse | None:
    """Redirect to the same drill, with `table` naming a stored book in place of "custom".

    The book is that of the rules in the link, or else of the player's last custom table.
    """
    if request.GET.get("table", "").strip().lower() != CUSTOM:
        return None
    rest = request.GET.copy()
    for name in TableChoice.parameters:
        rest.pop(name, None)
    if len(request.GET) - len(rest) == 1:  # `table` alone, with no rules
        if not (choice := last_custom_choice(request.user)):
            raise Malformed("You have not played at a custom table, and the link gives no rules.")
    elif not (rules := TableChoice(request.GET).rules):
        raise Malformed("These are not rules that can be played.")
    elif waiting := wait_for_book(request, rules):
        return waiting
    else:
        choice = choice_of(rules)
    rest["table"] = choice
    return go_to(request, f"{request.path}?{rest.urlencode()}")
