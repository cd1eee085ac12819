"""The public tables, for the lobby and the home page."""

from itertools import groupby
from typing import NamedTuple

from django.db.models import F

from tables.engine import Table
from tables.models import LiveSeat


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


def public_tables() -> list[ListedTable]:
    """Those with room first, and of those the fullest."""
    seats = LiveSeat.objects.filter(table__is_public=True, leaving=False).select_related("table")
    seats = seats.annotate(hidden=F("player__hidden_by_staff"))
    listed = []
    for table, group in groupby(seats.order_by("table", "place"), lambda seat: seat.table):
        seated = list(group)
        people = ["Player" if seat.hidden else seat.name for seat in seated if not seat.is_bot]
        bots = len(seated) - len(people)
        listed.append(ListedTable(table.code, table.to_table(), table.clock, people, bots))
    return sorted(listed, key=lambda table: (not table.free, -len(table.people)))
