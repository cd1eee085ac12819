"""Addresses of the strategy chart and the hand calculator."""

from urllib.parse import urlencode

from django.urls import reverse

from tables.coach import Cell, Position
from tables.coach.notation import format_values
from tables.engine import TABLES, Rules, Table
from tables.engine.rules import OPTIONS
from tables.models import CUSTOM


def calculator_url(position: Position) -> str:
    """The calculator, opened on this very position."""
    query = {
        "hand": format_values(position.hand),
        "upcard": format_values([position.upcard]),
        "seen": format_values(position.seen, tally=True),
        "hands": str(position.hands) if position.hands > 1 else "",
    }
    return url_with("odds", rules_query(position.rules) | query)


def strategy_url(rules: Rules, cell: Cell | None = None) -> str:
    return url_with("strategy", rules_query(rules) | {"cell": cell.key if cell else ""})


def planner_url(table: Table) -> str:
    """The trip planner, opened on this table's rules, cut card and limits."""
    if table == TABLES.get(table.slug):
        return url_with("ramp", {"table": table.slug})
    limits = {name: str(getattr(table.stakes, name) // 100) for name in ("min_bet", "max_bet")}
    cut = {"reshuffle_at": table.rules.reshuffle_at}
    return url_with("ramp", rules_query(table.rules) | cut | limits)


def rules_query(rules: Rules) -> dict[str, str]:
    table = table_with(rules)
    return {"table": table.slug} if table else custom_query(rules)


def custom_query(rules: Rules) -> dict[str, str]:
    """Each rule as the rules form sends it."""
    query = {"table": CUSTOM}
    for name, value in rules.to_dict().items():
        if value and OPTIONS[name].changes_odds:
            query[name] = "on" if value is True else str(value)
    return query


def table_with(rules: Rules) -> Table | None:
    """The named table with these rules. Where the cut card lies changes no odds."""
    for table in TABLES.values():
        if rules.for_odds() == table.rules.for_odds():
            return table
    return None


def url_with(route: str, query: dict[str, str]) -> str:
    """Empty values are left out."""
    given = {name: value for name, value in query.items() if value}
    return f"{reverse(route)}?{urlencode(given, safe=':')}"
