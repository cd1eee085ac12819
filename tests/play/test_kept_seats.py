"""A process keeps a seat from one press to the next. That may make it cheaper, but never right."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.engine import Move
from tables.play.services import actions, seats
from tables.play.services.seats import seat_of
from tests.helpers import HTMX, client_of, make_player, sit, stack
from tests.play.at_the_table import click


@pytest.fixture
def dealt(alice, as_alice):
    """The revision of a hand whose seat this process has kept."""
    sit(alice)
    stack(alice, "2S TD 3H 7C 4D 2C")
    return click(as_alice, alice, "deal", bet="10").context["state"].revision


def test_the_next_move_reads_nothing_of_the_game(alice, as_alice, dealt):
    with CaptureQueriesContext(connection) as queries:
        as_alice.post("/table/", {"action": "hit", "revision": dealt}, headers=HTMX)
    reads = [it["sql"] for it in queries if it["sql"].startswith("SELECT")]
    assert not any("tables_session" in sql for sql in reads)
    assert seat_of(alice).game.round.moves == [Move.HIT]


@pytest.mark.parametrize("press", [{"action": "hit"}, {"why": "split"}, {"action": "shuffle"}])
def test_a_seat_that_another_worker_has_moved_on_changes_nothing(alice, as_alice, dealt, press):
    actions.make_move(elsewhere := seat_of(alice), Move.HIT)
    state = as_alice.post("/table/", press | {"revision": dealt}, headers=HTMX).context["state"]
    assert (state.revision, "moved on" in state.problem) == (elsewhere.revision, True)
    assert seat_of(alice).game.round.moves == [Move.HIT]


def test_a_hint_from_another_worker_is_not_forgotten(alice, as_alice, dealt):
    actions.take_hint(seat_of(alice))
    click(as_alice, alice, "stand")
    assert alice.rounds.get().graded == 0


def test_nobody_else_can_play_a_kept_seat(alice, dealt):
    sit(bob := make_player("Bob"))
    client_of(bob).post("/table/", {"action": "hit", "revision": dealt}, headers=HTMX)
    assert seat_of(alice).revision == dealt


def test_only_so_many_are_kept(alice, monkeypatch):
    monkeypatch.setattr(seats, "MOST_KEPT", 1)
    first, second = sit(alice), sit(bob := make_player("Bob"))
    seats.keep_seat(first)
    seats.keep_seat(second)
    assert seats.take_kept_seat(alice, first.revision) is None
    assert seats.take_kept_seat(bob, second.revision) is second
