"""The plainest of queries, for the reads that every press and every redraw makes.

Composing one takes the ORM several times as long as the database takes to answer it.
"""

from typing import TypeVar

from django.db import connection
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


def read_numbers(model: type[Model], id: int | None, *columns: str) -> tuple[int, ...]:
    """These columns of one row, or nothing if there is no such row."""
    query = f"SELECT {', '.join(columns)} FROM {model._meta.db_table} WHERE id = %s"
    with connection.cursor() as cursor:
        cursor.execute(query, [id])
        return cursor.fetchone() or ()
