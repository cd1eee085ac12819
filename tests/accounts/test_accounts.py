import re
from importlib import import_module
from pathlib import Path

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_user
from django.test import Client

from tables import migrations
from tables.live.services import seating
from tables.models import LiveSeat, Player
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tests.admin.helpers import listed
from tests.helpers import PASSWORD, client_of, make_player, play_stacked, run_tasks, sit, words

pytestmark = pytest.mark.django_db


def sign_up(client, name, password=PASSWORD, url="/signup/"):
    return client.post(url, {"username": name, "password": password})


def test_signing_up_logs_in_at_once(client):
    assert sign_up(client, " Bob ").url == "/"
    assert get_user(client).username == "Bob"


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("aLICE", PASSWORD, "That name is taken"),
        ("\u0410lice", PASSWORD, "looks like one that is taken"),
        ("\u0410LICE", PASSWORD, "looks like one that is taken"),
        ("AIice", PASSWORD, "looks like one that is taken"),
        ("Gu\u0435st", PASSWORD, "reserved"),
        ("b\u03bft-7", PASSWORD, "reserved"),
        ("two words", PASSWORD, "no spaces"),
        ("x" * 31, PASSWORD, "at most 30"),
        ("Bot-7", PASSWORD, "reserved"),
        ("Guest", PASSWORD, "reserved"),
        ("Alice\u3164", PASSWORD, "invisible"),
        ("Ali\u200dce", PASSWORD, "invisible"),
        ("Alice\ufe0f", PASSWORD, "invisible"),
        ("\u093fBob", PASSWORD, "no letter"),
        ("Bob" + "\u0321" * 6, PASSWORD, "no letter"),
        ("Bartholomew", "bartholomew", "too similar"),
        ("Bob", "short", "at least 8"),
        ("Bob", "password", "too common"),
    ],
)
def test_a_refused_sign_up_names_the_cause(client, alice, name, password, cause):
    response = sign_up(client, name, password)
    assert cause in words(response)
    assert f'value="{name}"' in response.text
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "typed"), [("Bob", "bOB"), ("Élodie", "éLODIE"), ("Иван", "иван")]
)
def test_names_are_the_same_in_any_case(client, name, typed):
    sign_up(client, name)
    client.post("/logout/")
    assert "That name is taken" in words(sign_up(client, typed))
    client.post("/login/", {"username": typed, "password": PASSWORD})
    assert get_user(client).username == name


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com", "/\\example.com"])
def test_no_way_in_redirects_to_another_site(client, elsewhere):
    assert client.post("/guest/", {"next": elsewhere}).url == "/table/"
    assert sign_up(client, "Bob", url=f"/signup/?next={elsewhere}").url == "/"
    login = {"username": "Bob", "password": PASSWORD, "next": elsewhere}
    assert client.post("/login/", login).url == "/"


def test_a_guest_reaches_a_table_in_one_click(client):
    assert "Place your bet" in words(client.post("/guest/", follow=True))
    client.post("/guest/")
    assert not seat_of(Player.objects.get()).session.ranked


def test_a_guest_keeps_their_history_and_that_session_stays_unranked(client):
    client.post("/guest/")
    play_stacked(get_user(client), "KS 9D QH 9C", "stand")
    sign_up(client, "Bob")
    bob = Player.objects.get(username="Bob", is_guest=False)
    actions.cash_out(play_stacked(bob, "KD 9H QC 9S", "stand"))
    assert bob.rounds.count() == 2
    assert not bob.winnings.exists()
    assert not bob.winnings.exists()
    assert sit(bob).session.ranked


def test_changing_the_password_keeps_this_login(as_alice):
    new = {"new_password1": "a new secret", "new_password2": "a new secret"}
    as_alice.post("/account/password/", new | {"old_password": PASSWORD})
    assert get_user(as_alice).check_password("a new secret")


def test_a_password_is_reset_by_mail(as_alice, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    as_alice.post("/account/", {"email": "alice@example.com", "password": PASSWORD})
    as_alice.logout()
    as_alice.post("/reset/", {"email": "Alice@example.com"})
    run_tasks()
    form_url = as_alice.get(re.search(r"/reset/\S+", mailoutbox[0].body)[0]).url
    as_alice.post(form_url, {"new_password1": "a new secret", "new_password2": "a new secret"})
    assert Player.objects.get().check_password("a new secret")


def test_without_mail_no_reset_is_offered(client):
    assert "Forgot" not in client.get("/login/").text
    assert "does not send mail" in client.get("/reset/").text


def test_deleting_an_account_needs_the_password(as_alice):
    assert "not your password" in words(as_alice.post("/account/delete/", {"password": "guess"}))
    assert Player.objects.exists()


def test_deleting_an_account_removes_everything(client):
    sign_up(client, "Zoë")
    player = get_user(client)
    client.post("/login/", {"username": "ZOË", "password": "a wrong one"})
    sit(player)
    actions.cash_out(play_stacked(player, "KS TD 6H 7C", "stand"))
    client.get("/train/strategy/")
    staff = make_player("Staff")
    LogEntry.objects.log_actions(staff.pk, [player], CHANGE)
    player.staff_actions.create(by="Staff", to="Zoë", change="Let back in.")
    client.post("/account/delete/", {"password": PASSWORD})
    run_tasks()
    left = {m.__name__ for m in apps.get_app_config("tables").get_models() if m.objects.exists()}
    assert left == {"StoredBook", "Calculation", "Allowance", "Player"}
    assert Player.objects.get() == staff
    assert not LogEntry.objects.exists()
    assert not AccessAttempt.objects.exists()


@pytest.mark.parametrize(
    "name", ["अमित", "สมศักดิ์", "தமிழ்", "ကျော်", "علی\u200cمحمد", "ශ්\u200dරී", "Zoe\u0308", "李雷"]
)
def test_a_name_may_be_in_any_script(client, name):
    assert sign_up(client, name).status_code == 302
    get_user(client).full_clean()  # as createsuperuser does
    client.logout()
    client.post("/login/", {"username": name.replace("\u200c", ""), "password": PASSWORD})
    assert get_user(client).is_authenticated


def test_a_long_name_is_not_cut_short_by_the_browser(client):
    assert "maxlength" not in client.get("/signup/").text
    assert "at most 30 characters. This has 32." in words(sign_up(client, "x" * 32))


def test_the_only_superuser_cannot_leave_until_there_is_another(client):
    client.force_login(owner := make_player("Owner", is_staff=True, is_superuser=True))
    heir = make_player("Heir", is_staff=True, is_superuser=True, is_active=False)
    assert "only superuser" in words(client.get("/account/delete/"))
    assert "only superuser" in words(client.post("/account/delete/", {"password": PASSWORD}))
    assert get_user(client) == owner
    Player.objects.update(is_active=True)
    client.post("/account/delete/", {"password": PASSWORD})
    run_tasks()
    assert Player.objects.get() == heir


@pytest.mark.parametrize("page", ["/login/", "/admin/login/"])
def test_a_shut_out_player_is_told_so_only_with_the_right_password(client, page):
    make_player("Bob", is_active=False, is_staff=True)
    assert "shut" not in words(client.post(page, {"username": "Bob", "password": "guess"}))
    refusal = client.post(page, {"username": "Bob", "password": PASSWORD})
    assert "staff have shut this account out" in words(refusal)
    assert not get_user(client).is_authenticated


def test_logging_out_gives_up_a_live_seat(as_alice, alice):
    seating.sit(seating.open_table(make_player("Bob"), "Bob"), alice, "Alice")
    as_alice.post("/logout/")
    assert [seat.name for seat in LiveSeat.objects.all()] == ["Bob"]


def test_a_guest_who_signs_up_in_mid_session_is_told_why_it_is_unranked(client):
    client.post("/guest/")
    seat = play_stacked(Player.objects.get(), "AS 9D KS 7C")
    welcome = client.post("/signup/", {"username": "Late", "password": PASSWORD}, follow=True)
    assert "as a guest, so it stays unranked" in words(welcome)
    summary = client.post("/table/", {"action": "cash-out", "revision": seat.revision}, follow=True)
    assert "as a guest, so it is not on the leaderboard" in words(summary)


def test_a_guest_who_signs_up_is_safe_from_look_alikes_too(client):
    client.post("/guest/")
    sign_up(client, "\u0412ob")
    assert "looks like" in words(sign_up(Client(), "Bob"))


@pytest.mark.parametrize("name", ["Alicé", "Allce", "Alice1", "Алиса"])
def test_a_name_that_is_only_near_another_is_free(client, alice, name):
    assert sign_up(client, name).status_code == 302


def test_look_alikes_from_before_the_check_each_keep_their_name_and_login(client, alice):
    twin = make_player("\u0410lice")
    Player.objects.update(skeleton="")
    (migration,) = Path(migrations.__file__).parent.glob("*_fill_skeletons.py")
    import_module(f"tables.migrations.{migration.stem}").fill_skeletons(apps, None)
    assert set(Player.objects.looking_like("alice")) == {alice, twin}
    staff = client_of(make_player("Pit.boss", is_staff=True))
    assert listed(staff, "player", q="Alice") == [twin, alice]
    for player in (alice, twin):
        client.post("/login/", {"username": player.username, "password": PASSWORD})
        assert get_user(client) == player
