"""The email address, and getting back in without the password."""

import re

import pytest
from django.core.management import call_command
from django.test import Client

from tables.models import Player
from tests.helpers import PASSWORD, make_player, words

NEW = "a new secret"


@pytest.fixture(autouse=True)
def _mail(alice, settings):
    settings.MAIL_ENABLED = True
    Player.objects.update(email="old@example.com")


@pytest.mark.parametrize("address", ["new@example.com", ""])
def test_changing_the_address_needs_the_password_and_tells_the_old_one(
    as_alice, mailoutbox, address
):
    def save(**more):
        return words(as_alice.post("/account/", {"email": address, **more}, follow=True))

    assert "Type your password" in save()
    assert "not your password" in save(password="guess")
    assert (Player.objects.get().email, mailoutbox) == ("old@example.com", [])
    assert "A notice was sent to old@example.com." in save(password=PASSWORD)
    assert Player.objects.get().email == address
    (mail,) = mailoutbox
    assert mail.to == ["old@example.com"]
    assert f"Alice at testserver has been {'changed' if address else 'removed'}." in mail.body


def test_a_notice_that_could_not_be_sent_is_not_claimed(as_alice, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    monkeypatch.setattr("tables.accounts.services.send_mail", refuse)
    page = as_alice.post("/account/", {"email": "", "password": PASSWORD}, follow=True)
    assert "could not be sent" in words(page)


@pytest.mark.parametrize("form", [{"email": "old@example.com"}, {}])
def test_the_other_setting_needs_no_password(as_alice, mailoutbox, form):
    as_alice.post("/account/", form)
    saved = Player.objects.get()
    assert (saved.on_leaderboards, saved.email, mailoutbox) == (False, "old@example.com", [])


@pytest.mark.parametrize("way", ["mail", "staff", "command"])
def test_a_new_password_lifts_the_login_lock(client, alice, settings, mailoutbox, monkeypatch, way):
    def log_in(password):
        return Client().post("/login/", {"username": "ALICE", "password": password}).status_code

    for _ in range(settings.AXES_FAILURE_LIMIT):
        log_in("wrong")
    assert log_in(PASSWORD) == 429
    if way == "mail":
        client.post("/reset/", {"email": "old@example.com"})
        page = client.get(re.search(r"/reset/\S+", mailoutbox[0].body)[0]).url
        client.post(page, {"new_password1": NEW, "new_password2": NEW})
    elif way == "staff":
        client.force_login(make_player("Pit.boss", is_staff=True))
        page = f"/admin/tables/player/{alice.pk}/password/"
        client.post(page, {"password1": NEW, "password2": NEW})
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
        call_command("changepassword", "Alice")
    assert log_in(NEW) == 302


def test_whoever_cannot_get_a_mail_is_told_whom_to_ask(client, settings):
    asked = client.post("/reset/", {"email": "nobody@example.com"}, follow=True)
    for page in (client.get("/reset/"), asked):
        assert "spam folder, or ask whoever runs the site" in words(page)
    settings.MAIL_ENABLED = False
    assert "forgot your password, ask whoever runs" in words(client.get("/login/"))
