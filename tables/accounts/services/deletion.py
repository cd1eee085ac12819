"""Deleting an account. The request only closes it, and a task then removes its rows."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.boards.services import relist
from tables.clubs.services.handover import forget_memberships
from tables.live.services.handover import forget_seats
from tables.matches.services.results import forget_player
from tables.models import Player, Shoe
from tables.tasks.pacing import delete_in_batches

from .credentials import lift_login_lock


class LastSuperuser(Exception):
    """Nobody would be left to appoint staff."""


@transaction.atomic
def is_last_superuser(player: Player) -> bool:
    if not player.is_superuser:
        return False
    # Locked, or the last two could leave at the same moment.
    able = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return all(other == player for other in able.select_for_update(no_key=True).order_by("pk"))


def delete_account(player: Player) -> None:
    """For a command, which can wait."""
    begin_deletion(player)
    finish_deletion(player)


@transaction.atomic
def begin_deletion(player: Player) -> None:
    """From here on nobody can log in to it, and the rest is owed."""
    if is_last_superuser(player):
        raise LastSuperuser
    forget_seats(player)
    # A click that is under way now finds its session moved on, and writes nothing.
    player.sessions.filter(ended_at=None).update(revision=F("revision") + 1)
    player.set_unusable_password()
    closed = {"is_deleted": True, "is_active": False, "password": player.password, "email": ""}
    Player.objects.filter(pk=player.pk).update(**closed)
    relist(player)


def finish_deletion(player: Player) -> None:
    """It can stop anywhere and run again.

    A table or a match is never locked after the player, or PostgreSQL could deadlock with a
    request that is making a Rematch. So whatever such a request adds means another pass.
    """
    while True:
        forget_seats(player)
        forget_memberships(player)
        still_open = player.sessions.filter(ended_at=None)
        still_open.update(ended_at=timezone.now(), revision=F("revision") + 1)
        forget_player(player)
        _delete_history(player)
        with transaction.atomic():
            # Locked, so that no request can add a row of theirs between here and the end.
            if not Player.objects.select_for_update().filter(pk=player.pk).first():
                return
            added = (player.sessions, player.live_seats, player.matches, player.memberships)
            if any(rows.exists() for rows in added):
                continue
            lift_login_lock(player.username)
            # Django's own log may name them too.
            kind = ContentType.objects.get_for_model(Player)
            LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
            player.delete()
            return


def _delete_history(player: Player) -> None:
    shoes = Shoe.objects.filter(session__player=player)
    # An entry goes last, with its session: until then it keeps an open match's seeds sealed.
    for rows in (player.mistakes.all(), player.rounds.all(), shoes, player.sessions.all()):
        delete_in_batches(rows)
