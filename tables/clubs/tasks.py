"""What falls due in a club: a closed night's points, and the weekly night."""

from collections.abc import Iterable

from django.utils import timezone
from django_tasks import task

from tables.models import Club, Night
from tables.tasks import owed

from .services import nights, seasons


@owed(lambda: Night.objects.to_score().values_list("pk", flat=True))
@task(queue_name="default")
def score_night(pk: int) -> None:
    for club in Club.objects.filter(matches=pk):
        seasons.score_night(club, pk)


def _clubs_due() -> Iterable[int]:
    due = Club.objects.filter(next_night_at__lte=timezone.now() + nights.DOORS_OPEN)
    return due.values_list("pk", flat=True)


@owed(_clubs_due)
@task(queue_name="default")
def make_weekly_night(pk: int) -> None:
    for club in Club.objects.filter(pk=pk):
        nights.make_weekly_night(club)
