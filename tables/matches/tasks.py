"""A match's slow work: the house's play, and the close."""

from django_tasks import task

from tables.models import Match
from tables.tasks import owed

from .display.roster import errors_in
from .services import closing, house, results


@owed(lambda: Match.objects.awaiting_the_house().values_list("pk", flat=True))
@task(queue_name="default")
def play_for_the_house(pk: int) -> None:
    for match in Match.objects.filter(pk=pk):
        house.play_for_the_house(match)


@owed(lambda: Match.objects.to_finish().filter(is_crowded=False).values_list("pk", flat=True))
@task(queue_name="default")
def finish_match(pk: int) -> None:
    if (match := Match.objects.to_finish().filter(pk=pk).first()) is None:
        return
    if match.is_withdrawn:
        closing.delete_match(match)
        return
    house.play_for_the_house(match)
    closing.end_entries(match)
    results.store_places(match)
    # Only an organiser has a roster.
    each, overall = errors_in(match, match.rounds) if match.has_organiser else ({}, [])
    closing.store_errors(match, each, overall)


@owed(lambda: Match.objects.to_finish().filter(is_crowded=True).values_list("pk", flat=True))
@task(queue_name="bulk")
def finish_crowded_match(pk: int) -> None:
    """It can take minutes, and must not hold up the small ones."""
    finish_match.call(pk)
