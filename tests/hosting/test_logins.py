from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from pytest_django.asserts import assertContains

from blackjack_site import settings as site_settings

PASSWORD = "green-felt-21"


@pytest.fixture(params=["/login/", "/admin/login/"])
def log_in(request, client, django_user_model):
    for name in ("Alice", "Bob"):
        django_user_model.objects.create_user(name, password=PASSWORD, is_staff=True)

    def post(name, password=PASSWORD, address="192.0.2.1", then="/"):
        client.cookies.clear()
        fields = {"username": name, "password": password, "next": then}
        return client.post(request.param, fields, REMOTE_ADDR=address)

    return post


def test_ten_failures_in_any_spelling_lock_one_name_at_one_address_for_a_while(log_in):
    for name in ["alice", "ALICE", " Alice ", "\N{FULLWIDTH LATIN CAPITAL LETTER A}lice"] * 2:
        assert log_in(name, "wrong").status_code == 200
    assert [log_in("Alice", "wrong").status_code for _ in range(2)] == [200, 429]
    assertContains(log_in("Alice"), "Try again in 10 minutes", status_code=429)

    assert log_in("Alice", address="192.0.2.2").status_code == 302
    assert log_in("Bob").status_code == 302
    assert log_in("Alice").status_code == 429

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=10))
    assert log_in("Alice").status_code == 302


def test_an_ipv6_network_counts_as_one_address(log_in):
    statuses = [log_in("Alice", "wrong", f"2001:db8::{n}").status_code for n in range(1, 11)]
    assert statuses[-1] == 429


def test_a_login_never_leads_to_another_site(log_in):
    assert log_in("Alice", then="//example.com/").url == "/"


def test_passwords_are_hashed_with_argon2(settings, django_user_model):
    settings.PASSWORD_HASHERS = site_settings.PASSWORD_HASHERS
    player = django_user_model()
    player.set_password(PASSWORD)
    assert player.password.startswith("argon2$argon2id$v=19$m=19456,")
    assert player.check_password(PASSWORD)
