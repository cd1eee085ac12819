"""Who may log in: the backend, password hashing, and the hooks that django-axes calls."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.conf import settings
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.models.names import fold_name
from tables.web.limits import network_of


# Each stored login names this class by its path.
class ThrottledBackend(AxesStandaloneBackend, ModelBackend):
    """The lock-out, then the password. As two backends, every `login()` would have to name one."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        AxesStandaloneBackend.authenticate(self, request, *args, **credentials)
        # A player who is shut out passes here, so that the login form can say why it refuses them.
        return AllowAllUsersModelBackend().authenticate(request, *args, **credentials)


class Argon2Hasher(Argon2PasswordHasher):
    """Django's default takes 100 MiB and eight threads a hash, which stalls a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling that logs in to one account shares one count of failures."""
    return fold_name((credentials or request.POST).get("username") or "")


def client_network(request: HttpRequest) -> str | None:
    return network_of(request.META.get("REMOTE_ADDR", "")) or None


def locked_out(
    request: HttpRequest, response: HttpResponse | None, credentials: dict[str, Any] | None
) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    context = {"minutes": seconds // 60, "mail_enabled": settings.MAIL_ENABLED}
    page = render(request, "accounts/locked_out.html", context, status=429)
    page["Retry-After"] = seconds
    return page
