"""Guests, signing up, and leaving for good."""

import secrets

from axes.utils import reset as forget_login_attempts
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction

from tables.models import Player

from .standings import relist

GUEST_PREFIX = "guest-"
BOT_PREFIX = "bot-"


class NameTaken(Exception):
    """Somebody took the name after the form checked it."""


def create_guest() -> Player:
    return Player.objects.create_user(f"{GUEST_PREFIX}{secrets.token_hex(6)}", is_guest=True)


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


@transaction.atomic
def delete_account(player: Player) -> None:
    forget_login_attempts(username=player.folded_name)
    # The admin's log names the players whom staff have edited.
    kind = ContentType.objects.get_for_model(Player)
    LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
    player.delete()
