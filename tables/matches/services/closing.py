"""What follows a match's close, which is slow and is left to a task, and what is taken out."""

from collections.abc import Mapping

from django.db import transaction

from tables.models import Entry, Match, Result, Session
from tables.models.result import ErrorCounts
from tables.tasks.pacing import delete_in_batches, update_in_batches, with_rests

from . import news, running


def end_entries(match: Match) -> None:
    """Stand every open hand of a closed match, and store each result."""
    with transaction.atomic():  # Waits for anybody who was joining as it closed.
        Match.objects.select_for_update(no_key=True).filter(pk=match.pk).first()
    for pk in with_rests(match.entries.filter(session__ended_at=None).values_list("pk", flat=True)):
        running.advance(Entry.objects.filter(pk=pk))


def store_errors(match: Match, each: Mapping[int, ErrorCounts], overall: ErrorCounts) -> None:
    """The roster's errors, by result. This is the last step of a close."""
    rows = [Result(pk=pk, costliest_errors=errors) for pk, errors in each.items()]
    update_in_batches(Result.objects.all(), rows, "costliest_errors")
    Match.objects.filter(pk=match.pk).update(common_errors=overall, is_finished=True)


def remove_entrant(entry: Entry) -> None:
    """They leave the results and cannot enter again. Their rounds stay in their own history.

    After the close no place may move, so their line only loses its name.
    """
    same, result = Entry.objects.filter(pk=entry.pk), Result.objects.filter(entry=entry)
    if entry.match.is_closed:
        running.advance(same)
    with transaction.atomic():
        Session.objects.select_for_update(no_key=True).filter(pk=entry.session_id).first()
        same.update(removed=True)
        if entry.match.is_closed:
            result.update(name="", player=None)
        else:
            result.delete()
        news.announce(entry.match)
    running.advance(same)


def ask_to_delete(match: Match) -> None:
    """A crowd's match closes now, and its task deletes it."""
    running.close(match)
    if match.is_crowded:
        Match.objects.filter(pk=match.pk).update(is_withdrawn=True, is_finished=False)
    else:
        delete_match(match)


def delete_match(match: Match) -> None:
    """The rounds that were played stay in their players' histories."""
    end_entries(match)
    unplayed = Session.objects.filter(entry__match=match, rounds_dealt=0)
    for rows in (match.results.all(), unplayed, match.entries.all()):
        delete_in_batches(rows)
    with transaction.atomic():
        news.announce(match)
        Match.objects.filter(pk=match.pk).delete()
