import pytest

from tables.web import limits

pytestmark = pytest.mark.django_db

LIMITED = [
    (limits.SIGN_UPS, "post", "/signup/", {}),
    (limits.GUESTS, "post", "/guest/", {}),
    (limits.PASSWORD_RESETS, "post", "/reset/", {}),
    (limits.PASSWORD_CHECKS, "post", "/account/password/", {}),
    (limits.PASSWORD_CHECKS, "post", "/account/delete/", {}),
    (limits.EXPORTS, "get", "/history/export.csv", {}),
    (limits.EXPORTS, "get", "/history/export.json", {}),
    (limits.CALCULATIONS, "get", "/odds/", {"hand": "T 6", "upcard": "T"}),
]


@pytest.mark.parametrize(("limit", "method", "url", "data"), LIMITED)
def test_past_its_limit_a_page_answers_with_a_clear_429(as_alice, use_up, limit, method, url, data):
    ask = getattr(as_alice, method)
    assert ask(url, data).status_code != 429
    use_up(limit)
    refused = ask(url, data)
    assert refused.status_code == 429
    assert f"too many {limit.what}" in refused.text
    assert 0 < int(refused["Retry-After"]) <= limit.seconds
    assert ask(url, data, REMOTE_ADDR="192.0.2.9").status_code != 429


def test_an_ipv6_network_shares_one_limit(client, use_up):
    client.post("/signup/", REMOTE_ADDR="2001:db8::1")
    use_up(limits.SIGN_UPS)
    assert client.post("/signup/", REMOTE_ADDR="2001:db8::2").status_code == 429
