"""Nobody can hold up the table, and nobody is timed out by the site's own absence."""

import os

import pytest
from django.http import HttpResponse
from django.utils import timezone

from blackjack_site.errors import fail_fast_during_outage
from tables.engine import IllegalMove, Move
from tables.live.room import Room
from tables.live.services import actions
from tables.live.services.advancing import advance
from tables.models import LiveTable, Shoe
from tables.play.services.seats import Stale
from tables.web import downtime
from tests.helpers import run_tasks

from .helpers import ROUND, Party

CLOCK = 23  # the table's 20 seconds, the time for the cards to land, and the grace


@pytest.fixture
def party(alice, bob):
    return Party(alice, bob)


def test_the_first_bet_starts_the_clock_and_its_end_deals(party, alice, bob, clock):
    clock.wait(seconds=100)
    party.deal("KS 8D QH TC", alice)
    clock.wait(seconds=19)
    assert not party.room.open_round
    clock.wait(seconds=2)
    assert party.awaited == ["Alice"]
    assert not bob.rounds.exists()


def test_when_the_clock_runs_out_the_hand_stands_ungraded(party, alice, bob, clock):
    party.deal(ROUND, alice, bob)
    clock.wait(seconds=20)
    assert party.awaited == ["Bob"]
    clock.wait(seconds=CLOCK - 20)
    party.move(alice, "stand")
    row = bob.rounds.get()
    assert (row.to_round().moves, row.graded, row.skill, row.net) == ([Move.STAND], 0, 0, -1000)
    assert not bob.mistakes.exists()


def test_a_press_that_left_in_time_counts_though_it_arrives_just_late(party, alice, bob, clock):
    party.deal("TS KS 8D 6H QH TC 2C", alice, bob)
    clock.wait(seconds=(party.room.clock.deadline - clock.now).total_seconds() + 0.3)
    party.move(bob, "hit")
    assert bob.rounds.get().to_round().moves == [Move.HIT]


def test_two_timeouts_in_a_row_sit_a_player_out_until_they_bet(party, alice, bob, clock):
    party.deal("TS KS 8D 6H QH AC", alice, bob)
    party.move(alice, "decline")
    clock.wait(seconds=CLOCK)
    assert not party.seat(bob).sitting_out
    clock.wait(seconds=CLOCK)
    party.move(alice, "stand")
    assert bob.rounds.get().to_round().moves == [Move.DECLINE, Move.STAND]
    assert party.awaited == ["Alice"]
    party.bet(bob)
    assert not party.seat(bob).sitting_out


def test_a_press_between_two_timeouts_starts_the_count_again(party, alice, bob, clock):
    for _ in range(2):
        party.deal(ROUND, alice, bob)
        clock.wait(seconds=CLOCK)
        party.move(alice, "stand")
    assert not party.seat(bob).sitting_out


def test_a_missed_bet_is_a_timeout_but_not_for_a_latecomer(party, alice, bob, carol, clock):
    party.deal("KS 8D QH TC", alice)
    clock.wait(seconds=15)
    party.sit(carol)
    clock.wait(seconds=6)
    assert (party.seat(bob).timeouts, party.seat(carol).timeouts) == (1, 0)


def test_a_move_that_races_the_clock_changes_nothing_twice(party, alice, bob, clock):
    party.deal(ROUND, alice, bob)
    seen, other_worker, revision = party.room, party.room, party.revision(bob)
    clock.wait(seconds=CLOCK)
    moved_on = party.room.table.revision
    with pytest.raises(Stale):
        actions.make_move(seen, bob, revision, Move.HIT)
    assert advance(other_worker, clock.now).table.revision == moved_on
    assert (bob.rounds.get().to_round().moves, party.awaited) == ([Move.STAND], ["Alice"])


def test_five_idle_minutes_free_a_seat_but_waiting_is_not_idle(alice, bob, clock):
    party = Party(alice, bob, clock=0, is_public=False)
    party.deal(ROUND, alice, bob)
    clock.wait(seconds=299)
    with pytest.raises(IllegalMove, match="waiting for you"):
        party.do(actions.stay, bob)
    assert party.awaited == ["Bob"]
    clock.wait(seconds=200)
    party.move(alice, "stand")
    assert (party.names, bob.sessions.get().is_open, bob.rounds.get().net) == (
        ["Alice"],
        False,
        -1000,
    )


def test_a_host_who_waits_for_friends_can_keep_the_table_open(alice, clock):
    party = Party(alice)
    clock.wait(seconds=280)
    party.do(actions.stay, alice)
    clock.wait(seconds=280)
    assert party.names == ["Alice"]


def test_a_table_that_all_have_abandoned_is_played_out_and_closed(party, alice, bob, clock):
    party.deal(ROUND, alice, bob)
    clock.wait(hours=1)
    run_tasks()
    assert LiveTable.objects.get().closed_at
    assert Shoe.objects.get().is_retired
    assert alice.sessions.get().bankroll == 101000


def restart(monkeypatch, settings):
    downtime.note()


def fail_a_request(monkeypatch, settings):
    downtime.note()
    os.utime(settings.DATA_DIR / "last-outage", (timezone.now().timestamp(),) * 2)


@pytest.mark.parametrize("outage", [restart, fail_a_request])
def test_downtime_times_nobody_out(party, alice, bob, clock, outage, monkeypatch, settings):
    party.deal(ROUND, alice, bob)
    clock.wait(hours=1)
    outage(monkeypatch, settings)
    clock.wait(seconds=1)
    assert party.awaited == ["Bob"]
    clock.wait(seconds=19)
    assert party.awaited == ["Bob"]
    clock.wait(seconds=2)
    assert party.awaited == ["Alice"]


def test_a_database_that_hangs_counts_as_downtime(party, clock, settings, monkeypatch):
    load, marker = Room.load, settings.DATA_DIR / "last-outage"
    assert party.names
    assert not marker.exists()
    monkeypatch.setattr(Room, "load", lambda code: clock.wait(seconds=5) or load(code))
    assert party.names
    assert marker.exists()


def test_a_503_marks_the_outage(db, rf, settings):
    for status in (200, 503):
        fail_fast_during_outage(lambda request, status=status: HttpResponse(status=status))(
            rf.get("/")
        )
        assert (settings.DATA_DIR / "last-outage").exists() == (status == 503)
