"""The staff's pages: Django's admin, in the site's own frame. docs/admin.md describes them."""

from typing import Any

from axes.models import AccessAttempt
from django.contrib.admin import AdminSite
from django.http import HttpRequest

from tables.accounts.views import log_in
from tables.models import Club, LiveTable, Match, Player, Round, Session, Shoe, StaffAction

from .clubs import ClubAdmin
from .games import LiveTableAdmin, MatchAdmin
from .logs import FailedLoginAdmin, StaffActionAdmin
from .players import PlayerAdmin
from .records import RoundAdmin, SessionAdmin, ShoeAdmin


class StaffSite(AdminSite):
    site_header = site_title = index_title = "Admin"
    password_change_template = "accounts/change_password.html"

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().index(request, {"entries": StaffAction.objects.order_by("-pk")[:10]})

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return log_in(request)


site = StaffSite()
site.register(Player, PlayerAdmin)
site.register(Session, SessionAdmin)
site.register(Shoe, ShoeAdmin)
site.register(Round, RoundAdmin)
site.register(Match, MatchAdmin)
site.register(Club, ClubAdmin)
site.register(LiveTable, LiveTableAdmin)
site.register(AccessAttempt, FailedLoginAdmin)
site.register(StaffAction, StaffActionAdmin)
