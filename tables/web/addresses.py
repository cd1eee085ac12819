"""Addresses that are meant for other people, such as an invitation's."""

from ipaddress import IPv4Address, ip_address

import ifaddr
from django.http import HttpRequest
from django.http.request import split_domain_port

# A key of `request.META`, set by a server that listens on all of this machine's addresses.
ON_THE_NETWORK = "blackjack.on_the_network"
_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]", "[::]")
# A home's or a school's is likelier to be one of these than a VPN's or a container's is.
_LIKELIEST_FIRST = ("192.168.", "10.", "")


def link_for_others(request: HttpRequest, path: str) -> str:
    """The host's own browser may say 127.0.0.1, which would lead a phone to itself."""
    host, port = split_domain_port(request.get_host())
    is_local = host in _THIS_MACHINE and request.META.get(ON_THE_NETWORK)
    # Into a container, requests come from its gateway, and its own address is of use to nobody.
    if is_local and _is_loopback(request.META["REMOTE_ADDR"]) and (shared := network_address()):
        return f"http://{shared}{f':{port}' if port else ''}{path}"
    return request.build_absolute_uri(path)


def network_address() -> str | None:
    """This machine's IPv4 address on its network. It is read afresh, since a laptop moves."""
    own = [
        IPv4Address(it.ip) for adapter in ifaddr.get_adapters() for it in adapter.ips if it.is_IPv4
    ]
    usable = [str(it) for it in own if not (it.is_loopback or it.is_link_local)]
    return next((it for start in _LIKELIEST_FIRST for it in usable if it.startswith(start)), None)


def _is_loopback(address: str) -> bool:
    return ip_address(address.removeprefix("::ffff:")).is_loopback
