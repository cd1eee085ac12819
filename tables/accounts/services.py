"""Guests, signing up, and leaving for good."""

import logging
import secrets
from collections.abc import Iterable

from axes.utils import reset as forget_login_attempts
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.mail import send_mail
from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.utils import timezone

from tables.boards.services import relist
from tables.models import LiveTable, Match, Player, Shoe
from tables.models.names import fold_name
from tables.web import doorbell

GUEST_PREFIX = "guest-"
BOT_PREFIX = "bot-"
_DELETED_AT_ONCE = 500

logger = logging.getLogger(__name__)


class NameTaken(Exception):
    """Somebody took the name after the form checked it."""


class LastSuperuser(Exception):
    """Nobody would be left to appoint staff."""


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
            # In full, it would undo a ban, or bring back a guest who has just been deleted.
            changed = ["username", "folded_name", "is_guest", "password"]
            player.save(update_fields=changed if guest else None)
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


def tell_old_address(player: Player, address: str, domain: str) -> bool:
    """Say that the account's address has changed. Returns whether the mail went."""
    body = render_to_string("accounts/email_changed.txt", {"player": player, "domain": domain})
    try:
        send_mail(f"Your email address on {domain} was changed", body, None, [address])
    except (OSError, ValueError):
        logger.exception("Could not tell player %s of their new email address.", player.pk)
        return False
    return True


@transaction.atomic
def is_last_superuser(player: Player) -> bool:
    if not player.is_superuser:
        return False
    # Locked, or the last two could leave at the same moment.
    able = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return all(other == player for other in able.select_for_update(no_key=True).order_by("pk"))


def delete_account(player: Player) -> None:
    """In many transactions, since on SQLite every table would wait for one long one."""
    with transaction.atomic():
        if is_last_superuser(player):
            raise LastSuperuser
        _give_up_live_seats(player)
        _take_name_off_matches(player)
        # A click that is under way now finds its session moved on, and writes nothing.
        still_open = player.sessions.filter(ended_at=None)
        still_open.update(ended_at=timezone.now(), revision=F("revision") + 1)
        Player.objects.filter(pk=player.pk).update(is_active=False)
        relist(player)
    for rows in (player.rounds.all(), Shoe.objects.filter(session__player=player)):
        while batch := list(rows.values_list("pk", flat=True)[:_DELETED_AT_ONCE]):
            rows.model.objects.filter(pk__in=batch).only("pk").delete()
    with transaction.atomic():
        # Locked, so that no other request can add a row of theirs between here and the end.
        Player.objects.select_for_update().filter(pk=player.pk).first()
        lift_login_lock(player.username)
        # Release 1.0 logged staff's changes here, with the player's name.
        kind = ContentType.objects.get_for_model(Player)
        LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
        player.delete()


def _give_up_live_seats(player: Player) -> None:
    """The next look at the table stands a hand that is in play, and clears the seat."""
    tables = LiveTable.objects.filter(pk__in=player.live_seats.values("table"))
    for table in tables.select_for_update():
        doorbell.ring(table.channel)
    tables.update(revision=F("revision") + 1, due_at=timezone.now())
    nobody = {"player": None, "session": None, "round_row": None, "name": "Player"}
    player.live_seats.update(leaving=True, bet=0, **nobody)


def _take_name_off_matches(player: Player) -> None:
    """A guest's challenge has no organiser, so it is found by the guest's entry."""
    names = {player.username, *player.entries.values_list("name", flat=True)}
    entered = Q(organiser=None, day=None, pk__in=player.entries.values("match"))
    matches = list(Match.objects.filter(Q(organiser=player) | entered))
    while matches:
        match = matches.pop()
        for name in names:
            if (renamed := match.name_without(name)) != match.name:
                Match.objects.filter(pk=match.pk).update(name=renamed)
                matches += [match.rematch] if match.rematch else []
