from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session as Login
from django.core.management import CommandError, call_command
from django.utils import timezone

from tables.engine import VEGAS, Rules
from tables.models import Player, Round, StoredBook
from tables.strategy.books import store_book, store_named_books
from tests.helpers import play_rounds, sit

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("seeded_shoes")]


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def player(name, *, joined, played=None, is_guest=True):
    made = Player.objects.create(username=name, is_guest=is_guest, date_joined=days_ago(joined))
    if played:
        play_rounds(sit(made, "classic"), 1)
        Player.objects.filter(pk=made.pk).update(last_login=days_ago(played))


def names():
    return set(Player.objects.values_list("username", flat=True))


def test_only_idle_guests_go_and_their_history_with_them():
    player("idle", joined=400, played=182)
    player("active", joined=400, played=179)
    player("new", joined=1)
    player("member", joined=400, is_guest=False)
    call_command("prune")
    assert names() == {"active", "new", "member"}
    assert Round.objects.get().player.username == "active"
    call_command("prune", "--days=30")
    assert names() == {"new", "member"}


def test_only_expired_logins_go():
    Login.objects.create(session_key="expired", expire_date=days_ago(1))
    Login.objects.create(session_key="current", expire_date=days_ago(-1))
    call_command("prune")
    assert Login.objects.get().session_key == "current"


@pytest.mark.parametrize("days", [0, -1, 10**30])
def test_absurd_days_are_refused(days):
    with pytest.raises(CommandError, match="--days must be from 1"):
        call_command("prune", f"--days={days}")


def test_only_the_books_that_nobody_uses_go(alice):
    named = store_named_books().values()
    store_book(Rules(decks=1, double="none", max_hands=1))
    used = sit(alice, replace(VEGAS, slug="custom", rules=Rules(decks=1, max_hands=1))).session.book
    call_command("prune")
    assert set(StoredBook.objects.all()) == {*named, used}
