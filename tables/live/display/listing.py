"""The public tables that are being played, for the lobby and the home page."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.engine import Table
from tables.engine.rules import MAX_SEATS
from tables.models import LiveSeat, LiveTable
from tables.models.live import LONGEST_PUBLIC_WAIT

LISTED_AFTER_A_PRESS = timedelta(minutes=2)


class ListedTable(NamedTuple):
    code: str
    terms: Table
    clock: int
    people: list[str]
    bots: int

    @property
    def free(self) -> int:
        """Seats for people, to whom the bots give way."""
        return self.terms.rules.max_seats - len(self.people)

    @property
    def places(self) -> list[str]:
        taken = ["person"] * len(self.people) + ["bot"] * self.bots
        return taken + ["free"] * (self.free - self.bots)


def public_tables(most: int) -> list[ListedTable]:
    """Those with room first, and of those the fullest."""
    played = LiveTable.objects.filter(
        is_public=True, closed_at=None, played_at__gt=timezone.now() - LISTED_AFTER_A_PRESS
    ).order_by("free_seats", "-played_at")
    # Naming each number lets the index skip the tables that have gone quiet.
    tables = list(played.filter(free_seats__in=range(1, MAX_SEATS))[:most])
    tables += played.filter(free_seats=0)[: most - len(tables)]
    people: dict[int, list[str]] = {table.pk: [] for table in tables}
    bots: Counter[int] = Counter()
    seats = LiveSeat.objects.filter(table__in=tables, leaving=False).order_by("place")
    for pk, name, is_bot, is_hidden in seats.values_list(
        "table", "name", "is_bot", "player__hidden_by_staff"
    ):
        if is_bot:
            bots[pk] += 1
        else:
            people[pk].append("Player" if is_hidden else name)
    return [
        ListedTable(
            it.code, it.to_table(), it.clock or LONGEST_PUBLIC_WAIT, people[it.pk], bots[it.pk]
        )
        for it in tables
    ]
