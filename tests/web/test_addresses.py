from types import SimpleNamespace

import ifaddr
import pytest

from tables.web.addresses import ON_THE_NETWORK, link_for_others


@pytest.mark.parametrize(
    ("host", "client", "is_on_the_network", "shared"),
    [
        ("127.0.0.1:8000", "127.0.0.1", True, "192.168.1.20:8000"),
        ("localhost", "::1", True, "192.168.1.20"),
        ("0.0.0.0:8000", "::ffff:127.0.0.1", True, "192.168.1.20:8000"),
        ("127.0.0.1:8000", "127.0.0.1", False, "127.0.0.1:8000"),
        ("study.local:8000", "127.0.0.1", True, "study.local:8000"),
        ("127.0.0.1:8000", "172.17.0.1", True, "127.0.0.1:8000"),  # in a container
    ],
)
def test_a_link_names_an_address_that_a_phone_can_reach(
    rf, monkeypatch, host, client, is_on_the_network, shared
):
    own = ["127.0.0.1", "169.254.0.9", "172.17.0.1", ("fe80::1", 0, 1), "10.8.0.2", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[ifaddr.IP(address, 24, "") for address in own])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    request = rf.get("/", HTTP_HOST=host, REMOTE_ADDR=client, **{ON_THE_NETWORK: is_on_the_network})
    assert link_for_others(request, "/m/x/") == f"http://{shared}/m/x/"
