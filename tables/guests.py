"""Guests, and the nicknames that they go by where other people will see who is there."""

import secrets

from django import forms
from django.contrib.auth import login
from django.http import HttpRequest

from tables.engine import IllegalMove
from tables.models import Player
from tables.models.names import fold_name, looks_of, tidy_label
from tables.web.guards import player_of

GUEST_PREFIX = "guest-"
BOT_PREFIX = "bot-"
LONGEST_NICKNAME = 30


class NicknameTaken(IllegalMove):
    """Somebody in this match, or at this table, goes by that name."""


class NicknameForm(forms.Form):
    """Whether somebody else there has the nickname is for the match or the table to say."""

    nickname = forms.CharField(
        widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false"}),
        error_messages={"required": "Type a nickname, so that the others know who you are."},
    )

    @classmethod
    def refusing(cls, name: str, why: NicknameTaken) -> "NicknameForm":
        form = cls({"nickname": name})
        form.errors.clear()
        form.add_error("nickname", str(why))
        return form

    def clean_nickname(self) -> str:
        name = tidy_label(self.cleaned_data["nickname"], "nickname", LONGEST_NICKNAME)
        if any(look.startswith(BOT_PREFIX) for look in looks_of(name)):
            raise forms.ValidationError(f"Names that start with {BOT_PREFIX} are reserved.")
        if Player.objects.named(name).exists():
            raise forms.ValidationError(
                f"“{name}” is an account’s name. Choose another nickname, or log in."
            )
        if Player.objects.looking_like(name).exists():
            raise forms.ValidationError(f"“{name}” looks like an account’s name. Choose another.")
        return name


def create_guest() -> Player:
    return Player.objects.create_user(f"{GUEST_PREFIX}{secrets.token_hex(6)}", is_guest=True)


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and not request.user.is_guest


def known_name(request: HttpRequest) -> str:
    """An account's name, or the nickname that a guest last gave. Empty if there is neither."""
    if has_account(request):
        return request.user.get_username()
    nickname = player.nickname if (player := player_of(request)) else ""
    # Somebody may have signed up under it since.
    return "" if nickname and Player.objects.looking_like(nickname).exists() else nickname


def admit(request: HttpRequest, nickname: str = "") -> Player:
    """The request's player. A visitor becomes a guest, so ask `over_guest_limit` first."""
    player = player_of(request)
    if player is None:
        login(request, player := create_guest())
    if player.is_guest and nickname not in ("", player.nickname):
        player.nickname, player.folded_nickname = nickname, fold_name(nickname)
        player.save(update_fields=["nickname", "folded_nickname"])
    return player
