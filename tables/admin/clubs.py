"""Clubs. Their link and code are not shown, since those are the invitation."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.clubs.display.season import season_table
from tables.clubs.services.clubs import delete_club
from tables.models import Club, Member

from .base import StaffAdmin, date_column, log_action

_LINES_LISTED, _NIGHTS_LISTED = 20, 50


class ClubAdmin(StaffAdmin):
    heading, made_at = "Clubs", "created_at"
    search_fields, search_help_text = ["name"], "Its name, or a member’s"
    list_display = ["name", "founder", "size", "made", "closed"]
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

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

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

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, "The club is removed.", "success")
        return redirect("admin:tables_club_changelist")

    @admin.display(description="Members")
    def size(self, club: Any) -> int:
        return int(club.size or 0)
