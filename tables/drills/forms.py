"""A drill's options, and the counts that a player types."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from django import forms

from tables.coach import Cell
from tables.engine import BlackjackError
from tables.engine.errors import Malformed, quoted
from tables.engine.rules import MAX_DECKS
from tables.models import Drill, Player

from .services.rules import table_choices, table_for

MOST_DIGITS = 3


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's values. Its first error, if any, is raised."""
    if not form.is_valid():
        raise Malformed(next(iter(form.errors.values()))[0])
    return form.cleaned_data


class TableOptions(forms.Form):
    """The options of a drill that is played under a table's rules."""

    DEFAULTS = {"table": "vegas"}

    table = forms.CharField(required=False, widget=forms.Select)

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        choices = table_choices(player, self.initial.get("table", ""))
        self.fields["table"].widget.choices = list(choices.items())

    @classmethod
    def remembered(cls, drill: Drill) -> dict[str, Any]:
        """The drill's last options. Saved rules that were deleted since give way to the default."""
        options: dict[str, Any] = cls.DEFAULTS | drill.options
        try:
            table_for(drill.player, options["table"])
        except BlackjackError:
            return options | TableOptions.DEFAULTS
        return options

    def clean_table(self) -> str:
        choice: str = self.cleaned_data["table"].lower()
        try:
            table_for(self.player, choice)
        except BlackjackError as error:
            raise forms.ValidationError(str(error)) from None
        return choice


class StrategyOptions(TableOptions):
    DEFAULTS = TableOptions.DEFAULTS | {"hands": "all"}

    hands = forms.ChoiceField(
        choices={"all": "All hands", "hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"},
        error_messages={"invalid_choice": "Hands must be all, hard, soft or pair."},
    )
    cell = forms.CharField(required=False)
    cells = forms.CharField(required=False)

    def clean_cell(self) -> str:
        return _drilled_cell(key) if (key := self.cleaned_data["cell"]) else ""

    def clean_cells(self) -> str:
        keys = self.cleaned_data["cells"].replace(",", " ").split()
        return ",".join(dict.fromkeys(map(_drilled_cell, keys)))


def _drilled_cell(typed: str) -> str:
    try:
        if not (cell := Cell.parse(typed.lower())).is_printed:
            raise forms.ValidationError("Hard 20 always stands, so it has no drill.")
    except BlackjackError as error:
        raise forms.ValidationError(str(error)) from None
    return cell.key


def _number_among(name: str, choices: dict[int, str]) -> forms.TypedChoiceField:
    message = f"{name} must be one of {', '.join(map(str, choices))}."
    errors = {"invalid_choice": message, "required": message}
    return forms.TypedChoiceField(coerce=int, choices=choices, error_messages=errors)


class CountingOptions(forms.Form):
    DEFAULTS = {"decks": 2, "cards": 13, "pace": 60, "counts": "running"}

    decks = _number_among("Decks", {decks: str(decks) for decks in (1, 2, 4, 6, 8)})
    # Quarters of a deck, so that the true count can be worked out in the head.
    cards = _number_among("Cards", {cards: str(cards) for cards in (13, 26, 39)})
    pace = _number_among(
        "Pace",
        {pace: f"{pace} cards a minute" for pace in (20, 30, 45, 60, 90, 120, 180, 240)}
        | {0: "All at once"},
    )
    counts = forms.ChoiceField(
        label="Ask for",
        choices={"running": "The running count", "both": "Both counts (advanced)"},
        error_messages=dict.fromkeys(
            ["invalid_choice", "required"], "Counts must be running or both."
        ),
    )


class TrayOptions(forms.Form):
    DEFAULTS = {"decks": 6}

    decks = _number_among("Decks", {decks: str(decks) for decks in (2, 4, 6, 8)})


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


class DecksField(forms.CharField):
    """Decks as people type them: 2.5, "2,5", 2½, "2 1/2" or "3 decks"."""

    widget = forms.TextInput({"autocomplete": "off", "inputmode": "decimal"})

    def clean(self, value: Any) -> float:
        typed = super().clean(value)
        # The space keeps 2½ from being normalised to 21/2.
        text = unicodedata.normalize("NFKC", re.sub("([¼½¾])", r" \1", typed)).lower()
        text = re.sub(r"decks?$", "", text).replace(",", ".").replace("\u2044", "/").strip()
        if re.fullmatch(r"\d\.?|\d?\.\d{1,3}|(\d\s+)?[13]/[24]", text):
            decks = float(sum(map(Fraction, text.split())))
            if 0 < decks <= MAX_DECKS:
                return decks
        raise forms.ValidationError(
            f"{quoted(typed)} is not a number of decks that can be left. Write one such as 2.5."
        )


class RunningCountForm(forms.Form):
    running = CountField(
        label="Running count", error_messages={"required": "Give the count, such as 3 or −2."}
    )


class CountForm(forms.Form):
    running = CountField(label="Running count")
    true = CountField(label="True count")


class TrayForm(forms.Form):
    left = DecksField(
        label="Decks left", error_messages={"required": "Give the decks left, such as 2.5."}
    )
    true = CountField(
        label="True count", error_messages={"required": "Give the true count, such as 3 or −2."}
    )
