"""Views that need a player who is logged in."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from tables.models import Player

from .responses import View, go_to


class PlayerRequest(HttpRequest):
    """A request that has passed `player_required`."""

    user: Player
    htmx: HtmxDetails


def player_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def player_required(view: View) -> View:
    """Like `login_required`, but a form, a download or htmx comes back to the page that sent it."""

    @wraps(view)
    def guarded(request: PlayerRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            response = view(request, *args, **kwargs)
        else:
            response = go_to(request, _login_url(request))
        add_never_cache_headers(response)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return guarded


def _login_url(request: PlayerRequest) -> str:
    """Where to log in, and from there come back to the page that sent this request."""
    posting = request.method == "POST"
    is_no_page = posting or request.path.endswith((".csv", ".json"))
    sender = request.htmx.current_url or (request.headers.get("Referer") if is_no_page else None)
    if not sender or not url_has_allowed_host_and_scheme(sender, request.get_host()):
        return redirect_to_login(request.get_full_path()).url
    page = urlunsplit(("", "", *urlsplit(sender)[2:]))
    return redirect_to_login(page).url + ("&unsent=1" if posting and not request.htmx else "")
