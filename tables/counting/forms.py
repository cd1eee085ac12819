"""The terms of casino practice."""

from django import forms
from django.http import QueryDict

from tables.engine import BlackjackError, Table
from tables.engine.rules import CONTINUOUS
from tables.models import CUSTOM, Player
from tables.picker.rules_form import CustomTableForm
from tables.picker.table_picker import TablePicker, table_for

from .display import PACES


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

    def __init__(self, data: QueryDict | None, player: Player, query: QueryDict) -> None:
        super().__init__(data, player, query.get("table", ""))
        if data is None and query.get("table") == CUSTOM and "decks" in query:
            self.custom = CustomTableForm(query)

    @property
    def shown_table(self) -> Table | None:
        """The one that the form stands at, sent or not."""
        choice = self["table"].value()
        if choice == CUSTOM:
            return self.custom.table if self.custom.is_valid() else None
        try:
            return table_for(choice or "")
        except BlackjackError:
            return None

    def clean_table(self) -> Table | None:
        table = super().clean_table()
        if table and table.rules.reshuffle_at == CONTINUOUS:
            raise forms.ValidationError("A continuous shuffler leaves nothing to count.")
        return table
