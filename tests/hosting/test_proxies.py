from ipaddress import ip_network

import pytest

from blackjack_site.proxies import forwarded_headers


@pytest.fixture
def seen(rf, settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("127.1.0.0/16")]

    def send(peer, forwarded):
        headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
        request = rf.get("/", REMOTE_ADDR=peer, headers=headers)
        return forwarded_headers(lambda got: (got.META["REMOTE_ADDR"], got.scheme))(request)

    return send


def test_a_strangers_headers_count_for_nothing(seen):
    assert seen("127.0.0.2", "192.0.2.1") == ("127.0.0.2", "http")


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("192.0.2.66, 192.0.2.1", "192.0.2.1"),
        ("192.0.2.66, 192.0.2.1, 127.1.2.3", "192.0.2.1"),
        ("2001:db8::1%eth0", "2001:db8::1"),
        ("192.0.2.66, unknown", "127.0.0.1"),
        ("", "127.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_that_no_named_proxy_has(seen, forwarded, client):
    assert seen("127.0.0.1", forwarded) == (client, "https")


def test_a_proxy_is_known_by_its_ipv4_address_on_an_ipv6_socket(seen):
    assert seen("::ffff:127.0.0.1", "192.0.2.1") == ("192.0.2.1", "https")
