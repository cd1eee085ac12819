"""Failed logins. django-axes keeps a row for each browser, and locks on their sum."""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.db.models import Max, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from tables.accounts.forms import SHUT_OUT
from tables.models import Player

from .base import StaffAdmin, log_action, moment
from .lists import FailedLoginFilter


class StaffLoginForm(AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match those of a member of staff.",
        "inactive": SHUT_OUT,
    }


class FailedLoginAdmin(StaffAdmin):
    heading = "Failed logins"
    filter_form = FailedLoginFilter
    list_display = ["name", "address", "failures", "latest"]
    fields = ["username"]
    change_form_template = "admin/failed_login.html"

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def delete_model(self, request: HttpRequest, obj: AccessAttempt) -> None:
        _from_every_browser(obj).delete()
        player = Player.objects.named(obj.username or "").first()
        log_action(request, player or self.name(obj), "Cleared failed logins.")

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, "Those failures are forgotten.", "success")
        return redirect("admin:axes_accessattempt_changelist")

    def details(self, row: AccessAttempt) -> dict[str, Any]:
        return {
            "title": f"Failed logins as {self.name(row)}",
            "failures": self.failures(row),
            "latest": self.latest(row),
            "browsers": _from_every_browser(row).values_list("user_agent", flat=True),
        }

    def name(self, attempt: AccessAttempt) -> str:
        return attempt.username or "(no name)"

    def address(self, attempt: AccessAttempt) -> str:
        return str(attempt.ip_address)

    def failures(self, attempt: AccessAttempt) -> str:
        attempts = _from_every_browser(attempt)
        recent = attempts.filter(attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME)
        locked = _failures(recent) >= settings.AXES_FAILURE_LIMIT
        return f"{_failures(attempts)}{', locked out' if locked else ''}"

    def latest(self, attempt: AccessAttempt) -> str:
        return moment(_from_every_browser(attempt).aggregate(at=Max("attempt_time"))["at"])


def _from_every_browser(attempt: AccessAttempt) -> QuerySet[AccessAttempt]:
    return AccessAttempt.objects.filter(username=attempt.username, ip_address=attempt.ip_address)


def _failures(attempts: QuerySet[AccessAttempt]) -> int:
    return int(attempts.aggregate(sum=Sum("failures_since_start", default=0))["sum"])
