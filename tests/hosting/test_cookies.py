"""Release 1.0 used Django's names for its cookies, as other sites on the same host may."""

import pytest
from django.test import Client

from tests.helpers import PASSWORD, sit
from tests.play.at_the_table import click

TOKEN = "a" * 32


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def test_a_login_from_release_one_moves_to_the_new_name(browser, as_alice, alice):
    key = browser.cookies["sessionid"] = as_alice.session.session_key
    assert browser.get("/account/").cookies["blackjack_session"].value == key

    browser.cookies["sessionid"] = "another0sites0login"
    assert browser.get("/account/").wsgi_request.user == alice


def test_a_form_that_release_one_drew_can_still_be_sent(browser, alice):
    browser.cookies["csrftoken"] = TOKEN
    # Another tab has loaded a page since.
    browser.get("/login/")
    fields = {"username": "Alice", "password": PASSWORD}
    assert browser.post("/login/", fields | {"csrfmiddlewaretoken": "b" * 32}).status_code == 403
    assert browser.post("/login/", fields | {"csrfmiddlewaretoken": TOKEN}).status_code == 302


def test_a_table_that_release_one_drew_takes_the_move_and_reloads(browser, alice):
    browser.force_login(alice)
    browser.cookies["csrftoken"] = TOKEN
    sit(alice)
    assert click(browser, alice, "deal", bet=5, csrfmiddlewaretoken=TOKEN)["HX-Refresh"] == "true"
    assert alice.rounds.count() == 1
    browser.get("/table/")
    assert "HX-Refresh" not in click(browser, alice, "stand", csrfmiddlewaretoken=TOKEN)


def test_logging_out_ends_the_old_cookie_too(as_alice):
    as_alice.cookies["sessionid"] = as_alice.session.session_key
    as_alice.post("/logout/")
    del as_alice.cookies["blackjack_session"]
    assert as_alice.get("/account/").status_code == 302


@pytest.mark.parametrize("text", ["z" * 32, "short", "not a token!", "é" * 40])
def test_another_sites_cookies_do_no_harm_and_come_to_none(browser, alice, text):
    theirs = {"sessionid": text, "csrftoken": text, "messages": text, "theme": "dark"}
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
