"""What the chart and the calculator share."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from tables.picker.table_choice import TableChoice
from tables.picker.table_picker import table_choices
from tables.study.display import heading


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
