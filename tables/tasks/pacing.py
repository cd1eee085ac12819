"""Many writes, as short transactions with rests between.

SQLite has one write lock and no queue for it: a move that finds it taken tries again later. Writes
that follow each other closely would keep it from every table, however short each one is.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

BATCH = 100

Step = TypeVar("Step")


def with_rests(steps: Iterable[Step]) -> Iterator[Step]:
    """Between two steps, wait for as long as the first one took."""
    seconds = 0.0
    for step in steps:
        time.sleep(seconds)
        began = time.monotonic()
        yield step
        seconds = time.monotonic() - began


def update_in_batches(rows: QuerySet[Any], changed: Sequence[Model], field: str) -> None:
    for at in with_rests(range(0, len(changed), BATCH)):
        rows.bulk_update(changed[at : at + BATCH], [field])


def delete_in_batches(rows: QuerySet[Any]) -> None:
    keys = rows.values_list("pk", flat=True)
    for batch in with_rests(iter(lambda: list(keys[:BATCH]), [])):
        rows.model.objects.filter(pk__in=batch).only("pk").delete()
