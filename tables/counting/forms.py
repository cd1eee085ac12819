"""A bet ramp, and the terms of casino practice."""

from typing import Any

from django import forms
from django.http import QueryDict

from tables.coach.ramp import TRUE_COUNTS, Ramp, step_label
from tables.engine import Malformed, Table, format_money, parse_money
from tables.engine.rules import CONTINUOUS
from tables.engine.table import MAX_BANKROLL
from tables.picker.table_picker import TablePicker

from .display import PACES


class BetField(forms.CharField):
    """Cleans to cents."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def clean(self, value: Any) -> int:
        try:
            cents = parse_money(value or "")
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None
        if cents % 100 or not 0 < cents <= MAX_BANKROLL:
            most = format_money(MAX_BANKROLL)
            raise forms.ValidationError(f"A bet is whole dollars, from $1 to {most}.")
        return cents


class RampForm(forms.Form):
    def __init__(self, data: QueryDict | None, ramp: Ramp) -> None:
        super().__init__(data)
        for count, cents in zip(TRUE_COUNTS, ramp.bets, strict=True):
            self.fields[f"at_{count}"] = BetField(label=step_label(count), initial=cents // 100)

    def to_ramp(self) -> Ramp:
        return Ramp(tuple(self.cleaned_data[name] for name in self.fields))


class CasinoForm(TablePicker):
    rounds = forms.TypedChoiceField(
        choices={n: str(n) for n in (15, 30, 60)}, coerce=int, initial=30
    )
    pace = forms.TypedChoiceField(
        label="Dealing",
        choices={ms: pace.label for ms, pace in PACES.items()},
        coerce=int,
        initial=800,
    )

    def clean_table(self) -> Table | None:
        table = super().clean_table()
        if table and table.rules.reshuffle_at == CONTINUOUS:
            raise forms.ValidationError("A continuous shuffler leaves nothing to count.")
        return table
