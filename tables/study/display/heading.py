"""What stands above both pages: the tabs of tables, and the rules in words."""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest

from tables.engine import Rules, describe_rules
from tables.models import CUSTOM
from tables.picker.table_choice import TableChoice
from tables.picker.table_picker import table_choices
from tables.strategy.links import custom_query, url_with


class Link(NamedTuple):
    text: str
    url: str
    current: bool = False
    slug: str = ""  # of the table, for a tab


def table_tabs(
    route: str, names: dict[str, str], choice: TableChoice, kept: dict[str, str]
) -> list[Link]:
    """The same question, `kept`, at each table. Custom rules start from the present ones."""
    tabs = [
        Link(name, url_with(route, {"table": slug} | kept), slug == choice.slug, slug)
        for slug, name in names.items()
    ]
    custom = url_with(route, custom_query(choice.rules or Rules()) | kept)
    if route == "odds":
        custom += "#rules"  # on a phone they are below the answer
    return [*tabs, Link("Custom", custom, choice.slug == CUSTOM, CUSTOM)]


def left_out(query: Iterable[str], known: Collection[str]) -> list[str]:
    """The parameters that mean nothing here, other than the tags that other sites add to links."""
    return [name for name in query if name not in known and not re.match(r"utm_|\w+clid$", name)]


def rule_lines(rules: Rules) -> list[str]:
    """The rules in words, less the place of the cut card, which changes no odds."""
    decks, *others = describe_rules(rules)
    return [decks.partition(",")[0], *others]


def page_heading(
    request: HttpRequest,
    route: str,
    choice: TableChoice,
    kept: dict[str, str],
    known: Iterable[str],
) -> dict[str, Any]:
    return {
        "choice": choice,
        "left_out": left_out(request.GET, {*known, *choice.parameters}),
        "tabs": table_tabs(route, table_choices(request.user, choice.slug), choice, kept),
        "table": choice.table,
        "rule_lines": choice.rules and rule_lines(choice.rules),
    }
