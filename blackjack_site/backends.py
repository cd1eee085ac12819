"""Who may log in."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.http import HttpRequest

from tables.models import Player
from tables.models.reading import read_one


class ThrottledBackend(AxesStandaloneBackend, ModelBackend):
    """The lock-out, then the password. As two backends, every `login()` would have to name one."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        AxesStandaloneBackend.authenticate(self, request, *args, **credentials)
        # A player who is shut out passes here, so that the login form can say why it refuses them.
        return AllowAllUsersModelBackend().authenticate(request, *args, **credentials)

    def get_user(self, user_id: int) -> Player | None:
        player = read_one(Player, id=user_id)
        return player if player and self.user_can_authenticate(player) else None
