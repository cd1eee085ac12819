"""Live tables: read-only. A private table's link is not shown, since it is the invitation."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.engine import describe_rules
from tables.models import LiveTable

from .base import StaffAdmin, moment
from .lists import LiveTableFilter


class LiveTableAdmin(StaffAdmin):
    heading = "Live tables"
    filter_form = LiveTableFilter
    fields = ["id"]
    list_display = ["number", "table", "seated", "access", "opened", "closed"]
    change_form_template = "admin/live_table.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("seats")

    def details(self, row: LiveTable) -> dict[str, Any]:
        return {
            "rules": describe_rules(row.to_table().rules),
            "seats": row.seats.select_related("player").order_by("place"),
            "shoes": row.shoes.count(),
        }

    @admin.display(description="Live table")
    def number(self, table: LiveTable) -> str:
        return str(table.pk)

    def seated(self, table: LiveTable) -> str:
        return ", ".join(seat.name for seat in table.seats.all() if not seat.is_bot) or "Nobody"

    def access(self, table: LiveTable) -> str:
        return "Public" if table.is_public else "Private"

    def opened(self, table: LiveTable) -> str:
        return moment(table.opened_at)

    def closed(self, table: LiveTable) -> str:
        return moment(table.closed_at) if table.closed_at else "Not yet"
