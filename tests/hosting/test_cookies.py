"""Browsers share cookies between ports, so other sites' and other copies' arrive here too."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from blackjack_site.config import read_config
from tables.models import Player
from tests.helpers import PASSWORD, Clock, client_of


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize("name", ["sessionid", "blackjack_session", "blackjack_session_0a1b2c3d"])
def test_a_login_under_an_earlier_name_moves_to_this_sites(browser, alice, settings, name):
    key = browser.cookies[name] = client_of(alice).session.session_key
    assert browser.get("/account/").cookies[settings.SESSION_COOKIE_NAME].value == key

    browser.cookies[name] = "another0sites0login"
    assert browser.get("/account/").wsgi_request.user == alice


def test_each_copy_of_the_site_has_a_cookie_of_its_own(tmp_path):
    configs = [read_config({"BLACKJACK_DATA_DIR": str(tmp_path / name)}) for name in "aba"]
    first, second, first_again = (config.login_cookie for config in configs)
    assert first == first_again != second


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["/", "/strategy/", "/matches/", "/live/", "/table/"])
def test_any_visit_keeps_a_guest_logged_in(client, monkeypatch, settings, page):
    clock = Clock(monkeypatch, timezone.now())
    client.post("/guest/")
    for _ in range(3):
        clock.wait(days=100)
        cookie = client.get(page).cookies[settings.SESSION_COOKIE_NAME]
        assert cookie["max-age"] == timedelta(days=180).total_seconds()
        assert settings.SESSION_COOKIE_NAME not in client.get(page).cookies
    assert get_user(client) == Player.objects.get(last_login=clock.now)


def test_one_devices_visits_do_not_use_up_anothers_renewal(alice, monkeypatch):
    clock, devices = Clock(monkeypatch, timezone.now()), [client_of(alice), client_of(alice)]
    for _ in range(3):
        clock.wait(days=100)
        assert [device.get("/").wsgi_request.user for device in devices] == [alice, alice]


def test_logging_out_ends_the_old_cookie_too(as_alice, settings):
    as_alice.cookies["sessionid"] = as_alice.session.session_key
    as_alice.post("/logout/")
    del as_alice.cookies[settings.SESSION_COOKIE_NAME]
    assert as_alice.get("/account/").status_code == 302


@pytest.mark.parametrize("text", ["z" * 32, "short", "not a token!", "é" * 40])
def test_another_sites_cookies_do_no_harm_and_come_to_none(browser, alice, text):
    theirs = {"sessionid": text, "csrftoken": text, "messages": text, "theme": "dark"}
    theirs |= {"blackjack_session": text, "blackjack_session_0a1b2c3d": text}
    browser.cookies.load(theirs)
    token = browser.get("/login/").context["csrf_token"]
    fields = {"username": "Alice", "password": PASSWORD, "csrfmiddlewaretoken": str(token)}
    assert browser.post("/login/", fields, follow=True).wsgi_request.user == alice
    assert {name: browser.cookies[name].value for name in theirs} == theirs


@pytest.mark.django_db
def test_a_refused_form_suggests_clearing_cookies(browser):
    refusal = browser.post("/login/")
    assert refusal.status_code == 403
    assert "clear this site" in refusal.text.lower()
