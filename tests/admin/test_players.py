from importlib import import_module
from pathlib import Path

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.test import Client
from pytest_django.asserts import assertContains

from tables import migrations
from tables.engine import Move
from tables.management.auditing import mismatches
from tables.models import Mistake, Player, Round, Session, Shoe, WinningsStanding
from tables.play.services import actions
from tests.admin.helpers import listed, page_of
from tests.helpers import PASSWORD, client_of, make_player, play_rounds, run_tasks, sit
from tests.matches.helpers import new_match

NEW_PASSWORD = {"password1": "a new secret", "password2": "a new secret"}


@pytest.fixture
def played(alice):
    actions.cash_out(play_rounds(sit(alice, "classic"), 3, lambda seat: Move.HIT))


def password_page(player):
    return f"/admin/tables/player/{player.pk}/password/"


def test_hiding_a_player_takes_them_off_the_boards_until_it_is_undone(staff, alice, played):
    board = WinningsStanding.objects.board("classic", "all")
    staff.post(page_of(alice), {"hidden_by_staff": "on", "is_active": "on"})
    assert not board.exists()
    assert list(mismatches(lambda: None)) == []
    staff.post(page_of(alice), {"is_active": "on"})
    assert board.exists()
    history = staff.get(page_of(alice, "history"))
    assertContains(history, "Hidden from the leaderboards.", count=1)
    assertContains(history, "No longer hidden from the leaderboards.", count=1)


def test_staff_cannot_overrule_a_player_who_opted_out(staff, alice, played):
    Player.objects.filter(pk=alice.pk).update(on_leaderboards=False)
    staff.post(page_of(alice), {"is_active": "on", "on_leaderboards": "on"})
    assert not WinningsStanding.objects.filter(listed=True).exists()


def test_staff_can_set_a_password(staff, alice):
    weak = {"password1": "password", "password2": "password"}
    assertContains(staff.post(password_page(alice), weak), "too common")
    assertContains(staff.post(password_page(alice), {}), "required")
    assertContains(staff.post(password_page(alice), NEW_PASSWORD, follow=True), "Password changed")
    alice.refresh_from_db()
    assert alice.check_password("a new secret")


def test_a_player_without_a_password_can_be_given_one(staff):
    player = Player.objects.create_user("Keyless")
    assert staff.post(password_page(player), NEW_PASSWORD).status_code == 302
    player.refresh_from_db()
    assert player.check_password("a new secret")


def test_deleting_a_player_takes_everything_of_theirs(staff, alice, played):
    confirmation = staff.get(page_of(alice, "delete"))
    assertContains(confirmation, "<dt>Rounds</dt><dd>3</dd>")
    assert Mistake.objects.exists()
    staff.post(page_of(alice, "delete"), {"post": "yes"})
    assert alice not in listed(staff, "player")
    run_tasks()
    assert not Player.objects.filter(pk=alice.pk).exists()
    for model in (Session, Shoe, Round, Mistake, WinningsStanding):
        assert not model.objects.exists()


def test_staff_cannot_appoint_staff_or_touch_each_other(staff, alice):
    staff.post(page_of(alice), {"is_active": "on", "is_staff": "on", "is_superuser": "on"})
    alice.refresh_from_db()
    assert (alice.is_staff, alice.is_superuser) == (False, False)
    boss = make_player("Boss", is_staff=True, is_superuser=True)
    assertContains(staff.get(page_of(boss)), "Only a superuser")
    assert staff.post(page_of(boss), {}).status_code == 403
    assert staff.post(password_page(boss), NEW_PASSWORD).status_code == 403
    assert staff.post(page_of(boss, "delete"), {"post": "yes"}).status_code == 403


def test_a_superuser_appoints_staff_and_cannot_lock_themselves_out(owner, alice):
    owner.post(page_of(alice), {"is_active": "on", "is_staff": "on"})
    alice.refresh_from_db()
    assert alice.is_staff
    myself = Player.objects.get(username="Owner")
    owner.post(page_of(myself), {})
    assert owner.post(page_of(myself, "delete"), {"post": "yes"}).status_code == 403
    myself.refresh_from_db()
    assert (myself.is_active, myself.is_staff, myself.is_superuser) == (True, True, True)


@pytest.mark.parametrize("browsers", [1, 2])
def test_forgetting_failed_logins_lifts_the_lock(staff, settings, browsers):
    def log_in(password, browser=0):
        client = Client(headers={"User-Agent": f"Browser {browser}"})
        return client.post("/login/", {"username": "Alice", "password": password}).status_code

    for attempt in range(settings.AXES_FAILURE_LIMIT):
        log_in("wrong", attempt % browsers)
    assert log_in(PASSWORD) == 429
    assertContains(staff.get("/admin/axes/accessattempt/?q=ALI"), "10, locked out", count=1)
    staff.post(page_of(AccessAttempt.objects.first(), "delete"), {"post": "yes"})
    assert log_in(PASSWORD) == 302
    assert not AccessAttempt.objects.exists()
    assertContains(staff.get("/admin/"), "Cleared failed logins.")


def test_the_log_says_what_was_done_and_outlasts_both_accounts(owner, alice):
    colleague = client_of(pit_boss := make_player("Pit.boss", is_staff=True))
    for form in ({}, {"is_active": "on"}, {"is_active": "on"}):
        colleague.post(page_of(alice), form)
    colleague.post(password_page(alice), NEW_PASSWORD)
    colleague.post(page_of(alice, "delete"), {"post": "yes"})
    owner.post(page_of(pit_boss, "delete"), {"post": "yes"})
    run_tasks()
    assert [(entry.by, entry.to, entry.change) for entry in listed(owner, "staffaction")] == [
        ("Owner", "Pit.boss", "Deleted."),
        ("Pit.boss", "Alice", "Deleted."),
        ("Pit.boss", "Alice", "Given a new password."),
        ("Pit.boss", "Alice", "Let back in."),
        ("Pit.boss", "Alice", "Shut out."),
    ]
    assert len(listed(owner, "staffaction", q="alice")) == 4
    assertContains(owner.get("/admin/"), "Deleted.", count=2)


def test_the_log_of_release_1_0_is_carried_over(staff, alice):
    (migration,) = Path(migrations.__file__).parent.glob("*_copy_staff_log.py")
    boss = Player.objects.get(is_staff=True)
    LogEntry.objects.log_actions(boss.pk, [alice], CHANGE, [{"changed": {"fields": ["Staff"]}}])
    import_module(f"tables.migrations.{migration.stem}").copy_log(apps, None)
    assertContains(staff.get(page_of(alice, "history")), "Changed Staff.")


@pytest.mark.parametrize(
    ("name", "logged"),
    [
        ("Alice’s challenge", "A challenge"),
        ("Rematch: Mary Jane’s match", "Rematch: A match"),
        ("Club night", "Club night"),
    ],
)
def test_the_log_keeps_no_players_name_in_a_matchs(staff, alice, name, logged):
    staff.post(page_of(new_match(alice, name=name), "delete"), {"post": "yes"})
    assert [entry.to for entry in listed(staff, "staffaction")] == [logged]
