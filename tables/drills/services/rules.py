"""Which rules a player can drill. The drills that take a `table` option ask here, and only here."""

from tables.engine import TABLES, Table, table_named
from tables.models import Player


def table_choices(player: Player) -> dict[str, str]:
    """Names by the value of the `table` option."""
    return {slug: table.name for slug, table in TABLES.items()}


def table_for(player: Player, choice: str) -> Table:
    """Its slug is a key of `table_choices`. Raises a `BlackjackError` if there is no such table."""
    return table_named(choice)
