"""Matches: their terms and who is in them. Staff play too, so an open one shows no result."""

import re
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.matches.services import closing, running
from tables.models import Match, Player

from .base import StepwiseDeleteAdmin, link_to, log_action, moment
from .lists import MatchFilter

_ENTRIES_LISTED = 500
_NAMESAKE = re.compile(r"^(Rematch: )?.+’s (match|challenge)$")


class MatchAdmin(StepwiseDeleteAdmin):
    heading = "Matches"
    filter_form = MatchFilter
    fields = ["id"]
    list_display = ["name", "organised_by", "table", "rounds", "state", "made"]
    change_form_template = "admin/match.html"
    delete_confirmation_template = "admin/match_delete.html"
    delete_in_steps = staticmethod(closing.ask_to_delete)

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("organiser")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def details(self, row: Match) -> dict[str, Any]:
        running.catch_up(row)
        entries = row.entries.select_related("session").order_by("pk")
        return {
            "title": row.name,
            "organised_by": self.organised_by(row),
            "rules": row.to_format().describe(row.to_table().rules),
            "entries": entries[:_ENTRIES_LISTED],
        }

    def delete_model(self, request: HttpRequest, obj: Match) -> None:
        # The log outlasts the player whom the site may have named the match after.
        log_action(request, _NAMESAKE.sub(r"\1A \2", obj.name), "Match removed.")

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, "The match is removed.", "success")
        return redirect("admin:tables_match_changelist")

    @admin.display(description="Organiser")
    def organised_by(self, match: Match) -> str:
        if match.organiser:
            return link_to(Player, match.organiser.pk, match.organiser)
        return "The site" if match.day else "Nobody"

    def made(self, match: Match) -> str:
        return moment(match.created_at)
