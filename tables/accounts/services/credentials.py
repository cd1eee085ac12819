"""Signing up, and changing an account."""

from collections.abc import Iterable

from axes.utils import reset as forget_login_attempts
from django.db import IntegrityError, transaction

from tables.boards.services import relist
from tables.guests import BOT_PREFIX
from tables.models import Player
from tables.models.names import fold_name

_NICKNAME = ["nickname", "folded_nickname"]


class NameTaken(Exception):
    """Somebody took the name after the form checked it."""


def is_bot(player: Player) -> bool:
    """A host can give a person any name, so it takes the missing password too to mark a bot."""
    return player.username.startswith(BOT_PREFIX) and not player.has_usable_password()


def sign_up(name: str, password: str, guest: Player | None = None) -> Player:
    """A guest becomes the new player, and so keeps their history."""
    player = guest or Player()
    player.username, player.is_guest = name, False
    player.nickname = player.folded_nickname = ""
    player.set_password(password)
    try:
        with transaction.atomic():
            # In full, it would undo a ban, or bring back a guest who has just been deleted.
            changed = ["username", "folded_name", "skeleton", "is_guest", "password", *_NICKNAME]
            player.save(update_fields=changed if guest else None)
            relist(player)
    except IntegrityError:
        raise NameTaken from None
    return player


def set_password(player: Player, password: str) -> Player:
    player.set_password(password)
    player.save(update_fields=["password"])
    lift_login_lock(player.username)
    return player


def lift_login_lock(name: str) -> None:
    forget_login_attempts(username=fold_name(name))


@transaction.atomic
def save_preferences(player: Player, fields: Iterable[str] = ("email", "on_leaderboards")) -> None:
    player.save(update_fields=fields)
    relist(player)
