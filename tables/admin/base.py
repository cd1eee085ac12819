"""What every admin page shares: who may look, and lists that stay quick at any size."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html

from tables.models import Player, StaffAction
from tables.reports.paging import page_of

from .filters import ListFilter


class Listing(ChangeList):
    """Newest first, narrowed by one form. No lookup or ordering in the address reaches a query."""

    model_admin: "StaffAdmin"

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet:
        self.form = self.model_admin.filter_form(request.GET)
        return self.form.narrow(self.root_queryset)

    def get_results(self, request: HttpRequest) -> None:
        self.page = page_of(self.queryset, self.form.cleaned_data.get("page"), self.list_per_page)
        self.result_list = self.page.object_list
        self.result_count = self.page.paginator.count


class StaffAdmin(admin.ModelAdmin):
    """Any member of staff may look. Nobody may write, unless a subclass says so."""

    filter_form: type[ListFilter]
    heading: str
    list_per_page = 25
    ordering = ["-pk"]
    sortable_by = ()
    actions = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return Listing

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row = context["original"]
        context |= {"title": str(row), self.opts.model_name or "": row, **self.details(row)}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """None. Django would load every related row, and refuse because they are read-only."""
        return [], {}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Django's log is not used: see `log_action`."""

    def details(self, row: Any) -> dict[str, Any]:
        """More context for one row's page."""
        return {}


class StepwiseDeleteAdmin(StaffAdmin):
    """Django deletes in one transaction, which would hold up every table.

    So a subclass's `delete_model` only logs, and `delete_in_steps` runs after Django's view.
    """

    delete_in_steps: Callable[[Any], None]

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        response = super().delete_view(request, object_id, extra_context)
        confirmed = request.POST and isinstance(response, HttpResponseRedirect)
        if confirmed and (row := self.get_object(request, object_id)):
            self.delete_in_steps(row)
        return response


def log_action(request: HttpRequest, to: Player | str, change: str) -> None:
    player = to if isinstance(to, Player) else None
    StaffAction.objects.create(by=str(request.user), to=str(to), player=player, change=change)


def link_to(model: type[Model], pk: int, label: object = None) -> str:
    url = reverse(f"admin:tables_{model._meta.model_name}_change", args=[pk])
    return format_html('<a href="{}">{}</a>', url, label or pk)


def moment(when: datetime | None) -> str:
    return f"{when.day} {when:%b %Y, %H:%M}" if when else "Never"
