"""A guest who logs in to an account brings along what they did. None of it was ranked."""

from itertools import count

from django.db import transaction
from django.db.models import F

from tables.boards.services import extend_streak
from tables.clubs.services.handover import move_memberships
from tables.live.services.handover import move_seats
from tables.matches.services.results import move_entries
from tables.models import Player
from tables.models.session import LONGEST_TABLE_NAME
from tables.planner.services.ramps import move_ramps
from tables.play.services import actions
from tables.play.services.seats import seat_of

from .deletion import begin_deletion


@transaction.atomic
def merge_guest(guest: Player, player: Player) -> bool:
    """Where only one can be kept, the account's is. Returns whether the guest was cashed out."""
    move_memberships(guest, player)
    move_seats(guest, player)
    # This locks them, and a click that is under way in another tab then writes nothing.
    guest.sessions.filter(ended_at=None).update(revision=F("revision") + 1)
    cashed_out = _leave_one_solo_seat(guest, player)
    move_entries(guest, player)
    _rename_saved_rules(guest, player)
    for rows in (
        guest.sessions.all(),
        guest.rounds.all(),
        guest.mistakes.all(),
        guest.saved_rules.all(),
        guest.staff_actions.all(),
        guest.drills.exclude(kind__in=player.drills.values("kind")),
        guest.attempts.exclude(day__in=player.attempts.values("day")),
    ):
        rows.update(player=player)
    move_ramps(guest, player)
    _carry_streak(guest, player)
    begin_deletion(guest)
    return cashed_out


def _leave_one_solo_seat(guest: Player, player: Player) -> bool:
    theirs, own = seat_of(guest), seat_of(player)
    if not theirs or not own:
        return False
    if theirs.session.rounds_dealt and not own.session.rounds_dealt:
        actions.cash_out(own)
        return False
    while theirs.game.in_round:
        actions.make_ungraded_move(theirs, theirs.game.move_when_away)
    actions.cash_out(theirs)
    return theirs.session.rounds_dealt > 0


def _carry_streak(guest: Player, player: Player) -> None:
    for day, streak in guest.streak_days.order_by("day").values_list("day", "streak"):
        extend_streak(player, day)
        player.streak_days.filter(day=day, streak__lt=streak).update(streak=streak)


def _rename_saved_rules(guest: Player, player: Player) -> None:
    own = {saved.name.casefold() for saved in player.saved_rules.all()}
    theirs = list(guest.saved_rules.all())
    taken = own | {saved.name.casefold() for saved in theirs}
    for saved in (saved for saved in theirs if saved.name.casefold() in own):
        names = (f"{saved.name[: LONGEST_TABLE_NAME - 5]} ({number})" for number in count(2))
        saved.name = next(name for name in names if name.casefold() not in taken)
        taken.add(saved.name.casefold())
        saved.save(update_fields=["name"])
