"""Making a club, replacing its link, and closing or deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import time

from django.db import transaction
from django.utils import timezone

from tables.engine import IllegalMove
from tables.matches.services import running
from tables.matches.services.making import new_invitation
from tables.models import Club, Player
from tables.models.club import CLUB_CODE_LENGTH
from tables.models.names import fold_name

MOST_CLUBS = 10  # that one account has made and not closed


@contextmanager
def locked(club: Club, *, even_if_closed: bool = False) -> Iterator[None]:
    """Every change to a club, its members or its seasons is made under this."""
    with transaction.atomic():
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
        if club.closed_at and not even_if_closed:
            raise IllegalMove("This club has closed.")
        yield


def check_may_make_club(player: Player) -> None:
    if player.clubs_made.filter(closed_at=None).count() >= MOST_CLUBS:
        raise IllegalMove(f"You have made {MOST_CLUBS} clubs. Close one before you make another.")


@transaction.atomic
def make_club(founder: Player, name: str, zone: str = "") -> Club:
    Player.objects.select_for_update(no_key=True).filter(pk=founder.pk).first()
    check_may_make_club(founder)
    invitation = new_invitation(Club, CLUB_CODE_LENGTH)
    club = Club.objects.create(name=name, founder=founder, zone=zone, **invitation)
    club.seasons.create(number=1)
    club.members.create(
        player=founder,
        number=1,
        name=founder.username,
        folded_name=fold_name(founder.username),
        is_organiser=True,
    )
    return club


def save_settings(
    club: Club,
    name: str,
    best_nights: int | None,
    weekday: int | None,
    time: time | None,
    zone: str,
) -> None:
    with locked(club):
        is_moved = (weekday, time, zone) != (club.weekday, club.time, club.zone)
        club.name, club.weekday, club.time, club.zone = name, weekday, time, zone
        if is_moved:  # Otherwise a skipped week would come back.
            club.next_night_at = club.weekly_time_after(timezone.now())
        club.save()
        club.seasons.filter(ended_at=None).update(best_nights=best_nights)


def replace_link(club: Club) -> None:
    with locked(club, even_if_closed=True):
        Club.objects.filter(pk=club.pk).update(**new_invitation(Club, CLUB_CODE_LENGTH))
    club.refresh_from_db()


def close_club(club: Club) -> None:
    """Its tables stay to be read. A night in play stops, and counts for the last season."""
    with locked(club):
        now = timezone.now()
        Club.objects.filter(pk=club.pk).update(closed_at=now, next_night_at=None)
        club.seasons.filter(ended_at=None).update(ended_at=now)
        for match in club.matches.not_closed():
            running.close(match)


def delete_club(club: Club) -> None:
    """Its nights close now, and tasks delete them. Rounds stay in their players' histories."""
    with locked(club, even_if_closed=True):
        for match in club.matches.not_closed():
            running.close(match)
        club.matches.update(is_withdrawn=True, is_finished=False)
        club.delete()
