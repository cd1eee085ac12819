"""Rate limits, counted in fixed periods."""

import ipaddress
from datetime import UTC, datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.models import Allowance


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


@transaction.atomic
def spend(limit: Limit, client: str) -> int:
    """Use the limit once. Returns 0 if that is allowed, or else the seconds to wait."""
    now = timezone.now()
    ends = (int(now.timestamp()) // limit.seconds + 1) * limit.seconds
    key = f"{limit.what}:{client}:{ends}"
    _, created = Allowance.objects.get_or_create(
        key=key, defaults={"expires_at": datetime.fromtimestamp(ends, UTC)}
    )
    if created:
        Allowance.objects.filter(expires_at__lt=now).delete()
    if Allowance.objects.filter(key=key, used__lt=limit.times).update(used=F("used") + 1):
        return 0
    return ends - int(now.timestamp())


def network_of(address: str) -> str:
    """An IPv6 client owns a whole /64, and could otherwise change address with each request."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False)[0])
