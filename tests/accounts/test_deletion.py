"""Deleting an account is always finished, whatever stops it or crosses it."""

from contextlib import suppress
from itertools import count

import pytest
from django.db import connection
from django.test import Client

from tables.accounts.services import deletion
from tables.accounts.services.deletion import begin_deletion, delete_account
from tables.clubs.services import clubs, members
from tables.live.services import seating
from tables.matches.services import making
from tables.models import LiveSeat, Match, Player, Rating, Round, Session
from tables.play.services import actions
from tables.tasks import pacing
from tests.helpers import PASSWORD, at_once, audit, make_player, play_rounds, run_tasks, sit, words
from tests.matches.helpers import enter, new_match, play, rated_match


class Killed(Exception):
    pass


@pytest.fixture
def bob(alice):
    return make_player("Bob")


def test_the_page_only_closes_the_account_and_a_task_removes_it(as_alice, alice):
    play_rounds(sit(alice), 2)
    assert "is deleted" in words(
        as_alice.post("/account/delete/", {"password": PASSWORD}, follow=True)
    )
    assert Round.objects.count() == 2
    refusal = words(Client().post("/login/", {"username": "Alice", "password": PASSWORD}))
    assert "do not match" in refusal
    assert "shut" not in refusal
    run_tasks()
    assert not Player.objects.exists()
    assert not Round.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_deletion_that_is_stopped_again_and_again_passes_the_audit_and_ends(
    alice, bob, monkeypatch
):
    monkeypatch.setattr(pacing, "BATCH", 1)
    actions.cash_out(play_rounds(sit(alice), 2))
    play(enter(new_match(alice, name="Alice’s match"), alice))
    seating.sit(seating.open_table(bob, "Bob"), alice, "Alice")
    begin_deletion(alice)
    rounds_left = set()
    for allowed in count():  # Each worker lives for one write longer than the last.
        writes = count()

        def die(execute, sql, *args, allowed=allowed, writes=writes):
            if sql.startswith(("UPDATE", "DELETE")) and next(writes) == allowed:
                raise Killed
            return execute(sql, *args)

        with suppress(Killed), connection.execute_wrapper(die):
            deletion.finish_deletion(alice)
            break
        assert audit() == []
        rounds_left.add(Round.objects.count())
    assert len(rounds_left) > 3
    assert list(Player.objects.all()) == [bob]
    assert Match.objects.get().name == "A match"
    assert [seat.name for seat in LiveSeat.objects.all()] == ["Bob"]


def test_a_seat_taken_in_another_tab_meanwhile_goes_too(alice, bob, monkeypatch):
    room, delete_history = seating.open_table(bob, "Bob"), deletion._delete_history

    def sit_down_first(player):
        monkeypatch.undo()
        seating.sit(room, alice, "Alice")
        delete_history(player)

    monkeypatch.setattr(deletion, "_delete_history", sit_down_first)
    delete_account(alice)
    assert [seat.name for seat in LiveSeat.objects.all()] == ["Bob"]
    assert Session.objects.get().player == bob


@pytest.mark.django_db(transaction=True)
def test_deleting_an_organiser_and_asking_for_a_rematch_at_once_both_succeed():
    for number in range(8):
        organiser = make_player(f"Ann{number}")
        match = new_match(organiser, name=f"Ann{number}’s match")
        at_once([lambda p=organiser: delete_account(p), lambda m=match: making.rematch_of(m)])
    assert not Player.objects.exists()
    assert sorted(match.name for match in Match.objects.all()) == (
        ["A match"] * 8 + ["Rematch: A match"] * 8
    )


def test_no_rating_or_name_is_left_in_a_club_or_a_match(alice):
    members.join(club := clubs.make_club(make_player("Bob"), "Aces"), alice, "Alice")
    play(enter(match := rated_match(), alice))
    assert Rating.objects.exists()
    delete_account(alice)
    assert not Rating.objects.exists()
    assert sorted(club.members.values_list("name", flat=True)) == ["", "Bob"]
    assert [result.name for result in match.results.filter(house="")] == [""]
    assert audit() == []
