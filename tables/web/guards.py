"""Who may call a view, and how often."""

import math
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.csrf import csrf_failure
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.engine import Table
from tables.models import CUSTOM, Player

from .disk import unless_disk_is_full
from .limits import CUSTOM_BOOKS, GUESTS, Limit, network_of, spend

View = Callable[..., HttpResponseBase]


class PlayerRequest(HttpRequest):
    """A request that has passed `player_required`."""

    user: Player
    htmx: HtmxDetails


def player_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def client_network(request: HttpRequest) -> str:
    """What a rate limit counts by."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to: nothing, unless this is a POST."""
    return request.POST if request.method == "POST" else None


def go_to(request: PlayerRequest, url: str) -> HttpResponse:
    """Redirect the whole page. htmx would otherwise swap the new page into the old one."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def player_required(view: View) -> View:
    """Like `login_required`, but a form or an htmx request comes back to the page that sent it."""

    @wraps(view)
    def guarded(request: PlayerRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            if note_visit(request.user):
                # Starts the login's lifetime afresh. A guest has no other way back in.
                request.session.modified = True
            response = view(request, *args, **kwargs)
        else:
            response = go_to(request, _login_url(request))
        add_never_cache_headers(response)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return guarded


def way_in(when_logged_in: View) -> Callable[[View], View]:
    """For a view that logs somebody in, which outdates the CSRF token in their other tabs.

    A form from such a tab is answered by `when_logged_in`, which must change nothing.
    """

    def decorate(view: View) -> View:
        view.when_logged_in = when_logged_in  # type: ignore[attr-defined]
        return view

    return decorate


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    """Django's CSRF_FAILURE_VIEW."""
    match = request.resolver_match
    answer: View | None = getattr(match and match.func, "when_logged_in", None)
    if match and answer and request.user.is_authenticated and "csrfmiddlewaretoken" in request.POST:
        return answer(request, *match.args, **match.kwargs)
    return csrf_failure(request, reason)


def refuse(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    return render(request, "web/refused.html", {"title": title, "message": message}, status=status)


def over_limit(request: HttpRequest, limit: Limit) -> HttpResponse | None:
    """Use the limit once for this client. Returns a 429 if it has run out."""
    wait = spend(limit, client_network(request))
    if not wait:
        return None
    minutes = math.ceil(wait / 60)
    message = (
        f"There have been too many {limit.what} from your network. "
        f"Try again in {minutes} minute{pluralize(minutes)}."
    )
    response = refuse(request, 429, "Slow down", message)
    response["Retry-After"] = wait
    return response


def over_guest_limit(request: HttpRequest) -> HttpResponse | None:
    """Before a visitor is made a guest. Somebody who is logged in spends nothing."""
    return None if request.user.is_authenticated else over_limit(request, GUESTS)


def over_book_limit(request: HttpRequest, table: Table) -> HttpResponse | None:
    """Before a game is begun at this table. A named table's book costs nothing."""
    return over_limit(request, CUSTOM_BOOKS) if table.slug == CUSTOM else None


def rate_limited(limit: Limit, *, only: str | None = None) -> Callable[[View], View]:
    """Apply a limit to every request, or `only` to those with one method."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            refused = over_limit(request, limit) if only in (None, request.method) else None
            return refused or view(request, *args, **kwargs)

        return limited

    return decorate


def note_visit(player: Player) -> bool:
    """Keep `last_login` right to within a day. Returns whether it had to be moved."""
    if player.last_login and timezone.now() - player.last_login < timedelta(days=1):
        return False
    with unless_disk_is_full():
        Player.objects.filter(pk=player.pk).update(last_login=timezone.now())
        return True
    return False


def _login_url(request: PlayerRequest) -> str:
    """Where to log in, and from there come back to the page that sent this request."""
    posting = request.method == "POST"
    sender = request.htmx.current_url or (request.headers.get("Referer") if posting else None)
    if not sender or not url_has_allowed_host_and_scheme(sender, request.get_host()):
        return redirect_to_login(request.get_full_path()).url
    page = urlunsplit(("", "", *urlsplit(sender)[2:]))
    return redirect_to_login(page).url + ("&unsent=1" if posting and not request.htmx else "")
