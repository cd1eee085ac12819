"""The email address, and getting back in without the password."""

import re
from smtplib import SMTPRecipientsRefused

import pytest
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from tables.accounts.services.mail import TRIED_FOR
from tables.models import Mail, Player
from tests.helpers import PASSWORD, make_player, run_tasks, words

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
    assert "We will try to send a notice to old@example.com." in save(password=PASSWORD)
    run_tasks()
    assert Player.objects.get().email == address
    (mail,) = mailoutbox
    assert mail.to == ["old@example.com"]
    assert f"Alice at testserver has been {'changed' if address else 'removed'}." in mail.body


def test_a_shared_address_gets_one_mail_with_a_link_for_each_account(client, mailoutbox):
    make_player("Bob", email="Old@example.com"), make_player("Cy", email="cy@example.com")
    for typed in ("old@example.com", " OLD@example.com", "nobody@example.com"):
        client.post("/reset/", {"email": typed})
    assert mailoutbox == []
    run_tasks()
    (mail,) = mailoutbox
    links = dict(re.findall(r"password for (\w+), open this link:\n(\S+)", mail.body))
    assert list(links) == ["Alice", "Bob"]
    client.post(client.get(links["Bob"]).url, {"new_password1": NEW, "new_password2": NEW})
    assert [it.username for it in Player.objects.all() if it.check_password(NEW)] == ["Bob"]
    assert not Mail.objects.exists()


def refuse_mail(monkeypatch, error):
    def refuse(*args):
        raise error

    monkeypatch.setattr("tables.accounts.services.mail.send_mail", refuse)


@pytest.mark.parametrize("error", [TimeoutError(), SMTPRecipientsRefused({"": (450, b"Busy")})])
@pytest.mark.parametrize("is_late", [False, True])
def test_a_mail_that_fails_is_not_claimed_and_is_tried_again_for_a_while(
    client, monkeypatch, mailoutbox, error, is_late
):
    refuse_mail(monkeypatch, error)
    page = client.post("/reset/", {"email": "old@example.com"}, follow=True)
    assert "we will try to mail it" in words(page)
    with pytest.raises(type(error)):
        run_tasks()
    monkeypatch.undo()
    Mail.objects.update(asked_at=F("asked_at") - is_late * TRIED_FOR)
    run_tasks()
    assert (len(mailoutbox), Mail.objects.count()) == (not is_late, 0)


def test_an_address_that_is_refused_for_good_is_not_tried_again(client, monkeypatch):
    refuse_mail(monkeypatch, SMTPRecipientsRefused({"": (550, b"No such user")}))
    client.post("/reset/", {"email": "old@example.com"})
    assert [run_tasks(), run_tasks()] == [1, 0]


@pytest.mark.parametrize("form", [{"email": "old@example.com"}, {}])
def test_the_other_setting_needs_no_password(as_alice, mailoutbox, form):
    as_alice.post("/account/", form)
    run_tasks()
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
        run_tasks()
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


@pytest.mark.parametrize("has_mail", [True, False])
def test_the_lock_page_shows_the_way_to_a_new_password(client, settings, has_mail):
    settings.MAIL_ENABLED = has_mail
    for _ in range(settings.AXES_FAILURE_LIMIT):
        page = client.post("/login/", {"username": "Alice", "password": "wrong"})
    assert (page.status_code, page["Retry-After"]) == (429, "600")
    assert ('href="/reset/"' in page.text) == has_mail
    assert ("Whoever runs this site can set" in page.text) != has_mail
