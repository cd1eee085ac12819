"""A drill's options, and the counts that a player types."""

import re
import unicodedata
from typing import Any

from django import forms

from tables.coach import Cell
from tables.engine import TABLES, BlackjackError, table_named
from tables.engine.errors import Malformed, quoted

MOST_DIGITS = 3


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's values. Its first error, if any, is raised."""
    if not form.is_valid():
        raise Malformed(next(iter(form.errors.values()))[0])
    return form.cleaned_data


class TableField(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        try:
            return table_named(value or "").slug
        except BlackjackError as error:
            raise forms.ValidationError(str(error)) from None


class StrategyOptions(forms.Form):
    DEFAULTS = {"table": "vegas", "hands": "all"}

    table = TableField(choices={slug: table.name for slug, table in TABLES.items()})
    hands = forms.ChoiceField(
        choices={"all": "All hands", "hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"},
        error_messages={"invalid_choice": "Hands must be all, hard, soft or pair."},
    )
    cell = forms.CharField(required=False)

    def clean_cell(self) -> str:
        key: str = self.cleaned_data["cell"].lower()
        try:
            if key and not Cell.parse(key).is_printed:
                raise forms.ValidationError("Hard 20 always stands, so it has no drill.")
        except BlackjackError as error:
            raise forms.ValidationError(str(error)) from None
        return key


def _number_among(name: str, choices: dict[int, str]) -> forms.TypedChoiceField:
    message = f"{name} must be one of {', '.join(map(str, choices))}."
    errors = {"invalid_choice": message, "required": message}
    return forms.TypedChoiceField(coerce=int, choices=choices, error_messages=errors)


class CountingOptions(forms.Form):
    DEFAULTS = {"decks": 2, "cards": 13, "pace": 60}

    decks = _number_among("Decks", {decks: str(decks) for decks in (1, 2, 4, 6, 8)})
    # Quarters of a deck, so that the true count can be worked out in the head.
    cards = _number_among("Cards", {cards: str(cards) for cards in (13, 26, 39)})
    pace = _number_among(
        "Pace",
        {pace: f"{pace} cards a minute" for pace in (20, 30, 45, 60, 90, 120, 180, 240)}
        | {0: "All at once"},
    )


class CountField(forms.CharField):
    """A whole number as people type it: 3, +3, −3 or "- 3"."""

    widget = forms.TextInput({"autocomplete": "off"})
    default_error_messages = {"required": "Give both counts, such as 3 or −2."}

    def clean(self, value: Any) -> int:
        text = unicodedata.normalize("NFKC", super().clean(value))
        found = re.fullmatch(rf"([-−–—+]?)\s*(\d{{1,{MOST_DIGITS}}})(?:[.,]0*)?", text)
        if not found:
            raise forms.ValidationError(
                f"{quoted(text)} is not a count. Write a whole number, such as 3 or −2."
            )
        return int(found[2]) * (1 if found[1] in ("", "+") else -1)


class CountForm(forms.Form):
    running = CountField(label="Running count")
    true = CountField(label="True count")
