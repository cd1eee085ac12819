"""Deleting an account. The request only closes it, and a task then removes its rows."""

import time
from functools import reduce

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from tables.boards.services import relist
from tables.live.services.handover import forget_seats
from tables.models import Match, Player, Shoe

from .credentials import lift_login_lock

DELETED_AT_ONCE = 100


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
        _leave_matches(player)
        _delete_history(player)
        with transaction.atomic():
            # Locked, so that no request can add a row of theirs between here and the end.
            if not Player.objects.select_for_update().filter(pk=player.pk).first():
                return
            if any(rows.exists() for rows in (player.sessions, player.live_seats, player.matches)):
                continue
            lift_login_lock(player.username)
            # Django's own log may name them too.
            kind = ContentType.objects.get_for_model(Player)
            LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
            player.delete()
            return


def _delete_history(player: Player) -> None:
    """In short transactions with rests between, since on SQLite every table waits for each."""
    sessions = player.sessions.all()
    sessions.filter(ended_at=None).update(ended_at=timezone.now(), revision=F("revision") + 1)
    shoes = Shoe.objects.filter(session__player=player)
    for rows in (player.entries.all(), player.mistakes.all(), player.rounds.all(), shoes, sessions):
        while batch := list(rows.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
            start = time.monotonic()
            rows.model.objects.filter(pk__in=batch).only("pk").delete()
            if len(batch) == DELETED_AT_ONCE:
                time.sleep(time.monotonic() - start)


def _leave_matches(player: Player) -> None:
    """A guest's challenge has no organiser, so it is found by the guest's entry."""
    names = {player.username, *player.entries.values_list("name", flat=True)}
    entered = Q(organiser=None, day=None, pk__in=player.entries.values("match"))
    ids = list(Match.objects.filter(Q(organiser=player) | entered).values_list("pk", flat=True))
    while ids:
        # Locked, so that a Rematch is either seen here or made from the new name.
        with transaction.atomic():
            for match in Match.objects.select_for_update(no_key=True).filter(pk=ids.pop()):
                renamed = reduce(name_without, names, match.name)
                ids += [match.rematch_id] if match.rematch_id and renamed != match.name else []
                organiser = None if match.organiser_id == player.pk else match.organiser_id
                Match.objects.filter(pk=match.pk).update(name=renamed, organiser=organiser)


def name_without(title: str, person: str) -> str:
    return Match(name=title).name_without(person)
