"""Matches and live tables. Staff play too, so they see no open result and no private link."""

import re
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from tables.engine import describe_rules
from tables.matches.services import closing, running
from tables.models import Club, LiveSeat, LiveTable, Match, Player, Session, Shoe
from tables.models.shoe import dealt_to

from .base import RemovingAdmin, StaffAdmin, date_column, link_to, log_action
from .filters import choice

_ENTRIES_LISTED = 500
_NAMESAKE = re.compile(r"^(Rematch: )?.+’s (match|challenge)$")
_STATES = {"open": ("Open", Q(closed_at=None)), "closed": ("Closed", ~Q(closed_at=None))}


class MatchAdmin(RemovingAdmin):
    heading, made_at = "Matches", "created_at"
    search_fields, search_help_text = ["name", "code"], "Name, code or organiser"
    list_display = ["name", "organised_by", "table", "rounds", "state", "made"]
    removed_message = "The match is removed."
    change_form_template = "admin/match.html"
    delete_confirmation_template = "admin/match_delete.html"
    made = date_column("created_at", "Made")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return (
            super().get_queryset(request).filter(is_withdrawn=False).prefetch_related("organiser")
        )

    def of_players(self, ids: list[int]) -> Q:
        return Q(organiser__in=ids)

    def details(self, row: Match) -> dict[str, Any]:
        running.catch_up(row)
        return {
            "title": row.name,
            "organised_by": self.organised_by(row),
            "rules": row.to_format().describe(row.to_table().rules),
            "entries": row.entries.select_related("session").order_by("pk")[:_ENTRIES_LISTED],
        }

    def delete_model(self, request: HttpRequest, obj: Match) -> None:
        # The log outlasts the player whom the site may have named the match after.
        log_action(request, _NAMESAKE.sub(r"\1A \2", obj.name), "Match removed.")
        closing.ask_to_delete(obj)

    @admin.display(description="Organiser")
    def organised_by(self, match: Match) -> str:
        if match.organiser:
            return link_to(Player, match.organiser.pk, match.organiser)
        if match.club_id:
            return link_to(Club, match.club_id, "A club")
        return "The site" if match.day else "Nobody"


class LiveTableAdmin(StaffAdmin):
    heading, made_at = "Live tables", "opened_at"
    list_filter = [choice("state", _STATES)]
    list_display = ["id", "table", "seated", "access", "opened", "closed"]
    change_form_template = "admin/live_table.html"
    opened, closed = (
        date_column("opened_at", "Opened"),
        date_column("closed_at", "Closed", "Not yet"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("seats")

    def of_players(self, ids: list[int]) -> Q:
        """Where they sit now, or have been dealt to."""
        shoes = Shoe.objects.filter(dealt_to(Session.objects.filter(player__in=ids)))
        seats = LiveSeat.objects.filter(player__in=ids)
        return Q(pk__in=shoes.values("live_table")) | Q(pk__in=seats.values("table"))

    def details(self, row: LiveTable) -> dict[str, Any]:
        return {
            "rules": describe_rules(row.to_table().rules),
            "seats": row.seats.select_related("player").order_by("place"),
            "shoes": row.shoes.count(),
        }

    def seated(self, table: LiveTable) -> str:
        return ", ".join(seat.name for seat in table.seats.all() if not seat.is_bot) or "Nobody"

    def access(self, table: LiveTable) -> str:
        return "Public" if table.is_public else "Private"
