"""Who may log in."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.http import HttpRequest

from tables.models import Player


class ThrottledBackend(AxesStandaloneBackend, ModelBackend):
    """The lock-out, then the password. As two backends, every `login()` would have to name one."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        AxesStandaloneBackend.authenticate(self, request, *args, **credentials)
        # A player who is shut out passes here, so that the login form can say why it refuses them.
        return AllowAllUsersModelBackend().authenticate(request, *args, **credentials)

    def get_user(self, user_id: int) -> Player | None:
        # Written out for speed, as in sessions.py.
        found = Player.objects.raw("SELECT * FROM tables_player WHERE id = %s", [user_id])
        return next(filter(self.user_can_authenticate, found), None)
