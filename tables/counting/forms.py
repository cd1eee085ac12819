"""A bet ramp, as a player types it."""

from typing import Any

from django import forms
from django.http import QueryDict

from tables.coach.ramp import TRUE_COUNTS, Ramp, step_label
from tables.engine import Malformed, dollars, format_money, parse_money

MOST = dollars(1_000_000)


class BetField(forms.CharField):
    """Cleans to cents."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def clean(self, value: Any) -> int:
        try:
            cents = parse_money(value or "")
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None
        if cents % 100 or not 0 < cents <= MOST:
            raise forms.ValidationError(f"A bet is whole dollars, from $1 to {format_money(MOST)}.")
        return cents


class RampForm(forms.Form):
    def __init__(self, data: QueryDict | None, ramp: Ramp) -> None:
        super().__init__(data)
        for count, cents in zip(TRUE_COUNTS, ramp.bets, strict=True):
            self.fields[f"at_{count}"] = BetField(label=step_label(count), initial=cents // 100)

    def to_ramp(self) -> Ramp:
        return Ramp(tuple(self.cleaned_data[name] for name in self.fields))
