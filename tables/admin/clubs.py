"""Clubs. Their link and code are not shown, since those are the invitation."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from tables.clubs.display.season import season_table
from tables.clubs.services.clubs import delete_club
from tables.models import Club, Member

from .base import RemovingAdmin, date_column, log_action

_LINES_LISTED, _NIGHTS_LISTED = 20, 50


class ClubAdmin(RemovingAdmin):
    heading, made_at = "Clubs", "created_at"
    search_fields, search_help_text = ["name"], "Its name, or a member’s"
    list_display = ["name", "founder", "size", "made", "closed"]
    removed_message = "The club is removed."
    change_form_template = "admin/club.html"
    delete_confirmation_template = "admin/club_delete.html"
    made = date_column("created_at", "Made")
    closed = date_column("closed_at", "Closed", "Not yet")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        present = Member.objects.active().filter(club=OuterRef("pk")).values("club")
        size = Subquery(present.annotate(size=Count("pk")).values("size"))
        clubs: QuerySet[Club] = super().get_queryset(request)
        return clubs.annotate(size=size).prefetch_related("founder")

    def of_players(self, ids: list[int]) -> Q:
        return Q(pk__in=Member.objects.filter(player__in=ids).values("club"))

    def details(self, row: Club) -> dict[str, Any]:
        table = season_table(row.seasons.latest())
        return {
            "title": row.name,
            "members": row.members.exclude(name="").order_by("number"),
            "nights": row.matches.order_by("-pk")[:_NIGHTS_LISTED],
            "table": table,
            "lines": table.first(_LINES_LISTED),
        }

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        log_action(request, obj.name, "Club removed.")
        delete_club(obj)

    @admin.display(description="Members")
    def size(self, club: Any) -> int:
        return int(club.size or 0)
