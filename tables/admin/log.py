"""The log of what staff have done."""

from django.contrib import admin

from tables.models import Player, StaffAction

from .base import StaffAdmin, link_to, moment
from .lists import StaffActionFilter


class StaffActionAdmin(StaffAdmin):
    heading = "Staff log"
    filter_form = StaffActionFilter
    list_display = ["subject", "change", "by", "when"]
    list_display_links = None
    fields = ["id"]
    change_form_template = "admin/staff_action.html"

    @admin.display(description="To")
    def subject(self, action: StaffAction) -> str:
        return link_to(Player, action.player_id, action.to) if action.player_id else action.to

    def when(self, action: StaffAction) -> str:
        return moment(action.made_at)

    def details(self, row: StaffAction) -> dict[str, list[StaffAction]]:
        return {"entries": [row]}
