"""Tables that everybody has walked away from are played out, and close."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone
from django_tasks import task

from tables.live.services.advancing import look
from tables.models import LiveTable
from tables.tasks import owed

UNWATCHED = timedelta(seconds=30)  # A table that is so far overdue has nobody looking at it.


def _unwatched() -> Iterable[str]:
    overdue = LiveTable.objects.filter(closed_at=None, due_at__lt=timezone.now() - UNWATCHED)
    return overdue.values_list("code", flat=True)


@owed(_unwatched)
@task(queue_name="default")
def advance_table(code: str) -> None:
    with suppress(LiveTable.DoesNotExist):
        look(code)
