"""What every admin page shares: who may look, and lists that stay quick at any size."""

import re
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from tables.models import Player, StaffAction
from tables.reports.paging import page_of

from .filters import Everything, days

MOST_NAMES = 100
# "player 1" is a number, and "player1" is a name.
NUMBER = re.compile(
    r"(?:(?:round|session|shoe|player)\b *)?(?P<hash>#?)(?P<digits>[0-9][0-9,]{0,17})", re.I
)


class StaffAdmin(admin.ModelAdmin):
    """Any member of staff may look. Nobody may write, unless a subclass says so."""

    heading: str
    made_at = ""  # the field that is set as a row is made
    fields: ClassVar[Any] = ["id"]  # Each has its own template, so no form is ever drawn.
    search_help_text = "Name or number"
    list_per_page, list_max_show_all = 25, 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    actions = None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django allows any of a row's own fields, and so would tell a seed letter by letter."""
        return any(lookup == it.parameter_name for it in self.get_list_filter(request))

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*self.list_filter, *(days(self.made_at) if self.made_at else []), Everything]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """A range of days is read from the index of dates."""
        is_dated = self.made_at and (request.GET.get("since") or request.GET.get("until"))
        return [f"-{self.made_at}", "-pk"] if is_dated else ["-pk"]

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *_: Any) -> Any:
        return page_of(queryset, request.GET.get("p"), per_page).paginator

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> Any:
        if not (text := search_term.strip()):
            return queryset, False
        found = queryset.filter(self.search(request, text))
        if self.search_fields:
            found |= super().get_search_results(request, queryset, text)[0]
        return found, False

    def search(self, request: HttpRequest, text: str) -> Q:
        """A row's own number, or its player's name. `search_fields` would read every row."""
        if number := NUMBER.fullmatch(text):
            named = list(Player.objects.going_by(text).values_list("pk", flat=True)[:MOST_NAMES])
            return Q(pk=value_of(number)) | self.of_players(named)
        return self.of_players(players_called(request, text))

    def of_players(self, ids: list[int]) -> Q:
        return Q(player__in=ids)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row = context["original"]
        context |= {"title": str(row), self.opts.model_name or "": row, **self.details(row)}
        return super().render_change_form(request, context, *args, **kwargs)

    def details(self, row: Any) -> dict[str, Any]:
        """More context for one row's page."""
        return {}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """None. Django would load every related row, and refuse because they are read-only."""
        return [], {}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Django's log is not used: see `log_action`."""


class RemovingAdmin(StaffAdmin):
    """Any member of staff may remove a row, and is then taken back to the list."""

    removed_message: str

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, self.removed_message, "success")
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")


def players_called(request: HttpRequest, text: str, *, or_starting: bool = False) -> list[int]:
    """By an account's name or a guest's nickname: the whole of it, or else its start."""
    ids = list(Player.objects.going_by(text).values_list("pk", flat=True)[: MOST_NAMES + 1])
    if or_starting or not ids:
        ids = list(dict.fromkeys(ids + Player.objects.ids_starting(text, MOST_NAMES + 1)))
    if len(ids) > MOST_NAMES:
        messages.info(request, f"Only the first {MOST_NAMES} names that match are searched.")
    return ids[:MOST_NAMES]


def value_of(number: re.Match[str]) -> int:
    return int(number["digits"].replace(",", ""))


def log_action(request: HttpRequest, to: Player | str, change: str) -> None:
    player = to if isinstance(to, Player) else None
    StaffAction.objects.create(by=str(request.user), to=str(to), player=player, change=change)


def link_to(model: type[Model], pk: int, label: object = None) -> str:
    url = reverse(f"admin:tables_{model._meta.model_name}_change", args=[pk])
    return format_html('<a href="{}">{}</a>', url, label or pk)


def date_column(field: str, heading: str, empty: str = "Never") -> Any:
    @admin.display(description=heading)
    def date(self: StaffAdmin, row: Model) -> str:
        return f"{when.day} {when:%b %Y, %H:%M}" if (when := getattr(row, field)) else empty

    return date
