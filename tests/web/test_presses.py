"""A form that is sent twice does one thing, and both sendings get its result."""

import copy
import re

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from tables.accounts.services import credentials
from tables.guests import create_guest
from tables.models import Player, SentForm
from tables.play.services.seats import seat_of
from tables.web import presses
from tests.helpers import HTMX, PASSWORD, play_stacked, run_tasks, sit

BOB = {"username": "Bob", "password": PASSWORD}
NEW_PASSWORD = {"new_password1": "a new secret", "new_password2": "a new secret"}


@pytest.fixture
def client(db):
    return Client(enforce_csrf_checks=True)


def form_on(client, page, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


@pytest.fixture(params=["the first response is dropped", "its cookies arrive"])
def press_twice(request, client):
    def press(page, fields=(), action=None):
        form = form_on(client, page, **dict(fields))
        before = copy.deepcopy(client.cookies)
        client.post(action or page, form)
        if "dropped" in request.param:
            client.cookies = before
        return client.post(action or page, form, follow=True)

    return press


def test_play_as_guest_makes_one_guest_and_seats_them(client, press_twice):
    assertContains(press_twice("/", action="/guest/"), "Place your bet")
    assert get_user(client) == Player.objects.get()


def test_a_guest_who_signs_up_stays_logged_in(client, press_twice):
    client.force_login(guest := create_guest())
    assert press_twice("/signup/", BOB).redirect_chain == [("/", 302)]
    assert (get_user(client), get_user(client).username) == (guest, "Bob")


def test_logging_in(client, alice, press_twice):
    assert press_twice("/login/", BOB | {"username": "alice"}).redirect_chain == [("/", 302)]
    assert get_user(client) == alice


def test_changing_the_password(as_alice, press_twice):
    page = press_twice("/account/password/", NEW_PASSWORD | {"old_password": PASSWORD})
    assertContains(page, "Your password is changed.", count=1)
    assert get_user(as_alice).check_password("a new secret")


def test_a_reset_sends_one_mail_and_says_that_it_worked(
    client, alice, press_twice, settings, mailoutbox
):
    settings.MAIL_ENABLED = True
    Player.objects.update(email="alice@example.com")
    press_twice("/reset/", {"email": "alice@example.com"})
    run_tasks()
    (mail,) = mailoutbox
    page = client.get(re.search(r"/reset/\S+", mail.body)[0]).url
    assertContains(press_twice(page, NEW_PASSWORD), "Your password is changed.")


def test_deleting_the_account(as_alice, press_twice):
    assertContains(press_twice("/account/delete/", {"password": PASSWORD}), "is deleted.")


def test_hit_draws_one_card_and_complains_of_nothing(as_alice, alice, press_twice):
    sit(alice)
    seat = play_stacked(alice, "2S TD 3H 7C 2D 2H")
    page = press_twice("/table/", {"action": "hit", "revision": seat.revision})
    assert "changed nothing" not in page.text
    assert seat_of(alice).game.round.moves == ["hit"]


def test_a_second_press_is_answered_at_once_while_the_first_is_under_way(client, monkeypatch):
    form, second, answers = form_on(client, "/signup/", **BOB), Client(enforce_csrf_checks=True), []
    second.cookies, sign_up = copy.deepcopy(client.cookies), credentials.sign_up

    def slow_sign_up(*args):
        answers.append(second.post("/signup/", form))
        return sign_up(*args)

    monkeypatch.setattr(credentials, "sign_up", slow_sign_up)
    client.post("/signup/", form)
    assertContains(answers[0], "still being carried out", status_code=409)
    assert presses.STILL_WORKING in answers[0]
    assert second.post("/signup/", form).url == "/"
    assert get_user(second) == Player.objects.get()


def test_no_cookie_that_logs_in_or_guards_forms_is_stored(client, settings):
    response = client.post("/guest/", form_on(client, "/"))
    stored = str(SentForm.objects.values().get())
    for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME):
        assert response.cookies[name].value not in stored


def test_a_repeat_does_not_let_in_a_player_who_was_shut_out_meanwhile(client):
    form, before = form_on(client, "/"), copy.deepcopy(client.cookies)
    client.post("/guest/", form)
    Player.objects.update(is_active=False)
    client.cookies = before
    assert "_auth_user_id" not in client.post("/guest/", form).wsgi_request.session


def test_an_htmx_press_looks_up_no_earlier_one(as_alice, alice):
    move = form_on(as_alice, "/", action="deal", bet=5, revision=sit(alice).revision)
    move["client_seed"] = "any"
    with CaptureQueriesContext(connection) as queries:
        as_alice.post("/table/", move, headers=HTMX)
    assert alice.rounds.exists()
    assert not [query for query in queries if "tables_sentform" in query["sql"]]


def test_another_browser_is_not_handed_the_login(client):
    client.post("/guest/", form := form_on(client, "/"))
    other = Client(enforce_csrf_checks=True)
    other.get("/")
    assert other.post("/guest/", form).status_code == 403
    assert not get_user(other).is_authenticated


@pytest.mark.parametrize("between", ["time", "a form"])
def test_a_form_may_be_sent_again_once_things_have_moved_on(as_alice, alice, between):
    form = form_on(as_alice, "/", table="vegas")
    as_alice.post("/sit/", form)
    leave = form | {"action": "cash-out", "revision": seat_of(alice).revision}
    if between == "time":
        as_alice.post("/table/", leave | form_on(as_alice, "/"))
        SentForm.objects.update(expires_at=F("expires_at") - presses.REMEMBERED_FOR)
    else:
        as_alice.post("/table/", leave)
    as_alice.post("/sit/", form)
    assert alice.sessions.count() == 2


def test_play_as_guest_in_a_second_tab_leads_to_the_same_table(client):
    first, second = form_on(client, "/"), form_on(client, "/")
    client.post("/guest/", first)
    assertContains(client.post("/guest/", second, follow=True), "Place your bet")
    assert Player.objects.count() == 1


@pytest.mark.parametrize("page", ["/signup/", "/login/"])
def test_a_way_in_from_a_second_tab_says_who_is_logged_in(client, page):
    stale = form_on(client, page, **BOB)
    client.post("/guest/", form_on(client, "/"))
    assertContains(client.post(page, stale, follow=True), "as a guest in another tab")
    client.post("/signup/", form_on(client, "/signup/", **BOB))
    assertContains(client.post(page, stale, follow=True), "already logged in as Bob")


def test_a_form_with_no_token_is_still_refused(as_alice):
    assertContains(as_alice.post("/guest/"), "Nothing was changed", status_code=403)
