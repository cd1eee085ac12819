"""The plainest of queries, for the reads that every press and every redraw makes.

Composing one takes the ORM several times as long as the database takes to answer it.
"""

from typing import TypeVar

from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def read_all(model: type[Row], **columns: object) -> list[Row]:
    """Like `filter(**columns)`, for numbers and text. None finds nothing."""
    if None in columns.values():
        return []
    where = " AND ".join(f'"{name}" = %s' for name in columns)
    query = f"SELECT * FROM {model._meta.db_table} WHERE {where}"
    return list(model._default_manager.raw(query, list(columns.values())))


def read_one(model: type[Row], **columns: object) -> Row | None:
    return next(iter(read_all(model, **columns)), None)
