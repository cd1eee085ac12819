"""What the chart and the calculator share."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse

from tables.coach import Book, build_book
from tables.coach.book import is_built
from tables.engine import Rules
from tables.models import load_book
from tables.picker.table_choice import TableChoice
from tables.picker.table_picker import table_choices
from tables.strategy.books import store_book
from tables.strategy.links import table_with
from tables.study.display import heading
from tables.web.limits import CUSTOM_BOOKS, over_limit


def page_heading(
    request: HttpRequest,
    route: str,
    choice: TableChoice,
    kept: dict[str, str],
    known: Iterable[str],
) -> dict[str, Any]:
    return {
        "choice": choice,
        "left_out": heading.left_out(request.GET, {*known, *choice.parameters}),
        "tabs": heading.table_tabs(route, table_choices(request.user, choice.slug), choice, kept),
        "table": choice.table,
        "rule_lines": choice.rules and heading.rule_lines(choice.rules),
    }


def over_book_limit(request: HttpRequest, rules: Rules) -> HttpResponse | None:
    """Only building a book counts, so that opening the cells of one chart costs nothing more."""
    return None if table_with(rules) or is_built(rules) else over_limit(request, CUSTOM_BOOKS)


def book_for(rules: Rules) -> Book:
    """A visitor's own rules stay in a bounded cache, and never reach the database."""
    table = table_with(rules)
    return load_book(store_book(table.rules).key) if table else build_book(rules)
