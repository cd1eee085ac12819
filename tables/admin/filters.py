"""The form that narrows a list. Unlike Django's lookups, it takes only the fields that it names."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from typing import Any, ClassVar

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Model, Q, QuerySet
from django.http import QueryDict

from tables.engine.errors import quoted
from tables.models import Player
from tables.reports.paging import MAX_PAGE

MOST_NAMES = 100
REACH = 10_000  # how many of the newest rows a choice searches, until asked for all
FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2999, 12, 31)
NUMBER = re.compile(
    r"(?:(?:round|session|shoe|player) *)?(?P<hash>#?)(?P<digits>[0-9][0-9,]{0,17})", re.IGNORECASE
)


class ConditionField(forms.ChoiceField):
    """Each choice is a label and a condition. It cleans to the condition."""

    def __init__(self, label: str, anything: str, options: dict[str, tuple[str, Q]]) -> None:
        self.conditions = {name: condition for name, (_, condition) in options.items()}
        super().__init__(
            label=label,
            choices={"": anything} | {name: text for name, (text, _) in options.items()},
            required=False,
            error_messages={"invalid_choice": "Choose one from the list."},
        )

    def clean(self, value: str | None) -> Q:
        return self.conditions.get(super().clean((value or "").strip().lower()), Q())


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    default_validators = [MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)]


class Owner(forms.ModelChoiceField):
    """Set by a link from the owner's page. A list of every player would never load."""

    widget = forms.HiddenInput

    def __init__(self, model: type[Model], path: str | Callable[[Any, Any], QuerySet]) -> None:
        """`path` leads from a row to its owner, or is a function of the rows and the owner."""
        self.path = path
        missing = f"There is no such {model._meta.verbose_name}."
        super().__init__(
            model._default_manager.all(), required=False, error_messages={"invalid_choice": missing}
        )

    def narrow(self, rows: QuerySet, owner: Model) -> QuerySet:
        return self.path(rows, owner) if callable(self.path) else rows.filter(**{self.path: owner})


class ListFilter(forms.Form):
    DATE: ClassVar[str]  # the field that is set as a row is made

    q = forms.CharField(label="Name or number", max_length=150, required=False)
    page = forms.IntegerField(
        min_value=1, max_value=MAX_PAGE, required=False, widget=forms.HiddenInput
    )
    everything = forms.BooleanField(required=False, widget=forms.HiddenInput)
    since = Day(label="From", required=False)
    until = Day(label="To", required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.order_fields([name for name in self.fields if name not in ("since", "until")])
        self.owners: dict[str, Model] = {}
        self.notice = ""
        self.reach: int | None = None  # how many rows were searched, if not all

    def clean(self) -> dict[str, Any]:
        for name in self.data:
            if name not in self.fields:
                raise forms.ValidationError(f"This list cannot be filtered by {quoted(name)}.")
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "This is before the first day.")
        return self.cleaned_data

    def narrow(self, rows: QuerySet) -> QuerySet:
        if not self.is_valid():
            return rows.none()
        asked, chosen = self.cleaned_data, Q()
        for name, field in self.fields.items():
            if isinstance(field, ConditionField):
                chosen &= asked[name]
            elif isinstance(field, Owner) and asked[name]:
                self.owners[name] = asked[name]
                rows = field.narrow(rows, asked[name])
        if asked["q"]:
            rows = rows.filter(self.search(rows, asked["q"]))
        limited = bool(chosen) and not asked["everything"]
        if days := self.days():
            if not self.owners and not asked["q"]:  # Those have narrower indexes, in id order.
                return self.by_date(rows, *days, limited=limited).filter(chosen)
            rows = rows.filter(**{f"{self.DATE}__range": days})
        return (self.within_reach(rows) if limited else rows).filter(chosen)

    def days(self) -> tuple[datetime, datetime] | None:
        """The first and the last moment that were asked for, if either was."""
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if not since and not until:
            return None
        first = datetime.combine(since or FIRST_DAY, time.min, UTC)
        return first, datetime.combine(until or LAST_DAY, time.max, UTC)

    def by_date(
        self, rows: QuerySet, first: datetime, last: datetime, *, limited: bool
    ) -> QuerySet:
        """Read from the index of dates, as one range: given two, SQLite may follow the wider."""
        rows, within = rows.order_by(f"-{self.DATE}", "-pk"), f"{self.DATE}__range"
        if limited:
            first = self.last_in_reach(rows.filter(**{within: (first, last)}), self.DATE) or first
        return rows.filter(**{within: (first, last)})

    def within_reach(self, rows: QuerySet) -> QuerySet:
        """No index backs a choice, so one that matches little would read the whole table."""
        oldest = self.last_in_reach(rows, "pk")
        return rows.filter(pk__gte=oldest) if oldest else rows

    def last_in_reach(self, rows: QuerySet, field: str) -> Any:
        """The field of the last row within reach, if any rows lie beyond it."""
        last_and_next = list(rows.values_list(field, flat=True)[REACH - 1 : REACH + 1])
        if len(last_and_next) < 2:
            return None
        self.reach = REACH
        return last_and_next[0]

    def search(self, rows: QuerySet, text: str) -> Q:
        """A row's own number, or its player's name: the whole of it, or else its start."""
        if number := NUMBER.fullmatch(text):
            named = list(Player.objects.named(text).values_list("pk", flat=True))
            return self.numbered(rows, number) | self.of_players(named)
        return self.of_players(self.players_called(text))

    def numbered(self, rows: QuerySet, number: re.Match[str]) -> Q:
        return Q(pk=value_of(number))

    def players_called(self, text: str) -> list[int]:
        named = list(Player.objects.named(text).values_list("pk", flat=True))
        return named or self.players_starting(text)

    def of_players(self, ids: list[int]) -> Q:
        return Q(player__in=ids)

    def players_starting(self, text: str) -> list[int]:
        ids = Player.objects.ids_starting(text, MOST_NAMES + 1)
        if len(ids) > MOST_NAMES:
            self.notice = f"Only the first {MOST_NAMES} names that start so are searched."
        return ids[:MOST_NAMES]


def value_of(number: re.Match[str]) -> int:
    return int(number["digits"].replace(",", ""))
