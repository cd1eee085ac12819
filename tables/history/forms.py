"""Filtering a player's history."""

from typing import Any, ClassVar

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict

from tables.engine import Outcome
from tables.models import TABLE_NAMES


class _AnyCaseChoiceField(forms.ChoiceField):
    """Empty means any. A value typed into the address may be in any case."""

    def __init__(self, what: str, choices: dict[str, str], label: str | None = None) -> None:
        errors = {"invalid_choice": f"There is no such {what}. Choose one from the list."}
        super().__init__(choices=choices, label=label, required=False, error_messages=errors)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").strip().lower()


class HistoryFilter(forms.Form):
    OUTCOMES: ClassVar[dict[str, tuple[str, Q]]]

    table = _AnyCaseChoiceField("table", {"": "All tables", **TABLE_NAMES})

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        labels = {name: label for name, (label, _) in self.OUTCOMES.items()}
        self.fields["outcome"] = _AnyCaseChoiceField("outcome", {"": "Any outcome", **labels})

    def narrow(self, rows: QuerySet) -> QuerySet:
        if not self.is_valid():
            return rows.none()
        if table := self.cleaned_data["table"]:
            rows = rows.filter(table=table)
        if outcome := self.cleaned_data["outcome"]:
            rows = rows.filter(self.OUTCOMES[outcome][1])
        return rows


class RoundHistoryFilter(HistoryFilter):
    """A round with split hands is won, lost or tied by its net result."""

    OUTCOMES = {
        "win": ("Rounds won", Q(outcome__in=[outcome for outcome in Outcome if outcome.won])),
        "lose": ("Rounds lost", Q(outcome__in=[outcome for outcome in Outcome if outcome.lost])),
        "push": ("Rounds tied", Q(outcome=Outcome.PUSH)),
        "blackjack": ("Blackjack", Q(outcome=Outcome.BLACKJACK)),
        "bust": ("Bust", Q(outcome=Outcome.BUST)),
        "surrender": ("Surrender", Q(outcome=Outcome.SURRENDER)),
    }
    # Each is the condition of an index.
    ONLY = {"errors": Q(errors__gt=0), "shared": Q(share_token__gt="")}

    only = _AnyCaseChoiceField(
        "filter", {"": "All rounds", "errors": "With mistakes", "shared": "Shared"}, "Show"
    )

    def narrow(self, rows: QuerySet) -> QuerySet:
        return super().narrow(rows).filter(self.ONLY.get(self.cleaned_data.get("only", ""), Q()))


class SessionHistoryFilter(HistoryFilter):
    OUTCOMES = {
        "win": ("Ahead", Q(net__gt=0)),
        "lose": ("Behind", Q(net__lt=0)),
        "push": ("Even", Q(net=0)),
    }
