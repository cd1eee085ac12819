"""Rate limits, counted in fixed periods."""

import ipaddress
import math
from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from typing import Any, NamedTuple
from urllib.parse import quote

from django.core.cache import cache
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.defaultfilters import pluralize
from django.utils import timezone

from tables.models import Allowance

from .disk import unless_disk_is_full
from .responses import View, refuse


class Limit(NamedTuple):
    what: str
    times: int
    seconds: int


# Each leaves room for a class of 40 behind one address.
SIGN_UPS = Limit("sign-ups", 200, 3600)
GUESTS = Limit("new guests", 300, 3600)
PASSWORD_RESETS = Limit("password resets", 60, 3600)
PASSWORD_CHECKS = Limit("password checks", 120, 3600)
EXPORTS = Limit("exports", 200, 3600)
CALCULATIONS = Limit("calculations", 1200, 60)
# With GUESTS, these leave room for a match of 200.
MATCHES = Limit("new matches", 300, 3600)
WRONG_CODES = Limit("wrong match codes", 200, 600)


def spend(limit: Limit, client: str) -> int:
    """Use the limit once. Returns 0 if that is allowed, or else the seconds to wait."""
    now = timezone.now()
    key, ends = _period(limit, client, now)
    wait = ends - int(now.timestamp())
    with unless_disk_is_full():
        return 0 if _count_in_database(key, limit, now, datetime.fromtimestamp(ends, UTC)) else wait
    return 0 if _count_in_memory(key, limit) else wait


def refund(limit: Limit, client: str) -> None:
    """Take back one use, which turned out not to count."""
    key, _ = _period(limit, client, timezone.now())
    Allowance.objects.filter(key=key, used__gt=0).update(used=F("used") - 1)


def _period(limit: Limit, client: str, now: datetime) -> tuple[str, int]:
    """The key of its count, and the time stamp of its end."""
    ends = (int(now.timestamp()) // limit.seconds + 1) * limit.seconds
    return f"{limit.what}:{client}:{ends}", ends


@transaction.atomic
def _count_in_database(key: str, limit: Limit, now: datetime, ends: datetime) -> bool:
    _, created = Allowance.objects.get_or_create(key=key, defaults={"expires_at": ends})
    if created:
        Allowance.objects.filter(expires_at__lt=now).delete()
    return bool(Allowance.objects.filter(key=key, used__lt=limit.times).update(used=F("used") + 1))


def _count_in_memory(key: str, limit: Limit) -> bool:
    """Each worker counts for itself, so that pages which store nothing outlast a full disk."""
    key = quote(key)
    cache.add(key, 0, timeout=limit.seconds + 1)
    return cache.incr(key) <= limit.times


def network_of(address: str) -> str:
    """An IPv6 client owns a whole /64, and could otherwise change address with each request."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False)[0])


def client_network(request: HttpRequest) -> str:
    """What a rate limit counts by."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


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


def rate_limited(limit: Limit, *, only: str | None = None) -> Callable[[View], View]:
    """Apply a limit to every request, or `only` to those with one method."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            refused = over_limit(request, limit) if only in (None, request.method) else None
            return refused or view(request, *args, **kwargs)

        return limited

    return decorate
