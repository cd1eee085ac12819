"""Choosing rules and stakes."""

from collections.abc import Mapping
from typing import Any

from django import forms

from tables.engine import BlackjackError, Rules, Stakes, Table, parse_money
from tables.engine.rules import BLACKJACK_PAYS, MAX_DECKS
from tables.models import CUSTOM, TABLE_NAMES


class MoneyField(forms.CharField):
    """Dollars as people type them, cleaned to cents."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def clean(self, value: Any) -> int:
        try:
            return parse_money(super().clean(value))
        except BlackjackError as error:
            raise forms.ValidationError(str(error)) from None


def _switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class RulesForm(forms.Form):
    """Fields are named after the rules. Cleans to `rules`."""

    decks = forms.TypedChoiceField(coerce=int, choices=[(n, n) for n in range(1, MAX_DECKS + 1)])
    blackjack_pays = forms.ChoiceField(choices=[(pays, pays) for pays in BLACKJACK_PAYS])
    double = forms.ChoiceField(
        label="Double on",
        choices={"any": "Any two cards", "9-11": "Hard 9 to 11", "none": "Nothing"},
    )
    max_hands = forms.TypedChoiceField(
        label="Split", coerce=int, choices={1: "Never", 2: "Once", 3: "To 3 hands", 4: "To 4 hands"}
    )
    dealer_hits_soft_17 = _switch("Dealer hits soft 17", "A 17 with an ace that counts 11.")
    dealer_peeks = _switch("Dealer peeks", "Checks for blackjack before you play.")
    surrender = _switch("Surrender", "Give up for half the bet. Needs the peek.")
    insurance = _switch("Insurance", "A side bet against an ace. Needs the peek.")
    double_after_split = _switch("Double after a split")
    resplit_aces = _switch("Resplit aces")
    equal_totals_push = _switch("Any 21 ties any 21", "Even a blackjack.")
    dealer_always_plays = _switch("Dealer always plays", "Even after you bust.")

    rules: Rules

    def __init__(self, data: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        kwargs.setdefault("initial", Rules().to_dict())
        super().__init__(data, **kwargs)

    def clean(self) -> None:
        if not self.errors:
            try:
                self.assemble(self.cleaned_data)
            except BlackjackError as error:
                raise forms.ValidationError(str(error)) from None

    def assemble(self, chosen: dict[str, Any]) -> None:
        self.rules = Rules(**{name: chosen[name] for name in Rules().to_dict() if name in chosen})


class CustomTableForm(RulesForm):
    """Cleans to `table`."""

    reshuffle_at = forms.ChoiceField(
        label="Shuffle after",
        choices=[(share, f"{share} of the cards") for share in ("1/2", "3/5", "2/3", "3/4", "4/5")],
    )
    bankroll = MoneyField(initial="$1,000")
    min_bet = MoneyField(label="Minimum bet", initial="$5")
    max_bet = MoneyField(label="Maximum bet", initial="$500")

    field_order = [
        *("bankroll", "min_bet", "max_bet", "decks"),
        *("reshuffle_at", "blackjack_pays", "double", "max_hands"),
    ]

    table: Table

    def assemble(self, chosen: dict[str, Any]) -> None:
        super().assemble(chosen)
        stakes = Stakes(chosen["bankroll"], chosen["min_bet"], chosen["max_bet"])
        self.table = Table(CUSTOM, TABLE_NAMES[CUSTOM], self.rules, stakes)
