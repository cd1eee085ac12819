"""The client's real address and scheme, when a proxy that the host named passes them on."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tables.web.responses import Handler


def forwarded_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        apply_forwarded_headers(request.META)
        return get_response(request)

    return middleware


def apply_forwarded_headers(environ: dict[str, Any]) -> None:
    client = _parse(environ.get("REMOTE_ADDR", "")) if settings.TRUSTED_PROXIES else None
    if not client or not _is_trusted(client):
        return
    # Each proxy appends the address that it saw. Anything to the left of the first stranger was
    # written by that stranger.
    for text in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
        hop = _parse(text)
        client = hop or client
        if not hop or not _is_trusted(hop):
            break
    environ["REMOTE_ADDR"] = str(client)
    if environ.get("HTTP_X_FORWARDED_PROTO") == "https":
        environ["wsgi.url_scheme"] = "https"


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        # PostgreSQL cannot store a zone, as in fe80::1%eth0.
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    # A socket that listens on :: reports IPv4 peers as ::ffff:a.b.c.d.
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)
