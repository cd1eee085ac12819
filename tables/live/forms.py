"""Opening a table, and the nickname to sit down under."""

from django import forms
from django.http import QueryDict

from tables.guests import NicknameForm
from tables.live.services.seating import BOTS
from tables.models.live import CLOCKS, USUAL_CLOCK
from tables.models.names import looks_like
from tables.picker.table_picker import TablePicker


def is_bot_name(name: str) -> bool:
    return any(looks_like(name, bot) for bot in BOTS)


class LiveNicknameForm(NicknameForm):
    def clean_nickname(self) -> str:
        if is_bot_name(name := super().clean_nickname()):
            raise forms.ValidationError(f"“{name}” is a bot’s name. Choose another nickname.")
        return name


class OpenTableForm(TablePicker):
    clock = forms.TypedChoiceField(
        label="Time for each decision",
        choices=CLOCKS,
        coerce=int,
        initial=USUAL_CLOCK,
        help_text="With company, a public table allows a minute at most.",
    )
    private = forms.BooleanField(required=False, help_text="Only people with the link can find it.")
    bots = forms.BooleanField(
        required=False, label="Fill with bots", help_text="They give way to people."
    )

    def __init__(self, data: QueryDict | None, user: object, query: QueryDict) -> None:
        super().__init__(data, user, query.get("table", ""), initial={"bots": "bots" in query})
