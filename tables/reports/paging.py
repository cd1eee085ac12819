"""Pages that cost the same however long the list is."""

from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)

MAX_PAGE = 10**6


def page_of(rows: QuerySet[Row], asked: str | int | None, size: int = 25) -> Page[Row]:
    """Nonsense gives the first page, and a number past the end the last."""
    try:
        number = min(max(int(asked or 1), 1), MAX_PAGE)
    except ValueError:
        number = 1
    # Count only far enough to know whether there is a next page.
    return Paginator(rows[: number * size + 1], size).get_page(number)
