"""Who may call a view, and how often."""

import ipaddress
import math
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.models import Player
from tables.services.limits import Limit, spend

View = Callable[..., HttpResponseBase]


class PlayerRequest(HttpRequest):
    """A request that has passed `player_required`."""

    user: Player
    htmx: HtmxDetails


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to: nothing, unless this is a POST."""
    return request.POST if request.method == "POST" else None


def go_to(request: PlayerRequest, url: str) -> HttpResponse:
    """Redirect the whole page. htmx would otherwise swap the new page into the old one."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def player_required(view: View) -> View:
    """Like `login_required`, but htmx requests come back to the page that sent them."""

    @wraps(view)
    def guarded(request: PlayerRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            response = view(request, *args, **kwargs)
        else:
            page = request.htmx.current_url_abs_path or request.get_full_path()
            response = go_to(request, redirect_to_login(page).url)
        add_never_cache_headers(response)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return guarded


def refusal(request: HttpRequest, limit: Limit) -> HttpResponse | None:
    """Use the limit once for this client. Returns a 429 if it has run out."""
    wait = spend(limit, _network_of(request.META.get("REMOTE_ADDR", "")))
    if not wait:
        return None
    minutes = math.ceil(wait / 60)
    message = (
        f"There have been too many {limit.what} from your network. "
        f"Try again in {minutes} minute{pluralize(minutes)}."
    )
    response = render(request, "refused.html", {"title": "Slow down", "message": message})
    response.status_code, response["Retry-After"] = 429, wait
    return response


def rate_limited(limit: Limit, *, only: str | None = None) -> Callable[[View], View]:
    """Apply a limit to every request, or `only` to those with one method."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            refused = refusal(request, limit) if only in (None, request.method) else None
            return refused or view(request, *args, **kwargs)

        return limited

    return decorate


def _network_of(address: str) -> str:
    """An IPv6 client owns a whole /64, and could otherwise change address with each request."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
