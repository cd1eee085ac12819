"""Choosing rules and stakes."""

from collections.abc import Mapping
from typing import Any

from django import forms

from tables.engine import BlackjackError, Rules, Stakes, Table, parse_money
from tables.engine.options import Option
from tables.engine.rules import OPTIONS
from tables.models import CUSTOM, TABLE_NAMES


class MoneyField(forms.CharField):
    """Dollars as people type them, cleaned to cents."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def clean(self, value: Any) -> int:
        try:
            return parse_money(super().clean(value))
        except BlackjackError as error:
            raise forms.ValidationError(str(error)) from None


def _field_for(name: str, option: Option) -> forms.Field:
    shown: dict[str, Any] = {"label": option.label, "help_text": option.hint}
    if option.is_switch:
        return forms.BooleanField(required=False, **shown)
    if name not in Rules().to_dict():  # a form written for release 1.0 does not send it
        shown |= {"required": False, "empty_value": option.default}
    return forms.TypedChoiceField(coerce=type(option.default), choices=option.choices, **shown)


class RulesForm(forms.Form):
    """A field for each of `options`, lists before switches. Cleans to `rules`."""

    options = {name: option for name, option in OPTIONS.items() if option.changes_odds}
    rules: Rules

    def __init__(self, data: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        kwargs.setdefault("initial", vars(Rules()))
        super().__init__(data, **kwargs)
        for name, option in sorted(self.options.items(), key=lambda item: item[1].is_switch):
            self.fields[name] = _field_for(name, option)

    def clean(self) -> None:
        if not self.errors:
            try:
                self.assemble(self.cleaned_data)
            except BlackjackError as error:
                raise forms.ValidationError(str(error)) from None

    def assemble(self, chosen: dict[str, Any]) -> None:
        self.rules = Rules(**{name: chosen[name] for name in self.options})


class CustomTableForm(RulesForm):
    """Cleans to `table`."""

    options = OPTIONS
    bankroll = MoneyField(initial="$1,000")
    min_bet = MoneyField(label="Minimum bet", initial="$5")
    max_bet = MoneyField(label="Maximum bet", initial="$500")

    table: Table

    def assemble(self, chosen: dict[str, Any]) -> None:
        super().assemble(chosen)
        stakes = Stakes(chosen["bankroll"], chosen["min_bet"], chosen["max_bet"])
        self.table = Table(CUSTOM, TABLE_NAMES[CUSTOM], self.rules, stakes)
