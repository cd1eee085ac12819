"""Reading and updating rows with SQL that is built once.

Only a click at the table needs this. Through the ORM, building its queries takes several times
as long as running them, and much of that is spent holding SQLite's one write lock.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connection, connections
from django.db.models import Model


def fetch(models: tuple[type[Model], ...], source: str, *params: Any) -> list[Any]:
    """One row of `SELECT ... FROM source`, as an instance of each model, or None if it has none."""
    database = connections["default"]
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {_columns(models)} FROM {source}", params)
        row = cursor.fetchone()
    if row is None:
        return [None] * len(models)
    instances, stored = [], iter(row)
    for model in models:
        values = {}
        for name, column, converters in _readers(model):
            values[name] = next(stored)
            for convert in converters:
                values[name] = convert(values[name], column, database)
        found = values[model._meta.pk.attname] is not None
        instances.append(model.from_db("default", values, [*values.values()]) if found else None)
    return instances


def update(row: Model, names: Sequence[str], **expected: int) -> bool:
    """Save these fields, unless the stored row differs from `expected`. Returns whether it did."""
    database = connections["default"]
    sql, fields = _update(type(row), tuple(names), (row._meta.pk.name, *expected))
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, [*values, row.pk, *expected.values()])
        return bool(cursor.rowcount)


@cache
def _columns(models: tuple[type[Model], ...]) -> str:
    fields = [field for model in models for field in model._meta.fields]
    return ", ".join(f'{field.model._meta.db_table}."{field.column}"' for field in fields)


@cache
def _readers(model: type[Model]) -> list[tuple[str, Any, list[Any]]]:
    """For each field, what the ORM would pass the stored value through."""
    readers = []
    for field in model._meta.fields:
        column = field.get_col(model._meta.db_table)
        converters = connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        readers.append((field.attname, column, converters))
    return readers


@cache
def _update(model: type[Model], names: tuple[str, ...], keys: tuple[str, ...]) -> tuple[str, Any]:
    fields = {field.name: field for field in model._meta.fields}
    changes = ", ".join(f'"{fields[name].column}" = %s' for name in names)
    conditions = " AND ".join(f'"{fields[name].column}" = %s' for name in keys)
    sql = f"UPDATE {model._meta.db_table} SET {changes} WHERE {conditions}"
    return sql, [fields[name] for name in names]
