"""Making a club's nights, by hand or each week, and entering them."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from tables.engine import IllegalMove
from tables.matches.services import entries
from tables.matches.services.making import MatchPlan, make_match
from tables.models import Club, Entry, Match, Member, Night

from .clubs import locked

MOST_AT_ONCE = 5  # nights that are open or still to come
DOORS_OPEN = timedelta(minutes=15)  # before a weekly night starts
SAME_EVENING = timedelta(hours=6)
USUAL_LENGTH = timedelta(hours=1)


def next_name(club: Club) -> str:
    played = club.seasons.latest().nights.counted().count()
    coming = Night.objects.unscored().filter(match__club=club).count()
    return f"Night {played + coming + 1} at {club.name}"


def last_night(club: Club) -> Night | None:
    """The last that anybody played. Failing that, the last that was made."""
    nights = Night.objects.filter(match__club=club).select_related("match").order_by("pk")
    return nights.exclude(match__client_seed="").last() or nights.last()


def make_night(club: Club, plan: MatchPlan) -> Match:
    with locked(club):
        if club.matches.not_closed().count() >= MOST_AT_ONCE:
            raise IllegalMove(f"A club has at most {MOST_AT_ONCE} nights open or to come.")
        return _make(club, plan)


def repeat_last_night(club: Club) -> Match:
    """With new cards. Two organisers who press at once get the same night."""
    with locked(club):
        if tonight := _about(club, timezone.now()).first():
            return tonight
        if (last := last_night(club)) is None:
            raise IllegalMove("There is no night to repeat yet.")
        starts_at = None if last.waited_for_start else timezone.now()
        return make_night(club, MatchPlan.like(last.match, next_name(club), starts_at))


def make_weekly_night(club: Club) -> None:
    """Unless the organiser has made that evening's by hand, or the site was down throughout it."""
    with locked(club, even_if_closed=True):
        now, due = timezone.now(), club.next_night_at
        if due is None or due > now + DOORS_OPEN:
            return
        plan = replace(MatchPlan.usual(next_name(club), due), open_for=USUAL_LENGTH)
        if last := last_night(club):
            plan = MatchPlan.like(last.match, plan.name, due)
        if due + plan.open_for > now and not _about(club, due).exists():
            _make(club, replace(plan, starts_at=max(due, now)))
        _move_on(club, after=max(due, now))


def skip_week(club: Club, due: str) -> None:
    """`due` is the time that the page showed, so a second press cannot skip another."""
    with locked(club):
        if club.next_night_at and club.next_night_at.isoformat() == due:
            _move_on(club, after=club.next_night_at)


def enter(member: Member, match: Match) -> Entry:
    """Under their nickname in the club."""
    with locked(member.club):
        member.refresh_from_db()
        if not member.is_active or member.player is None:
            raise IllegalMove("You are no longer in this club.")
        if entry := match.entry_of(member.player):
            return entry
        if member.scores.filter(night=match.pk).exists():
            raise IllegalMove("You have already played this night, from another login.")
        return entries.join(match, member.player, member.name)


def _make(club: Club, plan: MatchPlan) -> Match:
    match = make_match(plan, club=club)
    Night.objects.create(match=match, waited_for_start=plan.starts_at is None)
    return match


def _move_on(club: Club, after: datetime) -> None:
    club.next_night_at = club.weekly_time_after(after)
    club.save(update_fields=["next_night_at"])


def _about(club: Club, moment: datetime) -> QuerySet[Match]:
    """That evening's nights, yet to close. One that waits for Start goes by when it was made."""
    evening = (moment - SAME_EVENING, moment + SAME_EVENING)
    timed = club.matches.not_closed().alias(at=Coalesce("starts_at", "created_at"))
    return timed.filter(at__range=evening)
