"""Guests, signing up, and leaving for good."""

import secrets

from axes.utils import reset as forget_login_attempts
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from tables.boards.services import relist
from tables.models import Player, Shoe

GUEST_PREFIX = "guest-"
BOT_PREFIX = "bot-"
_DELETED_AT_ONCE = 500


class NameTaken(Exception):
    """Somebody took the name after the form checked it."""


def create_guest() -> Player:
    return Player.objects.create_user(f"{GUEST_PREFIX}{secrets.token_hex(6)}", is_guest=True)


def is_bot(player: Player) -> bool:
    """A host can give a person any name, so it takes the missing password too to mark a bot."""
    return player.username.startswith(BOT_PREFIX) and not player.has_usable_password()


def sign_up(name: str, password: str, guest: Player | None = None) -> Player:
    """A guest becomes the new player, and so keeps their history."""
    player = guest or Player()
    player.username, player.is_guest = name, False
    player.set_password(password)
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise NameTaken from None
    return player


@transaction.atomic
def save_preferences(player: Player) -> None:
    player.save(update_fields=["email", "on_leaderboards"])
    relist(player)


def delete_account(player: Player) -> None:
    """In many transactions, since on SQLite every table would wait for one long one."""
    with transaction.atomic():
        # A click that is under way now finds its session moved on, and writes nothing.
        seat = player.sessions.filter(ended_at=None)
        seat.update(ended_at=timezone.now(), revision=F("revision") + 1)
        Player.objects.filter(pk=player.pk).update(is_active=False)
        relist(player)
    for rows in (player.rounds.all(), Shoe.objects.filter(session__player=player)):
        while batch := list(rows.values_list("pk", flat=True)[:_DELETED_AT_ONCE]):
            rows.model.objects.filter(pk__in=batch).only("pk").delete()
    with transaction.atomic():
        forget_login_attempts(username=player.folded_name)
        # The admin's log names the players whom staff have edited.
        kind = ContentType.objects.get_for_model(Player)
        LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
        player.delete()
