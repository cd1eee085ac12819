"""The cards that the calculator is asked about."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from tables.coach import Position
from tables.coach.edge import FIRST_CARDS
from tables.coach.notation import describe_values, parse_faces
from tables.coach.shoe import Counts, shoe_without
from tables.engine import BlackjackError, Card, Malformed, Rules
from tables.engine.rules import MAX_HANDS


class CardsField(forms.CharField):
    """Cards as people type them, cleaned to a list."""

    def __init__(self, *, example: str, first_suit: int = 0, **kwargs: Any) -> None:
        plain = dict.fromkeys(["autocapitalize", "autocomplete", "autocorrect"], "off") | {
            "spellcheck": "false"
        }
        super().__init__(widget=forms.TextInput({"placeholder": example, **plain}), **kwargs)
        self.first_suit = first_suit

    def clean(self, value: Any) -> list[Card]:
        try:
            return parse_faces(super().clean(value), first_suit=self.first_suit)
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None


class UpcardField(CardsField):
    """It holds one card, so "a 10" is no ace and a 10."""

    def to_python(self, value: Any) -> str:
        return re.sub(r"^a\s+(?=\w+\W*$|\w+\s+of\b)", "", super().to_python(value) or "")


class PositionForm(forms.Form):
    """Cleans to `unseen` and, if a hand is given, to `position`, which is not bust."""

    hand = CardsField(
        label="Your cards",
        example="Such as 10 6",
        error_messages={"required": "Name your cards, such as 10 6."},
    )
    upcard = UpcardField(
        label="Dealer’s card",
        example="Such as K",
        first_suit=3,
        error_messages={"required": "Name the dealer’s face-up card."},
    )
    seen = CardsField(
        label="Other cards seen",
        example="None: a fresh shoe",
        required=False,
        help_text="Since the shuffle. 5:12 is twelve 5s. With no hand, you get the shoe’s edge.",
    )
    hands = forms.TypedChoiceField(
        label="Split so far",
        choices={1: "Not split"} | {n: f"Into {n} hands" for n in range(2, MAX_HANDS + 1)},
        coerce=int,
        required=False,
        help_text="After a split, name the split card first, and count the other hands as seen.",
        error_messages={"invalid_choice": f"A split makes {MAX_HANDS} hands at most."},
    )

    use_required_attribute = False
    position: Position | None = None
    unseen: Counts

    def __init__(self, query: Mapping[str, Any], rules: Rules | None) -> None:
        has_hand = any(query.get(name, "").strip() for name in ("hand", "upcard"))
        super().__init__(query if has_hand or query.get("seen", "").strip() else None)
        self.rules = rules
        self.fields["hand"].required = self.fields["upcard"].required = has_hand

    def clean_hand(self) -> list[Card]:
        hand: list[Card] = self.cleaned_data["hand"]
        if len(hand) == 1:
            raise forms.ValidationError(
                f"That reads as {_said(hand)}. A hand has at least two cards, such as 10 6."
            )
        return hand

    def clean_upcard(self) -> Card | None:
        cards: list[Card] = self.cleaned_data["upcard"]
        if len(cards) > 1:
            raise forms.ValidationError(
                f"That reads as {_said(cards)}. The dealer shows one card, not {len(cards)}."
            )
        return cards[0] if cards else None

    def clean(self) -> None:
        if self.errors or self.rules is None:
            return
        given = self.cleaned_data
        hand, seen = ([card.value for card in given[name]] for name in ("hand", "seen"))
        try:
            self.unseen = shoe_without(self.rules.decks, seen)
            if hand:
                self.position = Position.off_full_shoe(
                    self.rules, hand, given["upcard"].value, seen, given["hands"] or 1
                )
                self.unseen = self.position.unseen
                if self.position.total > 21:
                    self.position.require_open()
            elif sum(self.unseen) < FIRST_CARDS:
                raise Malformed("That leaves too few cards to deal a round.")
        except BlackjackError as error:
            read = f" Your cards read as {_said(given['hand'])}." if hand else ""
            raise forms.ValidationError(f"{error}{read}") from None


def _said(cards: list[Card]) -> str:
    return describe_values([card.value for card in cards])
