"""Failed logins, as django-axes counts them. Deleting one lifts its lock."""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from .base import StaffAdmin, moment
from .filters import FailedLoginFilter


class FailedLoginAdmin(StaffAdmin):
    heading = "Failed logins"
    filter_form = FailedLoginFilter
    list_display = ["name", "address", "failures", "latest"]
    fields = ["username"]
    change_form_template = "admin/failed_login.html"

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [], {}, set(), []

    def details(self, row: AccessAttempt) -> dict[str, Any]:
        return {"title": f"Failed logins as {self.name(row)}", "failures": self.failures(row)}

    def name(self, attempt: AccessAttempt) -> str:
        return attempt.username or "(no name)"

    def address(self, attempt: AccessAttempt) -> str:
        return str(attempt.ip_address)

    def failures(self, attempt: AccessAttempt) -> str:
        count = attempt.failures_since_start
        recent = attempt.attempt_time + settings.AXES_COOLOFF_TIME > timezone.now()
        return (
            f"{count}, locked out"
            if recent and count >= settings.AXES_FAILURE_LIMIT
            else f"{count}"
        )

    def latest(self, attempt: AccessAttempt) -> str:
        return moment(attempt.attempt_time)
