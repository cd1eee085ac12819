"""Starting and closing a match, and what time does to it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from tables.models import Entry, Match, Session
from tables.play.clock import GRACE, Clock, fair_start
from tables.play.services.recording import next_revision
from tables.play.services.seats import Stale
from tables.web import downtime

from . import news, playing


def advance(entries: QuerySet[Entry]) -> None:
    """Apply the clocks and the closes that are due. Any request may call it, at any time."""
    now = timezone.now()
    over = Q(removed=True) | Q(match__closes_at__lte=now)
    late = Q(deadline__lte=downtime.clock_time() - GRACE)
    due = entries.filter(over | late, session__ended_at=None)
    # One step at a time, each under the revision check of a click, so racing requests share them.
    while entry := due.select_related("match", "player", "session").order_by("pk").first():
        with suppress(Stale):
            _take_step(entry)


def catch_up(match: Match) -> None:
    """Before a page shows the match."""
    if match.starts_at is None and not match.has_organiser and not match.is_closed:
        start(match)  # Its organiser's account is gone, so nobody else ever would.
    if match.clock and match.is_open:
        advance(match.entries.all())


def is_due(entry: Entry) -> bool:
    """Whether `advance` could have work in this entry. It saves a click the query."""
    clock = playing.clock_of(entry)
    is_late = clock is not None and clock.runs_out_at <= timezone.now()
    return is_late or entry.removed or entry.match.is_closed


def _take_step(entry: Entry) -> None:
    seat = playing.seat_in(entry)
    if seat and seat.session.revision != entry.session.revision:
        raise Stale  # The deadline that was read is no longer this decision's.
    # With no seat it has just ended, or else its shoe is gone and nothing can be played.
    if seat is None or not seat.game.in_round:
        with next_revision(entry.session):
            playing.finish(entry, entry.session)
    elif not _restart_clock(entry):
        playing.stand_for(entry, seat)


def _restart_clock(entry: Entry) -> bool:
    """Give a decision its time again if the site was down meanwhile. Returns whether it was."""
    clock = playing.clock_of(entry)
    if clock is None or entry.removed or entry.match.is_closed:
        return False
    fair = Clock(fair_start(clock.since, downtime.latest(), timezone.now()), clock.seconds)
    if fair == clock:
        return False
    Entry.objects.filter(pk=entry.pk, deadline=entry.deadline).update(deadline=fair.deadline)
    return True


@transaction.atomic
def start(match: Match) -> None:
    now = timezone.now()
    waiting = Match.objects.not_closed().filter(Q(starts_at=None) | Q(starts_at__gt=now))
    if waiting.filter(pk=match.pk).update(starts_at=now, closes_at=now + match.open_for):
        news.announce(match)
    match.refresh_from_db()


def close(match: Match) -> None:
    """This only stops the play. `tasks.finish_match` stands the open hands and gives places."""
    with transaction.atomic():
        if Match.objects.not_closed().filter(pk=match.pk).update(closes_at=timezone.now()):
            news.announce_close(match)
    # A process that has kept an entrant's seat then looks at the match again.
    playing_on = Session.objects.filter(entry__match=match, ended_at=None)
    playing_on.update(revision=F("revision") + 1)
    match.refresh_from_db()
