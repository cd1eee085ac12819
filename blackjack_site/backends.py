"""Who may log in."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest


class ThrottledBackend(AxesStandaloneBackend, ModelBackend):
    """The lock-out, then the password. As two backends, every `login()` would have to name one."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        AxesStandaloneBackend.authenticate(self, request, *args, **credentials)
        return ModelBackend.authenticate(self, request, *args, **credentials)
