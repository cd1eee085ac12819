"""A club's name and settings, a member's nickname, and the plan for a night."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import QueryDict

from tables.guests import NicknameForm, NicknameTaken
from tables.matches.forms import MatchForm
from tables.models import Club, Member, Player
from tables.models.club import LONGEST_CLUB_NAME, Weekday
from tables.models.names import fold_name, tidy_label

from .services import members, nights

MOST_BEST_NIGHTS = 100
_BEST_NIGHTS_RANGE = f"Count 1 to {MOST_BEST_NIGHTS} nights, or leave it empty to count them all."


@cache
def zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    return {name: name.replace("_", " ") for name in names}


class NameForm(forms.Form):
    name = forms.CharField(
        widget=forms.TextInput({"maxlength": LONGEST_CLUB_NAME, "autocomplete": "off"}),
        error_messages={"required": "Give the club a name."},
    )

    def clean_name(self) -> str:
        return tidy_label(self.cleaned_data["name"], "name", LONGEST_CLUB_NAME)


class NewClubForm(NameForm):
    """The browser's zone is only what the settings will offer first."""

    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-zone": True}))

    def clean_zone(self) -> str:
        return zone if (zone := str(self.cleaned_data["zone"])) in zones() else ""


class SettingsForm(NameForm):
    best_nights = forms.IntegerField(
        label="Best nights that count",
        required=False,
        min_value=1,
        max_value=MOST_BEST_NIGHTS,
        widget=forms.NumberInput({"placeholder": "All"}),
        help_text="With fewer than all, missing a night does not cost anybody the season.",
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], _BEST_NIGHTS_RANGE),
    )
    weekday = forms.TypedChoiceField(
        label="Day",
        required=False,
        choices=[("", "No weekly night"), *Weekday.choices],
        coerce=int,
        empty_value=None,
    )
    time = forms.TimeField(
        required=False,
        input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"],
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        error_messages={"invalid": "Write a time such as 19:30."},
    )
    zone = forms.ChoiceField(
        label="Time zone",
        required=False,
        choices=lambda: [("", "Choose…"), *zones().items()],
        error_messages={"invalid_choice": "That time zone is not known. Choose one from the list."},
    )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        for field, what in (("time", "a time"), ("zone", "a time zone")):
            if chosen.get("weekday") is not None and not (chosen.get(field) or self[field].errors):
                self.add_error(field, f"A weekly night needs {what}.")
        return chosen


class MemberNameForm(NicknameForm):
    """An account may go by its own name or by a nickname. Nobody may take another's."""

    def __init__(
        self, data: QueryDict | None, club: Club, player: Player | None, name: str
    ) -> None:
        super().__init__(data, initial={"nickname": name})
        self.club, self.player = club, player
        self.member: Member | None = club.member_for(player) if data else None

    def clean_nickname(self) -> str:
        name: str = self.cleaned_data["nickname"]
        if self.player and not self.player.is_guest and fold_name(name) == self.player.folded_name:
            name = self.player.username
        elif not (self.member and name == self.member.name):
            name = super().clean_nickname()
        try:
            members.check_name(self.club, name, self.member)
        except NicknameTaken as refusal:
            raise forms.ValidationError(str(refusal), code="taken") from None
        return name


class NightForm(MatchForm):
    def __init__(self, data: QueryDict | None, organiser: Player, club: Club) -> None:
        super().__init__(data, organiser)
        self.default_name = self.fields["name"].widget.attrs["placeholder"] = nights.next_name(club)
        self.initial.update(start="later", minutes=nights.USUAL_LENGTH.seconds // 60)
