"""Coming in under a nickname, where other people will see who is there."""

import unicodedata

from django import forms
from django.contrib.auth import login
from django.http import HttpRequest

from tables.models import Player
from tables.models.names import fold_name

from .services import BOT_PREFIX, create_guest

LONGEST_NICKNAME = 30
_REMEMBERED = "nickname"
# These count as letters or symbols, and draw nothing.
_BLANKS = set("\u115f\u1160\u2800")
_JOINER = "\u200d"  # makes one emoji of several


class NicknameForm(forms.Form):
    """Whether the name is free is for the match or the table to say."""

    nickname = forms.CharField(
        widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false"}),
        error_messages={"required": "Type a nickname, so that the others know who you are."},
    )

    def clean_nickname(self) -> str:
        name = " ".join(unicodedata.normalize("NFKC", self.cleaned_data["nickname"]).split())
        if len(name) > LONGEST_NICKNAME:
            raise forms.ValidationError(f"A nickname has at most {LONGEST_NICKNAME} characters.")
        if any(map(_is_invisible, name.replace(_JOINER, "") if _has_emoji(name) else name)):
            raise forms.ValidationError("That nickname holds an invisible character.")
        if not any(unicodedata.category(letter)[0] in "LNS" for letter in name):
            raise forms.ValidationError("A nickname needs a letter, a digit or a symbol.")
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


def _is_invisible(letter: str) -> bool:
    return letter in _BLANKS or unicodedata.category(letter) in ("Cc", "Cf", "Cs")


def _has_emoji(name: str) -> bool:
    return any(unicodedata.category(letter) == "So" for letter in name)
