"""Coming in under a nickname, where other people will see who is there."""

from django import forms
from django.contrib.auth import login
from django.http import HttpRequest

from tables.models import Player
from tables.models.names import fold_name, tidy_label

from .services import BOT_PREFIX, create_guest

LONGEST_NICKNAME = 30
_REMEMBERED = "nickname"


class NicknameForm(forms.Form):
    """Whether the name is free is for the match or the table to say."""

    nickname = forms.CharField(
        widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false"}),
        error_messages={"required": "Type a nickname, so that the others know who you are."},
    )

    def clean_nickname(self) -> str:
        name = tidy_label(self.cleaned_data["nickname"], "nickname", LONGEST_NICKNAME)
        if fold_name(name).startswith(BOT_PREFIX):
            raise forms.ValidationError(f"Names that start with {BOT_PREFIX} are reserved.")
        return name


def known_name(request: HttpRequest) -> str:
    """An account's name, or the nickname that a guest last gave. Empty if there is neither."""
    if isinstance(request.user, Player) and not request.user.is_guest:
        return request.user.username
    return str(request.session.get(_REMEMBERED, ""))


def admit(request: HttpRequest, nickname: str) -> Player:
    """The request's player. A visitor becomes a guest, so spend the `GUESTS` limit first."""
    player = request.user if isinstance(request.user, Player) else None
    if player is None:
        login(request, player := create_guest())
    if player.is_guest:
        request.session[_REMEMBERED] = nickname
    return player
