"""What staff have done, and failed logins."""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib import admin
from django.db.models import Max, Q, QuerySet, Sum
from django.http import HttpRequest
from django.utils import timezone

from tables.models import Player, StaffAction
from tables.models.names import fold_name

from .base import RemovingAdmin, StaffAdmin, date_column, link_to, log_action


class StaffActionAdmin(StaffAdmin):
    heading, made_at, search_help_text = "Staff log", "made_at", "Name"
    list_display = ["subject", "change", "by", "when"]
    list_display_links = None
    change_form_template = "admin/staff_action.html"
    when = date_column("made_at", "When")

    def search(self, request: HttpRequest, text: str) -> Q:
        return Q(to__istartswith=text) | Q(by__istartswith=text)

    def details(self, row: StaffAction) -> dict[str, list[StaffAction]]:
        return {"entries": [row]}

    @admin.display(description="To")
    def subject(self, action: StaffAction) -> str:
        return link_to(Player, action.player_id, action.to) if action.player_id else action.to


class FailedLoginAdmin(RemovingAdmin):
    """django-axes keeps a row for each browser, and locks on their sum."""

    heading, search_help_text = "Failed logins", "Name or address"
    list_display = ["name", "ip_address", "failures", "latest"]
    removed_message = "Those failures are forgotten."
    change_form_template = "admin/failed_login.html"
    latest = date_column("attempt_time", "Latest")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> Any:
        """One row stands for all the browsers that tried one name from one address."""
        text = fold_name(search_term)
        found = queryset.filter(Q(username__contains=text) | Q(ip_address__startswith=text))
        latest = found.order_by().values("username", "ip_address").annotate(latest=Max("pk"))
        return queryset.filter(pk__in=latest.values("latest")), False

    def delete_model(self, request: HttpRequest, obj: AccessAttempt) -> None:
        _from_every_browser(obj).delete()
        player = Player.objects.named(obj.username or "").first()
        log_action(request, player or self.name(obj), "Cleared failed logins.")

    def details(self, row: AccessAttempt) -> dict[str, Any]:
        return {
            "title": f"Failed logins as {self.name(row)}",
            "failures": self.failures(row),
            "latest": self.latest(_from_every_browser(row).latest("attempt_time")),
            "browsers": _from_every_browser(row).values_list("user_agent", flat=True),
        }

    def name(self, attempt: AccessAttempt) -> str:
        return attempt.username or "(no name)"

    def failures(self, attempt: AccessAttempt) -> str:
        recent = Q(attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME)
        sums = _from_every_browser(attempt).aggregate(
            all=Sum("failures_since_start", default=0),
            recent=Sum("failures_since_start", filter=recent, default=0),
        )
        is_locked = sums["recent"] >= settings.AXES_FAILURE_LIMIT
        return f"{sums['all']}, locked out" if is_locked else str(sums["all"])


def _from_every_browser(attempt: AccessAttempt) -> QuerySet[AccessAttempt]:
    return AccessAttempt.objects.filter(username=attempt.username, ip_address=attempt.ip_address)
