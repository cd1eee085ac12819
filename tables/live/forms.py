"""Opening a table."""

from django import forms
from django.http import QueryDict

from tables.engine import TABLES, VEGAS, Table
from tables.models import CUSTOM, TABLE_NAMES
from tables.models.live import CLOCKS, USUAL_CLOCK
from tables.web.rules_form import CustomTableForm


class OpenTableForm(forms.Form):
    """`custom` is drawn beside it, and counts only when the custom table is chosen."""

    table = forms.ChoiceField(label="Rules", choices=TABLE_NAMES, initial=VEGAS.slug)
    clock = forms.TypedChoiceField(
        label="Time for each decision", choices=CLOCKS, coerce=int, initial=USUAL_CLOCK
    )
    private = forms.BooleanField(required=False, help_text="Only people with the link can find it.")
    bots = forms.BooleanField(
        required=False, label="Fill the empty seats with bots", help_text="They give way to people."
    )

    def __init__(self, data: QueryDict | None, *, bots: bool = False) -> None:
        super().__init__(data, initial={"bots": bots})
        self.is_custom = data is not None and data.get("table") == CUSTOM
        self.custom = CustomTableForm(data if self.is_custom else None)

    def is_valid(self) -> bool:
        return super().is_valid() and (not self.is_custom or self.custom.is_valid())

    @property
    def terms(self) -> Table:
        return self.custom.table if self.is_custom else TABLES[self.cleaned_data["table"]]
