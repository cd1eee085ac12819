"""Naming the fields in which a stored row differs from what it should be."""

import math
from collections.abc import Iterator

from django.db.models import Model


def differences(row: Model, **due: object) -> Iterator[str]:
    for name, value in due.items():
        stored = getattr(row, name)
        if not same(stored, value):
            yield f"{row}: {name} is {stored!r}, but should be {value!r}."


def same(stored: object, due: object) -> bool:
    # The last digit of a sum of floats depends on the version of Python that added them.
    if isinstance(stored, float) and isinstance(due, int | float):
        return math.isclose(stored, due, rel_tol=1e-12, abs_tol=1e-12)
    return stored == due


def fields_of(row: Model, *names: str) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}
