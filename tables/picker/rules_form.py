"""The one form for rules and stakes. picker/rules_form.html draws it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms

from tables.engine import (
    TABLES,
    VEGAS,
    BlackjackError,
    Rules,
    Stakes,
    Table,
    format_money,
    parse_money,
)
from tables.engine.options import Option
from tables.engine.rules import OPTIONS, conflicts_in, only_what_applies, read_share
from tables.engine.table import faults_in_stakes
from tables.models import CUSTOM, TABLE_NAMES


class MoneyField(forms.CharField):
    """Dollars as people type them, cleaned to cents."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def clean(self, value: Any) -> int:
        try:
            return parse_money(super().clean(value))
        except BlackjackError as error:
            raise forms.ValidationError(str(error)) from None


class ShareField(forms.ChoiceField):
    """The cut card. The list has the usual ones, and a link may bring any other."""

    def to_python(self, value: Any) -> str:
        try:
            return read_share(text) if (text := str(super().to_python(value))) else ""
        except BlackjackError:
            raise forms.ValidationError("Choose a share from 1/2 to 7/8 of the cards.") from None

    def valid_value(self, value: str) -> bool:
        return True


def _field_for(name: str, option: Option) -> forms.Field:
    shown: dict[str, Any] = {"label": option.label, "help_text": option.hint}
    if option.is_switch:
        return forms.BooleanField(required=False, **shown)
    if option.any_value:
        return ShareField(choices=option.choices, **shown)
    return forms.TypedChoiceField(coerce=option.read, choices=option.choices, **shown)


def nearest_table(chosen: Mapping[str, Any]) -> Table:
    """The named table that differs in the fewest rules."""
    return min(
        TABLES.values(),
        key=lambda table: sum(getattr(table.rules, name) != it for name, it in chosen.items()),
    )


class RulesForm(forms.Form):
    """A field for each of `options`. Cleans to `rules`, which stay None while they are wrong.

    Beside the fields, the page sends `based_on`, the table that it started from. Without
    JavaScript, its buttons `start_from` and `preview` ask only to have it drawn again.
    """

    options = {name: option for name, option in OPTIONS.items() if option.changes_odds}
    CONTROLS = ("based_on", "start_from", "preview")
    use_required_attribute = False  # it may be hidden, within another form

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        given = dict((self.data_for(VEGAS) if data is None else data).items())
        self.is_draft = "start_from" in given or "preview" in given
        if start := TABLES.get(given.get("start_from", "")):
            given |= vars(start.rules) | {"based_on": start.slug}
        super().__init__(given, auto_id="rule-%s")
        self.rules: Rules | None = None
        for name, option in self.options.items():
            self.fields[name] = _field_for(name, option)

    @staticmethod
    def data_for(table: Table, based_on: str = "") -> dict[str, Any]:
        """What fills the form in with this table."""
        stakes = {name: format_money(cents) for name, cents in vars(table.stakes).items()}
        return vars(table.rules) | stakes | {"based_on": based_on}

    @property
    def chosen(self) -> dict[str, Any]:
        """The rules that could be read."""
        return {name: it for name, it in self.cleaned_data.items() if name in self.options}

    @property
    def based_on(self) -> Table:
        return TABLES.get(self.data.get("based_on", "")) or nearest_table(self.chosen)

    def is_valid(self) -> bool:
        return super().is_valid() and not self.is_draft

    def clean(self) -> None:
        chosen = self.chosen
        is_whole = len(chosen) == len(self.options)
        if self.data.get("based_on"):  # the page hid what does not apply, but still sent it
            chosen = only_what_applies(chosen)
        conflicts = conflicts_in(chosen)
        for name, conflict in conflicts.items():
            self.add_error(name, conflict)
        if is_whole and not conflicts:
            self.rules = Rules(**chosen)


class CustomTableForm(RulesForm):
    """With the cut card and the stakes. Cleans to `table`."""

    options = OPTIONS
    min_bet = MoneyField(label="Minimum bet")
    max_bet = MoneyField(label="Maximum bet")
    bankroll = MoneyField()

    table: Table

    def clean(self) -> None:
        super().clean()
        if share := self.cleaned_data.get("reshuffle_at"):  # so that the list shows it as chosen
            self.data = {**self.data, "reshuffle_at": share}
            listed = {share: f"{share} of the cards", **OPTIONS["reshuffle_at"].choices}
            self.fields["reshuffle_at"].widget.choices = sorted(
                listed.items(), key=lambda it: Fraction(it[0])
            )
        amounts = {name: it for name, it in self.cleaned_data.items() if name in vars(Stakes())}
        for name, fault in faults_in_stakes(amounts):
            self.add_error(name, fault)
        if self.rules and not self.errors:
            self.table = Table(CUSTOM, TABLE_NAMES[CUSTOM], self.rules, Stakes(**amounts))
