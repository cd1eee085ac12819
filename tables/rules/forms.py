"""A custom table, with the name to save it under."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from tables.engine import Table
from tables.models import CUSTOM, TABLE_NAMES, Player, SavedRules
from tables.models.names import fold_name, tidy_label
from tables.models.session import LONGEST_TABLE_NAME
from tables.picker.rules_form import CustomTableForm

from .services import NotSaved, save_rules


class SavingForm(forms.Form):
    """`custom` is the rules form that is drawn with it."""

    name = forms.CharField(
        label="Name",
        widget=forms.TextInput({"autocomplete": "off", "placeholder": "My local casino"}),
        error_messages={"required": "Type a name to save these rules under."},
    )
    use_required_attribute = False

    def __init__(self, data: Mapping[str, Any], *, needs_name: bool = False) -> None:
        super().__init__(data)
        self.custom = CustomTableForm(data)
        self.fields["name"].required = needs_name and not self.custom.is_draft

    def clean_name(self) -> str:
        if not (typed := self.cleaned_data["name"]):
            return ""
        name = tidy_label(typed, "name", LONGEST_TABLE_NAME)
        if fold_name(name) in map(fold_name, (CUSTOM, *TABLE_NAMES.values())):
            raise forms.ValidationError(f"“{name}” is a table of this site. Choose another.")
        return name

    def is_valid(self) -> bool:
        return super().is_valid() and self.custom.is_valid()

    @property
    def table(self) -> Table:
        return replace(self.custom.table, name=self.cleaned_data["name"] or self.custom.table.name)

    def save(self, player: Player, replacing: SavedRules | None = None) -> SavedRules | None:
        """None if it cannot be saved, and the form then says why."""
        try:
            return save_rules(player, self.table, self.custom.based_on.slug, replacing=replacing)
        except NotSaved as error:
            self.add_error("name", str(error))
            return None
