"""Django's list filters, made to stay quick at any size. None of them reads a card or a seed."""

from collections.abc import Callable
from datetime import UTC, datetime, time
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin import SimpleListFilter
from django.db.models import Max, Model, Q, QuerySet
from django.http import HttpRequest

REACH = 10_000  # how many of the newest rows are read where no index helps
# A list that has any of these is already narrow, or was asked to read everything.
_UNLIMITED = ("everything", "q", "since", "until", "player", "session", "shoe", "livetable")


def within_reach(request: HttpRequest, model: type[Model]) -> Q:
    """The newest rows. If that leaves any out, the page says so and offers the rest."""
    last = model._default_manager.aggregate(last=Max("pk", default=0))["last"]
    if last <= REACH or request.GET.get("everything"):
        return Q()
    request.reach = REACH  # type: ignore[attr-defined]
    return Q(pk__gt=last - REACH)


class Filter(SimpleListFilter):
    """One field of the form above a list. A value that it refuses matches nothing."""

    field: forms.Field

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return []

    def has_output(self) -> bool:
        return True

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if not self.value():
            return queryset
        try:
            self.chosen = self.field.clean(str(self.value()).strip().lower())
        except forms.ValidationError as error:
            messages.error(request, f"{self.title}: {error.messages[0]}")
            return queryset.none()
        return self.narrow(request, queryset)

    def narrow(self, request: HttpRequest, rows: QuerySet) -> QuerySet:
        return rows


class Everything(Filter):
    title, parameter_name, field = "Everything", "everything", forms.BooleanField(required=False)


def choice(name: str, options: dict[str, tuple[str, Q]]) -> type[Filter]:
    """Each option is a label and a condition."""

    class Choice(Filter):
        title, parameter_name = name.capitalize(), name
        field = forms.ChoiceField(choices={key: label for key, (label, _) in options.items()})

        def narrow(self, request: HttpRequest, rows: QuerySet) -> QuerySet:
            if not any(request.GET.get(other) for other in _UNLIMITED):
                rows = rows.filter(within_reach(request, rows.model))
            return rows.filter(options[self.chosen][1])

    return Choice


def owner(model: type[Model], rows_of: Callable[[Any, Any], QuerySet] | None = None) -> Any:
    """Set by a link from the owner's page. A list of every player would never load."""
    name = str(model._meta.model_name)

    class Owner(Filter):
        title, parameter_name, is_owner = name.capitalize(), name, True
        field = forms.ModelChoiceField(
            model._default_manager.all(),
            error_messages={"invalid_choice": f"There is no such {model._meta.verbose_name}."},
        )

        def narrow(self, request: HttpRequest, rows: QuerySet) -> QuerySet:
            return rows_of(rows, self.chosen) if rows_of else rows.filter(**{name: self.chosen})

    return Owner


def days(column: str) -> list[type[Filter]]:
    """A first and a last day, in UTC. Django's own filter has only a few fixed ranges."""

    class Since(Filter):
        title, parameter_name, field, is_day = "From", "since", forms.DateField(), True
        lookup, at = f"{column}__gte", time.min

        def narrow(self, request: HttpRequest, rows: QuerySet) -> QuerySet:
            return rows.filter(**{self.lookup: datetime.combine(self.chosen, self.at, UTC)})

    class Until(Since):
        title, parameter_name, lookup, at = "To", "until", f"{column}__lte", time.max

        def narrow(self, request: HttpRequest, rows: QuerySet) -> QuerySet:
            if self.chosen.isoformat() < request.GET.get("since", ""):
                messages.error(request, "To: This is before the first day.")
            return super().narrow(request, rows)

    return [Since, Until]
