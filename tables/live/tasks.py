"""Tables that everybody has walked away from are played out, close, and in time are deleted."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django_tasks import task

from tables.live.services.advancing import look
from tables.models import LiveTable, Round
from tables.tasks import owed
from tables.tasks.pacing import with_rests

UNWATCHED = timedelta(seconds=30)  # A table that is so far overdue has nobody looking at it.
KEPT_FOR = timedelta(days=1)  # so that its link still says what became of it


def _unwatched() -> Iterable[str]:
    overdue = LiveTable.objects.filter(closed_at=None, due_at__lt=timezone.now() - UNWATCHED)
    return overdue.values_list("code", flat=True)


@owed(_unwatched)
@task(queue_name="default")
def advance_table(code: str) -> None:
    with suppress(LiveTable.DoesNotExist):
        look(code)


def delete_forgotten_tables() -> None:
    """Those that are in nobody's history. One at a time, so that no move has long to wait."""
    remembered = Exists(Round.objects.filter(shoe__live_table=OuterRef("pk")))
    forgotten = LiveTable.objects.filter(~remembered, closed_at__lt=timezone.now() - KEPT_FOR)
    for pk in with_rests(forgotten.values_list("pk", flat=True)):
        LiveTable.objects.filter(pk=pk).delete()
