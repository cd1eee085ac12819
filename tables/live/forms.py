"""Opening a table."""

from django import forms
from django.http import QueryDict

from tables.models.live import CLOCKS, USUAL_CLOCK
from tables.picker.table_picker import TablePicker


class OpenTableForm(TablePicker):
    clock = forms.TypedChoiceField(
        label="Time for each decision", choices=CLOCKS, coerce=int, initial=USUAL_CLOCK
    )
    private = forms.BooleanField(required=False, help_text="Only people with the link can find it.")
    bots = forms.BooleanField(
        required=False, label="Fill with bots", help_text="They give way to people."
    )

    def __init__(self, data: QueryDict | None, user: object, query: QueryDict) -> None:
        super().__init__(data, user, query.get("table", ""), initial={"bots": "bots" in query})
