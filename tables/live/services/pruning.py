"""Clearing away closed tables."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.models import LiveTable, Round

KEPT_FOR = timedelta(days=1)  # so that its link still says what became of it


def delete_forgotten_tables() -> None:
    """Those that are in nobody's history. One at a time, so that no move has long to wait."""
    remembered = Exists(Round.objects.filter(shoe__live_table=OuterRef("pk")))
    forgotten = LiveTable.objects.filter(~remembered, closed_at__lt=timezone.now() - KEPT_FOR)
    for pk in list(forgotten.values_list("pk", flat=True)):
        LiveTable.objects.filter(pk=pk).delete()
