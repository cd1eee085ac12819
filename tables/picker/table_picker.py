"""Choosing a table, wherever one is chosen: a named one, saved rules, or the rules form."""

from typing import Any

from django import forms
from django.http import QueryDict

from tables.engine import TABLES, VEGAS, BlackjackError, Malformed, Table, table_named
from tables.models import CUSTOM, TABLE_NAMES, Player, SavedRules
from tables.models.saved_rules import SAVED_PREFIX

from .rules_form import CustomTableForm

RULES_ARE_GONE = "Those saved rules have been deleted, or the link is incomplete."


def saved_rules_for(choice: str) -> SavedRules | None:
    """None if the choice is of another kind. Raises `Malformed` if the rules are gone."""
    if not choice.startswith(SAVED_PREFIX):
        return None
    if saved := SavedRules.objects.linked(choice.removeprefix(SAVED_PREFIX)):
        return saved
    raise Malformed(RULES_ARE_GONE)


def table_for(choice: str) -> Table:
    """A named table's slug, or the `choice` of anyone's saved rules."""
    saved = saved_rules_for(choice.strip().lower())
    return saved.to_table() if saved else table_named(choice)


def table_choices(user: object, asked: str = "") -> dict[str, str]:
    """Names by choice: the named tables, the user's saved rules, and any that a link asked for."""
    choices = {slug: table.name for slug, table in TABLES.items()}
    if isinstance(user, Player):
        choices |= {saved.choice: saved.name for saved in user.saved_rules.all()}
    if asked.startswith(SAVED_PREFIX) and asked not in choices:
        shared = SavedRules.objects.linked(asked.removeprefix(SAVED_PREFIX))
        choices |= {shared.choice: f"{shared.name} (shared)"} if shared else {}
    return choices


class TablePicker(forms.Form):
    """A base for forms, whose `table` cleans to a `Table`. picker/table_picker.html draws it."""

    table = forms.CharField(widget=forms.Select)

    def __init__(self, data: QueryDict | None, user: object, asked: str = "", **more: Any) -> None:
        super().__init__(data, **more)
        choice = data.get("table", "") if data else asked
        self.is_custom = data is not None and choice == CUSTOM
        self.custom = CustomTableForm(data if self.is_custom else None)
        self.initial["table"] = asked or VEGAS.slug
        choices = table_choices(user, choice) | {CUSTOM: f"{TABLE_NAMES[CUSTOM]}…"}
        self.fields["table"].widget.choices = list(choices.items())

    def is_valid(self) -> bool:
        return super().is_valid() and not self.custom.is_draft

    def clean_table(self) -> Table | None:
        if not self.is_custom:
            try:
                return table_for(self.cleaned_data["table"])
            except BlackjackError as error:
                raise forms.ValidationError(str(error)) from None
        if self.custom.is_draft:
            return None
        if not self.custom.is_valid():
            raise forms.ValidationError("Correct the custom table below.")
        return self.custom.table
