"""Finding rows by name and by date, through indexes that exist anyway."""

from bisect import bisect_left
from datetime import datetime, timedelta

from django.db.models import Max, Model

from tables.models import Player
from tables.models.player import fold_name

# Ids rise with time, except that a write may wait a few seconds for its turn.
_SLACK = timedelta(minutes=5)


def players_starting(prefix: str, most: int) -> list[int]:
    """The ids of the first few names that start so. LIKE would read every name."""
    prefix = fold_name(prefix)
    following = Player.objects.filter(folded_name__gte=prefix).order_by("folded_name")
    names = following.values_list("pk", "folded_name")[:most]
    return [pk for pk, name in names if name.startswith(prefix)]


def id_before(model: type[Model], field: str, when: datetime) -> int:
    """No row made from `when` on has a lower id."""
    return _id_at(model, field, when - _SLACK)


def id_after(model: type[Model], field: str, when: datetime) -> int:
    """No row made up to `when` has a higher id."""
    return _id_at(model, field, when + _SLACK)


def _id_at(model: type[Model], field: str, when: datetime) -> int:
    # A binary search takes some twenty look-ups, where an index would slow every deal.
    rows = model._default_manager
    dates = rows.order_by("pk").values_list(field, flat=True)
    last = rows.aggregate(last=Max("pk"))["last"] or 0
    return bisect_left(
        range(last + 1), when, key=lambda pk: dates.filter(pk__gte=pk).first() or when
    )
