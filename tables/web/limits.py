"""Rate limits, counted in fixed periods."""

import ipaddress
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from django.core.cache import cache
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.models import Allowance

from .disk import unless_disk_is_full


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
CUSTOM_BOOKS = Limit("custom rule sets", 300, 600)
SHOE_EDGES = Limit("calculations with cards seen", 240, 60)
GUIDE_STEPS = Limit("requests for custom indices", 200, 600)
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
